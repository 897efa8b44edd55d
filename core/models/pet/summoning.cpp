#include "core/models/pet/caster.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::pet {
namespace {

enum Summoning : int {
  skeleton = 31,
  blade_sentinel = 44,
  shadow = 49,
  bone_wall = 60,
  bone_prison = 62,
  raven = 114,
  vine = 115,
  druid_summon = 119,
  hydra = 144
};

bool has_routine(const LearnedSkill& skill, std::initializer_list<Summoning> routines) {
  return std::ranges::count(routines, skill.row()["srvdofunc"]) > 0;
}

}  // namespace

int summon_level(const LearnedSkill& skill, int boss_level) {
  constexpr int highest = 1000;
  if (has_routine(skill, {raven, vine, druid_summon}))
    return std::clamp(skill.calc("calc2"), 1, highest);
  if (has_routine(skill, {blade_sentinel, shadow, bone_wall, bone_prison, hydra}))
    return boss_level;
  return std::min(skill.level() + 3 * boss_level / 4, boss_level);
}

bool gains_from_level(const LearnedSkill& skill) {
  return !has_routine(skill, {shadow, bone_wall, bone_prison, vine, hydra});
}

std::optional<Chance> shield_chance(const LearnedSkill& skill) {
  if (!has_routine(skill, {skeleton}) || lowercase(skill.row().text("summon")) != "necroskeleton")
    return std::nullopt;
  return skill.level() > 2 ? chance_of(skill.row()["Param1"]) : 0;
}

}  // namespace skirmish::pet
