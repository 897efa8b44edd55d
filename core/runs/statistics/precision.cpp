#include "core/runs/statistics/precision.hpp"

namespace skirmish {

Precision precision_of(const ScenarioSummary& summary, const Tolerance& until) {
  constexpr double alpha = 0.05;
  constexpr double rare = 0.001;
  const auto unseen_in = [](std::int64_t runs) { return share_interval(0, runs, alpha).high; };
  // Where all runs so far ended in errors, more would tell no more.
  if (summary.ticks.count() == 0) return {std::nullopt, 1, true};
  std::optional<Estimate> estimate = summary.estimate(until.metric);
  if (!estimate || (!estimate->is_share && estimate->mean == 0 && estimate->reach == 0)) {
    const double share = unseen_in(estimate ? estimate->runs : summary.ticks.count());
    return {std::nullopt, share, share <= (until.percent ? rare : std::min(rare, until.amount))};
  }
  if (!estimate->is_share) {
    // A missed run is taken to lie as far out as the furthest so far, or by 1 if all were alike.
    const double missed = unseen_in(estimate->runs) * (estimate->reach > 0 ? estimate->reach : 1);
    const double margin = std::max(estimate->margin(), missed);
    estimate->interval = {estimate->mean - margin, estimate->mean + margin};
  }
  return {estimate, 0, estimate->margin() <= until.size(estimate->mean)};
}

}  // namespace skirmish
