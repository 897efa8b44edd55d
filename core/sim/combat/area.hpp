#pragma once

#include "core/sim/world/world.hpp"

// Whom a skill affects, and what it does to each.
namespace skirmish::engine {

/// The living units of the wanted factions that an area `covers`, in arbitrary order. None of them
/// may be more than `extent` tiles from `origin` on either axis. Every area finds its units here,
/// whether it has the shape of a scenario's skill or a game's own.
[[nodiscard, gnu::always_inline]] inline std::span<UnitId> units_in(const World& world, Tile origin,
                                                                    int extent,
                                                                    const FactionFilter& wanted,
                                                                    QueryBuffer& buffer,
                                                                    auto&& covers) {
  const std::span<UnitId> found = world.grid().query(origin, extent, wanted, buffer);
  return buffer.in_order(
      {found.begin(), std::remove_if(found.begin(), found.end(), std::not_fn(covers))});
}
/// Likewise for the tiles that are `within` a range and in sight, which is quicker.
[[nodiscard]] std::span<UnitId> units_in_circle(const World& world, Tile around, Distance range,
                                                const FactionFilter& wanted, QueryBuffer& buffer);

/// The tiles that a skill with a radius covers, when it is aimed from one tile at another.
struct Area {
  const SkillDef& skill;
  Tile from;
  Tile at;

  /// Walls shield what is out of sight of this tile.
  [[nodiscard]] Tile origin() const { return skill.shape == SkillDef::Shape::circle ? at : from; }
  /// No tile is further than this from the origin on either axis.
  [[nodiscard]] int extent() const {
    return (skill.radius + (skill.shape == SkillDef::Shape::line ? skill.width / 2 : 0)) / one_tile;
  }
  [[nodiscard]] bool covers(const Map& map, Tile tile) const;
};

/// Whether a unit that is in a skill's area is affected by it. `target` is the unit that the caster
/// aimed at, if any, which may be one that its faction has no quarrel with.
[[nodiscard]] bool is_affected(const World& world, const SkillDef& skill, UnitId caster,
                               UnitId target, UnitId unit);

/// The units that are in an area and affected by it, in arbitrary order.
[[nodiscard]] std::span<UnitId> affected_in(const World& world, const Area& area, UnitId caster,
                                            UnitId target, QueryBuffer& buffer);

/// One stack of a state, for as long as the skill says.
[[nodiscard, gnu::always_inline]] inline Effect state_effect(const SkillDef& skill, Symbol state,
                                                             UnitId caster, UnitId unit) {
  Effect effect{EffectKind::state, caster, unit, state, 1};
  effect.duration = skill.state_duration;
  return effect;
}

/// Away from where the caster stands now.
[[nodiscard]] inline Effect knockback_effect(const World& world, const SkillDef& skill,
                                             UnitId caster, UnitId unit) {
  Effect effect{EffectKind::push, caster, unit, skill.name, skill.knockback};
  effect.at = world.tile(caster);
  return effect;
}

/// What each hit of an attack adds to its damage, for the tags of its victim's type.
[[nodiscard]] inline std::int64_t bonus_against(const SkillDef& skill, const UnitType& type) {
  std::int64_t sum = 0;
  for (const Bonus& bonus : skill.bonuses)
    sum += std::ranges::count(type.tags, bonus.tag) * bonus.damage;
  return sum;
}

/// Gives `emit` the effects of a skill on one unit.
[[gnu::always_inline]] inline void emit_effects(const World& world, const SkillDef& skill,
                                                UnitId caster, UnitId unit, auto&& emit) {
  // An attack's state and knockback, if any, follow a hit.
  if (skill.is_attack()) {
    int left = skill.hits;
    do {
      emit(Effect{EffectKind::strike, caster, unit, skill.name});
    } while (--left > 0);
    return;
  }
  if (skill.is_hostile() && ((world.map().safe(world.tile(caster)) && !skill.is_loosed()) ||
                             world.map().safe(world.tile(unit))))
    return;
  if (skill.kind == SkillKind::hate) emit(Effect{EffectKind::message, caster, unit, skill.name});
  if (skill.heals()) {
    Dice dice = world.dice(caster, "heal").fork(world.keys().units[unit.raw()]);
    const std::int64_t amount = dice.between(skill.amount.low, skill.amount.high);
    emit(Effect{EffectKind::heal, caster, unit, skill.name, amount});
  }
  if (skill.state) emit(state_effect(skill, skill.state, caster, unit));
  if (skill.knockback > 0) emit(knockback_effect(world, skill, caster, unit));
}

/// Whether a skill acts on its caster alone, wherever it is aimed.
[[nodiscard]] inline bool acts_on_caster(const SkillDef& skill) {
  return skill.kind == SkillKind::summon || skill.kind == SkillKind::teleport;
}

/// Gives `emit` all the effects of a skill that has landed, whether at once or after a cast or a
/// flight.
[[gnu::always_inline]] inline void deliver(const World& world, const Area& area, UnitId caster,
                                           UnitId target, QueryBuffer& buffer, auto&& emit) {
  const SkillDef& skill = area.skill;
  if (acts_on_caster(skill)) {
    const EffectKind kind =
        skill.kind == SkillKind::summon ? EffectKind::summon : EffectKind::teleport;
    return emit(Effect{
        .kind = kind, .source = caster, .target = caster, .name = skill.name, .at = area.at});
  }
  // Those who hate the caster learn of these from the event.
  if (skill.all_haters || skill.transfer_percent > 0) return;
  if (skill.radius > 0) {
    for (const UnitId unit : affected_in(world, area, caster, target, buffer))
      emit_effects(world, skill, caster, unit, emit);
  } else if (target) {
    emit_effects(world, skill, caster, target, emit);
  }
}

}  // namespace skirmish::engine
