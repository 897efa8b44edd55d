#include "core/runs/statistics/comparison.hpp"

#include "core/document/record.hpp"

namespace skirmish {
namespace {

Value shift_value(const MetricShift& shift) {
  Value table = Value::table();
  table.set("metric", Value::text(shift.name));
  table.set("a", Value::decimal(shift.plain(shift.a.mean())));
  table.set("b", Value::decimal(shift.plain(shift.b.mean())));
  table.set("difference", Value::decimal(shift.plain(shift.differences.mean())));
  table.set("interval",
            Interval{shift.plain(shift.interval.low), shift.plain(shift.interval.high)}.to_value());
  table.set("moved", Value::boolean(shift.moved()));
  Value& seeds = table.set("seeds", Value::array());
  for (const MetricShift::Outlier& outlier : shift.outliers)
    seeds.append(record({{"seed", Value::integer(static_cast<std::int64_t>(outlier.seed))},
                         {"a", Value::scaled(outlier.a, shift.scale)},
                         {"b", Value::scaled(outlier.b, shift.scale)}}));
  return table;
}

Value compared_scenario_value(const ScenarioComparison& scenario, double alpha) {
  Value table = record({{"scenario", Value::text(scenario.b->scenario)},
                        {"variant", Value::text(scenario.b->variant)},
                        {"pairs", Value::integer(scenario.pairs)},
                        {"changed_runs", Value::integer(scenario.changed_runs)}});
  const auto rate_value = [&](const MetricShift& shift) {
    Value rate = shift_value(shift);
    for (const auto& [key, side] : {std::pair("a_interval", &shift.a), {"b_interval", &shift.b}})
      rate.set(key, share_interval(side->nonzero(), side->count(), alpha).to_value());
    return rate;
  };
  table.set("wins", list_of(scenario.wins, rate_value));
  table.set("endings", list_of(scenario.endings, rate_value));
  table.set("metrics", list_of(scenario.shifts, shift_value));
  table.set("unshared_metrics", list_of(scenario.unshared_metrics));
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
  std::int64_t unpaired_runs = 0;
  for (const Unpaired& group : unpaired_) unpaired_runs += group.runs;
  json.put_all(record({{"passed", Value::boolean(!failed())},
                       {"confidence", Value::decimal(1 - alpha())},
                       {"tests", Value::integer(tests_)},
                       {"unpaired_runs", Value::integer(unpaired_runs)}}));
  json.begin_array("unpaired");
  for (const Unpaired& group : unpaired_) {
    json.put_item(record({{"scenario", Value::text(group.scenario)},
                          {"why", Value::text(group.why)},
                          {"runs", Value::integer(group.runs)}}));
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
