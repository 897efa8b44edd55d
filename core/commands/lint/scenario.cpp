#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/commands/lint/steps.hpp"
#include "core/games/game.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/variant_lister.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/named_variants.hpp"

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
    if (written == nullptr || written->find(type.name) == nullptr || type.where.is_shared ||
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
    if (listed.contains(skill.name) || skill.where.is_shared) continue;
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
    if (fights || entry == nullptr || (entry->where().is_shared && by_faction[a].empty())) continue;
    const char* why =
        has_quarrel ? "no side of its quarrels has both units and an attack; give one a melee, "
                      "ranged or area skill"
                    : R"(no attitude makes it anyone's enemy; set one to "aggressive")";
    report.add(Severity::warning, entry->key_where(), "never-fights",
               fmt::format("the faction {} can never start a fight or be drawn into one, as {}",
                           quote(entry->key()),
                           by_faction[a].empty() ? "it has no units; add a [[spawn]]" : why));
  }
}

void lint_for_engine(Value document, Report& report) {
  try {
    const traces::Game game(std::move(document), nullptr);
    report.findings.insert(report.findings.end(), game.findings().begin(), game.findings().end());
  } catch (const InputError& error) {
    report.add(error, "invalid");
  }
}

std::vector<std::string> overrides_for(const Variant& variant, const Options& options) {
  std::vector<std::string> overrides = options.overrides();
  std::ranges::move(assignments_of(variant), std::back_inserter(overrides));
  return overrides;
}

/// The scenario itself and each named variant, and of a tournament enough matches to show all.
std::vector<Variant> forms_of(const std::filesystem::path& file, const Options& options) {
  const Value document = read_document(file, options.overrides());
  std::vector<Variant> named{{}};
  for (const std::string& name : variant_names(document))
    named.push_back({{variant_key, quote(name)}});
  return combined(named, matches_with_each_entrant(document), document.where());
}

void lint_form(const std::filesystem::path& file, const Variant& form, const Options& options,
               const Registry& registry, Report& report) {
  Value document;
  try {
    document = load_document(file, overrides_for(form, options), registry, report.findings);
  } catch (const InputError& error) {
    return report.add(error, "unreadable");
  }
  if (options.is_for_engine || traces::is_for_an_engine(document))
    return lint_for_engine(std::move(document), report);
  const Salvage loaded = salvage(document, registry);
  for (const InputError& error : loaded.errors) report.add(error, "invalid");
  if (!loaded.scenario || loaded.lost_entries) return;
  report.findings.insert(report.findings.end(), loaded.warnings.begin(), loaded.warnings.end());
  const std::vector<std::set<TypeId>> by_faction = types_by_faction(*loaded.scenario);
  check_use(*loaded.scenario, document, by_faction, report);
  check_factions(*loaded.scenario, document, by_faction, report);
  for (const auto& model : loaded.scenario->models) model->lint(*loaded.scenario, report.findings);
  for (const auto& game : games()) {
    if (document.find(game->section()) != nullptr) game->lint_fight(document, report);
  }
}

}  // namespace

void lint_scenario(const std::filesystem::path& file, const Options& options,
                   const Registry& registry, Report& report) {
  report.count("scenarios", 1);
  std::vector<Variant> forms;
  try {
    forms = forms_of(file, options);
  } catch (const InputError& error) {
    return report.add(error, "unreadable");
  }
  const auto first = std::ssize(report.findings);
  std::set<std::string> errors;
  for (const Variant& form : forms) {
    Report own;
    lint_form(file, form, options, registry, own);
    for (Finding& finding : own.findings) {
      if (finding.severity == Severity::error) {
        if (!errors.insert(finding).second) continue;
        finding.message += setting_words(form);
      }
      report.findings.push_back(std::move(finding));
    }
  }
  // What one form has a use for is not idle.
  std::map<std::string, std::size_t> times_found;
  for (const Finding& finding : std::span(report.findings).subspan(static_cast<std::size_t>(first)))
    ++times_found[finding];
  const auto matches = static_cast<std::size_t>(std::ranges::count_if(
      forms, [](const Variant& form) { return form.empty() || form[0].key != variant_key; }));
  const auto is_used_elsewhere = [&](const Finding& finding) {
    const std::size_t times = times_found[finding];
    if (finding.where.is_variant && finding.code == "no-effect") return times < matches;
    return fits_any(finding.code, {"unused-type", "unused-skill", "never-fights"}) &&
           times < forms.size();
  };
  report.findings.erase(
      std::remove_if(report.findings.begin() + first, report.findings.end(), is_used_elsewhere),
      report.findings.end());
}

}  // namespace skirmish::lint
