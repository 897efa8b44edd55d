#include "cli/result_text.hpp"

namespace skirmish::cli {
namespace {

void print_report(const Console& console, const commands::ReportResult& result) {
  constexpr std::array headings{"What failed", "What moved", "What looks odd",
                                "What is not simulated exactly"};
  std::optional<report::Finding::Kind> kind;
  for (const report::Finding& finding : result.findings) {
    if (std::exchange(kind, finding.kind) != finding.kind)
      console.out << console.paint(headings.at(static_cast<std::size_t>(finding.kind)),
                                   Tone::strong)
                  << '\n';
    console.out << "  " << finding.scenario << ": " << finding.text << '\n';
    if (!finding.command.empty()) console.out << "    " << finding.command << '\n';
  }
  for (const Value& part : result.scope.children())
    console.out << part.find("checked")->as_text() << '\n';
  print_page(console, result.page);
}

}  // namespace

Command report_command() {
  const auto request = std::make_shared<commands::ReportRequest>();
  return {
      Topic::judging,
      "report",
      "Write an HTML page about a batch, or about how two differ",
      {"skirmish report out/all --out all.html",
       "skirmish report out/before out/after --out change.html"},
      {{"folders", "DIR", "One result folder or two, and any .json results of tune or sensitivity",
        &request->inputs},
       {"--out", "FILE", "The page to write (default report.html)", &request->page.out},
       open_argument(request->page),
       jobs_argument(request->jobs),
       {"--sample", "N",
        "Runs of each scenario to watch for heat maps and anomalies (default up to 20)",
        Number{&request->sample, 0, limits::runs}},
       folder_argument(request->folders)},
      performing(request, commands::report, print_report)};
}

}  // namespace skirmish::cli
