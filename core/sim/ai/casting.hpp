#pragma once

#include "core/sim/ai/thinker.hpp"

namespace skirmish {

/// Whether a skill that is used from `here` reaches `there`. Nothing hostile works from a safe
/// zone.
[[nodiscard, gnu::always_inline]] inline bool skill_reaches(const World& world,
                                                            const SkillDef& skill, Tile here,
                                                            Tile there) {
  return world.in_range_and_sight(here, there, skill.range) &&
         !(world.map().safe(here) && skill.is_hostile());
}

namespace engine {

/// The nearest free tile outside a safe zone that has `there` within `reach` and in sight. None if
/// the unit is still far off.
[[nodiscard]] std::optional<Tile> way_out_to_attack(const World& world, UnitId unit, Tile there,
                                                    Distance reach);

/// Walks to where an attack would reach a unit, or with none the ground.
[[gnu::always_inline]] inline void close_in(const World& world, Intent& intent, UnitId target,
                                            Distance reach, Point ground = {}) {
  intent.walk({.to = ground, .follow = target, .reach = reach});
  if (!world.map().has_safe_zones() || !world.map().safe(world.tile(intent.unit))) return;
  const Tile there = target ? world.tile(target) : tile_of(ground);
  if (const std::optional<Tile> out = way_out_to_attack(world, intent.unit, there, reach))
    intent.walk({.to = centre(*out)});
}

/// For a plan that `can_cast`.
[[gnu::always_inline]] inline void cast(Thinker& thinker, const CastPlan& plan, Tile ground = {}) {
  if (plan.once_rule) thinker.spend_rule(*plan.once_rule);
  thinker.use(*plan.skill, plan.target, ground);
}

}  // namespace engine

/// As `facade::cast_wait_or_chase` describes.
[[gnu::always_inline]] inline CastStep cast_wait_or_chase(Thinker& thinker, Intent& intent,
                                                          const CastPlan& plan, Distance reach,
                                                          Point ground = {}) {
  if (!plan.in_range) {
    if (plan.skill->is_hostile()) {
      engine::close_in(thinker.world(), intent, plan.target, reach, ground);
    } else {
      intent.walk({.to = ground, .follow = plan.target, .reach = reach});
    }
    return CastStep::chase;
  }
  intent.halt();
  if (plan.ready_at > thinker.world().now()) {
    intent.think_at = std::min(intent.think_at, plan.ready_at);
    return CastStep::wait;
  }
  engine::cast(thinker, plan, tile_of(ground));
  return CastStep::cast;
}

}  // namespace skirmish
