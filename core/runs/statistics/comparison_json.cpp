#include "core/runs/statistics/comparison.hpp"

namespace skirmish {
namespace {

Value interval_value(double low, double high) {
  Value pair = Value::array();
  pair.append(Value::decimal(low));
  pair.append(Value::decimal(high));
  return pair;
}

Value shift_value(const MetricShift& shift) {
  Value table = Value::table();
  table.set("metric", Value::text(shift.name));
  table.set("a", Value::decimal(shift.plain(shift.a.mean())));
  table.set("b", Value::decimal(shift.plain(shift.b.mean())));
  table.set("difference", Value::decimal(shift.plain(shift.differences.mean())));
  table.set("interval",
            interval_value(shift.plain(shift.interval.low), shift.plain(shift.interval.high)));
  table.set("moved", Value::boolean(shift.moved()));
  Value& seeds = table.set("seeds", Value::array());
  for (const MetricShift::Outlier& outlier : shift.outliers) {
    Value& seed = seeds.append(Value::table());
    seed.set("seed", Value::integer(static_cast<std::int64_t>(outlier.seed)));
    seed.set("a", Value::scaled(outlier.a, shift.scale));
    seed.set("b", Value::scaled(outlier.b, shift.scale));
  }
  return table;
}

Value compared_scenario_value(const ScenarioComparison& scenario, double alpha) {
  Value table = Value::table();
  table.set("scenario", Value::text(scenario.b->scenario));
  table.set("variant", Value::text(scenario.b->variant));
  table.set("pairs", Value::integer(scenario.pairs));
  table.set("changed_runs", Value::integer(scenario.changed_runs));
  Value& wins = table.set("wins", Value::array());
  for (const MetricShift& shift : scenario.wins) {
    Value& rate = wins.append(shift_value(shift));
    for (const auto& [key, side] : {std::pair("a_interval", &shift.a), {"b_interval", &shift.b}}) {
      const Interval interval = share_interval(side->nonzero(), side->count(), alpha);
      rate.set(key, interval_value(interval.low, interval.high));
    }
  }
  Value& metrics = table.set("metrics", Value::array());
  for (const MetricShift& shift : scenario.shifts) metrics.append(shift_value(shift));
  Value& unshared = table.set("unshared_metrics", Value::array());
  for (const std::string& name : scenario.unshared_metrics) unshared.append(Value::text(name));
  return table;
}

Value gate_value(const Gate& gate) {
  Value table = shift_value(gate.shift);
  table.set("scenario", Value::text(gate.scenario));
  table.set("tolerance", Value::decimal(gate.allowed()));
  table.set("failed", Value::boolean(gate.failed));
  table.set("verdict", Value::text(word_for(gate.verdict)));
  if (gate.seeds_needed > 0) table.set("seeds_needed", Value::integer(gate.seeds_needed));
  return table;
}

}  // namespace

void Comparison::write_json(JsonWriter& json,
                            const std::function<bool(const MetricShift&)>& shown) const {
  Value totals = Value::table();
  totals.set("passed", Value::boolean(!failed()));
  totals.set("confidence", Value::decimal(1 - alpha()));
  totals.set("tests", Value::integer(tests_));
  std::int64_t unpaired_runs = 0;
  for (const Unpaired& group : unpaired_) unpaired_runs += group.runs;
  totals.set("unpaired_runs", Value::integer(unpaired_runs));
  json.put_all(totals);
  json.begin_array("unpaired");
  for (const Unpaired& group : unpaired_) {
    Value table = Value::table();
    table.set("scenario", Value::text(group.scenario));
    table.set("why", Value::text(group.why));
    table.set("runs", Value::integer(group.runs));
    json.put_item(table);
  }
  json.end();
  json.begin_array("gates");
  for (const Gate& gate : gates_) json.put_item(gate_value(gate));
  json.end();
  json.begin_array("scenarios");
  for_each_scenario([&](ScenarioComparison& scenario) {
    if (shown) std::erase_if(scenario.shifts, std::not_fn(shown));
    json.put_item(compared_scenario_value(scenario, alpha()));
  });
  json.end();
}

}  // namespace skirmish
