#pragma once

#include "cli/command.hpp"
#include "core/replay/diff.hpp"

namespace skirmish::cli {

[[nodiscard]] inline Argument strict_argument(bool& strict) {
  return {"--strict", "", "Count differences of mind too: memory, reasons, paths and timers",
          &strict};
}

[[nodiscard]] Value difference_value(const replay::Difference& difference);
[[nodiscard]] Value diff_value(const replay::ReplayDiff& diff);

/// Compares two replays, prints the result as text or JSON, and returns the exit code.
ExitCode report_diff(const Context& context, const replay::Replay& a, const replay::Replay& b,
                     bool strict, std::optional<double> tolerance = {});

}  // namespace skirmish::cli
