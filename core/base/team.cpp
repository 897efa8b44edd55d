#include "core/base/team.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace skirmish::engine {

struct Team::Helpers {
  Helpers() = default;
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    announce([&] { dismissed = true; });
    for (std::thread& thread : threads) thread.join();
  }

  void announce(auto&& change) {
    {
      const std::scoped_lock lock(mutex);
      change();
    }
    changed.notify_all();
  }

  void work_while_any_is_left() {
    for (std::size_t left = unclaimed; left > 0;) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      (*work)(count - left);
      --unfinished;
      left = unclaimed;
    }
  }

  void serve() {
    constexpr std::chrono::milliseconds wakefulness(5);
    const auto is_called = [&] { return unclaimed > 0 || dismissed; };
    while (!dismissed) {
      work_while_any_is_left();
      const auto bedtime = std::chrono::steady_clock::now() + wakefulness;
      while (!is_called() && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
      if (is_called()) continue;
      std::unique_lock lock(mutex);
      changed.wait(lock, is_called);
    }
  }

  // These two last while any is unfinished.
  const std::function<void(std::size_t)>* work = nullptr;
  std::size_t count = 0;
  std::atomic<std::size_t> unclaimed = 0;
  std::atomic<std::size_t> unfinished = 0;
  std::atomic<bool> dismissed = false;
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::thread> threads;
};

Team::Team(std::size_t threads) : threads_(threads) {}

Team::~Team() = default;

void Team::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (!helpers_) helpers_ = std::make_unique<Helpers>();
  Helpers& helpers = *helpers_;
  while (helpers.threads.size() + 1 < std::min(threads_, count))
    helpers.threads.emplace_back([&helpers] { helpers.serve(); });
  helpers.work = &work;
  helpers.unfinished = helpers.count = count;
  helpers.announce([&] { helpers.unclaimed = count; });
  helpers.work_while_any_is_left();
  while (helpers.unfinished > 0) std::this_thread::yield();
}

}  // namespace skirmish::engine
