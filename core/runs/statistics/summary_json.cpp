#include "core/runs/statistics/summary_json.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "core/document/json.hpp"
#include "core/document/record.hpp"

namespace skirmish {
namespace {

Value stats_value(const RunningStats& stats, std::int64_t scale) {
  return record({{"mean", Value::decimal(stats.mean() / static_cast<double>(scale))},
                 {"min", Value::scaled(stats.min(), scale)},
                 {"max", Value::scaled(stats.max(), scale)},
                 {"deviation", Value::decimal(stats.deviation() / static_cast<double>(scale))}});
}

void add_fault(Value& table, const char* count_key, const FaultRecord& record) {
  table.set(count_key, Value::integer(record.count));
  if (record.count == 0) return;
  if (record.first_seed)
    table.set("first_seed", Value::integer(static_cast<std::int64_t>(*record.first_seed)));
  table.set("message", Value::text(record.first_message));
}

/// All but its metrics.
Value scenario_value(const ScenarioSummary& summary) {
  const EntryInfo& info = *summary.info;
  const ResultSchema& schema = *info.schema;
  Value table = record({{"scenario", Value::text(info.scenario)},
                        {"variant", Value::text(info.variant)},
                        {"runs", Value::integer(summary.runs)},
                        {"failed_runs", Value::integer(summary.failed_runs)}});
  if (summary.errors.count > 0) add_fault(table.table_at("errors"), "runs", summary.errors);
  Value& wins = table.table_at("wins");
  for (const auto& [winner, count] : summary.wins) wins.set(winner, Value::integer(count));
  table.set("undecided", Value::integer(summary.without_winner()));
  for (const auto& [name, end] : end_shares) table.set(name, Value::integer(summary.ended_in(end)));
  table.set("ticks", stats_value(summary.ticks, 1));
  if (!schema.approximations.empty()) table.set("approximations", list_of(schema.approximations));
  Value& expectations = table.set("expectations", Value::array());
  for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
    Value expectation = record({{"expect", Value::text(schema.expectations[i])}});
    add_fault(expectations.append(std::move(expectation)), "failures", summary.expectations[i]);
  }
  return table;
}

Value metrics_value(const ScenarioSummary& summary) {
  const ResultSchema& schema = *summary.info->schema;
  Value metrics = Value::table();
  for (std::size_t i = 0; i < schema.metrics.size(); ++i) {
    const RunningStats& stats = summary.metrics[i];
    Value figures = stats_value(stats, schema.metrics[i].scale);
    if (stats.count() < summary.ticks.count()) {
      for (const char* key : {"mean", "min", "max", "deviation"}) {
        if (stats.count() == 0) figures.set(key, Value());
      }
      figures.set("runs", Value::integer(stats.count()));
    }
    metrics.set(schema.metrics[i].full(), std::move(figures));
  }
  return metrics;
}

/// Empty if any two are alike.
std::vector<std::string> metric_keys(const ResultSchema& schema) {
  std::vector<std::string> keys;
  keys.reserve(schema.metrics.size());
  for (const MetricName& name : schema.metrics)
    keys.push_back(print_json(Value::text(name.full()), JsonStyle::one_line));
  if (std::set(keys.begin(), keys.end()).size() < keys.size()) keys.clear();
  return keys;
}

/// Appends what `stats_value` has, as it stands in a summary.
void append_figures(std::string& text, const RunningStats& stats, std::int64_t scale) {
  const auto add_decimal = [&](double value) {
    append_json_decimal(text, value / static_cast<double>(scale));
  };
  const auto add_scaled = [&](std::int64_t value) {
    if (scale != 1) return add_decimal(static_cast<double>(value));
    const fmt::format_int digits(value);
    text.append(digits.data(), digits.size());
  };
  text += ": {\n          \"mean\": ";
  add_decimal(stats.mean());
  text += ",\n          \"min\": ";
  add_scaled(stats.min());
  text += ",\n          \"max\": ";
  add_scaled(stats.max());
  text += ",\n          \"deviation\": ";
  add_decimal(stats.deviation());
  text += "\n        }";
}

}  // namespace

bool SummaryJson::print_usual_metrics(const ScenarioSummary& summary) {
  constexpr std::int64_t exact_in_doubles = std::int64_t{1} << 53U;
  static const std::string all_zero = [] {
    std::string text;
    append_figures(text, {}, 1);
    return text;
  }();
  if (schema_ != summary.info->schema) keys_ = metric_keys(*summary.info->schema);
  schema_ = summary.info->schema;
  metrics_ = "{";
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const RunningStats& stats = summary.metrics[i];
    if (stats.count() < summary.ticks.count() || stats.min() <= -exact_in_doubles ||
        stats.max() >= exact_in_doubles)
      return false;
    metrics_.append(i == 0 ? "\n        " : ",\n        ").append(keys_[i]);
    const std::int64_t scale = schema_->metrics[i].scale;
    if (stats.nonzero() == 0 && scale == 1) {
      metrics_ += all_zero;
    } else {
      append_figures(metrics_, stats, scale);
    }
  }
  metrics_ += "\n      }";
  return !keys_.empty();
}

void SummaryJson::add(const ScenarioSummary& summary) {
  constexpr std::size_t depth = 2;
  const std::size_t most_in_memory = scratch_ ? 256U << 10U : 4U << 20U;
  if (latest_.size() > most_in_memory) {
    if (!scratch_)
      earlier_.open(scratch_.emplace().path() / "scenarios",
                    std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    if (!(earlier_ << latest_ << std::flush))
      throw IoError("cannot write a temporary file: " + std::generic_category().message(errno));
    latest_.clear();
  }
  std::ostringstream text;
  if (scratch_ || !latest_.empty()) text << ",\n    ";
  JsonWriter json(text, JsonStyle::indented, depth);
  json.begin_table();
  json.put_all(scenario_value(summary));
  if (print_usual_metrics(summary)) {
    // They go straight after what has been printed so far, which spares them two copies.
    json.put_printed("metrics", [&](std::ostream& /*text*/) {
      latest_.append(text.str()).append(metrics_);
      text.str("");
    });
  } else {
    json.put_all(record({{"metrics", metrics_value(summary)}}));
  }
  json.end();
  latest_ += text.str();
}

void SummaryJson::write(std::ostream& out, const BatchSummary& batch, const Value& more) {
  constexpr int format = 1;
  Value totals = record({{"format", Value::integer(format)},
                         {"runs", Value::integer(batch.runs())},
                         {"failed_runs", Value::integer(batch.failed_runs())}});
  if (batch.failed_wins() > 0) totals.set("failed_wins", Value::integer(batch.failed_wins()));
  JsonWriter json(out, JsonStyle::indented);
  json.begin_table();
  json.put_all(totals);
  json.begin_array("scenarios");
  const auto print_scenarios = [&](std::ostream& into) {
    std::vector<char> piece(scratch_ ? 256U << 10U : 0);
    for (earlier_.seekg(0); earlier_.read(piece.data(), std::ssize(piece)).gcount() > 0;)
      into.write(piece.data(), earlier_.gcount());
    into << latest_;
  };
  if (!latest_.empty()) json.put_printed("", print_scenarios);
  json.end();
  json.put_all(more);
  json.end();
  out << '\n';
}

}  // namespace skirmish
