#include "core/games/mu/init/fight.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/document/toml.hpp"
#include "core/models/automata/classes.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::init {
namespace {

using automata::Conduct;
using lint::Row;

constexpr int usual_side = 256;

/// The rows whose monsters a spawn with `map` places.
std::vector<Row> hunted_rows(const MuFight& fight, int map, bool events) {
  std::vector<Row> rows;
  for (const Row& row : fight.tables.spawns) {
    const Row* monster = fight.tables.find("monster", row["Monster"]);
    if (row["Map"] == map && row["Stage"] < 0 && (events || row["Event"] < 1) &&
        monster != nullptr && automata::is_hunted(row["Monster"], *monster) &&
        automata::count_of(row) > 0 && automata::place_of(row, fight.map))
      rows.push_back(row);
  }
  return rows;
}

/// For a class whose stats go by its map: the first map on which the spawn lists have it.
std::string map_key(const lint::MuTables& tables, int monster_class) {
  const auto spawn = std::ranges::find(tables.spawns, monster_class,
                                       [](const Row& row) { return row["Monster"]; });
  if (spawn == tables.spawns.end() || tables.find("custom_monster", monster_class) == nullptr)
    return "";
  return fmt::format(", map = {}", (*spawn)["Map"]);
}

std::string why_no_hunt(const MuFight& fight, int map) {
  if (!fight.tables.has("spawn"))
    return path_text(fight.origin.folder) + " has no spawn list, such as MonsterSetBase.txt";
  std::set<int> maps;
  for (const Row& row : fight.tables.spawns) maps.insert(row["Map"]);
  if (maps.contains(map))
    return fmt::format(
        "the spawn lists have no monster to hunt on map {}, only those of an event's stages, those "
        "that never attack, or rows that `skirmish lint` finds fault with; try --group or "
        "--monster",
        map);
  std::string numbers;
  for (const int number : maps)
    numbers += (numbers.empty() ? "; they have rows for " : ", ") + std::to_string(number);
  return fmt::format(
      "the spawn lists have no sound row for map {}{}. `skirmish lint` names any broken ones", map,
      numbers);
}

}  // namespace

void MuFight::take_ground(int number, mu::Season season, int side) {
  const auto file = mu::find_terrain(origin.folders(), number, season);
  ground = file ? "file = " + origin.path_to(*file) : fmt::format("size = [{0}, {0}]", side);
  Value table = file ? Value::table() : parse_toml(ground, "");
  Warnings for_run_to_give;
  if (file) table.set("rows", mu::import_terrain(*file, {}, for_run_to_give));
  map = read_map(Input(table, "map"));
  if (!file && number >= 0)
    notes.push_back(
        fmt::format("There is no Terrain/terrain{}.att, so the ground is open.", number + 1));
}

Tile MuFight::floor_near(Tile wanted, std::optional<Tile> joined) const {
  std::optional<Tile> best;
  for (Tile tile; tile.y < map.height(); ++tile.y) {
    for (tile.x = 0; tile.x < map.width(); ++tile.x) {
      if (map.walkable(tile) && !map.safe(tile) && (!joined || map.connected(*joined, tile)) &&
          (!best || axis_distance(tile, wanted) < axis_distance(*best, wanted)))
        best = tile;
    }
  }
  if (!best) throw InputError("the terrain has no open ground for the fight");
  return *best;
}

void MuFight::need_list_of(const Row& spawn) {
  const std::filesystem::path file = spawn.where().at(0).text();
  if (std::ranges::count(lists, file) == 0) lists.push_back(file);
}

void MuFight::note_own_code(int monster_class) {
  const Row* row = tables.find("monster", monster_class);
  const std::string_view code = automata::own_code_of(monster_class);
  if (row == nullptr || code.empty()) return;
  const std::string note =
      fmt::format("The {} has server code of its own that is not simulated: {}.",
                  automata::class_text(monster_class, *row), code);
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

// It stands where the spawn lists first put it, if that map's terrain is there.
void plan_monster(MuFight& fight, int monster_class) {
  constexpr int side = 64;
  const Row& row = *fight.tables.find("monster", monster_class);
  const Conduct conduct = automata::conduct_of(monster_class, row);
  const auto home = std::ranges::find_if(fight.tables.spawns, [&](const Row& spawn) {
    return spawn["Monster"] == monster_class &&
           mu::find_terrain(fight.origin.folders(), spawn["Map"], mu::Season::peace);
  });
  const bool has_home = home != fight.tables.spawns.end();
  fight.take_ground(has_home ? (*home)["Map"] : -1, mu::Season::peace, side);
  const Tile place = fight.floor_near(
      has_home ? automata::place_of(*home, fight.map).value_or(Tile{(*home)["X"], (*home)["Y"]})
               : Tile{side / 2, side / 2});
  fight.start = conduct == Conduct::trap ? place : fight.floor_near(place + Tile{0, 4}, place);
  // Alone, it would fall before its first blow.
  const bool is_frail = conduct == Conduct::roams && row["HP"] < 100;
  fight.title = "fights the " + automata::class_text(monster_class, row);
  fight.monsters = fmt::format(R"(
[types.monster]
model = "automata"
ai = {{ monster = {}{} }}

[[spawn]]
name = "monsters"
type = "monster"
faction = "horde"
count = {}
at = [{}, {}]
)",
                               monster_class, map_key(fight.tables, monster_class),
                               is_frail ? 12 : 1, place.x, place.y);
  fight.note_own_code(monster_class);
  if (conduct == Conduct::passive)
    fight.notes.emplace_back(
        "By its Attribute or its class, the default AI never has it move or attack.");
  if (conduct != Conduct::trap) return;
  fight.notes.emplace_back(
      "It is a trap, which can't be hurt, so the party only stands on it for a minute.");
  fight.seconds = 60;
  fight.level = level_to_hunt(row["Level"]);
}

// The party starts among the monsters of middling level.
void plan_hunt(MuFight& fight, int map) {
  fight.take_ground(map, mu::Season::peace, usual_side);
  const bool events = hunted_rows(fight, map, false).empty();
  std::vector<Row> rows = hunted_rows(fight, map, events);
  if (rows.empty()) throw InputError(why_no_hunt(fight, map));
  int monsters = 0;
  for (const Row& row : rows) {
    monsters += automata::count_of(row);
    fight.need_list_of(row);
    fight.note_own_code(row["Monster"]);
  }
  const auto level_of = [&](const Row& row) {
    return (*fight.tables.find("monster", row["Monster"]))["Level"];
  };
  std::ranges::stable_sort(rows, {}, level_of);
  const Row& middling = rows[rows.size() / 2];
  fight.start = fight.floor_near(automata::place_of(middling, fight.map).value_or(Tile{}));
  fight.level = level_to_hunt(level_of(middling));
  fight.title = fmt::format("hunts on map {} for five minutes", map);
  fight.seconds = 300;
  fight.has_end = false;
  fight.monsters = fmt::format(
      "\n[[spawn]]\nname = \"monsters\"\nfaction = \"horde\"\nmodel = \"automata\"\nmap = {}\n{}",
      map, events ? "events = true  # only an event brings monsters here\n" : "");
  fight.notes.push_back(
      fmt::format("The spawn lists put {} monsters on the map. Traps, guards and those that never "
                  "attack are left out.",
                  monsters));
}

}  // namespace skirmish::init
