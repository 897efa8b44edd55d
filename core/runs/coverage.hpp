#pragma once

#include "core/runs/statistics/summary.hpp"

namespace skirmish {

/// Which rules, skills, reasons and nodes of behaviour trees fired in any run of a batch. Those
/// that could not are left out.
struct Coverage {
  std::size_t total = 0;
  std::vector<Probe> never_fired;  ///< By file and line.
  bool has_nodes = false;

  [[nodiscard]] Value to_value() const;
};

/// Scenarios that share a file share its rules and skills, and all share each model's reasons.
/// `probes_of` gives an entry's probes as its loaded scenario has them: a ledger doesn't say which
/// are moot.
[[nodiscard]] Coverage coverage_of(
    const BatchSummary& batch,
    const std::function<const std::vector<Probe>&(const ScenarioSummary&)>& probes_of);

}  // namespace skirmish
