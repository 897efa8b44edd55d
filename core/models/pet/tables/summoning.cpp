#include "core/models/pet/tables/summoning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/dead_ends.hpp"
#include "core/models/pet/tables/routines.hpp"
#include "core/models/pet/tables/skills.hpp"

namespace skirmish::pet {
namespace {

bool has_routine(const LearnedSkill& skill, std::initializer_list<int> routines) {
  return is_among(skill.row()["srvdofunc"], routines);
}

/// Whether the pet gains the attack rate and defence that monlvl.txt has for its level.
bool gains_from_level(const LearnedSkill& skill) {
  return !has_routine(skill, {routine::shadow, routine::bone_wall, routine::bone_prison,
                              routine::vine, routine::hydra});
}

/// The chance that the pet comes with a shield, if the skill decides that.
std::optional<Chance> shield_chance(const LearnedSkill& skill) {
  if (!has_routine(skill, {routine::skeleton}) ||
      lowercase(skill.row().text("summon")) != "necroskeleton")
    return std::nullopt;
  return skill.level() > 2 ? chance_of(skill.row()["Param1"]) : 0;
}

int life_percent_of(const LearnedSkill& skill) {
  if (has_routine(skill, {routine::hydra, routine::sentry, routine::blade_sentinel})) return 0;
  if (!has_routine(skill, {routine::shadow})) return skill.calc("calc1");
  return static_cast<int>(percent_of(skill.row()["Param1"], std::int64_t{skill.level() - 1} * 100));
}

/// Summon Resist, which leaves out an element that the pet absorbs.
void add_summon_resistance(const LearnedSkill& skill, Bonuses& bonuses) {
  if (!has_routine(skill, {routine::skeleton, routine::golem, routine::iron_golem})) return;
  for (const std::string element : {"fire", "cold", "light", "poison"}) {
    if (bonuses["item_absorb" + element + "_percent"] <= 0)
      bonuses.add(element + "resist", skill.caster().stat("passive_summon_resist"));
  }
}

/// The valkyrie and the shadows are drawn as players, and take their animations.
void take_looks(const LearnedSkill& skill, Recipe& recipe, UnitType& type) {
  constexpr int amazons_velocity = 6;
  if (recipe.body.looks.code.empty()) return;
  if (has_routine(skill, {routine::shadow})) recipe.body.looks = {"AI", "HT1"};
  if (!has_routine(skill, {routine::valkyrie})) return;
  recipe.body.looks = {"AM", "2HT", 2};
  type.speed = amazons_velocity * (1000 / frame_ms) * (one_tile / 16);
}

void take_events(const LearnedSkill& skill, TypeConfig& type_config,
                 std::vector<std::string>& shortfalls) {
  constexpr int crushing_blow = 16;  // It needs only the stat of that name.
  constexpr int steal_life = 23;
  constexpr int share_damage = 26;
  constexpr int slow_target = 27;
  const Row& row = skill.row();
  for (int i = 1; i <= d2::aura_events; ++i) {
    const std::string event = lowercase(row.text(fmt::format("auraevent{}", i)));
    const int function = row[fmt::format("auraeventfunc{}", i)];
    if (event == "domeleedamage" && function == steal_life) {
      const bool has_formulas = row.has("calc2");
      type_config.life_steal = has_formulas ? skill.calc("calc2") : skill.term("dm12");
      type_config.boss_share = has_formulas ? skill.calc("calc3") : row["Param3"];
    } else if (event == "damagedinmelee" && function == slow_target) {
      type_config.slows_attackers = true;
    } else if (function == share_damage) {
      if (row["Param5"] != 0)
        shortfalls.emplace_back("the pet passes none of the damage that it takes to its boss");
    } else if (!event.empty() && !(event == "domeleedamage" && function == crushing_blow)) {
      shortfalls.push_back(
          fmt::format("the pet does not react to {} by auraeventfunc {}", event, function));
    }
  }
}

void note_summoning(Rows& rows, const LearnedSkill& skill, std::vector<std::string>& shortfalls) {
  constexpr int traps_death = 32;  // It only shows an explosion.
  const Row& row = skill.row();
  if (!has_routine(skill,
                   {routine::none, routine::valkyrie, routine::skeleton, routine::blade_sentinel,
                    routine::sentry, routine::golem, routine::iron_golem, routine::raven,
                    routine::vine, routine::druid_summon, routine::hydra}))
    shortfalls.push_back(describe_routine("srvdofunc", row["srvdofunc"]) +
                         " acts as a plain summons");
  if (!is_among(row["sumumod"], {0, traps_death}))
    shortfalls.push_back(
        fmt::format("the pet goes without the modifier {} of monumod", row["sumumod"]));
  rows.involve(rows.find("states", row.text("aurastate")));
}

}  // namespace

int summon_level(const LearnedSkill& skill, int boss_level) {
  constexpr int highest = 1000;
  if (has_routine(skill, {routine::raven, routine::vine, routine::druid_summon}))
    return std::clamp(skill.calc("calc2"), 1, highest);
  if (has_routine(skill, {routine::blade_sentinel, routine::shadow, routine::bone_wall,
                          routine::bone_prison, routine::hydra}))
    return boss_level;
  return std::min(skill.level() + 3 * boss_level / 4, boss_level);
}

void apply_summoning(Rows& rows, const LearnedSkill& skill, Recipe& recipe, UnitType& type,
                     TypeConfig& type_config) {
  const Row row = rows.involve(skill.row(), Rows::Part::some);
  recipe.summoning.emplace(skill);
  recipe.life_percent = life_percent_of(skill);
  recipe.regenerates &= !has_routine(skill, {routine::raven});
  if (const std::optional<Monster>& monster = recipe.body.monster) {
    type.stats[Stat::block] = monster->block(shield_chance(skill));
    if (gains_from_level(skill)) monster->add_level_bonus(type);
  }
  take_looks(skill, recipe, type);

  Bonuses bonuses;
  bonuses.take_aura_stats(skill);
  bonuses.take_passive_stats(skill);
  add_summon_resistance(skill, bonuses);
  bonuses.add_to(recipe.caster);
  for (int i = 1; i <= d2::summon_skills; ++i) {
    const Row taught =
        rows.follow(row, fmt::format("sumskill{}", i), "skills", "the pet goes without it");
    if (!taught) continue;
    KnownSkill& known = recipe.learn(taught, KnownSkill::Source::other);
    known.level = std::min(skill.calc(fmt::format("sumsk{}calc", i)), highest_skill_level);
    if (!is_for_synergy(row, i)) known.taught_at = row.where(fmt::format("sumskill{}", i));
  }

  std::vector<std::string> shortfalls;
  note_summoning(rows, skill, shortfalls);
  take_events(skill, type_config, shortfalls);
  note_lacking(bonuses.lacking(true), shortfalls);
  warn_of_shortfalls(rows, row, shortfalls);
}

void add_passives_for_summons(Rows& rows, Caster& boss) {
  Bonuses passed_on;
  for (const auto& [name, level] : boss.skills) {
    const LearnedSkill skill(rows, rows.find("skills", name), level, boss);
    if (level.total < 1 || skill.row()["passive"] == 0) continue;
    for (int i = 1; i <= d2::passive_stats; ++i) {
      const std::string stat = lowercase(skill.row().text(fmt::format("passivestat{}", i)));
      const bool passes = stat == "passive_summon_resist" || stat.ends_with("_mastery") ||
                          stat.ends_with("_pierce");
      if (passes && !boss.stats.contains(stat))
        passed_on.add(stat, skill.calc(fmt::format("passivecalc{}", i)));
    }
  }
  passed_on.add_to(boss);
}

std::optional<Trap::Kind> trap_kind(const Row& monster) {
  static const std::map<std::string, Trap::Kind> kinds{{"assassinsentry", Trap::Kind::sentry},
                                                       {"deathsentry", Trap::Kind::death_sentry},
                                                       {"hydra", Trap::Kind::hydra},
                                                       {"bladecreeper", Trap::Kind::blade}};
  const auto found = kinds.find(lowercase(monster.text("AI")));
  return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace skirmish::pet
