#pragma once

#include <mutex>

#include "core/base/files.hpp"
#include "core/runs/runner.hpp"
#include "core/runs/traces/engine.hpp"

namespace skirmish::traces {

/// Whether a scenario has a key that only one for a game's own engine can have.
[[nodiscard]] bool is_for_an_engine(const Value& document);

/// In words, such as "from tick 2: elf x is 1 and then 2".
[[nodiscard]] std::string difference_words(const replay::Difference& difference,
                                           const char* between);

/// Runs one scenario in a game's own engine.
class Game final : public Runner {
 public:
  /// Checks a document whose imports are resolved.
  Game(Value document, std::shared_ptr<const Engine> engine);
  /// For the scenario of a replay which an engine made.
  Game(const replay::Replay& replay, std::shared_ptr<const Engine> engine);

  /// About the scenario, as Skirmish's own loader would give them.
  [[nodiscard]] const Warnings& findings() const { return findings_; }
  /// Writes the run's replay. If the game fails, this throws a `RunError`, and the replay has the
  /// ticks before that, if there are any. It throws an `UnfitGame` if a process that is kept alive
  /// gives another run than a fresh one does.
  replay::Ending record(std::uint64_t seed, const std::filesystem::path& file,
                        Tick keyframe_interval) const;

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] Traits traits() const override;
  [[nodiscard]] ResultSchema schema(FirstRun& first, const Seeds& seeds,
                                    Tick keyframe_interval) const override;
  [[nodiscard]] std::optional<std::string> self_check(std::uint64_t seed) const override;
  [[nodiscard]] std::optional<std::map<std::string, Tile>> first_places(
      std::uint64_t /*seed*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] std::shared_ptr<const Runner> for_scenario_of(
      const replay::Replay& replay, const Registry& /*registry*/) const override {
    return std::make_shared<Game>(replay, engine_);
  }

 private:
  struct RunAhead {
    std::shared_ptr<TemporaryFolder> folder;
    Tick keyframe_interval = 0;
    std::string failure;
  };

  void fill_in(RunResult& run, const RunOptions& options,
               const std::optional<std::filesystem::path>& replay) const override;
  void record_lean(std::uint64_t seed, const std::filesystem::path& file) const override {
    record(seed, file, never);
  }
  /// As `record`, but `record` then takes this run instead of starting the game again. Nothing if
  /// it fails.
  [[nodiscard]] std::optional<replay::Ending> try_ahead(std::uint64_t seed,
                                                        Tick keyframe_interval) const;
  [[nodiscard]] Value seed_for_game(std::uint64_t seed) const;
  [[nodiscard]] Request request_for(std::uint64_t seed) const;
  /// Writes its replay, unless it has no tick. `answer.failure` then says whether it is whole.
  replay::Ending write_answer(Answer& answer, std::uint64_t seed, const std::filesystem::path& file,
                              Tick keyframe_interval) const;
  void require_no_leak(const Answer& kept, std::uint64_t seed,
                       const std::filesystem::path& file) const;

  std::shared_ptr<const Engine> engine_;
  Value document_;  // Its list of inputs is left empty.
  std::vector<replay::PlayerInput> inputs_;
  std::optional<Value> game_seed_;
  Scenario scenario_;
  Tick tick_limit_ = 0;
  std::vector<std::string> metrics_;  // Those that the scenario lists.
  std::vector<Subject> subjects_;     // For each expectation.
  std::vector<SoughtName> sought_;
  Warnings findings_;
  mutable std::mutex mutex_;
  mutable std::map<std::uint64_t, RunAhead> ahead_;
};

}  // namespace skirmish::traces
