#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/sim/ai/skill_priorities.hpp"

namespace skirmish {
namespace {

SkillRule plain_rule(const SkillDef& skill) {
  if (skill.is_hostile() || skill.kind == SkillKind::teleport)
    return {&skill, SkillRule::Whom::target};
  return {&skill, skill.heals() || skill.transfer_percent > 0 ? SkillRule::Whom::ally
                                                              : SkillRule::Whom::self};
}

void read_recipient(Setup& setup, const Input& on, SkillRule& rule) {
  const std::string word = on.text();
  if (word == "target") {
    rule.on = SkillRule::Whom::target;
  } else if (word == "self" || word == "ally") {
    rule.on = word == "self" ? SkillRule::Whom::self : SkillRule::Whom::ally;
  } else {
    rule.on = SkillRule::Whom::named;
    rule.units = setup.units(on);
  }
  const bool around_self = rule.on == SkillRule::Whom::self && rule.skill->radius > 0;
  if (rule.skill->is_hostile() && !around_self && (word == "self" || word == "ally"))
    on.fail("a hostile skill can't be cast on " + quote(word));
  if (rule.skill->transfer_percent > 0 && (word == "self" || word == "target"))
    on.fail(R"(hate is transferred to a friend: give "ally" for a tank, or a unit's name)");
}

void read_pick(TableReader& table, const SkillRuleDefaults& defaults, SkillRule& rule) {
  const Input pick = table["pick"];
  rule.pick = pick.choice<SkillRule::Pick>(rule.pick);
  if (rule.pick == SkillRule::Pick::target) return;
  if (table["on"]) pick.fail(R"(give "on" or "pick", not both)");
  if (!rule.skill->is_hostile() && rule.skill->kind != SkillKind::teleport)
    pick.fail(R"("pick" chooses among enemies, so it needs a hostile skill or a teleport)");
  if (rule.pick == SkillRule::Pick::second && !defaults.has_hate_list)
    pick.fail(R"("second" needs a hate list, which only the model "hate" has)");
}

void read_encounter_keys(Setup& setup, TableReader& table, SkillRule& rule) {
  rule.once = table["once"].flag(false);
  if (const Input ms = table["fight_ms_above"]) rule.fight_ms_above = ms.ms();
  setup.scenario().uses.fight_clocks |= rule.needs_fight_clock();
  rule.of_caster = engine::read_conditions(setup, table, "");
  rule.of_target = engine::read_conditions(setup, table, "target_");
  rule.tests_caster = !rule.of_caster.is_empty();
  rule.tests_target = !rule.of_target.is_empty();
  if (const Input casting = table["target_casting"]) rule.target_casting = casting.flag();
  const Input stacks = table["victim_stacks"];
  if (const Input state = table["victim_state"]) {
    rule.victim_state = setup.state(state);
    rule.victim_stacks = read_stacks(stacks, setup.scenario().state(rule.victim_state));
  } else if (stacks) {
    stacks.fail(R"("victim_stacks" needs a "victim_state")");
  }
}

bool is_simple(const SkillRule& rule) {
  return rule.skill->is_attack() && rule.skill->cost == 0 && rule.on == SkillRule::Whom::target &&
         std::min({rule.hp_below, rule.mana_below, rule.target_hp_below}) > 100 &&
         std::max(rule.hp_above, rule.mana_above) < 0 && rule.min_targets <= 1 &&
         rule.enemy_within == 0 && !rule.targeted && rule.chance == certain &&
         !rule.needs_fight_clock() && !rule.tests_caster && !rule.tests_target &&
         !rule.target_casting && !rule.victim_state && rule.pick == SkillRule::Pick::target;
}

SkillRule read_play(Setup& setup, const UnitType& type, const Input& entry,
                    const SkillRuleDefaults& defaults) {
  constexpr Range percent{0, 100};
  TableReader table(entry, "for a priority");
  const Input name = table["cast"];
  SkillRule rule = plain_rule(setup.skill(name));
  if (std::ranges::count(type.skills, rule.skill->name) == 0)
    name.fail("the type " + quote(type.name) + " does not list this among its \"skills\"");
  if (const Input on = table["on"]) read_recipient(setup, on, rule);
  rule.hp_below = table["hp_below"].small(percent, rule.hp_below);
  rule.hp_above = table["hp_above"].small(percent, rule.hp_above);
  if (type.mana > 0) {
    rule.mana_below = table["mana_below"].small(percent, rule.mana_below);
    rule.mana_above = table["mana_above"].small(percent, rule.mana_above);
  }
  if (rule.skill->heals())
    rule.target_hp_below =
        rule.hp_below <= 100 && rule.on == SkillRule::Whom::self ? 100 : defaults.heal_below;
  rule.target_hp_below = table["target_hp_below"].small(percent, rule.target_hp_below);
  if (rule.skill->radius > 0) rule.min_targets = table["min_targets"].small({1, limits::units}, 1);
  rule.enemy_within = table["enemy_within"].distance({1, limits::map_side}, 0);
  if (const Input targeted = table["targeted"]) rule.targeted = targeted.flag();
  rule.chance = table["chance"].chance(certain);
  read_pick(table, defaults, rule);
  read_encounter_keys(setup, table, rule);
  for (const char* key : {"shield_below", "shield_above"}) {
    if (table[key] && type.shield.full == 0)
      setup.warn(table[key].where(), "no-effect",
                 "the type " + quote(type.name) + " has no shield");
  }
  table.set_context("for a priority with this skill and type");
  table.finish();
  return rule;
}

}  // namespace

std::vector<SkillRule> read_skill_rules(Setup& setup, const UnitType& type, const Input& priorities,
                                        const SkillRuleDefaults& defaults) {
  std::vector<SkillRule> rules;
  for (const Input& entry : priorities.items())
    rules.push_back(read_play(setup, type, entry, defaults));

  std::vector<const SkillDef*> skills;
  for (const Symbol name : type.skills) skills.push_back(setup.scenario().skill(name));
  for (const SkillDef& skill : type.own_skills) skills.push_back(&skill);
  const bool has_single_attack = std::ranges::any_of(
      skills, [](const SkillDef* skill) { return skill->is_attack() && skill->radius == 0; });
  for (const SkillDef* skill : skills) {
    const bool listed = std::ranges::count(rules, skill, &SkillRule::skill) > 0;
    if (listed || (defaults.attacks_only && !skill->is_attack())) continue;
    SkillRule& rule = rules.emplace_back(plain_rule(*skill));
    if (skill->heals()) rule.target_hp_below = defaults.heal_below;
    if (skill->is_attack() && skill->radius > 0 && has_single_attack)
      rule.min_targets = defaults.group_size;
    if (skill->kind == SkillKind::hate && (skill->taunt > 0 || skill->all_haters))
      rule.targeted = skill->taunt == 0;
    // A sleep for its only enemy would end with its own next blow.
    rule.needs_another_enemy = !defaults.has_hate_list && skill->kind == SkillKind::debuff &&
                               setup.scenario().state(skill->state).is_sleep();
    rule.spares_tanks = skill->kind == SkillKind::hate && skill->taunt > 0;
  }
  for (SkillRule& rule : rules) rule.simple = is_simple(rule);
  return rules;
}

}  // namespace skirmish
