#include "core/report/batch_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/batch/comparison.hpp"
#include "core/batch/coverage.hpp"
#include "core/report/page.hpp"

namespace skirmish::report {
namespace {
namespace fs = std::filesystem;

constexpr double report_alpha = 0.05;

/// One quantity of one scenario over its runs.
class Distribution {
 public:
  Distribution(std::string name, std::optional<std::size_t> row, const RunningStats& stats,
               std::int64_t scale)
      : name_(std::move(name)),
        row_(row),
        stats_(stats),
        scale_(scale),
        width_((stats.max() - stats.min()) / most_bins + 1),
        bins_(static_cast<std::size_t>((stats.max() - stats.min()) / width_ + 1)) {}

  void add(const RunResult& run) {
    const std::int64_t value = row_ ? run.metrics[*row_] : run.ticks;
    ++bins_.at(static_cast<std::size_t>((value - stats_.min()) / width_));
    if (value == stats_.min() && !lowest_) lowest_ = run.seed;
    if (value == stats_.max() && !highest_) highest_ = run.seed;
  }

  [[nodiscard]] Value to_value() const {
    const auto plain = [&](double value) {
      return Value::decimal(value / static_cast<double>(scale_));
    };
    Value table = Value::table();
    table.set("name", Value::text(name_));
    table.set("mean", plain(stats_.mean()));
    table.set("margin", stats_.count() > 1 ? plain(stats_.margin(report_alpha)) : Value());
    table.set("deviation", plain(stats_.deviation()));
    table.set("min", Value::scaled(stats_.min(), scale_));
    table.set("max", Value::scaled(stats_.max(), scale_));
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
  RunningStats stats_;
  std::int64_t scale_;
  std::int64_t width_;
  std::vector<std::int64_t> bins_;
  std::optional<std::uint64_t> lowest_;
  std::optional<std::uint64_t> highest_;
};

/// A sweep of many variants gets only the totals, or the page would be too large.
bool is_shown(const std::string& metric, const StoredBatch& batch) {
  constexpr std::size_t many = 100;
  return batch.entries().size() <= many || metric == "ticks" ||
         (metric.starts_with("all.") && std::ranges::count(metric, '.') == 1);
}

/// It reads the runs again, as bins need the range.
std::vector<Distribution> distributions_of(const ScenarioSummary& summary, StoredBatch& batch,
                                           const StoredBatch::Entry& entry) {
  std::vector<Distribution> all{{"ticks", std::nullopt, summary.ticks, 1}};
  for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
    const MetricName& name = summary.info->schema->metrics[i];
    if (is_shown(name.full(), batch))
      all.emplace_back(name.full(), i, summary.metrics[i], name.scale);
  }
  for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr; runs.advance()) {
    for (std::size_t i = 0; runs.current()->error.empty() && i < all.size(); ++i)
      all[i].add(*runs.current());
  }
  return all;
}

Value entry_value(const fs::path& folder, const ScenarioSummary& summary,
                  const std::vector<Distribution>& distributions) {
  const EntryInfo& info = *summary.info;
  Value table = Value::table();
  table.set("scenario", Value::text(info.scenario));
  table.set("variant", Value::text(info.variant));
  table.set("runs", Value::integer(summary.runs));
  table.set("failed", Value::integer(summary.failed_runs));
  table.set("rerun",
            Value::text("skirmish run " + shell_quote((folder / info.scenario_path()).string())));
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
    fault.set("seed",
              record.first_seed ? Value::text(std::to_string(*record.first_seed)) : Value());
    fault.set("message", Value::text(record.first_message));
  }
  Value& metrics = table.set("metrics", Value::array());
  for (const Distribution& distribution : distributions) metrics.append(distribution.to_value());
  return table;
}

void write_batch(StoredBatch& batch, JsonWriter& json) {
  json.begin_table();
  json.begin_array("entries");
  const StoredBatch::Entry* in_hand = nullptr;
  BatchSummary summary({{}, batch.head().shard.count == 1, [&](const ScenarioSummary& scenario) {
                          json.put_item(entry_value(batch.folder(), scenario,
                                                    distributions_of(scenario, batch, *in_hand)));
                        }});
  for (const StoredBatch::Entry& entry : batch.entries()) {
    in_hand = &entry;
    for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr; runs.advance())
      summary.add(*runs.current());
    summary.end_scenario();
  }
  json.end();
  Value rest = Value::table();
  const Shard& shard = batch.head().shard;
  rest.set("folder", Value::text(batch.folder().string() +
                                 (shard.count > 1
                                      ? fmt::format(" (only shard {}/{})", shard.index, shard.count)
                                      : "")));
  rest.set("coverage", coverage_of(summary, {}).to_value());
  json.put_all(rest);
  json.end();
}

}  // namespace

void write_batch_page(std::vector<StoredBatch>& batches, const fs::path& file) {
  std::optional<Comparison> comparison;
  if (batches.size() > 1) comparison.emplace(batches.front(), batches.back(), CompareOptions{});
  const auto write_data = [&](JsonWriter& json) {
    json.begin_array("batches");
    for (StoredBatch& batch : batches) write_batch(batch, json);
    json.end();
    if (!comparison) return;
    json.begin_table("comparison");
    comparison->write_json(json, [&](const MetricShift& shift) {
      return shift.moved() && is_shown(shift.name, batches.back());
    });
    json.end();
  };
  write_page({batches.front().folder().string() +
                  (comparison ? " against " + batches.back().folder().string() : ""),
              "report.html",
              {"common.js", "charts.js", "sections.js", "report.js"},
              write_data,
              true},
             file);
}

}  // namespace skirmish::report
