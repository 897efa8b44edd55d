#include "core/runs/loop.hpp"

namespace skirmish {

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
    : options_(std::move(options)), workers_(options_.jobs), progress_{.total = total} {
  show();
}

RunLoop::~RunLoop() {
  progress_.is_over = true;
  show();
}

void RunLoop::stream(const std::function<Workers::Job()>& next) {
  try {
    workers_.stream(next);
  } catch (const Stopped&) {
    is_stopping_ = false;
  }
}

void RunLoop::end_task() {
  ++progress_.done;
  if (options_.show_progress && Clock::now() - shown_ >= std::chrono::milliseconds(100)) show();
  if (is_stopping_) throw Stopped();
}

void RunLoop::show() {
  if (!options_.show_progress) return;
  shown_ = Clock::now();
  progress_.seconds = std::chrono::duration<double>(shown_ - start_).count();
  options_.show_progress(progress_);
}

}  // namespace skirmish
