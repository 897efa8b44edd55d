#pragma once

#include "core/runs/batch.hpp"

namespace skirmish {

/// How far a scenario's runs have come toward an `--until-error`.
struct Precision {
  /// Its interval allows for a rare run that the seeds have missed. Nothing if no run has the
  /// metric or each has 0, as nothing then tells how large the metric can be.
  std::optional<Estimate> estimate;
  /// Without an estimate: the share of runs that may still have more than 0, at 95%.
  double unseen_share = 0;
  bool is_enough = false;
};

[[nodiscard]] Precision precision_of(const ScenarioSummary& summary, const Tolerance& until);

}  // namespace skirmish
