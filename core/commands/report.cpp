#include "core/commands/report.hpp"

#include "core/base/text.hpp"
#include "core/report/batch_page.hpp"

namespace skirmish::commands {

Value ReportResult::to_value() const {
  return record({{"file", Value::text(page.file)},
                 {"findings", list_of(findings, std::mem_fn(&report::Finding::to_value))}});
}

ReportResult report(const ReportRequest& request, const Context& context) {
  const std::string file = request.page.file("report");
  report::ReportInputs inputs{{}, {}, request.sample, context.loop(request.jobs)};
  for (const std::string& input : request.inputs) {
    if (lowercase(input).ends_with(".json") && !std::filesystem::is_directory(input)) {
      inputs.studies.push_back(report::read_study(input));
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
  std::vector<report::Finding> findings = report::write_batch_page(inputs, context.registry, file);
  return {{file, request.page.hand_over(file, context)}, std::move(findings)};
}

}  // namespace skirmish::commands
