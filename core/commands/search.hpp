#pragma once

#include "core/commands/command.hpp"
#include "core/runs/evaluator.hpp"

namespace skirmish::commands {

/// What an answer took, and what it rests on.
struct SearchBasis {
  std::int64_t runs = 0;
  std::vector<std::string> approximations;  ///< Of any of the scenarios that were tried.
};

/// What the commands share that ask many small questions of one scenario.
struct SearchOptions {
  std::optional<std::string> scenario;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  std::optional<std::int64_t> jobs;

  /// Calls `ask` with the scenario's document, and passes on the warnings.
  SearchBasis evaluate(const Context& context,
                       const std::function<void(const Value&, Evaluator&)>& ask) const;
};

}  // namespace skirmish::commands
