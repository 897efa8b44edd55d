#pragma once

#include "cli/command.hpp"
#include "core/runs/evaluator.hpp"

namespace skirmish::cli {

/// What the commands share that ask questions of one scenario.
struct DesignOptions {
  std::optional<std::string> scenario;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  std::optional<std::int64_t> jobs;

  /// The scenario, then a command's own, and then the rest of these. `--set` is the command's own.
  [[nodiscard]] std::vector<Argument> arguments(const std::vector<Argument>& own);
  [[nodiscard]] Argument set_argument() {
    return {"--set", "KEY=VALUE", "Change a value of the scenario first; may be repeated",
            &overrides};
  }

  /// Calls `ask` with the scenario's document, and shows progress and warnings.
  void evaluate(const Context& context,
                const std::function<void(const Value&, Evaluator&)>& ask) const;
};

[[nodiscard]] Value interval_value(const Interval& interval);

}  // namespace skirmish::cli
