#pragma once

#include "cli/console.hpp"
#include "core/replay/diff.hpp"

namespace skirmish::cli {

/// Prints a diff so that it fits on one screen.
void print_diff(const Console& console, const replay::Replay& a, const replay::Replay& b,
                const replay::ReplayDiff& diff);

}  // namespace skirmish::cli
