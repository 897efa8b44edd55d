#include "core/batch/result_folder.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish {

ResultFolder::ResultFolder(const std::filesystem::path& folder)
    : runs_(folder / "runs.csv"),
      metrics_(folder / "metrics.csv"),
      summary_(folder / "summary.json") {
  runs_.stream() << "scenario,variant,seed,ticks,winner,hash\n";
  metrics_.stream() << "scenario,variant,seed,subject,metric,value\n";
}

// Names hold no commas, quotes or line breaks, so no cell needs quoting.
void ResultFolder::add(const RunResult& run) {
  const std::string start = fmt::format("{},,{},", run.scenario->name, run.seed);
  runs_.stream() << fmt::format("{}{},{},{}\n", start, run.ticks, run.winner, hash_text(run.hash));
  const MetricPlan& plan = run.scenario->metrics;
  std::string lines;
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    const MetricDef& metric = plan.metrics[plan.rows[i].metric];
    fmt::format_to(std::back_inserter(lines), "{}{},{},{}\n", start,
                   plan.subjects[plan.rows[i].subject].name, metric.name,
                   metric_text(run.metrics[i], metric.scale()));
  }
  metrics_.stream() << lines;
  runs_.check();
  metrics_.check();
}

void ResultFolder::finish(const BatchSummary& summary) {
  summary_.stream() << print_json(summary.to_value(), JsonStyle::indented) << '\n';
  for (OutputFile* file : {&runs_, &metrics_, &summary_}) {
    file->stream().flush();
    file->check();
  }
  for (OutputFile* file : {&runs_, &metrics_, &summary_}) file->commit();
}

}  // namespace skirmish
