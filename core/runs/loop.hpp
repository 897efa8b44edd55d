#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "core/base/platform.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {

struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if it is not known.
  double seconds = 0;
  bool is_over = false;
};

struct LoopOptions {
  int jobs = 1;  ///< Runs at once, which may exceed the cores. With one, the caller does the work.
  /// Is called at the start, then a few times a second from one thread at a time, and at the end.
  std::function<void(const Progress&)> show_progress = {};
};

/// Gives one seed at each call, and nothing after the last.
class SeedQueue {
 public:
  explicit SeedQueue(Seeds seeds) : seeds_(std::move(seeds)) {}

  [[nodiscard]] bool empty() const { return range_ == seeds_.size(); }
  std::optional<std::uint64_t> operator()();

 private:
  Seeds seeds_;
  std::size_t range_ = 0;
  std::uint64_t taken_ = 0;  // From the range.
};

/// The loop of every command that runs many fights. While one lives, Ctrl-C ends the runs with
/// `Interrupted`.
class RunLoop {
 public:
  /// The second half of a task, to be run in turn.
  using Finish = std::function<void()>;
  /// The first half of a task, to be run on any thread.
  using Job = std::function<Finish()>;

  explicit RunLoop(LoopOptions options, std::uint64_t total = 0);
  RunLoop(const RunLoop&) = delete;
  RunLoop& operator=(const RunLoop&) = delete;
  ~RunLoop();

  /// Asks `next` for tasks until it gives nothing, and passes each to `work` on any thread. `take`
  /// gets what `work` returns, one at a time and in the order of the tasks. An exception ends the
  /// loop at its task's turn, so the number of jobs changes no result. Only a few tasks are in
  /// flight at once.
  void run(auto&& next, auto&& work, auto&& take) {
    const auto next_task = [&] {
      throw_if_interrupted();
      return next();
    };
    if (!arena_) {
      for (bool goes_on = true; goes_on; goes_on = end_task()) {
        auto task = next_task();
        if (!task) return;
        auto result = work(*task);
        take(result);
      }
      return;
    }
    stream([&]() -> Job {
      auto given = next_task();
      if (!given) return {};
      return [&, task = std::move(*given)]() mutable -> Finish {
        return [&, result = work(task)]() mutable {
          take(result);
          if (!end_task()) throw Stopped();
        };
      };
    });
  }
  /// Called from `take`, this ends `run`. Later tasks are neither taken nor counted.
  void stop() { is_stopping_ = true; }

  [[nodiscard]] int jobs() const { return options_.jobs; }
  /// How many tasks have been taken, in all calls of `run`.
  [[nodiscard]] std::int64_t runs() const { return static_cast<std::int64_t>(progress_.done); }

 private:
  using Clock = std::chrono::steady_clock;
  struct Arena;
  struct Stopped : std::exception {};

  void stream(const std::function<Job()>& next);
  /// Returns whether to go on.
  bool end_task();
  void show();

  InterruptGuard guard_;
  LoopOptions options_;
  std::unique_ptr<Arena> arena_;
  Progress progress_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_;
  bool is_stopping_ = false;
};

}  // namespace skirmish
