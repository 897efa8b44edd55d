#pragma once

#include "core/runs/batch.hpp"

namespace skirmish {

/// How one quantity moved from batch A to batch B, seed by seed. Values are in its scale.
struct MetricShift {
  struct Outlier {
    std::uint64_t seed = 0;
    std::int64_t a = 0;
    std::int64_t b = 0;
  };

  std::string name;  ///< As `ScenarioSummary::estimate` takes it.
  std::int64_t scale = 1;
  RunningStats a;
  RunningStats b;
  RunningStats differences;
  Interval interval;              ///< Of the mean difference.
  std::vector<Outlier> outliers;  ///< The few seeds that differ most, the most first.

  [[nodiscard]] bool moved() const { return !interval.holds(0); }
  [[nodiscard]] double plain(double scaled) const { return scaled / static_cast<double>(scale); }
};

/// One `--fail-on`, for one scenario or variant.
struct Gate {
  enum class Verdict : std::uint8_t {
    passed,         ///< The change is within the tolerance.
    unsure,         ///< It is beyond, but may be chance.
    too_few_seeds,  ///< It is beyond, and no change could be sure with so few seeds. This fails.
    failed,         ///< It is beyond, and sure.
  };

  Tolerance tolerance;
  std::string scenario;
  MetricShift shift;  ///< With its interval corrected for the gates alone.
  Verdict verdict = Verdict::passed;
  std::int64_t seeds_needed = 0;  ///< To be sure of a change like this one, if it is not.
  bool failed = false;

  [[nodiscard]] double allowed() const { return tolerance.size(shift.plain(shift.a.mean())); }
};
constexpr std::array<std::string_view, 4> choices(Gate::Verdict /*tag*/) {
  return {"passed", "unsure", "too_few_seeds", "failed"};
}

/// Gives each gate its interval and verdict. Between two batches that don't really differ, the
/// chance that any is `failed` is at most `alpha`.
void judge_gates(std::vector<Gate>& gates, double alpha, bool fail_unsure);

}  // namespace skirmish
