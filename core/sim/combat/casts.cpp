#include "core/sim/combat/delivery.hpp"

#include <algorithm>

#include "core/scenario/vocabulary.hpp"

namespace skirmish::engine {
namespace {

void set_cast(World& world, UnitId caster, const Cast& cast) {
  world.casts.edit(caster).cast = cast;
  world.refresh(caster);
}

void lock_skill(World& world, UnitId caster, Symbol skill, Tick until) {
  CompactVector<Cooldown>& cooldowns = world.timers.edit(caster).cooldowns;
  Cooldown* known = std::ranges::find(cooldowns, skill, &Cooldown::skill);
  Cooldown& cooldown = known != cooldowns.end() ? *known : cooldowns.emplace_back({skill});
  cooldown.ready_at = std::max(cooldown.ready_at, until);
}

}  // namespace

void begin_cast(World& world, TickState& tick_state, UnitId caster, const Cast& cast) {
  set_cast(world, caster, cast);
  world.recovered.edit(caster).recovered_at =
      after(cast.lands_at, world.recovery(caster, *world.skill(caster, cast.skill)));
  tick_state.counters_of(caster).take(
      world.scenario().metrics.meters.casting_time.start(world.now()));
}

void end_cast(World& world, TickState& tick_state, UnitId caster) {
  set_cast(world, caster, {});
  tick_state.counters_of(caster).take(
      world.scenario().metrics.meters.casting_time.stop(world.now()));
  tick_state.wake(caster, world.recovered[caster].recovered_at);
}

void break_cast(World& world, TickState& tick_state, UnitId caster, UnitId by, Tick lock) {
  if (!world.is_casting(caster)) return;
  const Scenario& scenario = world.scenario();
  const Symbol skill = world.cast_of(caster).skill;
  tick_state.record(
      {vocabulary::interrupt, by, caster, skill, std::int64_t{lock} * scenario.tick_ms});
  tick_state.count(caster, scenario.metrics.meters.interrupted.counter);
  if (by != caster) tick_state.count(by, scenario.metrics.meters.interrupts.counter);
  if (lock > 0) lock_skill(world, caster, skill, after(world.now(), lock));
  world.recovered.edit(caster).recovered_at = world.now() + 1;
  end_cast(world, tick_state, caster);
}

}  // namespace skirmish::engine
