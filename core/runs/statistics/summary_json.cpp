#include "core/runs/statistics/summary_json.hpp"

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
  table.set("undecided", Value::integer(summary.undecided));
  table.set("ticks", stats_value(summary.ticks, 1));
  Value& expectations = table.set("expectations", Value::array());
  for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
    Value expectation = record({{"expect", Value::text(schema.expectations[i])}});
    add_fault(expectations.append(std::move(expectation)), "failures", summary.expectations[i]);
  }
  Value& metrics = table.table_at("metrics");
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
  return table;
}

}  // namespace

void SummaryJson::add(const ScenarioSummary& summary) {
  constexpr std::streamoff most_in_memory = 4 << 20U;
  if (!scratch_ && first_.tellp() > most_in_memory)
    rest_.open(scratch_.emplace().path() / "scenarios",
               std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  std::ostream& out = scratch_ ? static_cast<std::ostream&>(rest_) : first_;
  if (!(out << print_json(scenario_value(summary), JsonStyle::indented) << '\0' << std::flush))
    throw IoError("cannot write a temporary file: " + std::generic_category().message(errno));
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
  for (std::istream* waiting : std::array<std::istream*, 2>{&first_, &rest_}) {
    waiting->seekg(0);
    for (std::string text; std::getline(*waiting, text, '\0');) json.put_printed(text);
  }
  json.end();
  json.put_all(more);
  json.end();
  out << '\n';
}

}  // namespace skirmish
