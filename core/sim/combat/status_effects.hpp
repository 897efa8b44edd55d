#pragma once

#include "core/sim/tick/effect_list.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// Starts, pulses and ends timed states.
///
/// A state that starts in tick T and lasts N ticks affects all of ticks T+1 to T+N.
class StatusEffects {
 public:
  StatusEffects(World& world, engine::TickState& tick_state)
      : world_(world), tick_state_(tick_state) {}

  /// Takes an effect of kind `state`. A state that the unit has already starts afresh.
  void apply(const Effect& effect);
  /// Takes an effect of kind `dispel` or `lift`.
  void dispel(const Effect& effect);
  /// Ends all its states but those that an order gave it as it entered.
  void start_over(UnitId unit);
  /// Appends the effects of the pulses that are due.
  void pulse(UnitId unit, EffectList& effects);
  void expire(UnitId unit);
  /// Sets the reminders of a unit whose state was restored.
  void resume(UnitId unit);

 private:
  void end_if(UnitId unit, auto&& ends);

  World& world_;
  engine::TickState& tick_state_;
};

}  // namespace skirmish
