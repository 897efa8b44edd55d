#pragma once

#include "core/replay/recorder.hpp"
#include "core/runs/folders/ledger.hpp"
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
  Tick keyframe_interval = replay::default_keyframe_interval;
  replay::Detail detail = replay::Detail::full;
  int jobs = 1;     ///< Runs at once.
  int threads = 1;  ///< Inside each.
  Shard shard = {};
  bool resume = false;
  /// An entry stops after the first block of seeds at which its 95% interval is this narrow.
  std::optional<Tolerance> until = {};
  /// Its `has_all_seeds` follows from `shard`.
  BatchSummary::Options summary = {};
  bool tallies_skills = false;            ///< For `RunResult::skill_use`.
  std::vector<std::string> metrics = {};  ///< Those of the request.
  bool finds_anomalies = false;
  std::shared_ptr<const traces::Engine> engine = {};  ///< That of the entries, if they have one.
};

inline constexpr std::uint64_t seeds_in_a_block = 100;

/// Runs every entry with each of its seeds. `report` gets the results one at a time and in order,
/// however many jobs there are, and those that a resumed folder had too. At the end it throws as
/// `BatchSummary::require_sought_names` does.
BatchSummary run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
                       Warnings& warnings, const std::function<void(const RunResult&)>& report);

/// Simulates the run that `run` names, and fills in its results or its error. With a `replay`, it
/// records there.
void simulate(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
              const std::optional<std::filesystem::path>& replay, RunResult& run);
/// Whether it ended in an error that another try might not: a game's, or a lack of memory.
[[nodiscard]] bool may_be_ill_luck(const RunResult& run);

}  // namespace skirmish
