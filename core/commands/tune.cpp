#include "core/commands/tune.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish::commands {
namespace {

void read_question(const TuneRequest& request, std::vector<design::Knob>& knobs,
                   std::vector<design::Aim>& aims) {
  std::set<std::string> keys;
  for (const std::string& text : request.knobs) {
    if (!keys.insert(knobs.emplace_back(design::Knob::parse(text)).key).second)
      throw InputError(Location::in("--vary " + text), "this key is varied twice");
  }
  if (request.maximize && request.minimize)
    throw InputError("give --maximize or --minimize, not both");
  for (const std::string& text : request.targets) aims.push_back(design::Aim::parse(text));
  if (request.maximize) aims.push_back({*request.maximize, 0, 1});
  if (request.minimize) aims.push_back({*request.minimize, 0, -1});
  if (knobs.empty() || aims.empty())
    throw InputError(
        "tune needs --vary KEY=LOW..HIGH, and --target METRIC=VALUE, --maximize or --minimize");
}

/// With the figures of the first aim.
void put_point(const std::vector<design::Knob>& knobs, const design::Tuning::Point& point,
               Value& table) {
  Value& values = table.table_at("values");
  if (point.values.empty()) return;
  for (std::size_t i = 0; i < knobs.size(); ++i) values.set(knobs[i].key, point.values[i]);
  table.set("achieved", Value::decimal(point.estimates[0].mean));
  table.set("interval", point.estimates[0].interval.to_value());
}

}  // namespace

std::string TuneResult::answer() const {
  return join(design::assignments_at(knobs, tuning.answer), " ");
}

Value TuneResult::to_value() const {
  Value table = record({{"reached", Value::boolean(tuning.reached())}});
  put_point(knobs, tuning.answer, table);
  table.set("runs", Value::integer(basis.runs));
  table.set("stopped", basis.stop_value());
  table.set("approximations", list_of(basis.approximations));
  table.set("value_interval", tuning.value_interval ? tuning.value_interval->to_value() : Value());
  table.set("confirmed_on", tuning.is_confirmed
                                ? Value::text(fmt::format("{}..{}", tuning.confirmed_on.first,
                                                          tuning.confirmed_on.last))
                                : Value());
  Value& targets = table.set("targets", Value::array());
  for (std::size_t i = 0; i < tuning.answer.estimates.size(); ++i) {
    const Value extreme = Value::text(aims[i].direction > 0 ? "maximum" : "minimum");
    targets.append(
        record({{"metric", Value::text(aims[i].metric)},
                {"target", aims[i].direction == 0 ? Value::decimal(aims[i].target) : extreme},
                {"reached", Value::boolean(tuning.met[i])},
                {"achieved", Value::decimal(tuning.answer.estimates[i].mean)},
                {"interval", tuning.answer.estimates[i].interval.to_value()}}));
  }
  Value& tried = table.set("tried", Value::array());
  for (const design::Tuning::Point& point : tuning.tried) {
    Value& entry = tried.append(Value::table());
    put_point(knobs, point, entry);
    entry.set("runs", Value::integer(point.runs));
  }
  if (!broken.empty()) table.set("broken", Value::text(join(broken, "\n")));
  if (applied) table.set("files", *applied->to_value().find("files"));
  return table;
}

TuneResult tune(const TuneRequest& request, const Context& context) {
  const SearchOptions& search = request.common;
  TuneResult result;
  read_question(request, result.knobs, result.aims);
  if (request.apply && !search.overrides.empty())
    throw InputError(
        "--apply can't go with --set: the files would not be what was tuned; apply that first");
  std::vector<std::string> changes;
  SearchOptions::Question question{"tune", request.knobs};
  for (const design::Aim& aim : result.aims)
    question.arguments.push_back(fmt::format("{} {} {}", aim.metric, aim.target, aim.direction));
  result.tuning.is_confirmed = false;
  result.basis =
      search.evaluate(context, question, [&](const Value& document, Evaluator& evaluator) {
        result.tuning =
            design::tune(document, result.knobs, result.aims,
                         static_cast<std::uint64_t>(request.seed.value_or(1)), evaluator);
        if (result.tuning.reached())
          changes =
              design::useful_changes(document, result.knobs, result.aims, result.tuning, evaluator);
        if (request.apply && !changes.empty())
          result.broken = design::broken_expectations(document, changes, result.tuning, evaluator);
      });
  result.remarks = result.basis.stop_words();
  if (!request.apply) return result;
  if (changes.empty() || result.basis.stop || !result.broken.empty()) {
    for (const std::string& fault : result.broken) result.remarks += fault + "\n";
    result.remarks += "Nothing was applied.\n";
    return result;
  }
  try {
    result.applied = apply(
        {search.scenario, changes, search.encoding, search.engine.command.has_value()}, context);
  } catch (const std::runtime_error&) {
    context.advise("The answer is " + result.answer() + ", but it could not be applied.");
    throw;
  }
  return result;
}

}  // namespace skirmish::commands
