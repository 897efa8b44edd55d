#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/commands/lint/salvage.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish::lint {
namespace {

/// The types of a faction's units, and of all that they can summon.
std::vector<std::set<TypeId>> types_by_faction(const Scenario& scenario) {
  std::vector<std::set<TypeId>> types(scenario.factions.count());
  for (const Identity& unit : std::span(scenario.identities).subspan(1)) {
    for (std::vector<TypeId> unvisited{unit.type}; !unvisited.empty();) {
      const TypeId id = unvisited.back();
      unvisited.pop_back();
      if (!types[unit.faction].insert(id).second) continue;
      std::vector<SkillDef> skills = scenario.types[id].own_skills;
      for (const Symbol name : scenario.types[id].skills) skills.push_back(*scenario.skill(name));
      for (const SkillDef& skill : skills) {
        if (skill.kind == SkillKind::summon) unvisited.push_back(skill.summon);
      }
    }
  }
  return types;
}

void check_use(const Scenario& scenario, const Value& document,
               const std::vector<std::set<TypeId>>& by_faction, Report& report) {
  std::set<Symbol> listed;
  for (std::size_t id = 0; id < scenario.types.size(); ++id) {
    const UnitType& type = scenario.types[id];
    listed.insert(type.skills.begin(), type.skills.end());
    listed.insert(type.actions.begin(), type.actions.end());
    const Value* written = document.find("types");
    if (written == nullptr || written->find(type.name) == nullptr ||
        std::ranges::any_of(by_faction, [&](const auto& types) {
          return types.contains(static_cast<TypeId>(id));
        })) {
      continue;
    }
    report.add(Severity::warning, type.where, "unused-type",
               fmt::format("nothing spawns or summons the type {}; add a [[spawn]], or remove it",
                           quote(type.name)));
  }
  for (const SkillDef& skill : scenario.skills) {
    if (listed.contains(skill.name)) continue;
    report.add(Severity::warning, skill.where, "unused-skill",
               fmt::format(R"(no type has the skill {}; add it to a type's "skills", or remove it)",
                           quote(scenario.symbols.name(skill.name))));
  }
}

void check_factions(const Scenario& scenario, const Value& document,
                    const std::vector<std::set<TypeId>>& by_faction, Report& report) {
  const Value* bots = document.find("bot");
  const Value* free_for_all = bots != nullptr ? bots->find("free_for_all") : nullptr;
  if (free_for_all != nullptr && free_for_all->as_boolean()) return;  // Factions don't decide then.
  const Factions& factions = scenario.factions;
  const auto attacks = [&](FactionId a, FactionId b) {
    const bool armed = std::ranges::any_of(by_faction[a], [&](TypeId id) {
      const UnitType& type = scenario.types[id];
      // Actions beyond its skills are its model's own attacks.
      return scenario.can_attack(type) || type.actions.size() > type.skills.size();
    });
    return armed && !by_faction[b].empty() && factions.enemies(a).contains(b);
  };
  for (FactionId a = 0; a < factions.count(); ++a) {
    const Value* entry = document.find("factions")->find(factions.names()[a]);
    bool fights = false;
    bool has_quarrel = false;
    for (FactionId b = 0; b < factions.count(); ++b) {
      fights |= attacks(a, b) || attacks(b, a);
      has_quarrel |= factions.enemies(a).contains(b) || factions.enemies(b).contains(a);
    }
    if (fights || entry == nullptr) continue;
    report.add(
        Severity::warning, entry->key_where(), "never-fights",
        fmt::format("the faction {} can never start a fight or be drawn into one, as {}",
                    quote(entry->key()),
                    by_faction[a].empty() ? "it has no units; add a [[spawn]]"
                    : has_quarrel
                        ? "no side of its quarrels has both units and an attack; give one a melee, "
                          "ranged or area skill"
                        : R"(no attitude makes it anyone's enemy; set one to "aggressive")"));
  }
}

std::vector<MuMonster> monsters_of(const Value& document, const MuTables& tables) {
  std::vector<MuMonster> monsters;
  for (const Value& spawn : document.find("spawn")->children()) {
    const Value* group = spawn.find("group");
    if (group == nullptr) continue;
    for (const MuMonster& member : tables.members_of(static_cast<int>(group->as_integer())))
      monsters.push_back(member);
  }
  const Value* types = document.find("types");
  for (const Value& type :
       types != nullptr ? std::span(types->children()) : std::span<const Value>()) {
    if (type.find("model")->as_text() != "automata" || type.find("ai") == nullptr ||
        type.find("ai")->find("unit") == nullptr)
      continue;
    MuMonster& monster =
        monsters.emplace_back(MuMonster{"the type " + quote(type.key()), type.where()});
    std::size_t slot = 0;
    for (const Input& unit : Input(*type.find("ai")->find("unit")).one_or_more())
      monster.ai[slot++] = static_cast<int>(unit.value().as_integer());
  }
  return monsters;
}

void check_automata(const Value& document, Report& report) {
  Warnings told_already;
  const MuTables tables(*document.find("mu"), told_already);
  const std::vector<MuMonster> monsters = monsters_of(document, tables);
  lint_mu_flow(tables, monsters, report);
  for (const MuMonster& monster : monsters) {
    for (const int id : monster.ai) {
      const Row* unit = tables.find("unit", id);
      if (unit == nullptr || !tables.automata.contains((*unit)["Automata"])) continue;
      lint_mu_rules(tables.automata.at((*unit)["Automata"]), report);
    }
  }
}

}  // namespace

void lint_scenario(const std::filesystem::path& file, const Options& options,
                   const Registry& registry, Report& report) {
  report.count("scenarios", 1);
  Value document;
  try {
    document = load_document(file, options.overrides(), registry, report.findings);
  } catch (const InputError& error) {
    return report.add(error, "unreadable");
  }
  const Salvage loaded = salvage(document, registry);
  for (const InputError& error : loaded.errors) report.add(error, "invalid");
  if (!loaded.scenario || loaded.lost_entries) return;
  report.findings.insert(report.findings.end(), loaded.warnings.begin(), loaded.warnings.end());
  const std::vector<std::set<TypeId>> by_faction = types_by_faction(*loaded.scenario);
  check_use(*loaded.scenario, document, by_faction, report);
  check_factions(*loaded.scenario, document, by_faction, report);
  for (const auto& model : loaded.scenario->models) model->lint(*loaded.scenario, report.findings);
  if (document.find("mu") != nullptr) check_automata(document, report);
}

}  // namespace skirmish::lint
