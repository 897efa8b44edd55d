#include <fmt/core.h>

#include "cli/batch_text.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/report/batch_page.hpp"
#include "core/report/page.hpp"
#include "core/report/study.hpp"
#include "core/report/viewer.hpp"
#include "core/runs/process.hpp"

namespace skirmish::cli {
namespace {

struct PageOptions {
  std::vector<std::string> inputs;
  std::optional<std::string> out;
  std::optional<std::int64_t> sample;
  std::optional<std::int64_t> jobs;
  bool open = false;
  FolderOption folders;

  [[nodiscard]] Argument open_argument() {
    return {"--open", "", "Open the page in a browser", &open};
  }

  /// Checks that a slip of the hand would not write over an input.
  [[nodiscard]] std::string file(const char* command) const {
    std::string name = out.value_or(std::string(command) + ".html");
    require_replaceable(name, report::page_pattern, "page", "--out");
    return name;
  }

  /// Opens it if that was asked for, and returns what is left for the user to do.
  [[nodiscard]] std::string hand_over(const Context& context, const std::string& page) const {
    try {
      if (open) open_on_desktop(page);
      if (open) return "It opens in your browser.";
    } catch (const IoError& error) {
      context.console.warn({{{}, "not-opened", error.what()}});
    }
    return "Open it in a browser.";
  }
};

void print_findings(const Console& console, const std::vector<report::Finding>& findings) {
  constexpr std::array headings{"What failed", "What moved", "What looks odd"};
  std::optional<report::Finding::Kind> kind;
  for (const report::Finding& finding : findings) {
    if (std::exchange(kind, finding.kind) != finding.kind)
      console.out << console.paint(headings.at(static_cast<std::size_t>(finding.kind)),
                                   Tone::strong)
                  << '\n';
    console.out << "  " << finding.scenario << ": " << finding.text << '\n';
    if (!finding.command.empty()) console.out << "    " << finding.command << '\n';
  }
}

ExitCode run_report(const Context& context, const PageOptions& options) {
  const std::string file = options.file("report");
  report::ReportRequest request;
  request.sample = options.sample;
  request.loop = context.for_command().loop(options.jobs);
  for (const std::string& input : options.inputs) {
    if (lowercase(input).ends_with(".json") && !std::filesystem::is_directory(input)) {
      request.studies.push_back(report::read_study(input));
    } else if (request.batches.size() < 2) {
      request.batches.push_back(options.folders.open(input, context.for_command()));
    } else {
      throw InputError("report takes one input, or two to compare, beside any .json files");
    }
  }
  if (request.batches.empty())
    refuse_options(
        {{"--sample", options.sample.has_value()}, {"--ledger-only", options.folders.ledger_only}},
        "a report without a result folder");
  const std::vector<report::Finding> findings =
      report::write_batch_page(request, context.registry, file);
  const std::string advice = options.hand_over(context, file);
  if (!context.json) {
    print_findings(context.console, findings);
    context.print_written(file, advice);
    return fine;
  }
  Value result = Value::table();
  result.set("file", Value::text(file));
  Value& list = result.set("findings", Value::array());
  for (const report::Finding& finding : findings) list.append(finding.to_value());
  context.print(result);
  return fine;
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<PageOptions>();
  return {
      Topic::judging,
      "report",
      "Write an HTML page about a batch, or about how two differ",
      {"skirmish report out/all --out all.html",
       "skirmish report out/before out/after --out change.html"},
      {{"folders", "DIR", "One result folder or two, and any .json results of tune or sensitivity",
        &options->inputs},
       {"--out", "FILE", "The page to write (default report.html)", &options->out},
       options->open_argument(),
       jobs_argument(options->jobs),
       {"--sample", "N",
        "Runs of each scenario to watch for heat maps and anomalies (default up to 20)",
        Number{&options->sample, 0, limits::runs}},
       folder_argument(options->folders)},
      [options](const Context& context) { return run_report(context, *options); }};
}

}  // namespace skirmish::cli
