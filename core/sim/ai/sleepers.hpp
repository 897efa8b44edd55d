#pragma once

#include "core/sim/ai/thinker.hpp"

namespace skirmish::engine {

// For an AI that leaves alone the enemies that are asleep.

/// Whether a unit is asleep, or will be once a projectile that `self` has fired at it arrives.
[[nodiscard]] bool counts_as_asleep(const World& world, UnitId self, UnitId unit);

/// Whether a skill does damage, at once or by the pulses of its state.
[[nodiscard]] bool does_damage(const Scenario& scenario, const SkillDef& skill);

/// Whether a skill that `self` aims at a tile would damage a sleeping enemy in its area, or on the
/// way of its straight projectile.
[[nodiscard]] bool would_wake_a_bystander(Thinker& thinker, UnitId self, const SkillDef& skill,
                                          Tile aim);

}  // namespace skirmish::engine
