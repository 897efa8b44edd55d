#pragma once

#include "core/commands/apply/edits.hpp"

namespace skirmish::apply {

/// Throws unless the values of `after` at these paths would do in a fight that used their rows.
/// Faults that the games' tables had `before` are no reason to refuse.
void require_sound_cells(const Value& before, const Value& after, const std::vector<Path>& paths);

}  // namespace skirmish::apply
