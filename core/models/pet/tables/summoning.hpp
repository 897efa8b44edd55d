#pragma once

#include "core/models/pet/tables/recipe.hpp"

// What the game's routines for summoning make of a pet, by the skill's `srvdofunc`.
namespace skirmish::pet {

[[nodiscard]] int summon_level(const LearnedSkill& skill, int boss_level);

/// Gives a monster the life, stats, skills and reactions of the skill that summons it.
void apply_summoning(Rows& rows, const LearnedSkill& skill, Recipe& recipe, UnitType& type,
                     TypeConfig& type_config);

/// Adds the stats of a boss's passive skills that pass on to its summons, such as Fire Mastery's,
/// unless the scenario has given them.
void add_passives_for_summons(Rows& rows, Caster& boss);

/// The kind of trap that a row of monstats.txt is by its AI, if it is one.
[[nodiscard]] std::optional<Trap::Kind> trap_kind(const Row& monster);

}  // namespace skirmish::pet
