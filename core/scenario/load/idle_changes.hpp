#pragma once

#include "core/scenario/load/setup.hpp"

// Finds what a user has changed to no effect, which is most often a slip of the hand.
namespace skirmish {

/// Warns of each state, skill, type and faction that `--set` or a variant has touched and no
/// unit can come to use.
void warn_of_idle_definitions(const Value& document, Warnings& warnings);

/// The rows of a game's table that may have cells from outside the table's file.
[[nodiscard]] std::vector<const Value*> changed_rows(const Value& table);

/// Warns of the cells in a row of a game's table that were changed from outside the table's file,
/// if no rule has read them. `row_name` is for the message.
void warn_of_idle_cells(Setup& setup, const Value& table, const Value& row,
                        const std::string& row_name, bool row_is_used);

/// If the error is in a table that `--set` or a variant made from nothing, throws a plainer one
/// that says so.
void blame_new_table(const Value& document, const InputError& error);

}  // namespace skirmish
