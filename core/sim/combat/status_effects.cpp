#include "core/sim/combat/status_effects.hpp"

#include <algorithm>

#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/delivery.hpp"

namespace skirmish {

void engine::time_control(const World& world, TickState& tick_state, UnitId unit, Control before,
                          Control now) {
  const auto time = [&](Meter meter, bool was, bool is) {
    if (was != is)
      tick_state.counters_of(unit).take(is ? meter.start(world.now()) : meter.stop(world.now()));
  };
  const auto& meters = world.scenario().metrics.meters;
  time(meters.afraid_time, before.afraid, now.afraid);
  time(meters.silenced_time, before.silenced, now.silenced);
  time(meters.asleep_time, before.asleep, now.asleep);
}

void StatusEffects::refresh(UnitId unit) {
  const engine::Control before = world_.control(unit);
  world_.refresh(unit);
  const engine::Control now = world_.control(unit);
  if (now.silenced) world_.rouse(unit);  // When its skills are ready may have changed.
  if (now == before) return;
  engine::time_control(world_, tick_state_, unit, before, now);
  tick_state_.wake(unit);
  if (before.afraid && !now.afraid) end_flight(unit);
  if (now.asleep && !before.asleep)
    world_.for_each_targeting(unit, [&](UnitId other) { tick_state_.wake(other); });
}

// Its model finds its walk as it left it, as after a stun.
void StatusEffects::end_flight(UnitId unit) {
  const engine::Fright fright = std::exchange(world_.frights.edit(unit), {});
  if (!fright.running) return;
  fright.walked ? movement_.walk(unit, fright.goal) : movement_.halt(unit);
}

void StatusEffects::end_if(UnitId unit, auto&& ends, UnitId by) {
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
    if (world_.scenario().uses.absorbs)
      world_.absorbs.edit(unit).states.erase_if(
          [&](const engine::Absorb& absorb) { return absorb.state == active.state; });
    tick_state_.record({vocabulary::state_off, unit, by, active.state});
    refresh(unit);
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
  if (state.stun || state.fear || state.silence)
    engine::break_cast(world_, tick_state_, unit, effect.source);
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
  if (state.fear) {
    engine::Fright& fright = world_.frights.edit(unit);
    fright.since = world_.now();
    fright.began_at = world_.tile(unit);
  }
  if (state.absorb > 0) fill_absorb(unit, state, strength);
  refresh(unit);
}

void StatusEffects::fill_absorb(UnitId unit, const StateDef& state, std::int64_t strength) {
  engine::CompactVector<engine::Absorb>& absorbs = world_.absorbs.edit(unit).states;
  engine::Absorb* known = std::ranges::find(absorbs, state.name, &engine::Absorb::state);
  (known != absorbs.end() ? *known : absorbs.emplace_back({state.name})).left =
      state.absorb * std::max<std::int64_t>(strength, 1);
}

std::int64_t StatusEffects::absorb(const Effect& effect, std::int64_t damage) {
  const UnitId unit = effect.target;
  if (damage <= 0 || world_.absorbs[unit].states.empty()) return 0;
  std::int64_t rest = damage;
  for (engine::Absorb& absorb : world_.absorbs.edit(unit).states) {
    const std::int64_t taken = std::min(rest, absorb.left);
    if (taken == 0) continue;
    rest -= taken;
    absorb.left -= taken;
    tick_state_.record({world_.scenario().words.absorb, effect.source, unit, absorb.state, taken});
    if (absorb.left == 0) broken_.push_back({unit, absorb.state, effect.source});
  }
  return damage - rest;
}

void StatusEffects::disturb(const Effect& effect) {
  for (const ActiveState& active : world_.condition[effect.target].states) {
    if (!world_.scenario().state(active.state).breaks_on_damage) continue;
    if (effect.kind == EffectKind::strike || active.state != effect.name)
      broken_.push_back({effect.target, active.state, effect.source});
  }
}

void StatusEffects::end_broken() {
  const Scenario& scenario = world_.scenario();
  for (const auto& [unit, state, by] : broken_) {
    if (world_.strength(unit, state) != 0 && scenario.state(state).breaks_on_damage)
      tick_state_.count(by, scenario.metrics.meters.states_broken.counter);
    end_if(
        unit,
        [name = state](const ActiveState& active, const StateTimer& /*timer*/) {
          return active.state == name;
        },
        by);
  }
  broken_.clear();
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
  engine::time_control(world_, tick_state_, unit, {}, world_.control(unit));
  for (const StateTimer& timer : world_.timers[unit].states) {
    tick_state_.timers.add(unit, timer.until);
    tick_state_.timers.add(unit, timer.pulse_at);
  }
}

}  // namespace skirmish
