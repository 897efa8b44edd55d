#pragma once

#include "cli/command.hpp"
#include "core/commands/diff.hpp"

namespace skirmish::cli {

[[nodiscard]] inline Argument strict_argument(bool& strict) {
  return {"--strict", "", "Count differences of mind too: memory, reasons, paths and timers",
          &strict};
}

void print_diff_result(const Console& console, const commands::DiffResult& result);
/// Prints a diff so that it fits on one screen.
void print_diff(const Console& console, const replay::Replay& a, const replay::Replay& b,
                const replay::ReplayDiff& diff);

}  // namespace skirmish::cli
