#include "core/sim/tick/thread_slots.hpp"

namespace skirmish {

void Lanes::run_several(std::size_t count, Order order,
                        const std::function<void(Lane&, std::size_t)>& work) {
  while (lanes_.size() < count) lanes_.push_back(std::make_unique<Lane>(world_, journal_, false));
  for (std::size_t i = 1; i < count; ++i) lanes_[i]->log.kept_events = journal_.kept_events;
  const auto run_one = [&](std::size_t i) {
    try {
      work(*lanes_[i], i);
    } catch (...) {
      lanes_[i]->failure = std::current_exception();
    }
  };
  if (order == Order::any) {
    workers_.for_each(count, std::ref(run_one));
  } else {
    for (std::size_t i = 0; i < count; ++i) run_one(order == Order::forward ? i : count - 1 - i);
  }
  // The first is the one that a single thread would have met.
  for (std::size_t i = 0; i < count; ++i) {
    if (lanes_[i]->failure) std::rethrow_exception(lanes_[i]->failure);
  }
  for (std::size_t i = 1; i < count; ++i) journal_.take_over(lanes_[i]->log);
}

void Lanes::join_counts() {
  for (const std::unique_ptr<Lane>& lane : all().subspan(1)) {
    journal_.tally.take_over(lane->log.tally);
    for (std::size_t i = 0; i < journal_.rules_fired.size(); ++i)
      journal_.rules_fired[i] |= lane->log.rules_fired[i];
  }
}

}  // namespace skirmish
