#include "core/report/batch_page.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/batch/comparison.hpp"
#include "core/batch/coverage.hpp"
#include "core/batch/result_folder.hpp"
#include "core/report/page.hpp"

namespace skirmish::report {
namespace {
namespace fs = std::filesystem;

constexpr double report_alpha = 0.05;

/// One quantity of one scenario over its runs.
class Distribution {
 public:
  Distribution(std::string name, std::optional<std::size_t> row, const Spread& spread,
               std::int64_t scale)
      : name_(std::move(name)),
        row_(row),
        spread_(spread),
        scale_(scale),
        width_((spread.max() - spread.min()) / most_bins + 1),
        bins_(static_cast<std::size_t>((spread.max() - spread.min()) / width_ + 1)) {}

  void add(const RunResult& run) {
    const std::int64_t value = row_ ? run.metrics[*row_] : run.ticks;
    ++bins_.at(static_cast<std::size_t>((value - spread_.min()) / width_));
    if (value == spread_.min() && !lowest_) lowest_ = run.seed;
    if (value == spread_.max() && !highest_) highest_ = run.seed;
  }

  [[nodiscard]] Value to_value() const {
    const auto plain = [&](double value) {
      return Value::decimal(value / static_cast<double>(scale_));
    };
    Value table = Value::table();
    table.set("name", Value::text(name_));
    table.set("mean", plain(spread_.mean()));
    table.set("margin", spread_.count() > 1 ? plain(spread_.margin(report_alpha)) : Value());
    table.set("deviation", plain(spread_.deviation()));
    table.set("min", Value::scaled(spread_.min(), scale_));
    table.set("max", Value::scaled(spread_.max(), scale_));
    table.set("lowest", Value::text(std::to_string(lowest_.value_or(0))));
    table.set("highest", Value::text(std::to_string(highest_.value_or(0))));
    table.set("width", Value::scaled(width_, scale_));
    Value& bins = table.set("bins", Value::array());
    for (const std::int64_t count : bins_) bins.append(Value::integer(count));
    return table;
  }

 private:
  static constexpr std::int64_t most_bins = 24;

  std::string name_;
  std::optional<std::size_t> row_;  // Nothing for the ticks.
  Spread spread_;
  std::int64_t scale_;
  std::int64_t width_;
  std::vector<std::int64_t> bins_;
  std::optional<std::uint64_t> lowest_;
  std::optional<std::uint64_t> highest_;
};

/// A sweep of many variants gets only the totals, or the page would be too large.
std::vector<Distribution> distributions_of(const ScenarioSummary& summary, std::size_t variants) {
  constexpr std::size_t many = 100;
  std::vector<Distribution> all{{"ticks", std::nullopt, summary.ticks, 1}};
  for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
    const MetricName& name = summary.outline->metrics[i];
    if (variants <= many || (name.subject == "all" && name.metric.find('.') == std::string::npos))
      all.emplace_back(name.full(), i, summary.metrics[i], name.scale);
  }
  return all;
}

Value entry_value(const fs::path& folder, const ScenarioSummary& summary,
                  const std::vector<Distribution>& distributions) {
  const Outline& outline = *summary.outline;
  Value table = Value::table();
  table.set("scenario", Value::text(outline.scenario));
  table.set("variant", Value::text(outline.variant));
  table.set("runs", Value::integer(summary.runs));
  table.set("failed", Value::integer(summary.failed_runs));
  table.set("rerun", Value::text("skirmish run " +
                                 shell_quote((folder / outline.scenario_path()).string())));
  std::map<std::string, std::int64_t> outcomes = summary.wins;
  outcomes[""] = summary.undecided;
  Value& wins = table.set("wins", Value::array());
  for (const auto& [winner, count] : outcomes) {
    if (count == 0) continue;
    const Interval interval = share_interval(count, summary.ticks.count(), report_alpha);
    Value& rate = wins.append(Value::table());
    rate.set("winner", Value::text(winner));
    rate.set("share", Value::decimal(static_cast<double>(count) /
                                     static_cast<double>(summary.ticks.count())));
    rate.set("low", Value::decimal(interval.low));
    rate.set("high", Value::decimal(interval.high));
  }
  Value& faults = table.set("faults", Value::array());
  std::vector<FaultRecord> records = summary.expectations;
  records.push_back(summary.errors);
  for (const FaultRecord& record : records) {
    if (record.count == 0) continue;
    Value& fault = faults.append(Value::table());
    fault.set("runs", Value::integer(record.count));
    fault.set("seed", Value::text(std::to_string(record.first_seed)));
    fault.set("message", Value::text(record.first_message));
  }
  Value& metrics = table.set("metrics", Value::array());
  for (const Distribution& distribution : distributions) metrics.append(distribution.to_value());
  return table;
}

/// It reads the ledger twice, as bins need the range, so that memory does not grow with the runs.
Value batch_value(const fs::path& folder) {
  BatchSummary summary;
  RunResult run;
  for (LedgerReader ledger(folder / ledger_name); ledger.next(run);) summary.add(run);

  Value table = Value::table();
  table.set("folder", Value::text(folder.string()));
  table.set("coverage", coverage_of(summary, {}).to_value());
  Value& entries = table.set("entries", Value::array());
  LedgerReader ledger(folder / ledger_name);
  for (const ScenarioSummary& scenario : summary.scenarios()) {
    std::vector<Distribution> distributions =
        distributions_of(scenario, summary.scenarios().size());
    for (std::int64_t i = 0; i < scenario.runs && ledger.next(run); ++i) {
      for (std::size_t j = 0; run.error.empty() && j < distributions.size(); ++j)
        distributions[j].add(run);
    }
    entries.append(entry_value(folder, scenario, distributions));
  }
  return table;
}

}  // namespace

std::string batch_page(const std::vector<fs::path>& folders) {
  Page page{
      folders.front().string() + (folders.size() > 1 ? " against " + folders.back().string() : ""),
      "report.html",
      {"common.js", "charts.js", "sections.js", "report.js"},
      Value::table(),
      true};
  Value& batches = page.data.set("batches", Value::array());
  for (const fs::path& folder : folders) batches.append(batch_value(folder));
  page.data.set("comparison", folders.size() > 1
                                  ? compare_batches(folders.front(), folders.back(), {}).to_value()
                                  : Value());
  return html_of(page);
}

}  // namespace skirmish::report
