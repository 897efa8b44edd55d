#pragma once

#include <atomic>
#include <mutex>

#include "core/commands/query/run_list.hpp"
#include "core/runs/runner.hpp"

namespace skirmish::sql {

/// A run that was simulated again did not come out as the folder has it.
class RunDiffers : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a query needs of each run that it reads.
struct Needs {
  bool units = false;
  bool minds = false;
  std::optional<Allowed> events;  ///< Their kinds.
};

/// Each is a packed `Block`, if it was needed.
struct RunRows {
  std::string units;
  std::string events;
};

/// Gets a run's units and events from its replay, or else by running it again. Either way it holds
/// them to the ledger. Any thread may use it.
class RunReader {
 public:
  /// How many scenarios and variants stay loaded.
  static constexpr std::size_t kept_runners = 32;

  RunReader(const StoredBatch& batch, const Registry& registry,
            std::shared_ptr<const traces::Engine> engine)
      : batch_(batch), registry_(registry), engine_(std::move(engine)) {}

  [[nodiscard]] RunRows read(const RunResult& run, const Needs& needs);
  /// Whether it ran a run again whose replay the folder should have had.
  [[nodiscard]] bool has_missed_replays() const { return has_missed_replays_; }

 private:
  struct LazyRunner {
    std::mutex loading;
    std::shared_ptr<const Runner> runner;
  };

  [[nodiscard]] std::shared_ptr<const Runner> runner_of(const RunResult& run);
  [[nodiscard]] std::shared_ptr<const Runner> load(const RunResult& run) const;

  const StoredBatch& batch_;
  const Registry& registry_;
  std::shared_ptr<const traces::Engine> engine_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<LazyRunner>> runners_;  // By entry.
  std::atomic<bool> has_missed_replays_ = false;
};

}  // namespace skirmish::sql
