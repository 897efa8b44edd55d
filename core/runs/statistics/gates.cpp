#include "core/runs/statistics/gates.hpp"

#include <algorithm>
#include <cmath>

namespace skirmish {
namespace {

constexpr std::int64_t fewest_pairs = 10;

bool is_beyond_tolerance(const Gate& gate) {
  const double change = gate.shift.plain(gate.shift.differences.mean());
  const int direction = gate.tolerance.direction;
  return (direction == 0 ? std::abs(change) : direction * change) > gate.allowed();
}

/// Benjamini and Hochberg's: if k gates are each sure at k shares of alpha, they bear each other
/// out.
double sure_level(const std::vector<Gate>& gates, double share) {
  std::vector<double> chances;
  for (const Gate& gate : gates) {
    if (is_beyond_tolerance(gate)) chances.push_back(chance_of(gate.shift.differences));
  }
  std::ranges::sort(chances);
  while (!chances.empty() && chances.back() > share * static_cast<double>(chances.size()))
    chances.pop_back();
  return share * static_cast<double>(std::max<std::size_t>(chances.size(), 1));
}

}  // namespace

void judge_gates(std::vector<Gate>& gates, double alpha, bool fail_unsure) {
  // A gate whose metric is equal in every pair can raise no alarm, so it takes no share.
  const auto live = std::ranges::count_if(
      gates, [](const Gate& gate) { return gate.shift.differences.nonzero() > 0; });
  const double share = alpha / static_cast<double>(std::max<std::ptrdiff_t>(live, 1));
  const double level = sure_level(gates, share);
  for (Gate& gate : gates) {
    const RunningStats& differences = gate.shift.differences;
    gate.shift.interval = difference_interval(differences, level);
    if (!is_beyond_tolerance(gate)) continue;
    const double least_chance = std::pow(0.5, static_cast<double>(differences.count() - 1));
    if (gate.shift.moved()) {
      gate.verdict = Gate::Verdict::failed;
    } else {
      const bool too_few = differences.count() < fewest_pairs || least_chance > share;
      gate.verdict = too_few ? Gate::Verdict::too_few_seeds : Gate::Verdict::unsure;
      gate.seeds_needed = pairs_needed(differences, share);
    }
    gate.failed = fail_unsure || gate.verdict != Gate::Verdict::unsure;
  }
}

}  // namespace skirmish
