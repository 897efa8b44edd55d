#pragma once

#include "core/document/reader.hpp"
#include "core/models/automata/layout.hpp"

namespace skirmish::mu {

/// Checks one of the `[mu]` tables. An unknown key, or a value of the wrong type, is thrown. A
/// value out of its range is added to `faults`.
///
/// Returns the table as a server would keep it, without the rows that such values spoil; or
/// nothing, if that is all of it.
std::optional<Value> check_table(const Layout& layout, const Input& table, Warnings& faults);

}  // namespace skirmish::mu
