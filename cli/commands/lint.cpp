#include "core/games/lint_report.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

void print_findings(const Console& console, const lint::Report& report) {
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
  struct Options {
    std::vector<std::string> paths;
    std::vector<std::string> bases;
    std::optional<std::int64_t> graph;
    EncodingOption encoding;
    bool all = false;
  };
  const auto options = std::make_shared<Options>();
  return {
      Topic::preparing,
      "lint",
      "Find the faults in a scenario, or in MU Online or Diablo II files",
      {"skirmish lint Data/Monster", "skirmish lint mymod/excel --base stock/excel",
       "skirmish lint Data/Monster --graph 8 | dot -Tsvg > automaton.svg"},
      {{"paths", "PATH", "Scenarios, a game's files, or folders of either", &options->paths},
       {"--base", "DIR", "Stock files that a partial mod lies over; may be repeated",
        &options->bases},
       {"--all", "", "For Diablo II, check every row, not only what pets use", &options->all},
       encoding_argument(options->encoding),
       {"--graph", "N", "Print this automaton as Graphviz DOT instead",
        Number{&options->graph, 0, 299}}},
      [options](const Context& context) {
        const lint::Options how{
            options->all, {options->bases.begin(), options->bases.end()}, options->encoding.name()};
        if (options->graph) {
          if (options->paths.size() > 1) throw InputError("--graph takes one path");
          refuse_options({{"--all", options->all}}, "--graph");
          context.print_text(
              "dot", lint::draw_automaton(options->paths[0], static_cast<int>(*options->graph), how,
                                          context.registry));
          return fine;
        }
        const lint::Report report =
            lint::lint_paths({options->paths.begin(), options->paths.end()}, how, context.registry);
        context.json ? context.print(report.to_value()) : print_findings(context.console, report);
        return report.total(Severity::error) > 0 ? differs : fine;
      }};
}

}  // namespace skirmish::cli
