#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/init/fight.hpp"
#include "core/models/automata/classes.hpp"

namespace skirmish::init {
namespace {

using automata::crywolf_map;
using lint::MuMonster;
using lint::MuNode;
using lint::MuTables;
using lint::Row;

constexpr int kanturu_map = 39;
constexpr int balgass = 349;
constexpr int nightmare = 361;

// Stages of Kanturu's spawn list.
constexpr int wave_of_one_hand = 0;
constexpr int wave_of_both_hands = 1;
constexpr int nightmares_guard = 2;
constexpr int nightmares_reinforcements = 6;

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

/// An order that is given once the units of a spawn have died.
std::string order_at_death(const std::string& dying, std::size_t count, const std::string& unit,
                           const std::string& deed) {
  return fmt::format(
      "\n[[script]]\nwhen = {{ event = \"death\", unit = \"{}\", count = {} }}\nunit = "
      "\"{}\"\n{}\n",
      dying, count, unit, deed);
}

constexpr const char* leaves = R"(do = "leave")";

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
    const bool are_hands = map_ == kanturu_map && has_class({362, 363});
    const bool has_maya = are_hands && tables_.find("monster", automata::maya_class) != nullptr;
    const Tile first = add_group(group_, "monsters", turns_up || has_maya);
    fight_.start = fight_.floor_near(first + Tile{0, 4}, first);
    add_reinforcements();
    if (map_ == crywolf_map) return plan_crywolf(turns_up);
    if (are_hands) return plan_maya(has_maya);
    wake();
    if (map_ == kanturu_map && has_class({nightmare, nightmare})) plan_nightmare();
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
    const std::string spawn = stage_spawn("reinforcements", nightmares_reinforcements,
                                          "wait = true\ncopies = 8  # each call brings all of them "
                                          "again, while the last still live\n");
    if (spawn.empty()) {
      fight_.notes.emplace_back(
          "The boss calls for reinforcements, but there is no Kanturu spawn list with a stage 6, "
          "so none come.");
      return;
    }
    fight_.monsters += "ai.reinforcements = \"reinforcements\"\n" + spawn;
  }

  /// A spawn for a stage of the event on the group's map, or "" if the lists place nobody for it.
  std::string stage_spawn(const char* name, int stage, const char* more = "") {
    const auto row = std::ranges::find_if(tables_.spawns, [&](const Row& spawn) {
      const Row* monster = tables_.find("monster", spawn["Monster"]);
      return spawn["Stage"] == stage && spawn["Map"] == map_ && monster != nullptr &&
             automata::is_hunted(spawn["Monster"], *monster) &&
             automata::place_of(spawn, fight_.map);
    });
    if (row == tables_.spawns.end()) return "";
    fight_.need_list_of(*row);
    others_.emplace_back(name);
    return fmt::format(
        "\n[[spawn]]\nname = \"{}\"\nfaction = \"horde\"\nmodel = \"automata\"\nmap = {}\nstage = "
        "{}\n{}",
        name, map_, stage, more);
  }

  void end_with_the_boss() {
    if (!others_.empty()) fight_.script += "\n# The event ends with the boss's death.";
    const std::string boss =
        members_.size() > 1 ? fmt::format("monsters#{}", members_[0].guid) : "monsters";
    for (const std::string& spawn : others_)
      fight_.script += order_at_death(boss, 1, spawn, leaves);
  }

  void plan_nightmare() {
    follow(nightmare_times(fight_.origin), "Nightmare's battle");
    fight_.monsters += stage_spawn("guards", nightmares_guard);
    end_with_the_boss();
  }

  /// A wave comes first. Maya floats out of reach, so any tile will do for her.
  void plan_maya(bool has_maya) {
    const bool both = members_.size() > 1;
    const EventTimes times =
        maya_times(fight_.origin, both ? 2 : static_cast<std::size_t>(has_class({363, 363})));
    follow(times, "Maya's battle");
    if (!has_maya) return add_orders(times, "monsters");
    const std::string wave = stage_spawn("wave", both ? wave_of_both_hands : wave_of_one_hand);
    if (wave.empty())
      fight_.notes.emplace_back(
          "There is no Kanturu spawn list with the wave before Maya's hands.");
    if (both)
      fight_.mu += "server.ice_storm_rate = -1  # the wave before both hands has no ice storm\n";
    const Tile place = fight_.floor_near({188, 110});
    fight_.monsters +=
        wave + fmt::format(R"(
[types.maya]
model = "automata"
ai = {{ monster = {}, hands = "monsters"{}{} }}

[[spawn]]
name = "maya"
type = "maya"
faction = "horde"
at = [{}, {}]
)",
                           automata::maya_class, wave.empty() ? "" : R"(, wave = "wave")",
                           tables_.find("custom_monster", automata::maya_class) != nullptr
                               ? fmt::format(", map = {}", map_)
                               : "",
                           place.x, place.y);
    for (std::size_t i = 0; i < times.orders.size(); ++i) {
      fight_.script += fmt::format(R"(
[[script]]
when = {{ event = "spawn", unit = "monsters" }}
after_ms = {}
unit = "monsters"
do = "order"
ai = {}
)",
                                   times.orders[i] * 1000, i + 1);
    }
  }

  void follow(const EventTimes& times, const char* event) {
    fight_.seconds = times.limit;
    fight_.notes.push_back(fmt::format(
        "The {} of {}, {}.",
        times.orders.empty() ? "time limit is that" : "orders and the time limit are those", event,
        times.source.empty() ? "as stock servers time it"
                             : "from " + times.source.filename().string()));
  }

  void add_orders(const EventTimes& times, const std::string& spawn) {
    for (std::size_t i = 0; i < times.orders.size() && times.orders[i] < times.limit; ++i)
      fight_.script +=
          timed_order(times.orders[i], spawn, fmt::format("do = \"order\"\nai = {}", i + 1));
  }

  /// Balgass comes with the whole army.
  void plan_crywolf(bool whole) {
    const EventTimes times = crywolf_times(fight_.origin);
    follow(times, "Crywolf's battle");
    if (!whole) return add_orders(times, "monsters");
    fight_.title = "holds Crywolf's altars against its army, and then Balgass";
    for (const auto& [group, rows] : tables_.groups) {
      if (group == group_ || rows.begin()->second["Map"] != crywolf_map) continue;
      add_group(group, others_.emplace_back(fmt::format("group{}", group)), false);
      add_orders(times, others_.back());
    }
    if (times.boss_comes < times.limit) {
      fight_.script += timed_order(times.boss_comes, "monsters", R"(do = "spawn")") +
                       timed_order(times.boss_comes, "monsters", "do = \"order\"\nai = 1");
      for (const std::string& hero : party_names())
        fight_.script +=
            timed_order(times.boss_comes, hero, "do = \"attack\"\ntarget = \"monsters\"");
    }
    end_with_the_boss();
    add_altars();
  }

  /// An elf stands on each. The battle is lost with the last of them.
  void add_altars() {
    constexpr int first_altar = 205;
    std::array<Tile, 5> altars{{{125, 27}, {126, 35}, {120, 38}, {115, 35}, {117, 27}}};
    for (const Row& spawn : tables_.spawns) {
      const auto altar = static_cast<std::size_t>(spawn["Monster"] - first_altar);
      if (altar < altars.size() && spawn["Map"] == crywolf_map)
        altars[altar] = {spawn["X"], spawn["Y"]};
    }
    std::vector<std::string> places;
    for (Tile& altar : altars) {
      altar = fight_.floor_near(altar);
      places.push_back(fmt::format("[{}, {}]", altar.x, altar.y));
    }
    fight_.has_priestesses = true;
    fight_.start = fight_.floor_near(altars[2] + Tile{0, 2}, altars[2]);
    fight_.monsters += fmt::format(
        "\n[[spawn]]\nname = \"altars\"\ntype = \"priestess\"\nfaction = \"party\"\ncount = {}\nat "
        "= "
        "[{}]\n",
        altars.size(), join(places, ", "));
    fight_.script +=
        "\n# The battle is lost once no elf holds an altar. `run` says so if no run comes to that.";
    for (const std::string& hero : party_names())
      fight_.script += order_at_death("altars", altars.size(), hero, leaves);
    fight_.notes.emplace_back(
        "Five more elves hold the altars, and nobody takes the place of one who falls.");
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
  std::vector<std::string> others_;  // The horde's spawns besides the group.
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
