#pragma once

#include "core/runs/folders/ledger.hpp"
#include "core/runs/loop.hpp"
#include "core/runs/plan.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish {

/// "METRIC:2" or "METRIC:1%", as `--until-error` and `--fail-on` take it.
struct Tolerance {
  std::string metric;
  double amount = 0;
  bool percent = false;
  int direction = 0;  ///< 1 if the amount began with "+", and -1 for "-".

  bool operator==(const Tolerance&) const = default;
  [[nodiscard]] static Tolerance parse(const std::string& text, const std::string& option);
  /// For a metric with this mean.
  [[nodiscard]] double size(double mean) const;
};

struct BatchOptions {
  std::optional<std::filesystem::path> out = {};
  KeepReplays replays = KeepReplays::none;
  RunOptions each = {};
  LoopOptions loop = {};
  Shard shard = {};
  bool resume = false;
  /// An entry stops after the first block of seeds at which its 95% interval is this narrow.
  std::optional<Tolerance> until = {};
  /// Its `has_all_seeds` follows from `shard`.
  BatchSummary::Options summary = {};
};

inline constexpr std::uint64_t seeds_in_a_block = 100;

/// Runs every entry with each of its seeds. `report` gets the results one at a time and in order,
/// however many jobs there are, and those that a resumed folder had too. At the end it throws as
/// `BatchSummary::require_sought_names` does.
BatchSummary run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
                       Warnings& warnings, const std::function<void(const RunResult&)>& report);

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
