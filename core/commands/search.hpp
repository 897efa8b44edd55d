#pragma once

#include "core/commands/command.hpp"
#include "core/runs/evaluator.hpp"

namespace skirmish::commands {

/// What the commands share that ask many small questions of one scenario.
struct SearchOptions {
  std::optional<std::string> scenario;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  std::optional<std::int64_t> jobs;

  /// Calls `ask` with the scenario's document, and passes on the warnings. Returns how many runs
  /// that took.
  std::int64_t evaluate(const Context& context,
                        const std::function<void(const Value&, Evaluator&)>& ask) const;
};

}  // namespace skirmish::commands
