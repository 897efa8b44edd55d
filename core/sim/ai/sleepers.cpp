#include "core/sim/ai/sleepers.hpp"

#include <algorithm>

namespace skirmish::engine {
namespace {

/// Whether a tile lies between two others, within a tile of the line that joins them.
bool is_on_the_way(Tile from, Tile to, Tile tile) {
  const Tile way = to - from;
  const Tile offset = tile - from;
  const std::int64_t length = squared_distance(from, to);
  const std::int64_t along = std::int64_t{way.x} * offset.x + std::int64_t{way.y} * offset.y;
  const std::int64_t across = std::int64_t{way.x} * offset.y - std::int64_t{way.y} * offset.x;
  return along > 0 && along <= length && across * across < length;
}

}  // namespace

bool counts_as_asleep(const World& world, UnitId self, UnitId unit) {
  const Scenario& scenario = world.scenario();
  const auto brings_sleep = [&](const Missile& missile) {
    const Symbol state = world.skill(self, missile.weapon)->state;
    return missile.aimed_at == unit && state && scenario.state(state).is_sleep() &&
           !world.wards_off(unit, state);
  };
  return world.control(unit).asleep ||
         (unit && scenario.uses.projectiles &&
          std::ranges::any_of(world.volleys[self].missiles, brings_sleep));
}

bool does_damage(const Scenario& scenario, const SkillDef& skill) {
  return skill.is_attack() || (skill.is_hostile() && skill.state &&
                               std::ranges::count(scenario.state(skill.state).pulses,
                                                  EffectKind::wound, &Effect::kind) > 0);
}

bool would_wake_a_bystander(Thinker& thinker, UnitId self, const SkillDef& skill, Tile aim) {
  const World& world = thinker.world();
  if (!does_damage(world.scenario(), skill)) return false;
  const auto is_sleeper = [&](UnitId unit) {
    return world.is_enemy(self, unit) && counts_as_asleep(world, self, unit);
  };
  if (skill.radius > 0 && std::ranges::any_of(thinker.affected_by(skill, aim), is_sleeper))
    return true;
  if (skill.speed == 0 || skill.homing) return false;
  const Tile here = world.tile(self);
  return std::ranges::any_of(
      thinker.near(here, axis_distance(here, aim), world.enemies_of(self)),
      [&](UnitId unit) { return is_sleeper(unit) && is_on_the_way(here, aim, world.tile(unit)); });
}

}  // namespace skirmish::engine
