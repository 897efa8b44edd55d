#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/document/value.hpp"

// What the game does with the columns that no rule here reads.
namespace skirmish::automata {

/// Whether the catalogue has this column of a `[mu]` table, in any letter case.
[[nodiscard]] bool is_catalogued(std::string_view table, std::string_view column);

/// What decides whether some cells matter to a fight.
struct Circumstances {
  bool players_afflict = false;  ///< Whether a player's skill gives a state or a knockback.
  bool is_trap = false;          ///< Whether the row's class is simulated as one.
};

/// As `CellEffect`, for a cell of a `[mu]` table.
[[nodiscard]] std::optional<std::string> effect_of_cell(std::string_view table, const Value& cell,
                                                        const Circumstances& circumstances);

}  // namespace skirmish::automata
