#pragma once

#include "core/batch/ledger.hpp"
#include "core/batch/plan.hpp"
#include "core/batch/summary.hpp"
#include "core/replay/recorder.hpp"

namespace skirmish {

/// "METRIC:2" or "METRIC:1%", as `--until-error` and `--fail-on` take it.
struct Tolerance {
  std::string metric;
  double amount = 0;
  bool percent = false;
  int direction = 0;  ///< 1 if the amount began with "+", and -1 for "-".

  [[nodiscard]] static Tolerance parse(const std::string& text, const std::string& option);
  /// For a metric with this mean.
  [[nodiscard]] double size(double mean) const;
};

struct BatchOptions {
  std::optional<std::filesystem::path> out = {};
  KeepReplays replays = KeepReplays::none;
  Tick keyframe_interval = replay::default_keyframe_interval;
  int jobs = 1;     ///< Runs at once.
  int threads = 1;  ///< Inside each.
  Shard shard = {};
  bool resume = false;
  /// An entry stops after the first block of seeds at which its 95% interval is this narrow.
  std::optional<Tolerance> until = {};
};

inline constexpr std::uint64_t seeds_in_a_block = 100;

/// Runs every entry with each of its seeds. `report` gets the results one at a time and in order,
/// however many jobs there are, and those that a resumed folder had too.
BatchSummary run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
                       Warnings& warnings, const std::function<void(const RunResult&)>& report);

/// Joins all the shards of one batch into the folder that the whole batch would have written.
BatchSummary merge_shards(const std::vector<std::filesystem::path>& shards,
                          const std::filesystem::path& out, Warnings& warnings);

}  // namespace skirmish
