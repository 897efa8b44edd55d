#include "core/batch/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/batch/pairing.hpp"

namespace skirmish {
namespace {

void add_pair(MetricShift& shift, std::uint64_t seed, std::int64_t a, std::int64_t b) {
  constexpr std::size_t most_outliers = 3;
  shift.a.add(a);
  shift.b.add(b);
  shift.differences.add(b - a);
  if (a == b) return;
  const auto is_smaller = [&](const MetricShift::Outlier& other) {
    return std::abs(other.b - other.a) < std::abs(b - a);
  };
  std::vector<MetricShift::Outlier>& outliers = shift.outliers;
  outliers.insert(std::ranges::find_if(outliers, is_smaller), {seed, a, b});
  if (outliers.size() > most_outliers) outliers.pop_back();
}

/// Takes the pairs of one scenario.
class PairTaker {
 public:
  PairTaker(const RunResult& a, const RunResult& b, const CompareOptions& options) {
    result.a = a.outline;
    result.b = b.outline;
    const auto is_wanted = [&](const std::string& name) {
      return options.patterns.empty() ||
             std::ranges::any_of(options.patterns,
                                 [&](const std::string& p) { return fits_pattern(name, p); }) ||
             std::ranges::count(options.gates, name, &Tolerance::metric) > 0;
    };
    std::map<std::string, std::size_t> in_b;
    for (std::size_t i = 0; i < b.outline->metrics.size(); ++i)
      in_b[b.outline->metrics[i].full()] = i;
    for (std::size_t i = 0; i < a.outline->metrics.size(); ++i) {
      const MetricName& name = a.outline->metrics[i];
      const auto twin = in_b.extract(name.full());
      if (name.metric == "deaths" && is_wanted("wins." + name.subject))
        result.wins.emplace_back().name = "wins." + name.subject;
      if (!is_wanted(name.full())) continue;
      if (!twin || b.outline->metrics[twin.mapped()].scale != name.scale) {
        result.unshared_metrics.push_back(name.full());
        continue;
      }
      rows_.emplace_back(i, twin.mapped());
      result.shifts.emplace_back().name = name.full();
      result.shifts.back().scale = name.scale;
    }
    for (const auto& [name, row] : in_b) {
      if (is_wanted(name)) result.unshared_metrics.push_back(name);
    }
    if (is_wanted("ticks")) result.shifts.emplace_back().name = "ticks";
  }

  void take(const RunResult& a, const RunResult& b) {
    ++result.pairs;
    result.changed_runs += a.hash != b.hash || a.ticks != b.ticks ? 1 : 0;
    for (std::size_t i = 0; i < rows_.size(); ++i)
      add_pair(result.shifts[i], a.seed, a.metrics[rows_[i].first], b.metrics[rows_[i].second]);
    if (result.shifts.size() > rows_.size())
      add_pair(result.shifts.back(), a.seed, a.ticks, b.ticks);
    for (MetricShift& wins : result.wins) {
      const std::string_view faction = std::string_view(wins.name).substr(wins.name.find('.') + 1);
      add_pair(wins, a.seed, is_among_winners(a.winner, faction) ? 1 : 0,
               is_among_winners(b.winner, faction) ? 1 : 0);
    }
  }

  ScenarioComparison result;

 private:
  std::vector<std::pair<std::size_t, std::size_t>> rows_;
};

/// In standard deviations of the differences.
double sureness(const MetricShift& shift) {
  return shift.differences.nonzero() == 0
             ? -1
             : std::abs(shift.differences.mean()) / std::max(shift.differences.deviation(), 1e-9);
}

void open_gates(Comparison& comparison, const CompareOptions& options) {
  constexpr std::int64_t fewest_pairs = 10;
  for (const Tolerance& tolerance : options.gates) {
    const std::size_t before = comparison.gates.size();
    for (const ScenarioComparison& scenario : comparison.scenarios) {
      for (const std::vector<MetricShift>* list : {&scenario.shifts, &scenario.wins}) {
        const auto found = std::ranges::find(*list, tolerance.metric, &MetricShift::name);
        if (found != list->end())
          comparison.gates.push_back({tolerance, scenario.b->title(), *found});
      }
      if (std::ranges::count(scenario.unshared_metrics, tolerance.metric) > 0) {
        throw InputError(fmt::format("--fail-on: only one of the batches has {} for {}",
                                     quote(tolerance.metric), scenario.b->title()));
      }
    }
    if (comparison.gates.size() == before)
      require_metric(*comparison.scenarios[0].a, tolerance.metric, "--fail-on");
  }
  for (Gate& gate : comparison.gates) {
    MetricShift& shift = gate.shift;
    shift.interval = difference_interval(
        shift.differences, options.alpha / static_cast<double>(comparison.gates.size()));
    const double change = shift.plain(shift.differences.mean());
    const double size =
        gate.tolerance.direction == 0 ? std::abs(change) : gate.tolerance.direction * change;
    gate.failed = size > gate.tolerance.size(shift.plain(shift.a.mean())) &&
                  (shift.moved() || shift.differences.count() < fewest_pairs);
  }
}

// Bonferroni's correction. A quantity that is equal in every pair can raise no alarm, so it takes
// no share.
void judge(Comparison& comparison) {
  for (ScenarioComparison& scenario : comparison.scenarios) {
    std::erase_if(scenario.wins,
                  [](const MetricShift& wins) { return wins.a.nonzero() + wins.b.nonzero() == 0; });
    for (const std::vector<MetricShift>* list : {&scenario.shifts, &scenario.wins}) {
      comparison.tests += std::ranges::count_if(
          *list, [](const MetricShift& shift) { return shift.differences.nonzero() > 0; });
    }
  }
  const double alpha =
      comparison.alpha / static_cast<double>(std::max<std::int64_t>(comparison.tests, 1));
  for (ScenarioComparison& scenario : comparison.scenarios) {
    for (std::vector<MetricShift>* list : {&scenario.shifts, &scenario.wins}) {
      for (MetricShift& shift : *list)
        shift.interval = difference_interval(shift.differences, alpha);
    }
    std::stable_sort(scenario.shifts.begin(), scenario.shifts.end(),
                     [](const MetricShift& a, const MetricShift& b) {
                       return std::pair(a.moved(), sureness(a)) > std::pair(b.moved(), sureness(b));
                     });
  }
}

}  // namespace

bool Comparison::failed() const { return std::ranges::any_of(gates, &Gate::failed); }

Comparison compare_batches(const std::filesystem::path& a, const std::filesystem::path& b,
                           const CompareOptions& options) {
  Comparison comparison;
  comparison.alpha = options.alpha;
  std::vector<PairTaker> takers;
  for_each_pair(a, b, true, [&](const RunResult* in_a, const RunResult* in_b) {
    if (in_a == nullptr || in_b == nullptr || !in_a->error.empty() || !in_b->error.empty()) {
      ++comparison.unpaired;
      return;
    }
    if (takers.empty() || takers.back().result.a != in_a->outline)
      takers.emplace_back(*in_a, *in_b, options);
    takers.back().take(*in_a, *in_b);
  });
  if (takers.empty())
    throw InputError(
        fmt::format("{} and {} have no scenario and seed in common", a.string(), b.string()));
  for (PairTaker& taker : takers) comparison.scenarios.push_back(std::move(taker.result));
  if (std::ranges::all_of(comparison.scenarios, [](const ScenarioComparison& s) {
        return s.shifts.empty() && s.wins.empty();
      })) {
    throw InputError("--metric: no metric that both batches have fits " +
                     quote(join(options.patterns, ", ")));
  }
  open_gates(comparison, options);
  judge(comparison);
  return comparison;
}

}  // namespace skirmish
