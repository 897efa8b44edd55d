#pragma once

#include "core/commands/command.hpp"
#include "core/games/lint_report.hpp"

namespace skirmish::commands {

struct LintRequest {
  std::vector<std::string> paths;  ///< Each is a scenario, a game's file, or a folder of either.
  std::vector<std::string> bases = {};
  std::optional<std::int64_t> graph = {};
  EncodingOption encoding = {};
  bool all = false;
  std::optional<std::string> engine = {};  ///< It is not started.
};

struct LintResult {
  lint::Report report;
  std::string dot = {};  ///< In place of the report: the automaton for `--graph`, for Graphviz.

  [[nodiscard]] Value to_value() const {
    return dot.empty() ? report.to_value() : record({{"dot", Value::text(dot)}});
  }
  [[nodiscard]] Verdict verdict() const { return verdict_of(report.total(Severity::error) == 0); }
};

[[nodiscard]] LintResult lint(const LintRequest& request, const Context& context);

}  // namespace skirmish::commands
