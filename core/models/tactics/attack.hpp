#pragma once

#include "core/models/tactics/config.hpp"
#include "core/sim/ai/casting.hpp"
#include "core/sim/ai/thinker.hpp"
#include "core/space/flood.hpp"

namespace skirmish::tactics {

/// An enemy that a unit is aware of.
struct Target {
  UnitId unit;
  Tile tile;
  std::int64_t hate = 0;
  int steps = 0;        ///< Round walls.
  bool immune = false;  ///< To all of the unit's attacks.
};

[[nodiscard]] inline bool is_aimed_at_ground(const SkillDef& skill) {
  return (skill.kind == SkillKind::area || skill.kind == SkillKind::ground) &&
         skill.shape == SkillDef::Shape::circle;
}

struct Attack {
  const SkillDef* skill = nullptr;
  Tile stand;
  Tile aim;
  std::size_t best_target = 0;  ///< The most hated that it catches, by its place in the list.
  int caught = 0;
  std::int64_t hate = 0;  ///< Of all that it catches.
  int steps = 0;
};

/// The best attack from any tile that it can move to, or none. `targets` are the most hated first.
///
/// An attack catches only those whom it can harm.
///
/// - `anchored`: on the most hated that it can attack; then catching the most; then the most hate.
/// - `exact`: the most hate in all; then catching the most; then the most hated.
///
/// Ties go to the earlier skill, and then the shorter move. What an aim catches doesn't depend on
/// where the attacker stands. So each target adds itself to the aims that catch it, and a place to
/// stand is sought only for aims that would be the best so far.
[[nodiscard]] Attack best_attack(Thinker& thinker, UnitId self, const TypeConfig& type_config,
                                 std::span<const Flood::Visit> stands,
                                 std::span<const Target> targets);

}  // namespace skirmish::tactics
