#include "core/models/automata/accounts.hpp"

#include <algorithm>

#include "core/models/automata/columns.hpp"
#include "core/models/automata/layout.hpp"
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

}  // namespace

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
