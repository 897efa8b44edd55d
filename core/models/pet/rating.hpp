#pragma once

#include <limits>

#include "core/models/pet/targets.hpp"

namespace skirmish::pet {

inline constexpr int perform_now = std::numeric_limits<int>::max();
inline constexpr int skip = std::numeric_limits<int>::min();

/// A move, rated for this update.
struct Option {
  const PetSkill* pet_skill = nullptr;
  int rating = skip;
  Aim aim = {};
  UnitId corpse = {};  ///< That it would use up.
  UnitId focus = {};   ///< The enemy that would become the pet's target.
  bool flees = false;
  std::size_t traced = 0;  ///< Its place among the trace's candidates.
};

[[nodiscard]] Option rate(const Decision& decision, Targets& targets, const PetSkill& pet_skill);

/// Whether a skill that never repositions can be used on a square from where the pet is.
[[nodiscard]] bool reaches(const Decision& decision, const PetSkill& pet_skill, Tile there);

}  // namespace skirmish::pet
