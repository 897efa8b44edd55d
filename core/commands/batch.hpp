#pragma once

#include "core/commands/command.hpp"
#include "core/runs/anomaly_list.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/coverage.hpp"
#include "core/runs/statistics/summary_json.hpp"
#include "core/runs/tournaments/standings.hpp"

namespace skirmish::commands {

struct RunRequest {
  std::vector<std::string> paths;
  std::optional<std::string> out;
  std::optional<std::int64_t> seed;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> ticks;
  std::vector<std::string> overrides;
  std::vector<std::string> sweeps;
  std::vector<std::string> variants;
  std::optional<std::string> rank;
  std::optional<std::string> until;
  std::optional<std::int64_t> jobs;
  std::optional<std::int64_t> threads;
  std::optional<std::string> replays;
  std::optional<std::int64_t> keyframes;
  DetailOption detail;
  std::optional<std::string> shard;
  EncodingOption encoding;
  EngineOption engine;
  std::vector<std::string> metrics;
  std::optional<std::string> table;
  bool anomalies = false;
  bool resume = false;
  bool coverage = false;
  bool self_check = false;
};

struct MergeRequest {
  std::vector<std::string> shards;
  std::optional<std::string> out;
  std::optional<std::int64_t> recheck;
  std::optional<std::int64_t> jobs;
  EngineOption engine;
};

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
  std::vector<tournament::Standings> tournaments;  ///< None of a shard.
  std::optional<std::string> folder;
  std::optional<std::string> table;

  /// What `summary` must keep for this result.
  [[nodiscard]] BatchSummary::Options summary_options(const Context& context) const;
  void write_json(std::ostream& out) const;
  [[nodiscard]] Verdict verdict() const;
};

[[nodiscard]] BatchResult run(const RunRequest& request, const Context& context);
/// Joins all the shards of one batch into the folder that the whole batch would have written.
/// Throws unless each is whole, and they are all of programs that behave alike.
[[nodiscard]] BatchResult merge(const MergeRequest& request, const Context& context);

}  // namespace skirmish::commands
