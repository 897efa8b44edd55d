#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace skirmish::engine {

/// Threads for work that comes in short bursts, such as the phases of a tick. They stay awake for a
/// while after each, as waking a thread can take longer than the next burst does.
class Team {
 public:
  /// The caller is one of them. The others start with the first work that they could share.
  explicit Team(std::size_t threads);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// Calls `work`, which must not throw, for 0..count-1 in any order.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Helpers;

  std::size_t threads_;
  std::unique_ptr<Helpers> helpers_;
};

}  // namespace skirmish::engine
