#include "core/models/automata/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/automata/classes.hpp"
#include "core/models/automata/columns.hpp"
#include "core/models/automata/config.hpp"
#include "core/models/automata/layout.hpp"
#include "core/models/automata/linker.hpp"
#include "core/scenario/load/row_account.hpp"

namespace skirmish::automata {
namespace {

/// Whether a unit that is no MU monster has a hostile skill that gives a state or a knockback.
bool players_afflict(const Scenario& scenario) {
  const auto afflicts = [](const SkillDef& skill) {
    return skill.is_hostile() && (skill.state || skill.knockback > 0);
  };
  return std::ranges::any_of(scenario.types, [&](const UnitType& type) {
    return type.uses_skills && (std::ranges::any_of(type.own_skills, afflicts) ||
                                std::ranges::any_of(type.skills, [&](Symbol name) {
                                  const SkillDef* skill = scenario.skill(name);
                                  return skill != nullptr && afflicts(*skill);
                                }));
  });
}

/// The things in a fight that the server's unread settings bear on, by the game's numbers.
struct Uses {
  std::set<std::int64_t> spells;   // Those that monsters cast.
  std::set<std::int64_t> skills;   // These, and all others that deal damage.
  std::set<std::int64_t> effects;  // Of Effect.txt.
  std::map<std::int64_t, std::set<std::int64_t>> viewports;  // The monsters' ranges, by map.
  bool has_respawns = false;
  bool has_players = false;

  Uses(const Scenario& scenario, const Config& config, const Linker& linker) {
    for (const TypeId id : config.type_configs.types()) {
      const TypeConfig& monster = config.type_configs[id];
      for (const Spell& spell : monster.spells) spells.insert(spell.number);
      if (monster.nature.attack_type >= 100) skills.insert(50);
      if (monster.routine == Routine::selupan) skills.insert({250, 251, 252, 253});
      viewports[monster.map].insert(monster.params.viewport.range);
      has_respawns |= monster.regenerates;
    }
    skills.insert(spells.begin(), spells.end());
    for (const auto& [name, number] : linker.skill_numbers()) skills.insert(number);
    if (linker.links(SkillEffect::poison) || spells.contains(1) || spells.contains(38))
      effects.insert(55);
    if (spells.contains(7) || spells.contains(39)) effects.insert(56);
    if (linker.links(SkillEffect::stun)) effects.insert(61);
    if (linker.links(ElementType::immunity) || spells.contains(201) || spells.contains(202))
      effects.insert({63, 64});
    has_players = scenario.types.size() > config.type_configs.types().size();
  }
};

/// What a setting of this kind does in the game. Empty if the fight does not depend on it.
std::string effect_of_setting(const std::string& kind, const std::string& key, std::int64_t value,
                              const Uses& uses) {
  const std::int64_t id = parse_integer(key).value_or(-2);
  const auto viewports = uses.viewports.find(id);
  if (kind == "skill_damage" && uses.skills.contains(id))
    return fmt::format("makes the skill {} deal {}% of its damage", id, value);
  if ((kind == "Range" || kind == "Radio") && uses.spells.contains(id))
    return fmt::format("gives the spell {} a {} of {}, and not the stock one", id, kind, value);
  if (kind == "effect" && uses.effects.contains(id))
    return fmt::format("overrides the time or the strength of the effect {}", id);
  if (kind == "view_range" && viewports != uses.viewports.end() &&
      viewports->second != std::set{value})
    return fmt::format("gives map {} a viewport of {} tiles, as `viewport_range` would", id, value);
  if (kind == "player_damage" && uses.has_players && key == "General")
    return fmt::format("makes players deal {}% to monsters, as `mu.player_damage_percent` would",
                       value);
  if (kind == "player_damage" && uses.has_players)
    return fmt::format("makes a {} deal {}% to monsters, as its `damage_percent` would", key,
                       value);
  if (kind == "crywolf" && key == "life" && uses.has_respawns)
    return fmt::format("gives a monster that respawns {}% of its life while Crywolf is at peace",
                       value);
  if (kind == "crywolf" && key == "server" && uses.viewports.contains(crywolf_map))
    return "holds the rates for Crywolf, which GameServerCS runs; those here are GameServer's";
  return "";
}

}  // namespace

void report_unread_settings(Setup& setup, const Input& server, const Config& config,
                            const Linker& linker) {
  const Value* unread = server ? server.value().find("unread") : nullptr;
  if (unread == nullptr) return;
  const Uses uses(setup.scenario(), config, linker);
  for (const Value& kind : unread->children()) {
    for (const Value& setting : kind.children()) {
      if (!setting.is(Value::Kind::integer)) continue;
      const std::string effect =
          effect_of_setting(kind.key(), setting.key(), setting.as_integer(), uses);
      if (!effect.empty())
        report_approximation(setup, setting.where(),
                             "this is not simulated; in the game it " + effect);
    }
  }
}

void report_approximation(Setup& setup, const Location& where, const std::string& message) {
  if (std::ranges::count(setup.warnings(), message, &Finding::message) == 0)
    setup.warn(where, approximated, message);
}

void Accounts::add(const char* table, const std::string& id, const Row& row, bool is_trap) {
  if (!known_.insert(&row.cells()).second) return;
  const std::string path = std::string("mu.") + table;
  entries_.push_back(
      {table, id.empty() ? "a row of " + path : path + "." + id, &row.cells(), is_trap});
}

void Accounts::settle(Setup& setup) const {
  const bool afflicts = players_afflict(setup.scenario());
  for (const Entry& entry : entries_) {
    // Only the standard rules use it.
    if (setup.scenario().standard_combat) (void)Row(*entry.cells).cell("MagicDefense");
    const CellEffect effect_of = [&](const Value& cell) -> std::optional<std::string> {
      if (cell.is(Value::Kind::table)) return std::nullopt;
      return effect_of_cell(entry.table, cell, {afflicts, entry.is_trap});
    };
    account_for_row(setup, *entry.cells, entry.name, effect_of);
    if (const Value* other = entry.cells->find(mu::other_cells))
      account_for_row(setup, *other, entry.name, effect_of);
  }
}

}  // namespace skirmish::automata
