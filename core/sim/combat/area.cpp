#include "core/sim/combat/area.hpp"

#include "core/base/wide.hpp"

namespace skirmish::engine {
namespace {

/// `along` and `aside` are a tile's offsets from the caster, times the length of the aim.
bool is_in_cone(const SkillDef& skill, std::int64_t along, std::int64_t aside) {
  const std::int64_t rounding = 2 * (std::abs(along) + aside);  // So that the edges are inside.
  return aside * skill.half_angle.x <= along * skill.half_angle.y + rounding;
}

bool is_on_line(const SkillDef& skill, std::int64_t along, std::int64_t aside,
                std::int64_t squared_aim) {
  const auto is_within = [&](std::int64_t scaled, Distance most) {
    const Wide length = Wide{scaled} * one_tile;
    return length * length <= Wide{most} * most * squared_aim;
  };
  return along >= 0 && is_within(along, skill.radius) && is_within(2 * aside, skill.width);
}

}  // namespace

std::span<UnitId> units_in_circle(const World& world, Tile around, Distance range,
                                  const FactionFilter& wanted, QueryBuffer& buffer) {
  if (range / one_tile <= Patch::reach)
    return buffer.in_order(
        world.grid().look(around, Patch::disc(range), wanted, world.map(), buffer));
  return units_in(world, around, range / one_tile, wanted, buffer, [&](UnitId unit) {
    return world.in_range_and_sight(around, world.tile(unit), range);
  });
}

bool Area::covers(const Map& map, Tile tile) const {
  if (skill.shape == SkillDef::Shape::circle)
    return within(at, tile, skill.radius) && sees(map, at, tile);
  if (at == from) return tile == from;
  const Tile aim = at - from;
  const Tile offset = tile - from;
  const std::int64_t along = offset.x * aim.x + offset.y * aim.y;
  const std::int64_t aside = magnitude(offset.x * aim.y - offset.y * aim.x);
  const bool inside = skill.shape == SkillDef::Shape::cone
                          ? within(from, tile, skill.radius) && is_in_cone(skill, along, aside)
                          : is_on_line(skill, along, aside, squared_distance(at, from));
  return inside && sees(map, from, tile);
}

bool is_affected(const World& world, const SkillDef& skill, UnitId caster, UnitId target,
                 UnitId unit) {
  if (!skill.is_hostile()) return world.friends_of(caster).contains(world.faction(unit));
  if (unit == caster || world.type(unit).prop) return false;
  return skill.friendly_fire || unit == target || world.is_enemy(caster, unit);
}

std::span<UnitId> affected_in(const World& world, const Area& area, UnitId caster, UnitId target,
                              QueryBuffer& buffer) {
  const SkillDef& skill = area.skill;
  const bool hits_others =
      skill.is_hostile() &&
      (skill.friendly_fire || (target && target != caster && !world.is_enemy(caster, target)));
  if (skill.shape == SkillDef::Shape::circle && !hits_others)
    return units_in_circle(world, area.at, skill.radius,
                           skill.is_hostile() ? world.enemies_of(caster) : world.friends_of(caster),
                           buffer);
  return units_in(world, area.origin(), area.extent(), world.scenario().factions.everyone(), buffer,
                  [&](UnitId unit) {
                    return is_affected(world, skill, caster, target, unit) &&
                           area.covers(world.map(), world.tile(unit));
                  });
}

}  // namespace skirmish::engine
