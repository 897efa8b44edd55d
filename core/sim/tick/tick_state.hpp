#pragma once

#include "core/sim/tick/think_schedule.hpp"
#include "core/sim/tick/tick_output.hpp"

namespace skirmish::engine {

/// What the phases of a tick leave for later ones: the log of all threads, and reminders.
class TickState : public TickOutput {
 public:
  explicit TickState(World& world) : TickOutput(world), state_(world) {}

  /// Has a living unit think at `tick`, or as soon after as it can, unless it will sooner.
  void wake(UnitId unit, Tick tick = 0) {
    state_.rouse(unit);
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

}  // namespace skirmish::engine
