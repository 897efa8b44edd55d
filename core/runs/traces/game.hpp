#pragma once

#include <mutex>

#include "core/base/files.hpp"
#include "core/runs/traces/expectations.hpp"

namespace skirmish::traces {

/// A game's own program. It comes only from the command line, never from a file.
class Engine {
 public:
  static constexpr std::int64_t usual_seconds = 60;

  /// `command` is for the shell, and a run may take so many seconds.
  Engine(std::string command, std::int64_t seconds)
      : command_(std::move(command)), seconds_(seconds) {}

  [[nodiscard]] const std::string& command() const { return command_; }
  [[nodiscard]] std::int64_t seconds() const { return seconds_; }
  /// Of the command, and of the files that it names.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  std::string command_;
  std::int64_t seconds_;
};

/// Checks a scenario for a game's own engine. Its imports are resolved.
[[nodiscard]] std::shared_ptr<const Scenario> load_scenario(Value document,
                                                            std::shared_ptr<const Engine> engine);
/// That of a replay which an engine made.
[[nodiscard]] std::shared_ptr<const Scenario> scenario_of(const replay::Replay& replay,
                                                          std::shared_ptr<const Engine> engine);

}  // namespace skirmish::traces

namespace skirmish {

/// Runs one scenario in a game's own engine.
class Scenario::Game {
 public:
  /// Writes the run's replay. If the game fails, this throws a `RunError`, and the replay has the
  /// ticks before that, if there are any.
  replay::Ending record(std::uint64_t seed, const std::filesystem::path& file,
                        Tick keyframe_interval) const;
  /// As `record`, but `record` then takes this run instead of starting the game again. Nothing if
  /// it fails.
  [[nodiscard]] std::optional<replay::Ending> try_ahead(std::uint64_t seed,
                                                        Tick keyframe_interval) const;

  std::shared_ptr<const traces::Engine> engine;
  Value document;
  Tick tick_limit = 0;
  std::vector<std::string> metrics;       ///< Those that the scenario lists.
  std::vector<traces::Subject> subjects;  ///< For each expectation.
  std::vector<traces::SoughtName> sought;
  Warnings findings;  ///< About the scenario, as Skirmish's own loader would give them.

 private:
  struct RunAhead {
    std::shared_ptr<TemporaryFolder> folder;
    Tick keyframe_interval = 0;
    std::string failure;
  };

  [[nodiscard]] std::string input_for(std::uint64_t seed) const;

  mutable std::mutex mutex_;
  mutable std::map<std::uint64_t, RunAhead> ahead_;
};

}  // namespace skirmish
