#pragma once

#include "core/replay/recorder.hpp"
#include "core/runs/run.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {

namespace traces {
class Engine;
}

struct RunOptions {
  Tick keyframe_interval = replay::default_keyframe_interval;
  replay::Detail detail = replay::Detail::full;
  int threads = 1;                        ///< Inside the run.
  bool tallies_skills = false;            ///< For `RunResult::skill_use`.
  bool finds_anomalies = false;           ///< For `RunResult::anomalies`.
  std::vector<std::string> metrics = {};  ///< Patterns for the unlisted to keep; or all are.
  /// Sees a simulation when it has ended.
  std::function<void(const Simulation&)> at_end = {};
};

/// Where only a run can tell a scenario's metrics, its variants share what the first one showed.
struct FirstRun {
  int tries_left = 1;  ///< How many more variants may try for a run that ends well.
  std::optional<replay::Ending> ending = {};
  /// Of the program that made it and of its result. It stays 0 for Skirmish's own simulation.
  std::uint64_t fingerprint = 0;
};

/// Runs one scenario with any seed, from any thread: in Skirmish's own simulation, or in a game's
/// engine.
class Runner {
 public:
  struct Traits {
    bool always_records = false;      ///< Every run makes a replay, whether or not one is wanted.
    bool has_unknown_files = false;   ///< Results may go by files that no fingerprint covers.
    bool checks_all_numbers = false;  ///< Loading refuses a fraction where a whole number must be.
    bool states_leeway = false;       ///< The scenario has a `tolerance` or an `ignore`.
  };

  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// That of a game has only a name, seeds, ticks, expectations and its text.
  [[nodiscard]] virtual const Scenario& scenario() const = 0;
  [[nodiscard]] virtual Traits traits() const = 0;
  /// It may run the first of `seeds`, and then keeps those runs for when they are asked for.
  [[nodiscard]] virtual ResultSchema schema(FirstRun& first, const Seeds& seeds,
                                            Tick keyframe_interval) const = 0;

  /// Fills in the results or the error of the run that `run` names. With a `replay`, it records
  /// there.
  void run(RunResult& run, const RunOptions& options = {},
           const std::optional<std::filesystem::path>& replay = {}) const;
  /// Records a run as goldens do: with behaviour and reasons, and without keyframes. The replay of
  /// a run that fails stops there. Throws if it fails before its first tick.
  [[nodiscard]] replay::Replay lean_replay(std::uint64_t seed,
                                           const std::filesystem::path& file) const;
  /// Runs a seed in several ways that must agree. Says what went wrong first, or nothing.
  [[nodiscard]] virtual std::optional<std::string> self_check(std::uint64_t seed) const = 0;
  /// Where each unit begins, by its name, if that can be known without a whole run.
  [[nodiscard]] virtual std::optional<std::map<std::string, Tile>> first_places(
      std::uint64_t seed) const = 0;
  /// A runner like this one, for the scenario that a replay holds.
  [[nodiscard]] virtual std::shared_ptr<const Runner> for_scenario_of(
      const replay::Replay& replay, const Registry& registry) const = 0;

 private:
  // These two throw if the run fails.
  virtual void fill_in(RunResult& run, const RunOptions& options,
                       const std::optional<std::filesystem::path>& replay) const = 0;
  virtual void record_lean(std::uint64_t seed, const std::filesystem::path& file) const = 0;
};

[[nodiscard]] std::shared_ptr<const Runner> own_runner(std::shared_ptr<const Scenario> scenario);
/// Loads a document whose imports are resolved, for the engine if there is one.
[[nodiscard]] std::shared_ptr<const Runner> load_runner(
    Value document, const std::shared_ptr<const traces::Engine>& engine, const Registry& registry,
    Warnings& findings);

/// Whether it ended in an error that another try might not: a game's, or a lack of memory.
[[nodiscard]] bool may_be_ill_luck(const RunResult& run);
/// Throws the run's error, if it has one.
void require_ended(const RunResult& run);

/// Runs a scenario beside copies of itself that must stay equal to it: a plain one, one on several
/// threads, one that thinks in reverse order, and two that are restored from snapshots now and
/// then. Returns what went wrong first, or nothing.
[[nodiscard]] std::optional<std::string> self_check(const std::shared_ptr<const Scenario>& scenario,
                                                    std::uint64_t seed);

}  // namespace skirmish
