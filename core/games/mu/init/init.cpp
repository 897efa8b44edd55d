#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/init/fight.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/trial.hpp"
#include "core/models/automata/classes.hpp"

namespace skirmish::init {
namespace {

using lint::MuTables;

std::string evaluator_for(const std::vector<mu::Source>& sources) {
  const auto any_is = [&](mu::Dialect dialect) {
    return std::ranges::any_of(
        sources, [&](const mu::Source& source) { return source.form.dialect == dialect; });
  };
  if (any_is(mu::Dialect::igcn))
    return "evaluator = \"webzen\"  # IGCN's derives from it\nperiod_ms = 500\n";
  if (any_is(mu::Dialect::muemu)) return "evaluator = \"muemu\"\n";
  if (!any_is(mu::Dialect::text)) return "evaluator = \"spec\"\n";
  // Only MuEmu reads a star as -1.
  for (const mu::Source& source : sources) {
    for (const std::string_view line : split(source.text, '\n')) {
      const std::string_view cells = line.substr(0, line.find("//"));
      if (cells.substr(cells.rfind('"') + 1).find('*') != std::string_view::npos)
        return "evaluator = \"muemu\"\n";
    }
  }
  return "evaluator = \"webzen\"\n";
}

/// The line for `[mu]`, which shows what the server's settings give.
std::string rates_line(const Origin& origin) {
  Value settings = Value::table();
  for (const std::filesystem::path& folder : origin.folders())
    mu::import_rates(folder, origin.encoding, settings);
  const Value& found = settings.table_at("rates");
  std::vector<std::string> rates;
  std::vector<std::string> read;
  for (const char* key : {"life", "damage", "defence", "attack_rate", "defence_rate"}) {
    const Value* percent = found.find(key);
    rates.push_back(fmt::format("{} = {}", key, percent != nullptr ? percent->as_integer() : 100));
    if (percent != nullptr) read.emplace_back(key);
  }
  return fmt::format("# The server's percentages for all monsters. {}\nrates = {{ {} }}\n",
                     read.empty() ? "No GameServerInfo - Common.dat gives any."
                                  : "From GameServerInfo - Common.dat: " + join(read, ", ") + ".",
                     join(rates, ", "));
}

/// What would otherwise kill the party outright.
std::vector<std::string> needed_items(const MuTables& tables) {
  std::set<std::string> needed;
  for (const auto& [id, row] : tables.rows("skill_element")) {
    if (row["Type"] == static_cast<int>(automata::SkillEffect::hit) && row["IncAndDecType"] >= 0 &&
        row["IncAndDecValue"] >= 0 && std::max(row["IncAndDecType"], row["IncAndDecValue"]) <= 9999)
      needed.insert(fmt::format("[{}, {}]", row["IncAndDecType"], row["IncAndDecValue"]));
  }
  return {needed.begin(), needed.end()};
}

int class_named(MuFight& fight, const std::string& wanted) {
  std::vector<std::string> names;
  std::vector<std::string> found;
  for (const auto& [id, row] : fight.tables.rows("monster")) {
    names.push_back(row.name());
    if (parse_integer(wanted) == id) return id;
    if (lowercase(trim(row.name())) == lowercase(trim(wanted))) found.push_back(std::to_string(id));
  }
  for (const auto& [id, row] : fight.tables.rows("monster")) {
    if (found.empty() && !is_ascii(wanted)) require_decoded(row.name(), row.where("Name"));
  }
  if (found.empty())
    throw InputError(fmt::format("{} has no monster {}{}", path_text(fight.origin.folder),
                                 quote(wanted), suggestion(wanted, names)));
  if (found.size() > 1)
    fight.notes.push_back(fmt::format(
        "The classes {} have that name; this is the first, and --monster takes a number too.",
        join(found, ", ")));
  return std::stoi(found[0]);
}

/// She can't be hurt, so her fight is that of the first group with a hand of hers.
void plan_maya(MuFight& fight) {
  for (const auto& [group, members] : fight.tables.groups) {
    if (std::ranges::none_of(members, [](const auto& member) {
          return automata::is_mayas_hand(member.second["Monster"]);
        }))
      continue;
    fight.notes.push_back(
        fmt::format("Maya fights through her hands, so the fight is with their group {}.", group));
    return plan_group(fight, group);
  }
  fight.notes.emplace_back(
      "No group has a hand of Maya's, so she is an ordinary monster here, unlike in the game.");
  plan_monster(fight, automata::maya_class);
}

/// A class that a group has is fought in the first such group.
void plan_class(MuFight& fight, int monster_class) {
  if (monster_class == automata::maya_class) return plan_maya(fight);
  for (const auto& [group, members] : fight.tables.groups) {
    if (std::ranges::none_of(
            members, [&](const auto& member) { return member.second["Monster"] == monster_class; }))
      continue;
    fight.notes.push_back(fmt::format(
        "The {} has its AI units from group {}, so the fight is with that group.",
        automata::class_text(monster_class, *fight.tables.find("monster", monster_class)), group));
    return plan_group(fight, group);
  }
  plan_monster(fight, monster_class);
}

void plan(MuFight& fight) {
  const Origin& origin = fight.origin;
  if (origin.map) return plan_hunt(fight, *origin.map);
  if (origin.monster) return plan_class(fight, class_named(fight, *origin.monster));
  std::vector<std::string> numbers;
  for (const auto& [group, rows] : fight.tables.groups) numbers.push_back(std::to_string(group));
  if (numbers.empty())
    throw InputError(path_text(origin.folder) +
                     " has no monster groups; choose a --monster or a --map");
  if (origin.group && !fight.tables.groups.contains(*origin.group))
    throw InputError(fmt::format("{} has no group {}; it has {}", path_text(origin.folder),
                                 *origin.group, join(numbers, ", ")));
  const int group = origin.group.value_or(best_group(fight.tables));
  if (!origin.group)
    fight.notes.push_back(fmt::format(
        "The group is {}; --group chooses among {}, and --monster or --map anything else.", group,
        join(numbers, ", ")));
  plan_group(fight, group);
}

std::string scenario_of(const MuFight& fight, const std::string& settings, const Party& party) {
  const Origin& origin = fight.origin;
  std::vector<std::string> lists(fight.lists.size());
  std::ranges::transform(fight.lists, lists.begin(),
                         [&](const auto& list) { return origin.path_to(list); });
  return fmt::format(
      R"(# A party of level {} {}.
{}ticks = {}
{}
[import]
mu = {}
{}
[mu]
{}{}{}
[map]
{}

[factions]
party = {{ horde = "aggressive" }}
horde = {{ party = "aggressive" }}

{}{}{}{})",
      party.level, fight.title, origin.encoding_line(), fight.seconds * 25,
      fight.has_end
          ? "stop = \"one_side_left\"  # a run is a timeout if both sides outlast the ticks\n"
          : "",
      origin.imports(), lists.empty() ? "" : "mu_spawns = [" + join(lists, ", ") + "]\n", settings,
      party_lines(needed_items(fight.tables), fight.has_priestesses), fight.mu, fight.ground,
      party_types(party), fight.monsters, party_spawns(fight.start), fight.script);
}

}  // namespace

Draft from_mu(const Origin& origin, const Registry& registry) {
  Warnings for_run_to_give;
  Value rows = Value::table();
  std::string evaluator;
  for (const std::filesystem::path& folder : origin.folders()) {
    mu::import_folder(folder, {}, rows, for_run_to_give, origin.encoding);
    if (evaluator.empty())
      evaluator = evaluator_for(mu::find_sources(folder, {}, for_run_to_give, origin.encoding));
  }
  // A fault in a list matters only if the fight needs that list.
  Warnings of_lists;
  for (const std::filesystem::path& list : mu::find_spawn_lists(origin.folders(), of_lists)) {
    try {
      mu::read_spawn_list(list, {}, origin.encoding, rows, of_lists);
    } catch (const InputError&) {
      if (origin.map) throw;
    }
  }
  MuFight fight{origin, MuTables(rows, for_run_to_give), rows};
  plan(fight);
  const std::string settings = evaluator + rates_line(origin);
  const Trial trial(scenario_of(fight, settings, {.has_priestesses = fight.has_priestesses}),
                    origin, registry);
  const Party party = settle_party(trial, fight);
  return {scenario_of(fight, settings, party), fight.notes};
}

}  // namespace skirmish::init
