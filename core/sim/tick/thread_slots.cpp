#include "core/sim/tick/thread_slots.hpp"

namespace skirmish {

ThreadSlots::ThreadSlot& ThreadSlots::other(std::size_t slot) {
  while (others_.size() < slot) others_.push_back(std::make_unique<ThreadSlot>(world_));
  return *others_[slot - 1];
}

void ThreadSlots::run_several(std::size_t count, Order order,
                              const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 1; i < count; ++i) output(i).kept_events = tick_state_.kept_events;
  failures_.resize(count);
  const auto run_one = [&](std::size_t i) {
    try {
      work(i);
    } catch (...) {
      failures_[i] = std::current_exception();
    }
  };
  if (order == Order::any) {
    team_.for_each(count, std::ref(run_one));
  } else {
    for (std::size_t i = 0; i < count; ++i) run_one(order == Order::forward ? i : count - 1 - i);
  }
  // The first is the one that a single thread would have met.
  for (const std::exception_ptr& failure : failures_) {
    if (failure) std::rethrow_exception(failure);
  }
  for (std::size_t i = 1; i < count; ++i) tick_state_.take_over(output(i));
}

void ThreadSlots::join_counts() {
  for (const std::unique_ptr<ThreadSlot>& slot : others_) {
    tick_state_.tally.take_over(slot->output.tally);
    for (std::size_t i = 0; i < tick_state_.rules_fired.size(); ++i)
      tick_state_.rules_fired[i] |= slot->output.rules_fired[i];
  }
}

}  // namespace skirmish
