#pragma once

#include "core/models/pet/caster.hpp"

// What the game's routines for summoning make of a pet, by the skill's `srvdofunc`.
namespace skirmish::pet {

[[nodiscard]] int summon_level(const LearnedSkill& skill, int boss_level);

/// Whether the pet gains the attack rate and defence that monlvl.txt has for its level.
[[nodiscard]] bool gains_from_level(const LearnedSkill& skill);

/// The chance that the pet comes with a shield, if the skill decides that.
[[nodiscard]] std::optional<Chance> shield_chance(const LearnedSkill& skill);

}  // namespace skirmish::pet
