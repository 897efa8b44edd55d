#include "core/batch/summary.hpp"

#include <algorithm>

namespace skirmish {
namespace {

Value spread_value(const Spread& spread, std::int64_t scale) {
  Value table = Value::table();
  table.set("mean", Value::decimal(spread.mean() / static_cast<double>(scale)));
  table.set("min", Value::scaled(spread.min(), scale));
  table.set("max", Value::scaled(spread.max(), scale));
  return table;
}

Value expectation_value(const Expectation& expectation, const ExpectationRecord& record) {
  Value table = Value::table();
  table.set("expect", Value::text(expectation.label));
  table.set("failures", Value::integer(record.failures));
  if (record.failures > 0) {
    table.set("first_seed", Value::integer(static_cast<std::int64_t>(record.first_seed)));
    table.set("message", Value::text(record.first_message));
  }
  return table;
}

Value scenario_value(const ScenarioSummary& summary) {
  const Scenario& scenario = *summary.scenario;
  Value table = Value::table();
  table.set("scenario", Value::text(scenario.name));
  table.set("variant", Value::text(""));
  table.set("runs", Value::integer(summary.runs));
  table.set("failed_runs", Value::integer(summary.failed_runs));
  Value& wins = table.table_at("wins");
  for (const auto& [winner, count] : summary.wins) wins.set(winner, Value::integer(count));
  table.set("undecided", Value::integer(summary.undecided));
  table.set("ticks", spread_value(summary.ticks, 1));
  Value& expectations = table.set("expectations", Value::array());
  for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
    expectations.append(expectation_value(scenario.expectations[i], summary.expectations[i]));
  }
  Value& metrics = table.table_at("metrics");
  const MetricPlan& plan = scenario.metrics;
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    metrics.set(plan.name(plan.rows[i]),
                spread_value(summary.metrics[i], plan.metrics[plan.rows[i].metric].scale()));
  }
  return table;
}

}  // namespace

void Spread::add(std::int64_t value) {
  min_ = count_ == 0 ? value : std::min(min_, value);
  max_ = count_ == 0 ? value : std::max(max_, value);
  sum_ += value;
  ++count_;
}

double ScenarioSummary::mean(const std::string& name) const {
  const MetricPlan& plan = scenario->metrics;
  const std::size_t row = plan.find_row(name).value();
  return metrics[row].mean() / static_cast<double>(plan.metrics[plan.rows[row].metric].scale());
}

void BatchSummary::add(const RunResult& run) {
  if (scenarios_.empty() || scenarios_.back().scenario != run.scenario) {
    ScenarioSummary& added = scenarios_.emplace_back();
    added.scenario = run.scenario;
    added.metrics.resize(run.metrics.size());
    added.expectations.resize(run.scenario->expectations.size());
  }
  ScenarioSummary& summary = scenarios_.back();
  ++runs_;
  ++summary.runs;
  ++(run.winner.empty() ? summary.undecided : summary.wins[run.winner]);
  summary.ticks.add(run.ticks);
  for (std::size_t i = 0; i < run.metrics.size(); ++i) summary.metrics[i].add(run.metrics[i]);
  if (run.failures.empty()) return;
  ++failed_runs_;
  ++summary.failed_runs;
  for (const auto& [index, message] : run.failures) {
    ExpectationRecord& record = summary.expectations[index];
    if (record.failures++ == 0) record = {1, run.seed, message};
  }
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
