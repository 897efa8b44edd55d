#pragma once

#include <span>
#include <vector>

#include "core/sim/tick/think_schedule.hpp"
#include "core/sim/tick/tick_output.hpp"

namespace skirmish {

namespace engine {

/// What the phases of a tick leave for later ones: the log of all threads, and reminders.
class TickState : public TickOutput {
 public:
  explicit TickState(World& world) : TickOutput(world), state_(world) {}

  /// Has a living unit think at `tick`, or as soon after as it can, unless it will sooner.
  void wake(UnitId unit, Tick tick = 0) {
    tick = std::max(tick, thinkers.next());
    if (state_.alive(unit) && tick < state_.thought[unit].think_at) set_thought_time(unit, tick);
  }
  void set_thought_time(UnitId unit, Tick tick) {
    thinkers.withdraw(unit, std::exchange(state_.thought.edit(unit).think_at, tick));
    thinkers.add(unit, tick);
  }

  ThinkSchedule thinkers;
  TimerWheel timers;  ///< States, delayed effects, corpses and respawns.

 private:
  World& state_;
};

}  // namespace engine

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
