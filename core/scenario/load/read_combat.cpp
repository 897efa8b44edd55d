#include <fmt/core.h>

#include <algorithm>

#include "core/base/exception_words.hpp"
#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

constexpr Range any_amount{0, limits::amount};
constexpr Range any_range{1, limits::map_side};

Symbol name_of(Setup& setup, const Input& entry) {
  Setup::check_name(entry.name(), entry.value().key_where());
  return setup.scenario().symbols.intern(entry.name());
}

/// A state's stats are changes, and may be negative.
void read_stats(TableReader& table, Stats& stats, bool changes) {
  for (std::size_t i = 0; i < stat_info.size(); ++i) {
    const StatInfo& info = stat_info[i];
    const Range range{changes ? -info.high : info.low, info.high};
    std::int64_t& value = stats[static_cast<Stat>(i)];
    const Input input = table[info.name];
    value = info.scale == 1 ? input.integer(range, value) : input.scaled(range, info.scale, value);
  }
}

void read_pulses(Setup& setup, TableReader& table, StateDef& state) {
  const auto add = [&](const char* key, EffectKind kind, Range range, bool percent) {
    if (const Input amount = table[key]) {
      state.pulses.push_back({.kind = kind, .amount = amount.integer(range), .percent = percent});
    }
  };
  add("pulse_damage", EffectKind::wound, any_amount, false);
  add("pulse_damage_percent", EffectKind::wound, {0, 100}, true);
  add("pulse_heal", EffectKind::heal, any_amount, false);
  add("pulse_mana", EffectKind::mana, {-limits::amount, limits::amount}, false);
  const Input period = table["pulse_ms"];
  if (!state.pulses.empty()) {
    state.period = setup.scenario().ticks_for(period.integer({1, limits::duration_ms}, 1000));
  } else if (period) {
    period.fail("\"pulse_ms\" needs pulse_damage, pulse_damage_percent, pulse_heal or pulse_mana");
  }
}

void read_skill_state(Setup& setup, TableReader& table, SkillDef& skill) {
  const Input name = table["state"];
  if (!name && skill.kind != SkillKind::buff && skill.kind != SkillKind::debuff) return;
  const Scenario& scenario = setup.scenario();
  std::vector<std::string> names;
  for (const StateDef& state : scenario.states) names.push_back(scenario.symbols.name(state.name));
  const StateDef& state = scenario.states[name.one_of(names, "state")];
  skill.state = state.name;
  skill.state_duration = setup.duration(table["duration_ms"], state.duration);
}

void read_hate(Setup& setup, TableReader& table, SkillDef& skill) {
  const bool only_hate = skill.kind == SkillKind::hate;
  if (const Input hate = table["hate"])
    skill.hate = hate.integer({only_hate ? -limits::amount : 0, limits::amount});
  if (only_hate || skill.is_attack() || skill.kind == SkillKind::heal) {
    skill.hate_percent = table["hate_percent"].small({0, 100'000}, 100);
  }
  if (only_hate) skill.all_haters = table["all_haters"].flag(false);
  if (skill.is_attack() || only_hate) skill.taunt = setup.duration(table["taunt_ms"], 0);
  if (only_hate && !skill.hate && skill.hate_percent == 100 && skill.taunt == 0) {
    table["kind"].fail(R"(a hate skill needs "hate", "hate_percent" or "taunt_ms")");
  }
}

SkillDef read_skill(Setup& setup, const Input& entry, const std::vector<std::string>& type_names) {
  TableReader table(entry, "");
  SkillDef skill;
  skill.name = name_of(setup, entry);
  skill.where = entry.where();
  skill.kind = table["kind"].choice<SkillKind>();
  table.set_context(fmt::format("for a skill of kind {}", quote(table["kind"].text())));
  const bool close = skill.kind == SkillKind::melee || skill.kind == SkillKind::summon;
  skill.range = table["range"].distance(any_range, close ? one_tile + half_tile : 8 * one_tile);
  skill.cost = table["cost"].integer(any_amount, 0);
  skill.cooldown = setup.duration(table["cooldown_ms"], setup.scenario().ticks_for(1000));
  skill.recovery = setup.duration(table["recovery_ms"], 0);
  read_hate(setup, table, skill);

  if (skill.kind == SkillKind::summon) {
    constexpr Range few{1, 10'000};
    skill.summon = static_cast<TypeId>(table["summon"].one_of(type_names, "type"));
    skill.summon_count = table["count"].small(few, 1);
    skill.summon_cap = table["cap"].small(few, skill.summon_count);
  } else if (skill.kind != SkillKind::teleport && !skill.all_haters) {
    const std::optional<Distance> single =
        skill.kind == SkillKind::area ? std::nullopt : std::optional(0);
    skill.radius = table["radius"].distance(any_range, single);
    if (skill.kind == SkillKind::heal) skill.amount = table["heal"].span(any_amount);
    if (skill.is_attack()) {
      skill.amount = table["damage"].span(any_amount);
      skill.element = table["element"].choice<Element>(Element::physical);
      skill.steal = table["steal"].chance(0);
    }
    read_skill_state(setup, table, skill);
  }
  table.finish();
  return skill;
}

void read_type(Setup& setup, const Input& entry) {
  Setup::check_name(entry.name(), entry.value().key_where());
  TableReader table(entry, "for a type");
  Model& model = setup.select_model(table["model"]);
  UnitType type = setup.blank_type(entry.name());
  if (const Input level = table["level"]) type.stated_level = level.small({0, 1'000'000});
  TableReader ai(table["ai"], "for model " + quote(table["model"].text()));
  try {
    model.read_type(setup, static_cast<TypeId>(setup.scenario().types.size()), ai, type);
  } catch (const InputError&) {
    throw;
  } catch (...) {
    entry.fail(
        fmt::format("the model {} threw: {}", quote(table["model"].text()), words_of_exception()));
  }
  ai.finish();

  type.hp =
      table["hp"].integer({1, limits::amount}, type.hp > 0 ? std::optional(type.hp) : std::nullopt);
  type.mana = table["mana"].integer(any_amount, type.mana);
  type.hp_regen = table["hp_regen"].integer(any_amount, type.hp_regen);
  type.mana_regen = table["mana_regen"].integer(any_amount, type.mana_regen);
  type.level = type.stated_level.value_or(type.level);
  type.speed = table["speed"].distance({0, limits::tiles_per_second}, type.speed);
  type.solid = table["solid"].flag(type.solid);
  type.corpse = setup.duration(table["corpse_ms"], type.corpse);
  read_stats(table, type.stats, false);
  if (type.uses_skills) {
    for (const Input& name : table["skills"].items()) {
      const SkillDef& skill = setup.skill(name);
      if (skill.cost > type.mana) {
        name.fail(fmt::format("{} costs {} mana, but the type has only {}", quote(name.text()),
                              skill.cost, type.mana));
      }
      type.skills.push_back(skill.name);
      type.actions.push_back(setup.action(name.text(), skill.where));
    }
  }
  if (type.uses_damage) type.damage = table["damage"].span(any_amount, type.damage);
  table.finish();
  setup.add_type(std::move(type), entry.where());
}

}  // namespace

void read_states(Setup& setup, const Input& states) {
  for (const Input& entry : states.entries()) {
    TableReader table(entry, "for a state");
    StateDef state;
    state.name = name_of(setup, entry);
    state.duration = setup.duration(table["duration_ms"], never);
    state.group = setup.scenario().symbols.intern(table["group"].text(""));
    state.stun = table["stun"].flag(false);
    if (const Input immune = table["immune"]) {
      const std::size_t to = immune.one_of({"physical", "magic", "all"}, "immunity");
      state.immune_physical = to != 1;
      state.immune_magic = to != 0;
    }
    read_stats(table, state.modify, true);
    read_pulses(setup, table, state);
    table.finish();
    setup.add_state(std::move(state), entry.where());
  }
}

void read_skills(Setup& setup, const Input& skills, const Input& types) {
  std::vector<std::string> type_names;
  for (const Input& entry : types.entries()) type_names.push_back(entry.name());
  Scenario& scenario = setup.scenario();
  for (const Input& entry : skills.entries()) {
    scenario.skills.push_back(read_skill(setup, entry, type_names));
    scenario.skill_number.set(scenario.skills.back().name, scenario.skills.size());
  }
}

void read_types(Setup& setup, const Input& types) {
  for (const Input& entry : types.entries()) read_type(setup, entry);
}

}  // namespace skirmish
