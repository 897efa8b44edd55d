#pragma once

#include <span>

#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// What a model can see and do while it hears an order or its notices.
class Listener {
 public:
  Listener(const World& world, engine::TickState& tick_state)
      : world_(world), tick_state_(tick_state) {}

  [[nodiscard]] const World& world() const { return world_; }
  /// What has happened in this tick: at least the kinds that `Brain::events_heard` names.
  [[nodiscard]] std::span<const Event> events() const { return tick_state_.events; }
  [[nodiscard]] std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) {
    return world_.grid().query(around, radius, wanted, buffer_);
  }

  /// Has the unit think at `tick`, or in the next one, unless it will sooner.
  void wake(UnitId unit, Tick tick = 0) { tick_state_.wake(unit, tick); }
  /// Counts toward one of the model's metrics.
  void measure(UnitId unit, const Reading& reading) { tick_state_.counters_of(unit).take(reading); }
  /// Records an event of the unit's mind. It ends the life of what `events` returned.
  void note(UnitId unit, Symbol kind, UnitId cause, std::int64_t value) {
    tick_state_.record({kind, unit, cause, {}, value, {}, Aspect::mind});
  }

 private:
  const World& world_;
  engine::TickState& tick_state_;
  QueryBuffer buffer_;
};

}  // namespace skirmish
