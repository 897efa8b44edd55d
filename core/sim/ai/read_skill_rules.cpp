#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/skill_priorities.hpp"

namespace skirmish {
namespace {

Play plain_play(const SkillDef& skill) {
  const bool on_target = skill.is_hostile() || skill.kind == SkillKind::teleport;
  return {&skill, on_target                       ? Play::Whom::target
                  : skill.kind == SkillKind::heal ? Play::Whom::ally
                                                  : Play::Whom::self};
}

void read_recipient(Setup& setup, const Input& on, Play& play) {
  const std::string word = on.text();
  const bool hostile = play.skill->is_hostile();
  if (word == "target" || word == "self" || word == "ally") {
    play.on = word == "target" ? Play::Whom::target
              : word == "self" ? Play::Whom::self
                               : Play::Whom::ally;
  } else {
    play.on = Play::Whom::named;
    play.units = setup.units(on);
  }
  const bool around_self = play.on == Play::Whom::self && play.skill->radius > 0;
  if (hostile && !around_self && (play.on == Play::Whom::self || play.on == Play::Whom::ally)) {
    on.fail("a hostile skill can't be cast on " + quote(word));
  }
}

Play read_play(Setup& setup, const UnitType& type, const Input& entry,
               const PlayDefaults& defaults) {
  constexpr Range percent{0, 100};
  TableReader table(entry, "for a priority");
  const Input name = table["cast"];
  Play play = plain_play(setup.skill(name));
  if (std::count(type.skills.begin(), type.skills.end(), play.skill->name) == 0) {
    name.fail("the type " + quote(type.name) + " does not list this among its \"skills\"");
  }
  if (const Input on = table["on"]) read_recipient(setup, on, play);
  play.hp_below = table["hp_below"].small(percent, play.hp_below);
  play.hp_above = table["hp_above"].small(percent, play.hp_above);
  if (type.mana > 0) {
    play.mana_below = table["mana_below"].small(percent, play.mana_below);
    play.mana_above = table["mana_above"].small(percent, play.mana_above);
  }
  if (play.skill->kind == SkillKind::heal)
    play.target_hp_below =
        play.hp_below <= 100 && play.on == Play::Whom::self ? 100 : defaults.heal_below;
  play.target_hp_below = table["target_hp_below"].small(percent, play.target_hp_below);
  if (play.skill->radius > 0) play.min_targets = table["min_targets"].small({1, limits::units}, 1);
  play.enemy_within = table["enemy_within"].distance({1, limits::map_side}, 0);
  if (const Input targeted = table["targeted"]) play.targeted = targeted.flag();
  play.chance = table["chance"].chance(certain);
  table.set_context("for a priority with this skill and type");
  table.finish();
  return play;
}

}  // namespace

std::vector<Play> read_plays(Setup& setup, const UnitType& type, const Input& priorities,
                             const PlayDefaults& defaults) {
  std::vector<Play> plays;
  for (const Input& entry : priorities.items())
    plays.push_back(read_play(setup, type, entry, defaults));

  std::vector<const SkillDef*> skills;
  for (const Symbol name : type.skills) skills.push_back(setup.scenario().skill(name));
  for (const SkillDef& skill : type.own_skills) skills.push_back(&skill);
  const bool has_single_attack =
      std::any_of(skills.begin(), skills.end(),
                  [](const SkillDef* skill) { return skill->is_attack() && skill->radius == 0; });
  for (const SkillDef* skill : skills) {
    const bool listed = std::any_of(plays.begin(), plays.end(),
                                    [&](const Play& play) { return play.skill == skill; });
    if (listed || (defaults.attacks_only && !skill->is_attack())) continue;
    Play& play = plays.emplace_back(plain_play(*skill));
    if (skill->kind == SkillKind::heal) play.target_hp_below = defaults.heal_below;
    if (skill->is_attack() && skill->radius > 0 && has_single_attack)
      play.min_targets = defaults.group_size;
    if (skill->kind == SkillKind::hate && (skill->taunt > 0 || skill->all_haters))
      play.targeted = skill->taunt == 0;
  }
  for (Play& play : plays) {
    play.simple = play.skill->is_attack() && play.skill->cost == 0 &&
                  play.on == Play::Whom::target &&
                  std::min({play.hp_below, play.mana_below, play.target_hp_below}) > 100 &&
                  std::max(play.hp_above, play.mana_above) < 0 && play.min_targets <= 1 &&
                  play.enemy_within == 0 && !play.targeted && play.chance == certain;
  }
  return plays;
}

}  // namespace skirmish
