#pragma once

#include "core/commands/command.hpp"
#include "core/runs/anomaly_list.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/coverage.hpp"
#include "core/runs/statistics/summary_json.hpp"

namespace skirmish::commands {

/// What `run` or `merge` came to.
struct BatchResult {
  /// For each scenario or variant that has one, the first. No batch was run then.
  std::vector<std::string> self_check_faults;
  bool is_self_checked = false;
  BatchSummary summary{{}};
  std::shared_ptr<SummaryJson> json = std::make_shared<SummaryJson>();
  std::vector<BatchEntry> entries;  ///< None after `merge`.
  std::optional<std::string> rank;
  std::optional<Tolerance> until;
  std::optional<Coverage> coverage;
  Value skills;  ///< What `list_skill_use` gives.
  std::optional<AnomalyList> anomalies;
  std::optional<std::string> folder;
  std::optional<std::string> table;

  /// What `summary` must keep for this result.
  [[nodiscard]] BatchSummary::Options summary_options(const Context& context) const;
  void write_json(std::ostream& out) const;
  [[nodiscard]] Verdict verdict() const;
};

}  // namespace skirmish::commands
