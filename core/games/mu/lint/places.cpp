#include <fmt/format.h>

#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/models/automata/classes.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::lint {
namespace {

class PlaceLinter {
 public:
  PlaceLinter(const MuTables& tables, const std::vector<std::filesystem::path>& folders,
              Report& report)
      : tables_(tables), folders_(folders), report_(report) {}

  void check_groups() {
    for (const auto& [id, members] : tables_.groups) {
      for (const MuMonster& member : tables_.members_of(id)) {
        const Row& row = members.at(member.guid);
        if (row["Map"] < 0) continue;
        const Map* map = terrain(row["Map"], mu::Season::battle, row.where());
        if (map == nullptr) continue;
        if (row["CreateType"] != 1 && !map->walkable({row["X"], row["Y"]})) {
          report_.add(Severity::warning, row.where(), "blocked-place",
                      fmt::format("[{}, {}] is not open ground on map {}; move the member",
                                  row["X"], row["Y"], row["Map"]));
        }
        check_goals(member, row["Map"], *map);
      }
    }
  }

  void check_spawns() {
    const Map open = read_map(Input(parse_toml("size = [256, 256]", ""), "map"));
    std::size_t monsters = 0;
    for (const Row& row : tables_.spawns) {
      monsters += static_cast<std::size_t>(automata::count_of(row));
      const Row* monster = tables_.find("monster", row["Monster"]);
      if (monster == nullptr && tables_.has("monster")) {
        report_.add(Severity::error, row.where(), "dangling-id",
                    fmt::format("the spawn names class {}, which the monster list lacks; add the "
                                "class, or remove the spawn",
                                row["Monster"]));
      }
      const Map* known = terrain(
          row["Map"], row["Stage"] >= 0 ? mu::Season::battle : mu::Season::peace, row.where());
      const Map& map = known != nullptr ? *known : open;
      if (automata::place_of(row, map)) continue;
      Finding fault = automata::placing_fault(row, map);
      if (fault.code == "off-map") fault.severity = Severity::error;
      // Shopkeepers, gates, traps and Maya stand in walls by design.
      if (fault.code == "off-map" ||
          (monster != nullptr && automata::is_hunted(row["Monster"], *monster)))
        report_.findings.push_back(fault);
    }
    if (!tables_.has("spawn")) return;
    if (!tables_.has("monster") && !tables_.spawns.empty())
      report_.add(Severity::note, tables_.spawns[0].where(), "missing-table",
                  "there is no monster list, so classes and walls are not checked; lint the whole "
                  "folder, or name it with --base");
    report_.count("spawn_rows", tables_.spawns.size());
    report_.count("spawned", monsters);
  }

  void tell_of_open_ground() {
    if (open_.empty()) return;
    report_.add(Severity::note, first_open_, "open-ground",
                fmt::format("there is no terrain for map {}, so the ground counts as open; put the "
                            "server's Terrain folder in or beside this one",
                            fmt::join(open_, ", ")));
  }

 private:
  /// Null if there is no file for it.
  const Map* terrain(int number, mu::Season season, const Location& asked_at) {
    const auto [map, is_new] = maps_.try_emplace({number, season});
    try {
      if (const auto file = is_new ? mu::find_terrain(folders_, number, season) : std::nullopt) {
        Value table = Value::table();
        table.set("rows", mu::import_terrain(*file, {}, report_.findings));
        map->second = std::make_unique<Map>(read_map(Input(table, "map")));
      }
    } catch (const InputError& error) {
      if (unreadable_.insert(error.what()).second) report_.add(error, "unreadable");
    }
    if (!map->second && open_.empty()) first_open_ = asked_at;
    if (!map->second) open_.insert(number);
    return map->second.get();
  }

  void check_goals(const MuMonster& member, int number, const Map& map) {
    using automata::ElementType;
    for (const int unit : member.ai) {
      for (const Row& element : tables_.elements_of(unit)) {
        const auto type = static_cast<ElementType>(element["Type"]);
        if (type != ElementType::move_to && type != ElementType::teleport) continue;
        if (map.walkable({element["X"], element["Y"]})) continue;
        report_.add(
            Severity::warning, element.where(), "blocked-place",
            fmt::format("the goal [{}, {}] of this {} is not open ground on map {}; move it",
                        element["X"], element["Y"],
                        type == ElementType::move_to ? "march" : "teleport", number));
      }
    }
  }

  const MuTables& tables_;
  const std::vector<std::filesystem::path>& folders_;
  Report& report_;
  std::map<std::pair<int, mu::Season>, std::unique_ptr<Map>> maps_;
  std::set<int> open_;
  std::set<std::string> unreadable_;  // Several maps may share a file.
  Location first_open_;
};

}  // namespace

void lint_mu_places(const MuTables& tables, const std::vector<std::filesystem::path>& folders,
                    Report& report) {
  PlaceLinter linter(tables, folders, report);
  linter.check_groups();
  linter.check_spawns();
  linter.tell_of_open_ground();
}

}  // namespace skirmish::lint
