#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace skirmish {

/// A number of threads, which may exceed the number of cores. With one, the caller does the work.
class Workers {
 public:
  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// The second half of a job, to be run in turn.
  using Finish = std::function<void()>;
  /// The first half of a job, to be run on any thread.
  using Job = std::function<Finish()>;

  /// Runs the jobs that `next` gives until it gives an empty one. They finish one at a time in
  /// the order given, and only a few are in flight at once.
  void stream(const std::function<Job()>& next);

 private:
  struct Arena;

  int threads_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace skirmish
