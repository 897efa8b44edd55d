#include "core/commands/inspect.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/commands/replay_source.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::commands {
namespace {

using replay::Cursor;
using replay::Replay;

bool is_wanted(const InspectRequest& request, const UnitRecord& unit) {
  return !request.unit || unit.name == *request.unit || unit.spawn == *request.unit;
}

/// Summons join the list as they appear, so it is checked at the end.
void check_unit(const Replay& replay, const InspectRequest& request) {
  if (!request.unit) return;
  const Cursor end(replay, replay.ending().ticks);
  const std::vector<UnitRecord>& units = end.state().units;
  if (std::ranges::none_of(units, [&](const UnitRecord& unit) { return is_wanted(request, unit); }))
    throw InputError("the replay has no unit or spawn " + quote(*request.unit) +
                     suggestion(*request.unit, names_of(units, &UnitRecord::name)));
}

std::vector<Value> states_at(const Cursor& cursor, const InspectRequest& request) {
  std::vector<Value> lines;
  const replay::Header& header = cursor.replay().header();
  for (std::size_t i = 0; i < cursor.state().units.size(); ++i) {
    const UnitRecord& unit = cursor.state().units[i];
    if (!is_wanted(request, unit)) continue;
    Value& line = lines.emplace_back(record({{"tick", Value::integer(cursor.tick())},
                                             {"unit", Value::text(unit.name)},
                                             {"type", Value::text(unit.type)},
                                             {"faction", Value::text(unit.faction)}}));
    const Value behaviour = fields_of(header, cursor.state(), UnitId::at(i), Aspect::behaviour);
    for (const Value& field : behaviour.children()) line.set(field.key(), field);
    line.set("mind", fields_of(header, cursor.state(), UnitId::at(i), Aspect::mind));
  }
  return lines;
}

replay::TickRange ticks_of(const InspectRequest& request, const Replay& replay) {
  const Tick last = replay.ending().ticks - 1;
  if (!request.tick) return {request.state ? last : 0, last};
  const std::string& text = *request.tick;
  const bool is_span = text.find("..") != std::string::npos;
  if (!is_span && parse_integer(text).value_or(-1) < 0)
    throw InputError("--tick must be a whole number from 0, or a span such as 400..900, not " +
                     quote(text));
  const replay::TickRange ticks = parse_ticks(is_span ? text : text + ".." + text, "--tick");
  if (ticks.first > last)
    throw InputError(fmt::format("--tick {} is past the replay's last tick, {}", text, last));
  return ticks;
}

}  // namespace

Value fields_of(const replay::Header& header, const Snapshot& state, UnitId unit, Aspect aspect) {
  Value fields = Value::table();
  for (std::size_t field = 0; field < header.fields.size(); ++field) {
    if (header.fields[field].aspect != aspect) continue;
    const std::string& name = header.fields[field].name;
    Value value = replay::field_value(header, state, field, unit);
    if (aspect == Aspect::behaviour) {
      fields.set(name, std::move(value));
    } else if (value != replay::field_value(header, state, field, {})) {
      const bool is_prefixed = header.is_of_a_trace() && name.starts_with(replay::mind_prefix);
      fields.set(name.substr(is_prefixed ? replay::mind_prefix.size() : 0), std::move(value));
    }
  }
  return fields;
}

void Inspection::for_each_line(const std::function<bool(const Value&)>& take) const {
  if (request.inputs) {
    for (const replay::PlayerInput& input : replay.header().trace.inputs) {
      const bool is_in_span =
          !request.tick || (input.tick >= ticks.first && input.tick <= ticks.last);
      if (is_in_span && !take(replay::input_value(input))) return;
    }
    return;
  }
  for (Cursor cursor(replay, std::max(ticks.first, 0));
       cursor.advance() && cursor.tick() <= ticks.last;) {
    if (request.state && !std::ranges::all_of(states_at(cursor, request), take)) return;
    if (!request.events) continue;
    const std::vector<UnitRecord>& units = cursor.state().units;
    for (const Event& event : cursor.events()) {
      const bool is_about = is_wanted(request, units[event.unit.index()]) ||
                            (event.target && is_wanted(request, units[event.target.index()]));
      if (is_about && !take(cursor.describe(event))) return;
    }
  }
}

Value Inspection::to_value() const {
  if (request.scenario) return parse_toml(replay.header().scenario, request.replay.value_or(""));
  const replay::Header& header = replay.header();
  const replay::Ending& ending = replay.ending();
  Value summary = record({{"scenario", Value::text(header.name)},
                          {"seed", seed_value(header.seed)},
                          {"ticks", Value::integer(ending.ticks)}});
  if (replay.recovered()) summary.set("recovered", Value::boolean(true));
  if (!replay.failure().empty()) summary.set("failure", Value::text(replay.failure()));
  summary.set("tick_ms", replay::tick_length(header));
  if (!header.trace.inputs.empty())
    summary.set("inputs", Value::integer(std::ssize(header.trace.inputs)));
  summary.set("units", Value::integer(std::ssize(Cursor(replay, ending.ticks).state().units)));
  summary.set("winner", text_or_none(ending.winner));
  summary.set("ending", Value::text(word_for(replay::fight_end_of(replay))));
  summary.set("hash", Value::text(hash_text(ending.hash)));
  summary.set("build", Value::text(header.build));
  if (!header.is_of_a_trace()) summary.set("rules", Value::integer(header.rules));
  summary.set("keyframes", Value::integer(std::ssize(ending.keyframes)));
  summary.set("bytes", Value::integer(static_cast<std::int64_t>(replay.bytes())));
  Value& metrics = summary.table_at("metrics");
  for (const replay::Metric& metric : ending.metrics)
    metrics.set(metric.name, Value::scaled(metric.value, metric.scale));
  return summary;
}

Inspection inspect(const InspectRequest& request, const Context& /*context*/) {
  if (std::ranges::count(
          std::array{request.events, request.state, request.inputs, request.scenario}, true) > 1)
    throw InputError("give only one of --events, --state, --inputs and --scenario");
  if ((request.unit || (request.tick && !request.inputs)) && !request.events && !request.state)
    throw InputError("--tick and --unit go with --state or --events");
  const Replay replay(request.replay.value_or(""));
  const replay::TickRange ticks = ticks_of(request, replay);
  check_unit(replay, request);
  return {request, replay, ticks};
}

}  // namespace skirmish::commands
