#pragma once

#include "cli/command.hpp"
#include "core/commands/replay_source.hpp"

namespace skirmish::cli {

/// After a command's own.
[[nodiscard]] inline std::vector<Argument> with_run_arguments(commands::RunOption& run,
                                                              std::vector<Argument> arguments) {
  arguments.insert(
      arguments.end(),
      {{"--seed", "N", "For a scenario in place of a replay (default: its first)",
        Number{&run.seed, 0, std::numeric_limits<std::int64_t>::max()}},
       {"--set", "KEY=VALUE", "Change a value of that scenario; may be repeated", &run.overrides},
       engine_argument(run.engine),
       timeout_argument(run.engine)});
  return arguments;
}

}  // namespace skirmish::cli
