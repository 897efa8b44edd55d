#include "core/batch/comparison.hpp"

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

}  // namespace

Value Comparison::to_value() const {
  Value table = Value::table();
  table.set("passed", Value::boolean(!failed()));
  table.set("confidence", Value::decimal(1 - alpha));
  table.set("tests", Value::integer(tests));
  table.set("unpaired_runs", Value::integer(unpaired));
  Value& gate_list = table.set("gates", Value::array());
  for (const Gate& gate : gates) {
    Value& entry = gate_list.append(shift_value(gate.shift));
    entry.set("scenario", Value::text(gate.scenario));
    entry.set("tolerance",
              Value::decimal(gate.tolerance.size(gate.shift.plain(gate.shift.a.mean()))));
    entry.set("failed", Value::boolean(gate.failed));
  }
  Value& list = table.set("scenarios", Value::array());
  for (const ScenarioComparison& scenario : scenarios)
    list.append(compared_scenario_value(scenario, alpha));
  return table;
}

}  // namespace skirmish
