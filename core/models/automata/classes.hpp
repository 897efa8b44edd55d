#pragma once

#include "core/models/automata/machine.hpp"
#include "core/models/automata/rows.hpp"

// What the servers' code makes of particular classes of monster.
namespace skirmish::automata {

/// `row` is the class's.
[[nodiscard]] Conduct conduct_of(int monster_class, const Row& row);

/// Whether it roams, and is no town guard.
[[nodiscard]] bool is_hunted(int monster_class, const Row& row);

[[nodiscard]] OwnAttack own_attack_of(int monster_class);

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
