#pragma once

#include "core/batch/batch.hpp"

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
  Spread a;
  Spread b;
  Spread differences;
  Interval interval;              ///< Of the mean difference.
  std::vector<Outlier> outliers;  ///< The few seeds that differ most, the most first.

  [[nodiscard]] bool moved() const { return !interval.holds(0); }
  [[nodiscard]] double plain(double scaled) const { return scaled / static_cast<double>(scale); }
};

struct ScenarioComparison {
  std::shared_ptr<const Outline> a;
  std::shared_ptr<const Outline> b;
  std::int64_t pairs = 0;
  std::int64_t changed_runs = 0;    ///< Whose behaviour differs at all.
  std::vector<MetricShift> shifts;  ///< Those that moved first, the surest first.
  std::vector<MetricShift> wins;    ///< For each faction that ever wins.
  std::vector<std::string> unshared_metrics;
};

struct Gate {
  Tolerance tolerance;
  std::string scenario;
  MetricShift shift;  ///< With its interval corrected for the number of gates alone.
  bool failed = false;
};

struct Comparison {
  double alpha = 0.05;
  std::int64_t tests = 0;     ///< The quantities that differ in any pair, which share `alpha`.
  std::int64_t unpaired = 0;  ///< Runs without a twin, or with one that has no results.
  std::vector<ScenarioComparison> scenarios;
  std::vector<Gate> gates;

  [[nodiscard]] bool failed() const;
  /// What `compare --json` prints.
  [[nodiscard]] Value to_value() const;
};

struct CompareOptions {
  double alpha = 0.05;  ///< The chance of any false alarm in the whole comparison.
  std::vector<std::string> patterns = {};  ///< If any, only metrics that fit one are looked at.
  /// A gate fails if its metric has moved, and by more than the tolerance. With fewer than ten
  /// pairs, too few to be sure of anything, the size alone decides.
  std::vector<Tolerance> gates = {};
};

/// Throws if the folders have no run in common.
[[nodiscard]] Comparison compare_batches(const std::filesystem::path& a,
                                         const std::filesystem::path& b,
                                         const CompareOptions& options);

}  // namespace skirmish
