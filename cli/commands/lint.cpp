#include "core/commands/lint/lint.hpp"

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

void print_findings(const Console& console, const commands::LintResult& result) {
  console.out << result.dot;
  if (!result.dot.empty()) return;
  const lint::Report& report = result.report;
  for (const Finding& finding : report.findings) {
    const std::string severity(lint::name_of(finding.severity));
    console.out << fmt::format(
        "{}: {}: {} [{}]\n", finding.where.at(finding.where.line).text(),
        console.paint(severity, finding.severity == Severity::error ? Tone::bad : Tone::strong),
        finding.message, finding.code);
  }
  std::vector<std::string> counts;
  for (const auto& [name, count] : report.counts)
    counts.push_back(fmt::format("{} {}", name, count));
  console.out << fmt::format("Read {}. Errors {}, warnings {}, notes {}.\n",
                             counts.empty() ? "nothing" : join(counts, ", "),
                             report.total(Severity::error), report.total(Severity::warning),
                             report.total(Severity::note));
}

}  // namespace

Command lint_command() {
  const auto options = std::make_shared<commands::LintRequest>();
  return {Topic::preparing,
          "lint",
          "Find the faults in a scenario, or in MU Online or Diablo II files",
          {"skirmish lint Data/Monster", "skirmish lint mymod/excel --base stock/excel",
           "skirmish lint Data/Monster --graph 8 | dot -Tsvg > automaton.svg"},
          {{"paths", "PATH", "Scenarios, a game's files, or folders of either", &options->paths},
           {"--base", "DIR", "Stock files that a partial mod lies over; may be repeated",
            &options->bases},
           {"--all", "", "For Diablo II, check every row, not only what pets use", &options->all},
           encoding_argument(options->encoding),
           {"--engine", "COMMAND",
            "The scenarios are for your own game, even without [game]; it is not started",
            &options->engine},
           {"--graph", "N", "Print this automaton as Graphviz DOT instead",
            Number{&options->graph, 0, 299}}},
          performing(options, commands::lint, print_findings)};
}

}  // namespace skirmish::cli
