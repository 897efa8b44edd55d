#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace skirmish {

/// Does errands in turn on a thread of its own, which starts with the first.
class BackgroundThread {
 public:
  BackgroundThread();
  BackgroundThread(const BackgroundThread&) = delete;
  BackgroundThread& operator=(const BackgroundThread&) = delete;
  /// Lets the errand in hand end, and drops the others.
  ~BackgroundThread();

  void add(std::function<void()> errand);
  /// Waits until at most so many errands are left, and returns how many are. If one has thrown, the
  /// others are dropped and this throws the same.
  std::size_t wait(std::size_t most_left);

 private:
  struct Shared;

  std::unique_ptr<Shared> shared_;
};

}  // namespace skirmish
