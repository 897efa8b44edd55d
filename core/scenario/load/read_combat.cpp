#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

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
    state.period = setup.period(period, 1000);
  } else if (period) {
    period.fail("\"pulse_ms\" needs pulse_damage, pulse_damage_percent, pulse_heal or pulse_mana");
  }
}

/// A name that is both one of the engine's words and a state's stands for both.
engine::Immunities read_immunities(Setup& setup, const Input& list,
                                   const std::vector<std::string>& state_names) {
  using engine::Immunities;
  constexpr std::array<std::pair<const char*, bool Immunities::*>, 9> flags{
      {{"stun", &Immunities::stun},
       {"fear", &Immunities::fear},
       {"silence", &Immunities::silence},
       {"breaks_on_damage", &Immunities::breaks_on_damage},
       {"absorb", &Immunities::absorb},
       {"interrupt", &Immunities::interrupt},
       {"taunt", &Immunities::taunt},
       {"push", &Immunities::push},
       {"knockback", &Immunities::knockback}}};
  std::vector<std::string> names = names_of(flags, [](const auto& flag) { return flag.first; });
  const std::size_t first_element = names.size();
  for (const std::string_view element : choices(Element{})) names.emplace_back(element);
  const std::size_t first_state = names.size();
  names.insert(names.end(), state_names.begin(), state_names.end());

  Immunities immune;
  for (const Input& name : list.one_or_more()) {
    const std::size_t index = name.one_of(names, "immunity");
    if (index < first_element) {
      immune.*flags[index].second = true;
    } else if (index < first_state) {
      immune.elements |= 1U << (index - first_element);
    }
    if (std::ranges::count(state_names, names[index]) > 0)
      immune.states.push_back(setup.scenario().symbols.intern(names[index]));
  }
  return immune;
}

void read_rate(const Input& input, engine::Rate& rate) {
  rate.thousandths = input.scaled(any_amount, engine::Rate::scale, rate.thousandths);
}

void read_shield(Setup& setup, TableReader& table, engine::Shield& shield) {
  shield.full = table["shield"].integer(any_amount, shield.full);
  read_rate(table["shield_regen"], shield.regen);
  shield.delay = setup.duration(table["shield_delay_ms"], shield.delay);
  if (const Input defence = table["shield_defence"]) shield.defence = defence.integer(any_amount);
  // A sweep may take the shield down to 0, so only a missing key is a fault.
  for (const char* key : {"shield_regen", "shield_delay_ms", "shield_defence"}) {
    if (table[key] && !table["shield"] && shield.full == 0)
      table[key].fail(quote(key) + R"( needs a "shield")");
  }
  if (table["shield_delay_ms"] && !table["shield_regen"] && shield.regen == 0)
    table["shield_delay_ms"].fail(R"("shield_delay_ms" needs a "shield_regen")");
}

void read_type(Setup& setup, const Input& entry) {
  Setup::check_name(entry.name(), entry.value().key_where());
  TableReader table(entry, "for a type");
  Model& model = setup.select_model(table["model"]);
  UnitType type = setup.blank_type(entry.name());
  if (const Input level = table["level"]) type.stated_level = level.small({0, 1'000'000});
  if (const Input other = table["counts_as"])
    Setup::check_name(type.counts_as = other.text(), other.where());
  type.states_hp = static_cast<bool>(table["hp"]);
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
  read_rate(table["hp_regen"], type.hp_regen);
  read_rate(table["mana_regen"], type.mana_regen);
  read_shield(setup, table, type.shield);
  read_tags(setup, table["tags"], type.tags);
  type.level = type.stated_level.value_or(type.level);
  type.speed = table["speed"].distance({0, limits::tiles_per_second}, type.speed);
  type.solid = table["solid"].flag(type.solid);
  type.corpse = setup.duration(table["corpse_ms"], type.corpse);
  read_stats(table, type.stats, false);
  type.immunities = read_immunities(setup, table["immune_to"], setup.scenario().state_names());
  type.avoids_ground = table["avoids_ground"].flag(type.avoids_ground);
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

Symbol read_name(Setup& setup, const Input& entry) {
  Setup::check_name(entry.name(), entry.value().key_where());
  return setup.scenario().symbols.intern(entry.name());
}

void read_tags(Setup& setup, const Input& list, std::vector<Symbol>& tags) {
  for (const Input& tag : list.one_or_more()) {
    Setup::check_name(tag.text(), tag.where());
    const Symbol name = setup.scenario().symbols.intern(tag.text());
    if (std::ranges::count(tags, name) > 0) tag.fail("this tag is given twice");
    tags.push_back(name);
  }
}

void read_states(Setup& setup, const Input& states) {
  const std::vector<std::string> names = names_of(states.entries(), &Input::name);
  for (const Input& entry : states.entries()) {
    TableReader table(entry, "for a state");
    StateDef state;
    state.name = read_name(setup, entry);
    state.duration = setup.duration(table["duration_ms"], never);
    state.group = setup.scenario().symbols.intern(table["group"].text(""));
    state.stun = table["stun"].flag(false);
    state.fear = table["fear"].flag(false);
    state.silence = table["silence"].flag(false);
    state.breaks_on_damage = table["breaks_on_damage"].flag(false);
    if (const Input absorb = table["absorb"]) state.absorb = absorb.integer({1, limits::amount});
    if (const Input immune = table["immune"]) {
      const std::size_t to = immune.one_of({"physical", "magic", "all"}, "immunity");
      state.immune_physical = to != 1;
      state.immune_magic = to != 0;
    }
    state.immunities = read_immunities(setup, table["immune_to"], names);
    if (const Input stacks = table["max_stacks"]) state.stacks = stacks.small({1, most_stacks});
    read_stats(table, state.modify, true);
    read_pulses(setup, table, state);
    table.finish();
    setup.add_state(std::move(state), entry.where());
  }
}

void read_types(Setup& setup, const Input& types) {
  for (const Input& entry : types.entries()) read_type(setup, entry);
}

}  // namespace skirmish
