#pragma once

#include "core/models/automata/machine.hpp"
#include "core/models/automata/rows.hpp"

// What the servers' code makes of particular classes of monster.
namespace skirmish::automata {

/// `row` is the class's.
[[nodiscard]] Conduct conduct_of(int monster_class, const Row& row);

/// Whether it roams, and is neither a town guard nor Maya.
[[nodiscard]] bool is_hunted(int monster_class, const Row& row);

inline constexpr int crywolf_map = 34;
inline constexpr int maya_class = 364;
inline constexpr int selupan_class = 459;
[[nodiscard]] constexpr bool is_mayas_hand(int monster_class) {
  return monster_class == 362 || monster_class == 363;
}

/// What the server's code gives a class, whatever its files say.
struct ClassCode {
  OwnAttack attack = OwnAttack::hit;  ///< `hit` if it has no attack of its own.
  int stock_attack_type = 0;
  std::vector<int> spells = {};  ///< Those that it learns after that of its AttackType.
};
[[nodiscard]] ClassCode code_of(int monster_class);

/// The first of the two classes that it calls by the spell 200, or as Selupan. -1 if it has none.
[[nodiscard]] int first_minion_of(int monster_class);

[[nodiscard]] bool can_be_pushed(int monster_class);
/// Whether its attack skills hit once more than their elements say.
[[nodiscard]] bool adds_a_hit(int monster_class);
/// Whether a server takes it for a townsman or an object, which no blow reaches.
[[nodiscard]] bool is_npc(int monster_class, const Row& row);

/// What a server does with the class in code of its own, which is not simulated; or "".
[[nodiscard]] std::string_view own_code_of(int monster_class);

/// Such as `class 3 ("Spider")`.
[[nodiscard]] std::string class_text(int monster_class, const Row& row);

// What a row of `mu.spawn` means.

/// The corners of the tiles on which its monsters may stand.
[[nodiscard]] std::array<Tile, 2> box_of(const Row& spawn);
[[nodiscard]] int count_of(const Row& spawn);

/// The tile of the box, nearest its middle, on which a server would put a monster. A box of several
/// tiles also leaves out safe zones.
[[nodiscard]] std::optional<Tile> place_of(const Row& spawn, const Map& map);

/// Why it has no place, as a whole sentence.
[[nodiscard]] Finding placing_fault(const Row& spawn, const Map& map);

}  // namespace skirmish::automata
