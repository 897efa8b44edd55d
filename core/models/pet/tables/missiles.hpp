#pragma once

#include "core/models/pet/missile_kind.hpp"
#include "core/models/pet/tables/caster.hpp"

// What the rows of missiles.txt give to the skills and modes that fire them.
namespace skirmish::pet {

/// The column of a skill's row that names its missile, or null.
[[nodiscard]] const char* missile_column(const Row& skill);

/// The row that has a missile's damage: the skill that it names, or else itself, or else in the
/// same way a missile that it leaves. `shooter` gives the level.
[[nodiscard]] std::optional<LearnedSkill> payload_of(Rows& rows, const LearnedSkill& shooter,
                                                     const Row& missile);

/// The skill itself, unless only its missile has damage.
[[nodiscard]] LearnedSkill damage_source(Rows& rows, const LearnedSkill& skill);

/// With its speed, life and size. It flies straight, and ends at the first unit that it hits.
[[nodiscard]] MissileKind plain_missile(const Row& missile, int level);

/// Fits a missile to the routine of the skill that fires it.
void fit_to_routine(const LearnedSkill& skill, MissileKind& kind);

/// How far from its shooter it can get. 0 if it stays where it is put, or starts at the target.
[[nodiscard]] Distance flight_of(const LearnedSkill& skill, const MissileKind& kind);

}  // namespace skirmish::pet
