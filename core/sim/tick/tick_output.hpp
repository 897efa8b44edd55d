#pragma once

#include <utility>
#include <vector>

#include "core/sim/tick/metric_counters.hpp"
#include "core/sim/world/event.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::engine {

/// The events, notices and counts that work on units leaves behind. Each thread has its own.
class TickOutput {
 public:
  explicit TickOutput(const World& world)
      : tally(world.scenario().metrics),
        rules_fired(world.scenario().probes.size() + 1),
        world_(world) {}

  /// Events are summed, so their order within a tick is no part of the hash.
  [[gnu::always_inline]] void record(const Event& event) {
    const NameKeys keys = world_.keys();
    const std::uint64_t word =
        keys.symbols[event.kind.raw()] + keys.symbols[event.detail.raw()] * 3 +
        keys.units[event.target.raw()] * 5 + static_cast<std::uint64_t>(event.value) * golden_step;
    event_hash.of(event.aspect) += fold_product(word, keys.units[event.unit.raw()]);
    if ((kept_events & event_mask(event.kind)) != 0) events.push_back(event);
  }

  [[gnu::always_inline]] void tell(const Notice& notice) {
    if ((world_.type(notice.unit).hears & notice_mask(notice.kind)) != 0) notices.push_back(notice);
  }

  [[nodiscard]] MetricCounters::Bucket counters_of(UnitId unit) {
    return tally.bucket(world_.bucket(unit));
  }
  void count(UnitId unit, std::uint32_t counter, std::int64_t amount = 1) {
    counters_of(unit).add(counter, amount);
  }

  /// As `World::edit`, on any thread.
  [[nodiscard, gnu::always_inline]] auto edit(auto& table, UnitId unit) {
    return table.edit(unit, world_.keys(), hash_change);
  }

  /// Moves here what another has of the present tick.
  void take_over(TickOutput& other) {
    events.insert(events.end(), other.events.begin(), other.events.end());
    other.events.clear();
    notices.insert(notices.end(), other.notices.begin(), other.notices.end());
    recycle(other.notices);
    event_hash.behaviour += std::exchange(other.event_hash.behaviour, 0);
    event_hash.mind += std::exchange(other.event_hash.mind, 0);
    hash_change += std::exchange(other.hash_change, 0);
  }

  std::uint32_t kept_events = 0;  ///< An `event_mask`. The others are only hashed.
  BigVector<Event> events;
  BigVector<Notice> notices;
  TickHash event_hash;
  std::uint64_t hash_change = 0;  ///< To `World::live_hash`.
  MetricCounters tally;
  BigVector<std::uint32_t> rules_fired;  ///< By `Intent::rule`.

 private:
  const World& world_;
};

}  // namespace skirmish::engine
