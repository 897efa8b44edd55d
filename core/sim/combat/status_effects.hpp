#pragma once

#include "core/sim/movement/movement.hpp"
#include "core/sim/tick/effect_list.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// Starts, pulses and ends timed states.
///
/// A state that starts in tick T and lasts N ticks affects all of ticks T+1 to T+N.
class StatusEffects {
 public:
  StatusEffects(World& world, engine::TickState& tick_state, Movement& movement)
      : world_(world), tick_state_(tick_state), movement_(movement) {}

  /// Takes an effect of kind `state`. A state that the unit has already starts afresh.
  void apply(const Effect& effect);
  /// Takes an effect of kind `dispel` or `lift`.
  void dispel(const Effect& effect);
  /// Ends all its states but those that an order gave it as it entered.
  void start_over(UnitId unit);
  /// Appends the effects of the pulses that are due.
  void pulse(UnitId unit, EffectList& effects);
  void expire(UnitId unit);

  // What damage does to states. They last until `end_broken`, so that all blows of a tick meet
  // them.

  /// Returns the part of an effect's damage that the target's states with `absorb` have taken.
  [[nodiscard]] std::int64_t absorb(const Effect& effect, std::int64_t damage);
  /// Breaks the target's states that have `breaks_on_damage`, unless it is their own pulse.
  void disturb(const Effect& effect);
  void end_broken();

  /// Sets the reminders of a unit whose state was restored.
  void resume(UnitId unit);

 private:
  struct Broken {
    UnitId unit;
    Symbol state;
    UnitId by;
  };

  /// `by` is whose damage has ended them, if anyone's.
  void end_if(UnitId unit, auto&& ends, UnitId by = {});
  /// After a change to its states.
  void refresh(UnitId unit);
  void fill_absorb(UnitId unit, const StateDef& state, std::int64_t strength);
  void end_flight(UnitId unit);

  World& world_;
  engine::TickState& tick_state_;
  Movement& movement_;
  std::vector<Broken> broken_;
};

namespace engine {

/// Starts and stops the clocks of the metrics that time a unit's `Control`.
void time_control(const World& world, TickState& tick_state, UnitId unit, Control before,
                  Control now);

}  // namespace engine

}  // namespace skirmish
