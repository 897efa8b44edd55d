#include "core/sim/tick/thread_slots.hpp"

namespace skirmish {

void ThreadSlots::run_several(std::size_t count, Order order,
                              const std::function<void(ThreadSlot&, std::size_t)>& work) {
  while (slots_.size() < count)
    slots_.push_back(std::make_unique<ThreadSlot>(world_, tick_state_, false));
  for (std::size_t i = 1; i < count; ++i) slots_[i]->output.kept_events = tick_state_.kept_events;
  const auto run_one = [&](std::size_t i) {
    try {
      work(*slots_[i], i);
    } catch (...) {
      slots_[i]->failure = std::current_exception();
    }
  };
  if (order == Order::any) {
    workers_.for_each(count, std::ref(run_one));
  } else {
    for (std::size_t i = 0; i < count; ++i) run_one(order == Order::forward ? i : count - 1 - i);
  }
  // The first is the one that a single thread would have met.
  for (std::size_t i = 0; i < count; ++i) {
    if (slots_[i]->failure) std::rethrow_exception(slots_[i]->failure);
  }
  for (std::size_t i = 1; i < count; ++i) tick_state_.take_over(slots_[i]->output);
}

void ThreadSlots::join_counts() {
  for (const std::unique_ptr<ThreadSlot>& slot : all().subspan(1)) {
    tick_state_.tally.take_over(slot->output.tally);
    for (std::size_t i = 0; i < tick_state_.rules_fired.size(); ++i)
      tick_state_.rules_fired[i] |= slot->output.rules_fired[i];
  }
}

}  // namespace skirmish
