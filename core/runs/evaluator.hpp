#pragma once

#include "core/runs/batch.hpp"
#include "core/runs/workers.hpp"

namespace skirmish {

/// Runs documents in memory, for the commands that ask many small questions of one scenario.
class Evaluator {
 public:
  struct Options {
    std::shared_ptr<const traces::Engine> engine = {};
    int jobs = 1;
    std::function<void()> on_run = {};  ///< Is called from one thread at a time.
  };
  /// A document that is ready to run.
  struct Loaded {
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const EntryInfo> info;
  };
  struct Request {
    Loaded what;
    std::uint64_t seed = 0;
  };

  Evaluator(const Registry& registry, Options options, Warnings& warnings)
      : registry_(registry),
        options_(std::move(options)),
        warnings_(warnings),
        workers_(options_.jobs) {}

  /// `document` has its imports resolved. Unless it is quiet, it passes on new warnings, and
  /// refuses an expectation that can never fail.
  [[nodiscard]] Loaded load(Value document, const Variant& changes = {}, bool quiet = false);
  /// Gives `take` the results in the order of the seeds, however many jobs there are. The first run
  /// that stops with an error is thrown, as an answer from the others alone would be wrong.
  void run(const Loaded& what, const Seeds& seeds,
           const std::function<void(const RunResult&)>& take);
  static void require_ended(const RunResult& run);
  /// On the caller's thread. Any thread may call it.
  [[nodiscard]] static RunResult run_one(const Request& request);

  void warn(const Finding& finding);
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] Workers& workers() { return workers_; }
  /// For a run that was made with `run_one`.
  void count_run();

 private:
  const Registry& registry_;
  Options options_;
  Warnings& warnings_;
  Workers workers_;
  std::optional<replay::Ending> sample_;
  std::set<std::string> told_;
  std::int64_t runs_ = 0;
};

}  // namespace skirmish
