#include <fmt/core.h>

#include <algorithm>

#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/init/fight.hpp"

namespace skirmish::init {
namespace {

using lint::MuMonster;
using lint::MuNode;
using lint::MuTables;
using lint::Row;

constexpr int crywolf_map = 34;
constexpr int kanturu_map = 39;
constexpr int balgass = 349;
constexpr int nightmares_stage = 6;

std::set<MuNode> reach_from(const MuTables& tables, const MuMonster& member, std::size_t slot) {
  return tables.reach(member, {{member.ai[slot], 0}});
}

/// Lines for `[mu]` that make up what the files leave out.
std::string fill_gaps(const MuTables& tables, int group, std::vector<std::string>& notes) {
  std::set<int> missing;
  std::string lines;
  for (const auto& [guid, row] : tables.groups.at(group)) {
    for (const char* column : automata::ai_columns) {
      const Row* unit = tables.find("unit", row[column]);
      if (unit != nullptr && !tables.has("automata") && (*unit)["Automata"] >= 0)
        missing.insert((*unit)["Automata"]);
    }
    if (row.has("Monster")) continue;
    const auto armed = std::ranges::find_if(tables.rows("monster"), [](const auto& monster) {
      return monster.second["DamageMax"] > 0;
    });
    if (armed == tables.rows("monster").end()) throw InputError("the folder has no monster list");
    if (lines.empty())
      notes.emplace_back("These files give members no class or place, so [mu] makes them up.");
    lines += fmt::format("group.{}.member.{} = {{ Monster = {}, X = {}, Y = {} }}\n", group, guid,
                         armed->first, 120 + guid % 10 * 2, 120 + guid / 10 * 2);
  }
  if (!missing.empty())
    notes.emplace_back(
        "There is no automata file, so [mu] has stand-ins that only chase and attack.");
  for (const int automaton : missing) {
    for (int state = 0; state <= 2; ++state) {
      lines += fmt::format(
          "automata.{}.state.{}.priority = {{ 0 = {{ TransitionType = 1, NextState = 2 }}, 1 = {{ "
          "TransitionType = 2, NextState = 1 }}, 2 = {{ TransitionType = 0, NextState = 1 }} }}\n",
          automaton, state);
    }
  }
  return lines;
}

std::string timed_order(int second, const std::string& unit, const std::string& deed) {
  return fmt::format("\n[[script]]\ntick = {}\nunit = \"{}\"\n{}\n", second * 25, unit, deed);
}

class GroupPlanner {
 public:
  GroupPlanner(MuFight& fight, int group)
      : fight_(fight),
        tables_(fight.tables),
        group_(group),
        members_(tables_.members_of(group)),
        map_(tables_.groups.at(group).begin()->second["Map"]) {}

  void plan() {
    fight_.title = fmt::format("fights group {}", group_);
    fight_.take_ground(map_, mu::Season::battle, side());
    const bool turns_up = map_ == crywolf_map && has_class({balgass, balgass});
    const Tile first = add_group(group_, "monsters", turns_up);
    fight_.start = fight_.floor_near(first + Tile{0, 4}, first);
    add_reinforcements();
    if (map_ == crywolf_map) {
      plan_crywolf(turns_up);
    } else if (map_ == kanturu_map && has_class({362, 363})) {
      const EventTimes times = maya_times(fight_.origin.folders(), members_.size() > 1);
      follow(times, "Maya's battle");
      add_orders(times, "monsters");
    } else {
      wake();
    }
  }

 private:
  [[nodiscard]] bool has_class(Range classes) const {
    return std::ranges::any_of(members_, [&](const MuMonster& member) {
      return member.monster_class >= classes.low && member.monster_class <= classes.high;
    });
  }

  /// Members that stand in walls are moved. Returns the place of the first.
  Tile add_group(int group, const std::string& name, bool waits) {
    std::vector<Tile> places;
    for (const auto& [guid, row] : tables_.groups.at(group)) {
      const Tile place{row["X"], row["Y"]};
      const bool is_open = fight_.map.walkable(place);
      const Tile tile = places.emplace_back(is_open ? place : fight_.floor_near(place));
      if (!is_open)
        fight_.mu +=
            fmt::format("group.{}.member.{} = {{ X = {}, Y = {} }}  # its own place is blocked\n",
                        group, guid, tile.x, tile.y);
      fight_.note_own_code(row["Monster"]);
    }
    fight_.monsters += fmt::format(
        "\n[[spawn]]\nname = \"{}\"\nfaction = \"horde\"\nmodel = \"automata\"\ngroup = {}\n{}",
        name, group, waits ? "wait = true\n" : "");
    return places.front();
  }

  void add_reinforcements() {
    const bool calls = std::ranges::any_of(members_, [&](const MuMonster& member) {
      return std::ranges::any_of(reach_from(tables_, member, 0), [&](MuNode node) {
        return tables_.element_type(node) == static_cast<int>(automata::ElementType::reinforce);
      });
    });
    if (!calls) return;
    const auto row = std::ranges::find_if(tables_.spawns, [&](const Row& spawn) {
      return spawn["Stage"] == nightmares_stage && spawn["Map"] == map_;
    });
    if (row == tables_.spawns.end()) {
      fight_.notes.emplace_back(
          "The boss calls for reinforcements, but there is no Kanturu spawn list with a stage 6, "
          "so none come.");
      return;
    }
    fight_.need_list_of(*row);
    fight_.monsters += fmt::format(R"(ai.reinforcements = "reinforcements"

[[spawn]]
name = "reinforcements"
faction = "horde"
model = "automata"
map = {}
stage = {}
wait = true
)",
                                   map_, nightmares_stage);
  }

  void follow(const EventTimes& times, const char* event) {
    fight_.seconds = times.limit;
    fight_.notes.push_back(fmt::format("The orders and the time limit are those of {}, {}.", event,
                                       times.source.empty()
                                           ? "as stock servers time it"
                                           : "from " + times.source.filename().string()));
  }

  void add_orders(const EventTimes& times, const std::string& spawn) {
    for (std::size_t i = 0; i < times.orders.size() && times.orders[i] < times.limit; ++i)
      fight_.script +=
          timed_order(times.orders[i], spawn, fmt::format("do = \"order\"\nai = {}", i + 1));
  }

  /// Balgass comes with the whole army.
  void plan_crywolf(bool whole) {
    constexpr int balgass_comes_at = 600;
    const EventTimes times{.orders = {1, 300}, .limit = 900};
    follow(times, "Crywolf's battle");
    if (!whole) return add_orders(times, "monsters");
    fight_.title = "holds Crywolf against its army, and then Balgass";
    fight_.notes.emplace_back("The altars and the statue are not simulated.");
    for (const auto& [group, rows] : tables_.groups) {
      if (group == group_ || rows.begin()->second["Map"] != crywolf_map) continue;
      add_group(group, fmt::format("group{}", group), false);
      add_orders(times, fmt::format("group{}", group));
    }
    fight_.script += timed_order(balgass_comes_at, "monsters", R"(do = "spawn")");
  }

  /// The order that event code would give, if the group doesn't fight without one.
  void wake() {
    for (std::size_t slot = 0; slot < automata::ai_columns.size(); ++slot) {
      if (std::ranges::none_of(members_, [&](const MuMonster& member) {
            return member.ai[0] == 0 || tables_.attacks(reach_from(tables_, member, slot));
          }))
        continue;
      if (slot == 0) return;
      fight_.script = fmt::format("\n# The group idles until its event orders it to AI{}.", slot) +
                      timed_order(1, "monsters", fmt::format("do = \"order\"\nai = {}", slot));
      return;
    }
    fight_.notes.emplace_back("No AI of this group ever attacks; `skirmish lint` may say why.");
  }

  /// That of the game's maps, or more if a place or an aim lies beyond.
  [[nodiscard]] int side() const {
    constexpr int margin = 16;
    int furthest = 0;
    for (const MuMonster& member : members_) {
      const Row& row = tables_.groups.at(group_).at(member.guid);
      furthest = std::max({furthest, row["X"], row["Y"]});
      for (const int unit : member.ai) {
        for (const Row& element : tables_.elements_of(unit)) {
          if (const int type = element["Type"]; type == 12 || type == 22 || type == 66)
            furthest = std::max({furthest, element["X"], element["Y"]});
        }
      }
    }
    return furthest < 256 ? 256 : std::min(furthest + margin, limits::map_side);
  }

  MuFight& fight_;
  const MuTables& tables_;
  int group_;
  std::vector<MuMonster> members_;
  int map_;
};

}  // namespace

int best_group(const MuTables& tables) {
  std::tuple<std::size_t, int, int> best{0, -2, 0};
  for (const auto& [group, rows] : tables.groups) {
    for (const MuMonster& member : tables.members_of(group)) {
      std::set<int> units;
      for (const MuNode& node : reach_from(tables, member, 0)) units.insert(node.first);
      const Row* monster = tables.find("monster", member.monster_class);
      best = std::max(best, {units.size(), monster != nullptr ? (*monster)["HP"] : -1, -group});
    }
  }
  return -std::get<2>(best);
}

void plan_group(MuFight& fight, int group) {
  fight.mu = fill_gaps(fight.tables, group, fight.notes);
  if (!fight.mu.empty()) {
    Warnings for_run_to_give;
    overlay(fight.rows, parse_toml(fight.mu, "[mu]"));
    fight.tables = MuTables(fight.rows, for_run_to_give);
  }
  GroupPlanner(fight, group).plan();
}

}  // namespace skirmish::init
