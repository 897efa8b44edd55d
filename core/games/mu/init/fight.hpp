#pragma once

#include <string>
#include <vector>
#include "core/base/geometry.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/lint/tables.hpp"
#include "core/games/origin.hpp"
#include "core/space/map.hpp"

namespace skirmish::init {

/// The monsters' half of a scenario, and what is known of it while it is written.
struct MuFight {
  const Origin& origin;
  lint::MuTables tables;  ///< With the spawn lists.
  Value rows;             ///< The same, before they were checked.
  std::vector<std::string> notes = {};

  std::string title = {};
  int seconds = 600;
  bool has_end = true;            ///< Whether it stops when one side is left.
  std::optional<int> level = {};  ///< For the party, where there is no win to find one by.
  std::vector<std::filesystem::path> lists = {};  ///< The spawn lists that it needs.
  std::string mu = {};                            ///< Lines for `[mu]`.
  std::string ground = {};                        ///< Likewise for `[map]`.
  Map map = {};
  std::string monsters = {};  ///< Types and spawns.
  std::string script = {};
  Tile start = {};  ///< Of the party.
  bool has_priestesses =
      false;  ///< Whether `monsters` has a spawn of that type, for Crywolf's altars.

  /// Takes the server's terrain for a map, or else open ground of this size.
  void take_ground(int number, mu::Season season, int side);
  /// The nearest tile that is neither wall nor safe, and is connected to `joined` if that is given.
  [[nodiscard]] Tile floor_near(Tile wanted, std::optional<Tile> joined = {}) const;
  /// Has the scenario import the file that a row of the spawn lists is from.
  void need_list_of(const lint::Row& spawn);
  /// Says what a server does with this class that is not simulated.
  void note_own_code(int monster_class);
};

/// Each of these fills in a fight.
void plan_group(MuFight& fight, int group);
void plan_monster(MuFight& fight, int monster_class);
void plan_hunt(MuFight& fight, int map);

/// The group with most phases, and then the most life.
[[nodiscard]] int best_group(const lint::MuTables& tables);

/// The times at which the code of an event orders its groups about, in seconds.
struct EventTimes {
  std::vector<int> orders;  ///< To AI1, then AI2, and so on.
  int limit = 0;
  int boss_comes = 0;                 ///< At Crywolf.
  std::filesystem::path source = {};  ///< Empty if these are the stock times.
};

// Each of these is from MuEmu's or IGCN's file for the event, if that is in its usual place.

/// `battle` is 0 for the left hand, 1 for the right, and 2 for both.
[[nodiscard]] EventTimes maya_times(const Origin& origin, std::size_t battle);
[[nodiscard]] EventTimes nightmare_times(const Origin& origin);
/// Only MuEmu's file is read.
[[nodiscard]] EventTimes crywolf_times(const Origin& origin);

// A party of MU Online's five first classes. Its figures are made up, to suit stock monsters.

inline constexpr int highest_mu_level = 400;

struct Party {
  int level = 1;
  int potions = 20;  ///< For each member.
  bool has_priestesses = false;
};

class Trial;
/// One that just wins the fight, unless the user has given its level. It adds notes on its choice.
[[nodiscard]] Party settle_party(const Trial& trial, MuFight& fight);

/// Its skills and types, as TOML.
[[nodiscard]] std::string party_types(const Party& party);
/// Its spawns, for the faction "party". The knight stands at `start`.
[[nodiscard]] std::string party_spawns(Tile start);
/// The names of those spawns.
[[nodiscard]] std::vector<std::string> party_names();
/// Its lines for `[mu]`. `items` are what it must wear, each as "[group, index]".
[[nodiscard]] std::string party_lines(const std::vector<std::string>& items, bool with_priestess);

/// The level at which a party hunts monsters of this level.
[[nodiscard]] int level_to_hunt(int monster_level);

}  // namespace skirmish::init
