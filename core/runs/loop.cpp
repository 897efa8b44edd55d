#include "core/runs/loop.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <deque>
#include <future>
#include <utility>

#include "core/base/platform.hpp"

namespace skirmish {
namespace {

using Job = RunLoop::Job;
using Finish = RunLoop::Finish;

Finish run_counted(const Job& job) {
  const BusyCore busy;
  return job();
}

/// A job that throws the exception in flight again.
Job rethrower() {
  return [thrown = std::current_exception()]() -> Finish { std::rethrow_exception(thrown); };
}

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer can't see the locks inside a oneTBB that was built without it. Work that oneTBB
// shares out is therefore run on plain threads, whose beginnings and ends it does see.
constexpr bool uses_plain_threads = true;
#else
constexpr bool uses_plain_threads = false;
#endif

/// As in the pipeline, one job is made while another is finished and others run.
void stream_on_plain_threads(std::size_t threads, const std::function<Job()>& next) {
  std::deque<std::shared_future<void>> running;
  while (const Job job = next()) {
    const std::shared_future<void> earlier =
        running.empty() ? std::shared_future<void>() : running.back();
    running.emplace_back(std::async(std::launch::async, [job, before = earlier]() mutable {
      const Finish finish = run_counted(job);
      if (before.valid()) std::exchange(before, {}).get();
      finish();
    }));
    if (running.size() <= threads) continue;
    running.front().get();
    running.pop_front();
  }
  if (!running.empty()) running.back().get();
}

void stream_on_arena(tbb::task_arena& arena, std::size_t threads,
                     const std::function<Job()>& next) {
  // An exception would cancel the pipeline, and oneTBB then leaks the items that are waiting in it.
  // So the first one is held back until the pipeline has run dry.
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
  bool ended = false;
  const auto take = [&](tbb::flow_control& control) -> Job {
    try {
      if (Job job = failed || ended ? Job() : next()) return job;
    } catch (...) {
      ended = true;
      return rethrower();
    }
    control.stop();
    return {};
  };
  const auto run = [&](const Job& job) -> Finish {
    try {
      return failed ? Finish() : run_counted(job);
    } catch (...) {
      return rethrower();
    }
  };
  const auto end = [&](const Finish& finish) {
    try {
      if (!failed) finish();
    } catch (...) {
      failure = std::current_exception();
      failed = true;
    }
  };
  arena.execute([&] {
    tbb::parallel_pipeline(
        threads * 8, tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, take) &
                         tbb::make_filter<Job, Finish>(tbb::filter_mode::parallel, run) &
                         tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, end));
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

struct RunLoop::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

std::optional<std::uint64_t> SeedQueue::operator()() {
  if (empty()) return std::nullopt;
  const std::uint64_t seed = seeds_[range_].first + taken_++;
  if (seed == seeds_[range_].last) {
    ++range_;
    taken_ = 0;
  }
  return seed;
}

RunLoop::RunLoop(LoopOptions options, std::uint64_t total)
    : options_(std::move(options)), progress_{.total = total} {
  if (jobs() > 1) {
    // Left alone, oneTBB starts no more threads than there are cores.
    constexpr std::size_t most_threads = 1024;
    static const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                               most_threads);
    arena_ = std::make_unique<Arena>(jobs());
  }
  show();
}

RunLoop::~RunLoop() {
  progress_.is_over = true;
  show();
}

void RunLoop::stream(const std::function<Job()>& next) {
  try {
    const auto threads = static_cast<std::size_t>(jobs());
    uses_plain_threads ? stream_on_plain_threads(threads, next)
                       : stream_on_arena(*arena_, threads, next);
  } catch (const Stopped& /*by `take`*/) {
    return;
  }
}

bool RunLoop::end_task() {
  ++progress_.done;
  if (options_.show_progress && Clock::now() - shown_ >= std::chrono::milliseconds(100)) show();
  return !std::exchange(is_stopping_, false);
}

void RunLoop::show() {
  if (!options_.show_progress) return;
  shown_ = Clock::now();
  progress_.seconds = std::chrono::duration<double>(shown_ - start_).count();
  options_.show_progress(progress_);
}

}  // namespace skirmish
