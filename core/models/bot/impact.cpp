#include <algorithm>

#include "core/models/bot/config.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish::bot {
namespace {

// It hurts its owner too, by its damage less the map units to the edge of a body in sight.
void burst(const Config& config, Stage& stage, UnitId owner, const Weapon& weapon, Point at) {
  const World& world = stage.world();
  const auto damage_to = [&](UnitId unit) -> std::int64_t {
    return weapon.splash -
           std::max(length_of(world.position(unit) - at) - body_radius, 0) / map_unit;
  };
  const auto covers = [&](UnitId unit) {
    return damage_to(unit) > 0 && (unit == owner || config.is_enemy(world, owner, unit)) &&
           world.sees(tile_of(at), world.tile(unit));
  };
  const int extent = (weapon.splash * map_unit + body_radius) / one_tile + 1;
  for (const UnitId unit :
       stage.in_area(tile_of(at), extent, world.scenario().factions.everyone(), covers))
    stage.emit({EffectKind::strike, owner, unit, weapon.name, damage_to(unit)});
}

}  // namespace

bool Config::is_enemy(const World& world, UnitId of, UnitId other) const {
  return world.is_enemy(of, other) ||
         (free_for_all && of != other && type_config(world.type_id(other)) != nullptr);
}

void strike_with(const Config& config, Stage& stage, const engine::Impact& impact) {
  const World& world = stage.world();
  const auto& [owner, missile, at, victim, number] = impact;
  const Weapon& weapon = config.weapon(missile.weapon);
  if (victim) {
    const std::int64_t roll = world.dice(owner, "missile").fork(number).between(1, weapon.dice);
    stage.emit({EffectKind::strike, owner, victim, weapon.name, weapon.damage * roll});
  }
  if (weapon.splash > 0) burst(config, stage, owner, weapon, at);
  if (missile.speed == 0) return;
  stage.record({vocabulary::impact, owner, victim, weapon.name});
  // A shot at someone who has died meanwhile says nothing of aim or dodging.
  if (!world.alive_since(missile.fired_at).contain(missile.aimed_at)) return;
  stage.measure(owner, config.meters.accuracy.sample(victim ? 1000 : 0));
  stage.measure(missile.aimed_at,
                config.meters.hit_share.sample(victim == missile.aimed_at ? 1000 : 0));
}

}  // namespace skirmish::bot
