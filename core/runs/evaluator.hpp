#pragma once

#include <atomic>

#include "core/runs/batch.hpp"
#include "core/runs/journal.hpp"

namespace skirmish {

/// Why a search has ended before its answer.
enum class Stop : std::uint8_t { budget, interrupted };
constexpr std::array<std::string_view, 2> choices(Stop /*tag*/) {
  return {"budget", "interrupted"};
}

class BudgetSpent : public Interrupted {};

/// For a search that may take long.
struct SearchLimits {
  std::optional<std::int64_t> budget;  ///< In runs.
  std::optional<Journal::Options> journal;
  /// Gets a line about the best so far, now and then.
  std::function<void(const std::string&)> tell;
};

/// One of the scenarios of a search.
struct Fight {
  std::filesystem::path file;
  std::string name;
  Value document;  ///< With its imports resolved, and frozen.

  /// Whether it has the type, skill, spawn or other entry that a key is of.
  [[nodiscard]] bool has_entry_for(const std::string& key) const;
};

/// A metric, perhaps with a scenario's name and a colon before it.
struct MetricOfFight {
  std::optional<std::size_t> fight;
  std::string metric;

  /// `where` is the option that has it.
  [[nodiscard]] static MetricOfFight parse(const std::string& text,
                                           const std::vector<Fight>& fights, const Location& where);
};

/// Runs documents in memory, for the commands that ask many small questions of one scenario.
class Evaluator {
 public:
  /// A document that is ready to run.
  struct Loaded {
    std::shared_ptr<const Runner> runner;
    std::shared_ptr<const EntryInfo> info;
    std::uint64_t key = 0;  ///< Names it in the journal, if there is one.

    [[nodiscard]] const Scenario& scenario() const { return runner->scenario(); }
    /// On the caller's thread. Any thread may call it.
    [[nodiscard]] RunResult run(std::uint64_t seed, const RunOptions& options = {}) const;
  };

  Evaluator(const Registry& registry, std::shared_ptr<const traces::Engine> engine,
            LoopOptions loop, SearchLimits limits = {});

  /// `document` has its imports resolved. Unless it is quiet, it passes on new warnings, and
  /// refuses an expectation that can never fail.
  [[nodiscard]] Loaded load(Value document, const std::vector<std::string>& changes = {},
                            bool quiet = false);
  /// Gives `take` the results in the order of the seeds, however many jobs there are. The first run
  /// that stops with an error is thrown, as an answer from the others alone would be wrong.
  void run(const Loaded& what, const Seeds& seeds,
           const std::function<void(const RunResult&)>& take);

  /// One run, from the journal or at the budget's cost. Any thread may call this and `ask`.
  [[nodiscard]] RunResult run_once(const Loaded& what, std::uint64_t seed, bool keeps_errors);
  /// Likewise for any question that takes so many runs. If `answer` throws, nothing is kept.
  [[nodiscard]] Value ask(std::uint64_t question, int runs, const std::function<Value()>& answer);

  /// Calls `search`, and returns false if the budget or Ctrl-C has stopped it. Meanwhile `best`
  /// may be asked between runs, for words about the best so far; it gives none if there is none.
  bool until_stopped(const std::function<void()>& search, std::function<std::string()> best = {});
  [[nodiscard]] std::optional<Stop> stop() const { return stop_; }
  /// Between runs.
  void tell_best();
  /// Null if there is none.
  [[nodiscard]] Journal* journal() { return journal_.get(); }

  /// A change may then be for another fight, so none is warned of for having no effect in one.
  bool has_several_fights = false;
  void warn(const Finding& finding);
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }
  [[nodiscard]] const std::shared_ptr<const traces::Engine>& engine() const { return engine_; }
  [[nodiscard]] RunLoop& loop() { return loop_; }

 private:
  using Clock = std::chrono::steady_clock;

  void spend(int runs);
  void recheck(const std::string& kept, int runs, const std::function<Value()>& answer);

  const Registry& registry_;
  std::shared_ptr<const traces::Engine> engine_;
  RunLoop loop_;
  std::map<std::string, FirstRun> first_runs_;  // By scenario.
  Warnings warnings_;
  SearchLimits limits_;
  std::unique_ptr<Journal> journal_;
  std::atomic<std::int64_t> spent_ = 0;
  std::atomic<std::int64_t> recalled_ = 0;
  std::optional<Stop> stop_;
  std::function<std::string()> best_;
  std::string told_;
  Clock::time_point told_at_ = Clock::now();
  std::chrono::seconds pause_{1};  // Between two lines. It grows.
};

}  // namespace skirmish
