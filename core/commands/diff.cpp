#include "core/commands/diff.hpp"

#include "cli/diff_text.hpp"

namespace skirmish::cli {
namespace {

using replay::Difference;
using replay::ReplayDiff;

Value account_value(const replay::Account& account) {
  Value table = Value::table();
  table.set("reason", account.reason);
  table.set("notes", account.notes);
  table.set("heading", account.heading);
  Value& events = table.set("events", Value::array());
  for (const Value& event : account.events) events.append(event);
  return table;
}

Value change_value(const char* key, const std::string& name, Value a, Value b) {
  Value table = Value::table();
  table.set(key, Value::text(name));
  table.set("a", std::move(a));
  table.set("b", std::move(b));
  return table;
}

Value names_value(const std::vector<std::string>& names) {
  Value list = Value::array();
  for (const std::string& name : names) list.append(Value::text(name));
  return list;
}

}  // namespace

Value difference_value(const Difference& difference) {
  Value table = Value::table();
  table.set("tick", Value::integer(difference.tick));
  table.set("unit", difference.unit.empty() ? Value() : Value::text(difference.unit));
  table.set("field", Value::text(difference.field));
  table.set("a", difference.a);
  table.set("b", difference.b);
  return table;
}

Value diff_value(const ReplayDiff& diff) {
  Value table = Value::table();
  table.set("identical", Value::boolean(diff.identical()));
  table.set("first", diff.first ? difference_value(*diff.first) : Value());
  if (diff.first) {
    table.set("aspect", Value::text(diff.aspect == Aspect::mind ? "mind" : "behaviour"));
    Value& reasons = table.table_at("reasons");
    reasons.set("a", account_value(diff.a));
    reasons.set("b", account_value(diff.b));
    Value& others = table.set("same_tick", Value::array());
    for (const Difference& other : diff.others) others.append(difference_value(other));
    table.set("mind", diff.mind ? difference_value(*diff.mind) : Value());
    Value& renamed = table.table_at("renamed");
    for (const auto& [before, after] : diff.renamed) renamed.set(before, Value::text(after));
  }
  Value& scenario = table.set("scenario", Value::array());
  for (const DocumentChange& change : diff.scenario) {
    scenario.append(change_value("key", change.path, change.before, change.after));
  }
  Value& metrics = table.set("metrics", Value::array());
  for (const replay::MetricChange& change : diff.metrics) {
    metrics.append(change_value("metric", change.name, Value::scaled(change.a, change.scale),
                                Value::scaled(change.b, change.scale)));
  }
  if (diff.tolerance > 0) table.set("tolerance", Value::decimal(diff.tolerance));
  table.set("fields_only_in_a", names_value(diff.only_in_a));
  table.set("fields_only_in_b", names_value(diff.only_in_b));
  return table;
}

ExitCode report_diff(const Context& context, const replay::Replay& a, const replay::Replay& b,
                     bool strict, std::optional<double> tolerance) {
  const ReplayDiff diff = replay::diff(a, b, strict, tolerance);
  if (context.json) {
    context.print(diff_value(diff));
  } else {
    print_diff(context.console, a, b, diff);
  }
  return diff.identical() ? fine : differs;
}

}  // namespace skirmish::cli
