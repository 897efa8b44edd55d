#include "core/commands/page.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/report/batch_page.hpp"
#include "core/report/page.hpp"
#include "core/report/viewer.hpp"
#include "core/runs/process.hpp"

namespace skirmish::commands {
namespace {

/// Checks that a slip of the hand would not write over an input.
std::string page_file(const PageOption& page, const char* usual) {
  std::string name = page.out.value_or(usual);
  require_replaceable(name, report::page_pattern, "page", "--out");
  return name;
}

/// Opens the page if that was asked for.
WrittenPage hand_over(const PageOption& page, const std::string& file, const Context& context) {
  try {
    if (page.open) open_on_desktop(file);
    return {file, page.open};
  } catch (const IoError& error) {
    context.warn({{{}, "not-opened", error.what()}});
    return {file, false};
  }
}

}  // namespace

WrittenPage view(const ViewRequest& request, const Context& context) {
  if (request.inputs.size() > 2) throw InputError("view takes one input, or two to compare");
  const std::string file = page_file(request.page, "view.html");
  const auto ticks =
      request.ticks ? std::optional(parse_ticks(*request.ticks, "--ticks")) : std::nullopt;
  std::vector<report::Footage> footage;
  for (const std::string& input : request.inputs)
    footage.push_back({request.run.open(context, input), input, request.run.as_given()});
  const report::Viewer viewer = report::view(footage, ticks, context.registry, file);
  if (viewer.cut_short) {
    context.warn({{{},
                   "cut-short",
                   fmt::format("only ticks {} to {} fit in a page; --ticks chooses others",
                               viewer.shown.first, viewer.shown.last)}});
  }
  return hand_over(request.page, file, context);
}

Value ReportResult::to_value() const {
  return record({{"file", Value::text(page.file)},
                 {"findings", list_of(findings, std::mem_fn(&report::Finding::to_value))},
                 {"scope", scope}});
}

ReportResult report(const ReportRequest& request, const Context& context) {
  const std::string file = page_file(request.page, "report.html");
  report::ReportInputs inputs{{}, {}, request.sample, context.loop(request.jobs)};
  for (const std::string& input : request.inputs) {
    if (lowercase(input).ends_with(".json") && !std::filesystem::is_directory(input)) {
      std::ranges::move(report::read_studies(input), std::back_inserter(inputs.studies));
    } else if (inputs.batches.size() < 2) {
      inputs.batches.push_back(request.folders.open(input, context));
    } else {
      throw InputError("report takes one input, or two to compare, beside any .json files");
    }
  }
  if (inputs.batches.empty())
    refuse_options({{"--sample", request.sample.has_value()},
                    {"--jobs", request.jobs.has_value()},
                    {"--ledger-only", request.folders.ledger_only}},
                   "a report without a result folder");
  const report::Findings findings = report::write_batch_page(inputs, context.registry, file);
  return {hand_over(request.page, file, context), findings.list(),
          inputs.batches.empty() ? Value() : findings.scope().to_value()};
}

}  // namespace skirmish::commands
