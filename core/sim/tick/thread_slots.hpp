#pragma once

#include <memory>
#include <vector>

#include "core/base/team.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// Shares a phase of the tick among threads. Each takes a slot, and with it a consecutive part of
/// the work and an output of its own. The outputs are joined in order, so the number of threads
/// changes nothing.
class ThreadSlots {
 public:
  ThreadSlots(World& world, engine::TickState& tick_state, int threads)
      : world_(world), tick_state_(tick_state), team_(static_cast<std::size_t>(threads)) {}

  [[nodiscard]] std::size_t threads() const { return team_.threads(); }
  /// Slot 0 writes straight to the tick's state. The others are made when they are first asked for,
  /// which must not be within `run`.
  [[nodiscard]] engine::TickOutput& output(std::size_t slot) {
    return slot == 0 ? tick_state_ : other(slot).output;
  }

  enum class Order : std::uint8_t { any, forward, backward };
  /// Calls `work` with each slot's number below `count`, and then joins their outputs.
  void run(std::size_t count, Order order, auto&& work) {
    if (count == 1) return work(std::size_t{0});
    run_several(count, order, std::ref(work));
  }
  /// Brings the metric counters in the tick's state up to date.
  void join_counts();

 private:
  struct alignas(64) ThreadSlot {
    explicit ThreadSlot(const World& world) : output(world) {}

    engine::TickOutput output;
  };

  ThreadSlot& other(std::size_t slot);
  void run_several(std::size_t count, Order order, const std::function<void(std::size_t)>& work);

  World& world_;
  engine::TickState& tick_state_;
  engine::Team team_;
  std::vector<std::unique_ptr<ThreadSlot>> others_;  // From slot 1.
  std::vector<std::exception_ptr> failures_;
};

/// One worker, such as a `Thinker`, for each slot that has been used. No two share a cache line.
template <class Worker>
class PerSlot {
 public:
  /// Makes the missing ones, each from the world, its slot's output and `more`.
  void grow_to(std::size_t count, ThreadSlots& slots, World& world, auto&... more) {
    while (workers_.size() < count) [[unlikely]] add(slots.output(workers_.size()), world, more...);
  }
  [[nodiscard]] std::size_t size() const { return workers_.size(); }
  [[nodiscard]] Worker& operator[](std::size_t slot) const { return workers_[slot]->worker; }

 private:
  struct alignas(64) Padded : InBlock {
    explicit Padded(auto&... arguments) : worker(arguments...) {}
    Worker worker;
  };

  [[gnu::noinline]] void add(engine::TickOutput& output, World& world, auto&... more) {
    workers_.push_back(std::make_unique<Padded>(world, output, more...));
  }

  BigVector<std::unique_ptr<Padded>> workers_;
};

}  // namespace skirmish
