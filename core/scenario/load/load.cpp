#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/idle_changes.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/scenario/load/roster.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish {
namespace {

void mark_moot_reasons(Scenario& scenario) {
  for (Probe& probe : scenario.probes) {
    if (probe.kind != Probe::Kind::reason) continue;
    const std::string reason = probe.name.substr(scenario.model_names[probe.model].size() + 1);
    probe.moot = !scenario.models[probe.model]->may_give(scenario, scenario.symbols.find(reason));
  }
}

enum class Combat : std::uint8_t { native, standard };
constexpr std::array<std::string_view, 2> choices(Combat /*tag*/) { return {"native", "standard"}; }

void read_settings(TableReader& root, Scenario& scenario) {
  scenario.name = root["name"].text("scenario");
  try {
    Setup::check_scenario_name(scenario.name, root["name"].where());
  } catch (const InputError& error) {
    if (error.where.line > 0 || is_from_command_line(error.where)) throw;
    throw InputError(
        error.where,
        "the scenario takes its name from the file, and " + error.cause +
            R"(; rename the file, or begin it with a line such as `name = "my-fight"`)");
  }
  scenario.tick_ms = root["tick_ms"].small({1, limits::tick_ms}, 40);
  scenario.ticks = root["ticks"].small({1, limits::ticks});
  scenario.stop = root["stop"].choice<StopRule>(StopRule::last_tick);
  scenario.standard_combat = root["combat"].choice<Combat>(Combat::native) == Combat::standard;
  scenario.seeds = read_seeds(root["seeds"]);
}

/// A unit walks a whole number of 4096ths of a tile in a tick, and at least one.
void warn_of_rounded_speeds(Setup& setup) {
  constexpr std::int64_t most_percent_off = 5;
  const Scenario& scenario = setup.scenario();
  for (const UnitType& type : scenario.types) {
    const std::int64_t exact = std::int64_t{type.speed} * scenario.tick_ms;  // In thousandths.
    const std::int64_t walked = std::max<std::int64_t>((exact + 500) / 1000, 1) * 1000;
    if (exact == 0 || std::abs(walked - exact) * 100 <= exact * most_percent_off) continue;
    const auto tiles_a_second = [&](std::int64_t pace) {
      return metric_text((pace * 1000 / scenario.tick_ms + one_tile / 2) / one_tile, 1000);
    };
    setup.warn(
        type.where, "rounded",
        fmt::format(
            "at tick_ms = {}, the type {} walks {} tiles a second and not {}; raise \"tick_ms\"",
            scenario.tick_ms, quote(type.name), tiles_a_second(walked), tiles_a_second(exact)));
  }
}

/// Reads all that comes before the spawns. Returns the document's top level.
TableReader read_definitions(Setup& setup, const Value& document, const Registry& registry) {
  Scenario& scenario = setup.scenario();
  scenario.metrics.metrics = basic_metrics();

  // Unknown keys first: a misspelt section would otherwise show up as dangling names.
  TableReader root(Input(document, "scenario"), "at the top level");
  for (const char* key :
       {"name",   "tick_ms", "ticks",    "stop",    "seeds",    "combat",    "encoding",
        "import", "map",     "factions", "states",  "skills",   "types",     "spawn",
        "script", "expect",  "tags",     "include", "variants", "tournament"}) {
    root[key];
  }
  if (const Value* game = root.peek("game");
      game != nullptr && std::ranges::count(registry, "game", &ModelKind::section) == 0)
    throw InputError(game->key_where(), "[game] is for a game's own engine; give --engine COMMAND");
  for (const ModelKind& kind : registry) {
    if (!kind.section.empty()) root[kind.section];
  }
  root.finish();
  for (const char* key : {"import", "include"}) {
    if (root[key]) root[key].fail("other files must be read before a scenario is loaded");
  }
  (void)root["encoding"].text("");  // It has done its work by now, but belongs in the schema.

  read_settings(root, scenario);
  const Input map = root["map"];
  scenario.map = remembered(map.value(), "", [&] { return read_map(map); });
  const Input factions = root["factions"];
  scenario.factions = remembered(factions.value(), "", [&] { return read_factions(factions); });
  read_states(setup, root["states"]);
  read_skills(setup, root["skills"], root["types"]);
  for (const ModelKind& kind : registry) {
    if (!kind.section.empty() && root[kind.section])
      setup.select_kind(kind, root[kind.section].where());
  }
  read_types(setup, root["types"]);
  read_tags(setup, root["tags"], scenario.other_tags);
  return root;
}

/// Leaves only what this one fight is made of.
void prepare_document(Value& document, const Registry& registry, Warnings& warnings) {
  if (awaits_a_match(document)) {
    const TournamentPlan plan = TournamentPlan::of(document);
    throw InputError(
        document.find("tournament")->where(),
        fmt::format("this needs one match of the tournament; add --set {0}{1}={2} --set {0}{3}={4}",
                    side_prefix, plan.factions[0], plan.entrants[0], plan.factions[1],
                    plan.entrants[1]));
  }
  seat_entrants(document);
  drop_variants(document);
  warn_of_idle_definitions(document, warnings);
  settle_roster(document, [&](Value whole) {
    Warnings of_other_fights;
    migrate_scenario(whole, registry, of_other_fights);
    CellsRead cells_read;
    Scenario scratch;
    Setup setup(scratch, whole, registry, of_other_fights);
    (void)read_definitions(setup, whole, registry);
  });
  migrate_scenario(document, registry, warnings);
}

std::shared_ptr<const Scenario> read_scenario(Value& document, const Registry& registry,
                                              Warnings& warnings, bool is_stored) {
  prepare_document(document, registry, warnings);
  CellsRead cells_read;
  auto scenario = std::make_shared<Scenario>();
  Setup setup(*scenario, document, registry, warnings);
  setup.is_stored = is_stored;
  TableReader root = read_definitions(setup, document, registry);
  read_spawns(setup, root["spawn"]);
  for (std::size_t model = 0; model < scenario->models.size(); ++model) {
    setup.select_model(model).link(setup);
  }
  if (scenario->standard_combat) {
    for (UnitType& type : scenario->types) type.formula = nullptr;
  }
  note_mechanics(setup, root["skills"]);
  read_script(setup, root["script"]);
  plan_metrics(setup, root["expect"]);
  read_expectations(setup, root["expect"], scenario);
  mark_moot_reasons(*scenario);
  warn_of_rounded_speeds(setup);

  for (std::size_t model = 0; model < scenario->models.size(); ++model) {
    if (Value* section = document.find(setup.kind_of(model).section)) {
      scenario->models[model]->prune(*section);
    }
  }
  scenario->resolved = print_toml(document);
  return scenario;
}

}  // namespace

Seeds read_seeds(const Input& seeds) {
  if (!seeds) return {SeedRange{}};
  return parse_seeds(join(names_of(seeds.one_or_more(), as_typed), ","), seeds.where());
}

Seeds parse_seeds(std::string_view text, const Location& where) {
  Seeds seeds;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t dots = part.find("..");
    const auto first = parse_integer(trim(part.substr(0, dots)));
    const auto last =
        dots == std::string_view::npos ? first : parse_integer(trim(part.substr(dots + 2)));
    if (!first || !last || *first < 0 || *last < *first) {
      throw InputError(where, fmt::format("{} is not a seed or a rising range of them; write 7, "
                                          "1..100 or 1,5,10..20",
                                          quote(part)));
    }
    seeds.push_back({static_cast<std::uint64_t>(*first), static_cast<std::uint64_t>(*last)});
  }
  std::ranges::sort(seeds, {}, &SeedRange::first);
  for (std::size_t i = 1; i < seeds.size(); ++i) {
    if (seeds[i].first <= seeds[i - 1].last) {
      throw InputError(where, fmt::format("seed {} is given twice", seeds[i].first));
    }
  }
  return seeds;
}

std::shared_ptr<const Scenario> load_scenario(Value document, const Registry& registry,
                                              Warnings& warnings) {
  try {
    return read_scenario(document, registry, warnings, false);
  } catch (const InputError& error) {
    blame_new_table(document, error);
    throw;
  }
}

std::shared_ptr<const Scenario> load_stored_scenario(Value document, const Registry& registry) {
  Warnings told_when_it_was_stored;
  return read_scenario(document, registry, told_when_it_was_stored, true);
}

}  // namespace skirmish
