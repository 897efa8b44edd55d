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

}  // namespace skirmish::automata
