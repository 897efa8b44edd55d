#include "core/base/background_thread.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace skirmish {

struct BackgroundThread::Shared {
  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return (!errands.empty() && !failure) || dismissed; });
      if (dismissed) return;
      const std::function<void()> errand = std::move(errands.front());
      std::exception_ptr thrown;
      lock.unlock();
      try {
        errand();
      } catch (...) {
        thrown = std::current_exception();
      }
      lock.lock();
      failure = thrown;
      errands.pop_front();
      changed.notify_one();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> errands;
  std::exception_ptr failure;
  bool dismissed = false;
  std::thread thread{[this] { serve(); }};
};

BackgroundThread::BackgroundThread() = default;

BackgroundThread::~BackgroundThread() {
  if (!shared_) return;
  {
    const std::scoped_lock lock(shared_->mutex);
    shared_->dismissed = true;
  }
  shared_->changed.notify_one();
  shared_->thread.join();
}

std::size_t BackgroundThread::wait(std::size_t most_left) {
  if (!shared_) return 0;
  std::unique_lock lock(shared_->mutex);
  shared_->changed.wait(lock,
                        [&] { return shared_->errands.size() <= most_left || shared_->failure; });
  if (shared_->failure) std::rethrow_exception(shared_->failure);
  return shared_->errands.size();
}

void BackgroundThread::add(std::function<void()> errand) {
  if (!shared_) shared_ = std::make_unique<Shared>();
  {
    const std::scoped_lock lock(shared_->mutex);
    shared_->errands.push_back(std::move(errand));
  }
  shared_->changed.notify_one();
}

}  // namespace skirmish
