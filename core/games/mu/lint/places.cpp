#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/games/mu/terrain.hpp"
#include "core/models/automata/classes.hpp"
#include "core/models/automata/spawn_rows.hpp"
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
        if (row["CreateType"] != 1 && !is_floor(*map, row)) {
          report_.add(Severity::warning, row.where(), "blocked-place",
                      fmt::format("[{}, {}] is not open ground on map {}; move the member",
                                  row["X"], row["Y"], row["Map"]));
        }
        check_goals(member, row["Map"], *map);
      }
    }
  }

  void check_spawns() {
    Value size = Value::table();
    size.set("size", Value::array()).append(Value::integer(256));
    size.find("size")->append(Value::integer(256));
    const Map open = read_map(Input(size, "map"));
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
      // Shopkeepers, gates and traps stand in walls by design.
      if (fault.code == "off-map" ||
          (monster != nullptr &&
           automata::conduct_of(row["Monster"], *monster) == automata::Conduct::roams))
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
    std::vector<std::string> numbers(open_.size());
    std::ranges::transform(open_, numbers.begin(), [](int map) { return std::to_string(map); });
    report_.add(Severity::note, first_open_, "open-ground",
                fmt::format("there is no terrain for map {}, so the ground counts as open; put the "
                            "server's Terrain folder in or beside this one",
                            join(numbers, ", ")));
  }

 private:
  static bool is_floor(const Map& map, const Row& row) {
    return map.contains({row["X"], row["Y"]}) && map.walkable({row["X"], row["Y"]});
  }

  /// Null if there is no file for it.
  const Map* terrain(int number, mu::Season season, const Location& asked_at) {
    const auto [map, is_new] = maps_.try_emplace({number, season});
    if (const auto file = is_new ? mu::find_terrain(folders_, number, season) : std::nullopt) {
      try {
        Value table = Value::table();
        table.set("rows", mu::import_terrain(*file, {}, report_.findings));
        map->second = std::make_unique<Map>(read_map(Input(table, "map")));
      } catch (const InputError& error) {
        report_.add(error, "unreadable");
      }
    }
    if (!map->second && open_.empty()) first_open_ = asked_at;
    if (!map->second) open_.insert(number);
    return map->second.get();
  }

  void check_goals(const MuMonster& member, int number, const Map& map) {
    using automata::ElementType;
    for (const int unit : member.ai) {
      for (int state = 0; state < static_cast<int>(automata::state_count); ++state) {
        const auto type = static_cast<ElementType>(tables_.element_type({unit, state}));
        if (type != ElementType::move_to && type != ElementType::teleport) continue;
        const Row& element = *tables_.element({unit, state});
        if (is_floor(map, element)) continue;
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
