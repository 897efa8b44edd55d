#pragma once

#include "core/games/origin.hpp"
#include "core/models/pet/tables/recipe.hpp"

namespace skirmish::init {

/// A monster, and the skill that summons it if any does.
struct PetChoice {
  pet::Row monster;
  pet::Row skill;
  std::optional<int> hireling = {};  ///< Its `Id` in hireling.txt, if it is a mercenary,
  std::vector<pet::KnownSkill> hired_with = {};  ///< and the skills that it has from there.

  [[nodiscard]] bool is_generic() const { return pet::has_generic_ai(monster); }
  [[nodiscard]] const std::string& name() const { return skill ? skill.name() : monster.name(); }
};

/// The cells that move a pet from its own AI to the Generic Pet AI, as TOML with a comment on each.
/// `level` is that of its summoning skill.
[[nodiscard]] Draft generic_cells(pet::Rows& rows, const PetChoice& choice, int level,
                                  std::size_t difficulty);

}  // namespace skirmish::init
