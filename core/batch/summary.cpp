#include "core/batch/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

constexpr std::string_view wins_prefix = "wins.";

Value spread_value(const Spread& spread, std::int64_t scale) {
  Value table = Value::table();
  table.set("mean", Value::decimal(spread.mean() / static_cast<double>(scale)));
  table.set("min", Value::scaled(spread.min(), scale));
  table.set("max", Value::scaled(spread.max(), scale));
  table.set("deviation", Value::decimal(spread.deviation() / static_cast<double>(scale)));
  return table;
}

void add_fault(Value& table, const char* count_key, const FaultRecord& record) {
  table.set(count_key, Value::integer(record.count));
  if (record.count == 0) return;
  table.set("first_seed", Value::integer(static_cast<std::int64_t>(record.first_seed)));
  table.set("message", Value::text(record.first_message));
}

Value scenario_value(const ScenarioSummary& summary) {
  const Outline& outline = *summary.outline;
  Value table = Value::table();
  table.set("scenario", Value::text(outline.scenario));
  table.set("variant", Value::text(outline.variant));
  table.set("runs", Value::integer(summary.runs));
  table.set("failed_runs", Value::integer(summary.failed_runs));
  if (summary.errors.count > 0) add_fault(table.table_at("errors"), "runs", summary.errors);
  Value& wins = table.table_at("wins");
  for (const auto& [winner, count] : summary.wins) wins.set(winner, Value::integer(count));
  table.set("undecided", Value::integer(summary.undecided));
  table.set("ticks", spread_value(summary.ticks, 1));
  Value& expectations = table.set("expectations", Value::array());
  for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
    Value& expectation = expectations.append(Value::table());
    expectation.set("expect", Value::text(outline.expectations[i]));
    add_fault(expectation, "failures", summary.expectations[i]);
  }
  Value& metrics = table.table_at("metrics");
  for (std::size_t i = 0; i < outline.metrics.size(); ++i) {
    metrics.set(outline.metrics[i].full(),
                spread_value(summary.metrics[i], outline.metrics[i].scale));
  }
  return table;
}

bool names_wins(const Outline& outline, const std::string& name) {
  return name.starts_with(wins_prefix) &&
         outline.find_metric(name.substr(wins_prefix.size()) + ".deaths");
}

}  // namespace

bool is_among_winners(const std::string& winner, std::string_view faction) {
  return std::ranges::count(split(winner, '+'), faction) > 0;
}

void require_metric(const Outline& outline, const std::string& name, const std::string& option) {
  if (name == "ticks" || names_wins(outline, name) || outline.find_metric(name)) return;
  std::vector<std::string> known{"ticks"};
  for (const MetricName& metric : outline.metrics) known.push_back(metric.full());
  const std::optional<std::string> meant = closest(name, known);
  throw InputError(fmt::format("{}: {} has no metric {}; {}", option, outline.scenario, quote(name),
                               meant ? "did you mean " + quote(*meant) + "?"
                                     : "write SUBJECT.METRIC, ticks or wins.FACTION"));
}

std::optional<Estimate> ScenarioSummary::estimate(const std::string& name) const {
  constexpr double alpha = 0.05;
  if (name == "ticks") return Estimate{ticks.mean(), ticks.margin(alpha)};
  if (const std::optional<std::size_t> row = outline->find_metric(name)) {
    const auto scale = static_cast<double>(outline->metrics[*row].scale);
    return Estimate{metrics[*row].mean() / scale, metrics[*row].margin(alpha) / scale};
  }
  if (!names_wins(*outline, name)) return std::nullopt;
  std::int64_t won = 0;
  for (const auto& [winner, count] : wins)
    won += is_among_winners(winner, name.substr(wins_prefix.size())) ? count : 0;
  const Interval interval = share_interval(won, ticks.count(), alpha);
  return Estimate{
      static_cast<double>(won) / static_cast<double>(std::max<std::int64_t>(ticks.count(), 1)),
      (interval.high - interval.low) / 2};
}

void BatchSummary::add(const RunResult& run) {
  if (scenarios_.empty() || scenarios_.back().entry != run.entry) {
    ScenarioSummary& added = scenarios_.emplace_back();
    added.outline = run.outline;
    added.entry = run.entry;
    added.metrics.resize(run.outline->metrics.size());
    added.fired.resize(run.outline->probes.size());
    added.expectations.resize(run.outline->expectations.size());
  }
  ScenarioSummary& summary = scenarios_.back();
  const int failed = run.failures.empty() && run.error.empty() ? 0 : 1;
  ++runs_;
  ++summary.runs;
  failed_runs_ += failed;
  summary.failed_runs += failed;
  if (!run.error.empty()) {
    ++errors_;
    return summary.errors.add(run.seed, run.error);
  }
  ++(run.winner.empty() ? summary.undecided : summary.wins[run.winner]);
  summary.ticks.add(run.ticks);
  for (std::size_t i = 0; i < run.fired.size(); ++i) summary.fired.at(i) += run.fired[i] ? 1 : 0;
  for (std::size_t i = 0; i < run.metrics.size(); ++i) summary.metrics.at(i).add(run.metrics[i]);
  for (const auto& [index, message] : run.failures)
    summary.expectations.at(index).add(run.seed, message);
}

Value BatchSummary::to_value() const {
  constexpr int format = 1;
  Value table = Value::table();
  table.set("format", Value::integer(format));
  table.set("runs", Value::integer(runs_));
  table.set("failed_runs", Value::integer(failed_runs_));
  Value& list = table.set("scenarios", Value::array());
  for (const ScenarioSummary& summary : scenarios_) list.append(scenario_value(summary));
  return table;
}

}  // namespace skirmish
