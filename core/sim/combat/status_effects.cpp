#include "core/sim/combat/status_effects.hpp"

#include <algorithm>

#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/delivery.hpp"

namespace skirmish {

void StatusEffects::end_if(UnitId unit, auto&& ends) {
  const bool was_stunned = world_.stunned(unit);
  for (std::size_t i = 0; i < world_.condition[unit].states.size();) {
    const ActiveState active = world_.condition[unit].states[i];
    if (!ends(active, world_.timers[unit].states[i])) {
      ++i;
      continue;
    }
    engine::CompactVector<ActiveState>& states = world_.condition.edit(unit).states;
    engine::CompactVector<StateTimer>& timers = world_.timers.edit(unit).states;
    states.erase(states.begin() + i);
    timers.erase(timers.begin() + i);
    tick_state_.record({vocabulary::state_off, unit, {}, active.state});
    world_.refresh(unit);
  }
  if (was_stunned && !world_.stunned(unit)) tick_state_.wake(unit);
}

void StatusEffects::apply(const Effect& effect) {
  const UnitId unit = effect.target;
  const StateDef& state = world_.scenario().state(effect.name);
  const bool evades =
      world_.evades(unit) && !world_.friends_of(unit).contains(world_.faction(effect.source));
  if (effect.source != unit && (evades || world_.wards_off(unit, state.name)))
    return tick_state_.record({vocabulary::immune, effect.source, unit, state.name});
  if (state.stun) engine::break_cast(world_, tick_state_, unit, effect.source);
  end_if(unit, [&](const ActiveState& other, const StateTimer& /*timer*/) {
    return state.group && other.state != state.name &&
           world_.scenario().state(other.state).group == state.group;
  });

  engine::CompactVector<ActiveState>& states = world_.condition.edit(unit).states;
  engine::CompactVector<StateTimer>& timers = world_.timers.edit(unit).states;
  std::size_t index = 0;
  while (index < states.size() && states[index].state != state.name) ++index;
  if (index == states.size()) {
    // A renewed state keeps its rhythm, or one renewed often enough would never pulse.
    states.push_back({state.name, 0});
    timers.push_back(
        {.source = {}, .pulse_at = state.period > 0 ? after(world_.now(), state.period) : never});
    tick_state_.timers.add(unit, timers.back().pulse_at);
  }
  const std::int64_t strength =
      state.stacks > 0
          ? std::min<std::int64_t>(states[index].strength + effect.amount, state.stacks)
          : std::clamp(effect.amount, -limits::amount, limits::amount);
  states[index] = {state.name, static_cast<std::int32_t>(strength)};
  timers[index].source = effect.source;
  timers[index].until = after(world_.now(), std::max(effect.duration, 1));
  tick_state_.timers.add(unit, timers[index].until);
  tick_state_.record({vocabulary::state_on, effect.source, unit, state.name, strength});
  world_.refresh(unit);
}

void StatusEffects::dispel(const Effect& effect) {
  end_if(effect.target, [&](const ActiveState& active, const StateTimer& /*timer*/) {
    if (effect.kind == EffectKind::lift) return active.state == effect.name;
    const auto stat = static_cast<Stat>(effect.amount);
    return world_.scenario().state(active.state).modify[stat] * active.strength > 0;
  });
}

void StatusEffects::start_over(UnitId unit) {
  const auto orders =
      std::ranges::equal_range(world_.scenario().script, world_.life[unit].born, {}, &Order::tick);
  end_if(unit, [&](const ActiveState& active, const StateTimer& /*timer*/) {
    return std::ranges::none_of(orders, [&](const Order& order) {
      return order.effect.kind == EffectKind::state && order.effect.name == active.state &&
             std::ranges::count(order.units, unit) > 0;
    });
  });
}

void StatusEffects::pulse(UnitId unit, EffectList& effects) {
  const engine::CompactVector<ActiveState>& states = world_.condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (world_.timers[unit].states[i].pulse_at > world_.now()) continue;
    StateTimer& timer = world_.timers.edit(unit).states[i];
    const StateDef& state = world_.scenario().state(states[i].state);
    for (Effect effect : state.pulses) {
      effect.source = timer.source;
      effect.target = unit;
      effect.name = state.name;
      effect.amount *= states[i].strength;
      effects.push_back(effect);
    }
    if (state.fades && states[i].strength > 0) {
      --world_.condition.edit(unit).states[i].strength;
      world_.refresh(unit);
    }
    timer.pulse_at = after(world_.now(), state.period);
    tick_state_.timers.add(unit, timer.pulse_at);
  }
}

void StatusEffects::expire(UnitId unit) {
  end_if(unit, [&](const ActiveState& /*active*/, const StateTimer& timer) {
    return timer.until <= world_.now();
  });
}

void StatusEffects::resume(UnitId unit) {
  for (const StateTimer& timer : world_.timers[unit].states) {
    tick_state_.timers.add(unit, timer.until);
    tick_state_.timers.add(unit, timer.pulse_at);
  }
}

}  // namespace skirmish
