#include "core/commands/tune.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/scenario/load/matches.hpp"

namespace skirmish::commands {
namespace {

std::vector<design::Knob> knobs_of(const TuneRequest& request) {
  std::vector<design::Knob> knobs;
  std::set<std::string> keys;
  for (const std::string& text : request.knobs) {
    if (!keys.insert(knobs.emplace_back(design::Knob::parse(text)).key).second)
      throw InputError(Location::in("--vary " + text), "this key is varied twice");
  }
  if (request.maximize && request.minimize)
    throw InputError("give --maximize or --minimize, not both");
  if (knobs.empty() || (request.targets.empty() && !request.maximize && !request.minimize))
    throw InputError(
        "tune needs --vary KEY=LOW..HIGH, and --target METRIC=VALUE, --maximize or --minimize");
  return knobs;
}

/// One that names no scenario is an aim for each.
std::vector<design::Aim> aims_of(const TuneRequest& request, const std::vector<Fight>& fights) {
  std::vector<design::Aim> aims;
  const auto add = [&](design::Aim aim, std::optional<std::size_t> only, const Location& where) {
    for (aim.fight = 0; aim.fight < fights.size(); ++aim.fight) {
      if (only.value_or(aim.fight) != aim.fight) continue;
      if (fights.size() > 1) aim.scenario = fights[aim.fight].name;
      if (fights.size() > 1 && std::ranges::count(aims, aim.label(), &design::Aim::label) > 0)
        throw InputError(where, fmt::format("{} has two targets; name the scenario of each, as in "
                                            "--target {}=VALUE",
                                            aim.label(), aim.label()));
      aims.push_back(aim);
    }
  };
  for (const std::string& text : request.targets) {
    const Location where = Location::in("--target " + text);
    const std::size_t equals = std::min(text.find('='), text.size());
    const auto [fight, metric] = MetricOfFight::parse(text.substr(0, equals), fights, where);
    add(design::Aim::parse(metric + text.substr(equals), where), fight, where);
  }
  if (const std::optional<std::string>& text =
          request.maximize ? request.maximize : request.minimize) {
    const Location where = Location::in((request.maximize ? "--maximize " : "--minimize ") + *text);
    const auto [fight, metric] = MetricOfFight::parse(*text, fights, where);
    add({metric, 0, request.maximize ? 1 : -1}, fight, where);
  }
  for (std::size_t fight = 0; fight < fights.size(); ++fight) {
    if (std::ranges::count(aims, fight, &design::Aim::fight) == 0)
      throw InputError(fmt::format(
          "{0} has no target; add --target {0}:METRIC=VALUE, or leave it out", fights[fight].name));
  }
  return aims;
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
  table.set("warnings", list_of(basis.warnings));
  table.set("why_not", text_or_none(tuning.why_not));
  table.set("value_interval", tuning.value_interval ? tuning.value_interval->to_value() : Value());
  table.set("confirmed_on", tuning.is_confirmed
                                ? Value::text(fmt::format("{}..{}", tuning.confirmed_on.first,
                                                          tuning.confirmed_on.last))
                                : Value());
  Value& targets = table.set("targets", Value::array());
  for (std::size_t i = 0; i < tuning.answer.estimates.size(); ++i) {
    const Value extreme = Value::text(aims[i].direction > 0 ? "maximum" : "minimum");
    Value& target = targets.append(
        record({{"metric", Value::text(aims[i].metric)},
                {"target", aims[i].direction == 0 ? Value::decimal(aims[i].target) : extreme},
                {"reached", Value::boolean(tuning.met[i])},
                {"achieved", Value::decimal(tuning.answer.estimates[i].mean)},
                {"interval", tuning.answer.estimates[i].interval.to_value()}}));
    if (!aims[i].scenario.empty()) target.set("scenario", Value::text(aims[i].scenario));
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
  result.knobs = knobs_of(request);
  const auto is_a_side = [](const std::string& change) { return change.starts_with(side_prefix); };
  if (request.apply && !std::ranges::all_of(search.overrides, is_a_side))
    throw InputError(
        "--apply can't go with --set: the files would not be what was tuned; apply that first");
  std::vector<std::string> changes;
  SearchOptions::Question question{"tune", request.knobs};
  std::ranges::copy(request.targets, std::back_inserter(question.arguments));
  question.arguments.push_back(request.maximize.value_or("") + ' ' + request.minimize.value_or(""));
  result.tuning.is_confirmed = false;
  std::vector<ApplyRequest> edits;
  result.basis = search.evaluate(
      context, question, [&](const std::vector<Fight>& fights, Evaluator& evaluator) {
        result.aims = aims_of(request, fights);
        result.tuning =
            design::tune(fights, result.knobs, result.aims,
                         static_cast<std::uint64_t>(request.seed.value_or(1)), evaluator);
        if (result.tuning.reached())
          changes =
              design::useful_changes(fights, result.knobs, result.aims, result.tuning, evaluator);
        if (!request.apply || changes.empty()) return;
        result.broken = design::broken_expectations(fights, changes, result.tuning, evaluator);
        for (const Fight& fight : fights)
          edits.push_back({fight.file.string(), design::changes_for(fight, fights, changes),
                           search.encoding, search.engine.command.has_value()});
      });
  result.remarks = result.basis.stop_words();
  if (!request.apply) return result;
  if (changes.empty() || result.basis.stop || !result.broken.empty()) {
    for (const std::string& fault : result.broken) result.remarks += fault + "\n";
    result.remarks += "Nothing was applied.\n";
    return result;
  }
  try {
    result.applied = apply_together(edits, context);
  } catch (const std::runtime_error&) {
    context.advise("The answer is " + result.answer() + ", but it could not be applied.");
    throw;
  }
  return result;
}

}  // namespace skirmish::commands
