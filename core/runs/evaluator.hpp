#pragma once

#include "core/runs/batch.hpp"

namespace skirmish {

/// Runs documents in memory, for the commands that ask many small questions of one scenario.
class Evaluator {
 public:
  /// A document that is ready to run.
  struct Loaded {
    std::shared_ptr<const Runner> runner;
    std::shared_ptr<const EntryInfo> info;

    [[nodiscard]] const Scenario& scenario() const { return runner->scenario(); }
    /// On the caller's thread. Any thread may call it.
    [[nodiscard]] RunResult run(std::uint64_t seed, const RunOptions& options = {}) const;
  };

  Evaluator(const Registry& registry, std::shared_ptr<const traces::Engine> engine,
            LoopOptions loop)
      : registry_(registry), engine_(std::move(engine)), loop_(std::move(loop)) {}

  /// `document` has its imports resolved. Unless it is quiet, it passes on new warnings, and
  /// refuses an expectation that can never fail.
  [[nodiscard]] Loaded load(Value document, const std::vector<std::string>& changes = {},
                            bool quiet = false);
  /// Gives `take` the results in the order of the seeds, however many jobs there are. The first run
  /// that stops with an error is thrown, as an answer from the others alone would be wrong.
  void run(const Loaded& what, const Seeds& seeds,
           const std::function<void(const RunResult&)>& take);

  void warn(const Finding& finding);
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }
  [[nodiscard]] const std::shared_ptr<const traces::Engine>& engine() const { return engine_; }
  [[nodiscard]] RunLoop& loop() { return loop_; }

 private:
  const Registry& registry_;
  std::shared_ptr<const traces::Engine> engine_;
  RunLoop loop_;
  FirstRun first_run_;
  Warnings warnings_;
};

}  // namespace skirmish
