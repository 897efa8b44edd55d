#include "core/batch/result_folder.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish {
namespace {

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

ResultFolder::ResultFolder(const std::filesystem::path& folder)
    : runs_(folder / "runs.csv"),
      metrics_(folder / "metrics.csv"),
      summary_(folder / "summary.json") {
  runs_.stream() << "scenario,variant,seed,ticks,winner,hash\n";
  metrics_.stream() << "scenario,variant,seed,subject,metric,value\n";
}

// Only the names of metrics can need quoting, as they may come from a game's files.
void ResultFolder::add(const RunResult& run) {
  const std::string start = fmt::format("{},,{},", run.scenario->name, run.seed);
  runs_.stream() << fmt::format("{}{},{},{}\n", start, run.ticks, run.winner, hash_text(run.hash));
  const MetricPlan& plan = run.scenario->metrics;
  std::string lines;
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    const MetricDef& metric = plan.metrics[plan.rows[i].metric];
    fmt::format_to(std::back_inserter(lines), "{}{},{},{}\n", start,
                   plan.subjects[plan.rows[i].subject].name, csv_cell(metric.name),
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
