#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/replay/recorder.hpp"
#include "core/sim/expectations.hpp"

namespace skirmish {

/// A scenario, and the seeds to run it with.
struct BatchEntry {
  std::shared_ptr<const Scenario> scenario;
  Seeds seeds;
};

/// Loads scenario files, and all `.toml` files in and below folders, in the order of their paths.
/// Two scenarios with one name are an error. `seeds` replace the scenarios' own.
[[nodiscard]] std::vector<BatchEntry> load_batch(const std::vector<std::filesystem::path>& paths,
                                                 const std::vector<std::string>& overrides,
                                                 const std::optional<Seeds>& seeds,
                                                 const Registry& registry, Warnings& warnings);

[[nodiscard]] std::uint64_t count_runs(const std::vector<BatchEntry>& entries);

enum class KeepReplays : std::uint8_t { all, failed, none };

struct BatchOptions {
  std::filesystem::path replay_folder;  ///< Replays go to `<scenario>/<seed>.skr` in it.
  KeepReplays replays = KeepReplays::none;
  Tick keyframe_interval = replay::default_keyframe_interval;
  int jobs = 1;     ///< Runs at once.
  int threads = 1;  ///< Inside each.
};

struct RunResult {
  const Scenario* scenario = nullptr;
  std::uint64_t seed = 0;
  Tick ticks = 0;
  std::string winner;
  std::uint64_t hash = 0;
  std::vector<std::int64_t> metrics;  ///< For the rows of the scenario's plan.
  std::vector<ExpectationChecker::Failure> failures;
};

/// Runs every entry with each of its seeds. `report` gets the results one at a time and in order,
/// however many jobs there are.
void run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
               const std::function<void(const RunResult&)>& report);

}  // namespace skirmish
