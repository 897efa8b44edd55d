#include "core/sim/combat/delivery.hpp"

#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::engine {

void Delivery::start(DeferredIntents& intents) {
  for (const UnitId unit : intents.cast_stops) break_cast(world_, tick_state_, unit, unit);
  for (const auto& [unit, skill, target, at] : intents.uses) {
    if (skill->cast_time == 0) {
      release(unit, *skill, target, at);
      continue;
    }
    begin_cast(world_, tick_state_, unit,
               {skill->name, target, at, after(world_.now(), skill->cast_time)});
    add_caster(unit);
  }
  for (const auto& [owner, missile] : intents.launches) projectiles_.launch(owner, missile);
  intents.cast_stops.clear();
  intents.uses.clear();
  intents.launches.clear();
}

void Delivery::add_caster(UnitId unit) {
  casters_.make_room(unit);
  casters_.insert(unit);
}

void Delivery::advance() {
  casters_.for_each([&](UnitId unit) {
    if (world_.is_casting(unit)) advance_cast(unit);
    if (!world_.is_casting(unit)) casters_.erase(unit);
  });
  if (!world_.scenario().uses.projectiles || !projectiles_.are_flying()) return;
  for (const Impact& impact : projectiles_.fly()) meet(impact);
}

// A channel fizzles in the very tick in which it loses its target. An area lands where it was
// aimed. So does a projectile with an area, unless it is homing.
void Delivery::advance_cast(UnitId caster) {
  const Cast cast = world_.cast_of(caster);
  const bool ends = cast.lands_at <= world_.now();
  if (!ends && !world_.is_channelling(caster)) return;
  const SkillDef& skill = *world_.skill(caster, cast.skill);
  const auto& meters = world_.scenario().metrics.meters;
  const bool lands = can_land(caster, skill, cast);
  if (!ends && !lands)
    world_.recovered.edit(caster).recovered_at =
        after(world_.now(), world_.recovery(caster, skill));
  if (ends || !lands) end_cast(world_, tick_state_, caster);
  if (!lands) {
    tick_state_.record({vocabulary::fizzle, caster, cast.target, skill.name});
    return tick_state_.count(caster, meters.fizzles.counter);
  }
  if (ends) tick_state_.record({vocabulary::cast_done, caster, cast.target, skill.name});

  std::int64_t times = 1;
  if (const Channel& channel = skill.channel; channel.ticks > 0) {
    const std::int64_t tick_ms = world_.scenario().tick_ms;
    const std::int64_t elapsed_ms = (world_.now() - cast.lands_at + channel.ticks) * tick_ms;
    times = channel.pulses_by(elapsed_ms) - channel.pulses_by(elapsed_ms - tick_ms);
    tick_state_.count(caster, meters.pulses.counter, times);
  }
  const bool lives = world_.alive_since(cast.lands_at - skill.cast_time).contain(cast.target);
  const bool flies_to_the_place = skill.radius > 0 && skill.speed > 0 && !skill.homing;
  for (; times > 0; --times)
    release(caster, skill, lives && !flies_to_the_place ? cast.target : UnitId(), cast.aim);
}

bool Delivery::can_land(UnitId caster, const SkillDef& skill, const Cast& cast) const {
  if (skill.radius > 0 || acts_on_caster(skill) || skill.all_haters) return true;
  if (!world_.alive_since(cast.lands_at - skill.cast_time).contain(cast.target)) return false;
  const Tile here = world_.tile(caster);
  const Tile there = world_.tile(cast.target);
  // A shot at someone who has taken cover is loosed all the same.
  return within(here, there, skill.range) &&
         ((skill.speed > 0 && !skill.homing) || world_.sees(here, there));
}

void Delivery::release(UnitId caster, const SkillDef& skill, UnitId target, Tile at) {
  if (skill.speed == 0 || acts_on_caster(skill) || skill.all_haters)
    return land(caster, {skill, world_.tile(caster), at}, target);
  projectiles_.launch(caster, skill, target, at);
  tick_state_.count(caster, world_.scenario().metrics.meters.projectiles.counter);
}

void Delivery::meet(const Impact& impact) {
  const UnitId owner = impact.owner;
  const Missile& missile = impact.missile;
  const SkillDef& skill = *world_.skill(owner, missile.weapon);
  if (skill.model_impact)
    return call_for_unit(world_, owner,
                         [&] { population_.brain_of(owner).impact(stage_, impact); });

  UnitId victim = impact.victim;
  const Tile at = victim ? world_.tile(victim) : tile_of(impact.at);
  if (!victim && world_.alive_since(missile.fired_at).contain(missile.aimed_at) &&
      world_.tile(missile.aimed_at) == at)
    victim = missile.aimed_at;
  tick_state_.record({vocabulary::impact, owner, victim, skill.name});
  if (!victim && missile.aimed_at)
    tick_state_.count(owner, world_.scenario().metrics.meters.projectile_misses.counter);
  if (world_.map().walkable(at)) land(owner, {skill, at, at}, victim);
}

void Delivery::land(UnitId caster, const Area& area, UnitId target) {
  if (area.skill.kind == SkillKind::ground) return resolver_.ground_effects().lay(caster, area);
  deliver(world_, area, caster, target, buffer_, [&](const Effect& one) { resolver_.queue(one); });
}

void Delivery::resume() {
  world_.casts.for_each_row([&](UnitId unit) {
    if (!world_.is_casting(unit)) return;
    add_caster(unit);
    tick_state_.counters_of(unit).take(
        world_.scenario().metrics.meters.casting_time.start(world_.now()));
  });
  projectiles_.resume();
}

}  // namespace skirmish::engine
