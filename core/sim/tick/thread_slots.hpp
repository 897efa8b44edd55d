#pragma once

#include <memory>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/sim/ai/thinker.hpp"
#include "core/sim/movement/walker.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// What one thread needs to work on a run of units.
struct alignas(64) ThreadSlot {
  /// The first lane writes straight to the journal.
  ThreadSlot(World& world, engine::TickState& tick_state, bool first)
      : own_output(first ? std::nullopt : std::optional<engine::TickOutput>(world)),
        output(first ? tick_state : *own_output),
        thinker(world, output, tick_state.thinkers),
        walker(world, output) {}

  std::optional<engine::TickOutput> own_output;
  engine::TickOutput& output;
  Thinker thinker;
  Walker walker;
  std::exception_ptr failure;
};

/// Shares a phase among threads. Lanes take consecutive runs of its work, and their logs are joined
/// in that order, so the number of threads changes nothing.
class ThreadSlots {
 public:
  ThreadSlots(World& world, engine::TickState& tick_state, int threads)
      : world_(world), tick_state_(tick_state), workers_(threads) {
    slots_.push_back(std::make_unique<ThreadSlot>(world, tick_state, true));
  }

  [[nodiscard]] std::size_t threads() const { return static_cast<std::size_t>(workers_.threads()); }
  /// Those that have been used.
  [[nodiscard]] std::span<const std::unique_ptr<ThreadSlot>> all() const { return slots_; }
  [[nodiscard]] ThreadSlot& first() const { return *slots_[0]; }

  enum class Order : std::uint8_t { any, forward, backward };
  /// Calls `work` with each of the first `count` lanes and its number.
  void run(std::size_t count, Order order, auto&& work) {
    if (count == 1) return work(first(), std::size_t{0});
    run_several(count, order, work);
  }
  /// Brings the journal's counts up to date.
  void join_counts();

 private:
  void run_several(std::size_t count, Order order,
                   const std::function<void(ThreadSlot&, std::size_t)>& work);

  World& world_;
  engine::TickState& tick_state_;
  Workers workers_;
  std::vector<std::unique_ptr<ThreadSlot>> slots_;
};

}  // namespace skirmish
