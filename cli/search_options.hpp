#pragma once

#include "cli/command.hpp"
#include "core/commands/search.hpp"

namespace skirmish::cli {

/// The scenario, then a command's own arguments, and then the shared options but for `--set`.
[[nodiscard]] inline std::vector<Argument> search_arguments(commands::SearchOptions& search,
                                                            std::vector<Argument> own) {
  own.insert(own.begin(), {"scenario", "SCENARIO", "The scenario's file", &search.scenario});
  own.insert(own.end(), {engine_argument(search.engine), timeout_argument(search.engine),
                         encoding_argument(search.encoding), jobs_argument(search.jobs)});
  return own;
}

[[nodiscard]] inline Argument set_argument(commands::SearchOptions& search) {
  return {"--set", "KEY=VALUE", "Change a value of the scenario first; may be repeated",
          &search.overrides};
}

}  // namespace skirmish::cli
