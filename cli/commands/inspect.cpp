#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "core/base/text.hpp"
#include "core/commands/replay_source.hpp"
#include "core/document/json.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::cli {
namespace {

using replay::Cursor;
using replay::Replay;

struct InspectOptions {
  std::optional<std::string> replay;
  bool events = false;
  bool state = false;
  bool scenario = false;
  std::optional<std::string> tick;
  std::optional<std::string> unit;
};

bool is_wanted(const InspectOptions& options, const UnitRecord& unit) {
  return !options.unit || unit.name == *options.unit || unit.spawn == *options.unit;
}

/// Summons join the list as they appear, so it is checked at the end.
void check_unit(const Replay& replay, const InspectOptions& options) {
  if (!options.unit) return;
  const Cursor end(replay, replay.ending().ticks);
  std::vector<std::string> names;
  for (const UnitRecord& unit : end.state().units) {
    if (is_wanted(options, unit)) return;
    names.push_back(unit.name);
  }
  throw InputError("the replay has no unit or spawn " + quote(*options.unit) +
                   suggestion(*options.unit, names));
}

void print_events(const Console& console, const Replay& replay, const InspectOptions& options,
                  report::TickRange ticks) {
  Cursor cursor(replay, ticks.first);
  while (console.out && cursor.advance() && cursor.tick() <= ticks.last) {
    const std::vector<UnitRecord>& units = cursor.state().units;
    for (const Event& event : cursor.events()) {
      if (is_wanted(options, units[event.unit.index()]) ||
          (event.target && is_wanted(options, units[event.target.index()]))) {
        console.out << print_json(cursor.describe(event), JsonStyle::one_line) << '\n';
      }
    }
  }
}

void print_state(const Console& console, const Cursor& cursor, const InspectOptions& options) {
  const Replay& replay = cursor.replay();
  const std::vector<FieldInfo>& fields = replay.header().fields;
  for (std::size_t i = 0; i < cursor.state().units.size(); ++i) {
    const UnitRecord& unit = cursor.state().units[i];
    if (!is_wanted(options, unit)) continue;
    Value line = Value::table();
    line.set("tick", Value::integer(cursor.tick()));
    line.set("unit", Value::text(unit.name));
    line.set("type", Value::text(unit.type));
    line.set("faction", Value::text(unit.faction));
    Value mind = Value::table();
    for (std::size_t field = 0; field < fields.size(); ++field) {
      Value value = cursor.value(field, UnitId::at(i));
      if (fields[field].aspect == Aspect::behaviour) {
        line.set(fields[field].name, std::move(value));
      } else if (value != cursor.value(field, {})) {
        const std::string& name = fields[field].name;
        const bool is_prefixed =
            replay.header().is_of_a_trace() && name.starts_with(replay::mind_prefix);
        mind.set(name.substr(is_prefixed ? replay::mind_prefix.size() : 0), std::move(value));
      }
    }
    line.set("mind", std::move(mind));
    console.out << print_json(line, JsonStyle::one_line) << '\n';
  }
}

void print_summary(const Context& context, const Replay& replay) {
  const replay::Header& header = replay.header();
  const replay::Ending& ending = replay.ending();
  Value summary = Value::table();
  summary.set("scenario", Value::text(header.name));
  summary.set("seed", Value::integer(static_cast<std::int64_t>(header.seed)));
  summary.set("ticks", Value::integer(ending.ticks));
  if (replay.recovered()) summary.set("recovered", Value::boolean(true));
  if (!replay.failure().empty()) summary.set("failure", Value::text(replay.failure()));
  summary.set("tick_ms", Value::integer(header.tick_ms));
  summary.set("units", Value::integer(std::ssize(Cursor(replay, ending.ticks).state().units)));
  summary.set("winner", ending.winner.empty() ? Value() : Value::text(ending.winner));
  summary.set("hash", Value::text(hash_text(ending.hash)));
  summary.set("build", Value::text(header.build));
  if (!header.is_of_a_trace()) summary.set("rules", Value::integer(header.rules));
  summary.set("keyframes", Value::integer(std::ssize(ending.keyframes)));
  summary.set("bytes", Value::integer(static_cast<std::int64_t>(replay.bytes())));
  Value metrics = Value::table();
  for (const replay::Metric& metric : ending.metrics)
    metrics.set(metric.name, Value::scaled(metric.value, metric.scale));
  if (context.json) {
    summary.set("metrics", std::move(metrics));
    return context.print(summary);
  }

  for (const Value& line : summary.children()) {
    const std::string text = line.is(Value::Kind::none)   ? "none"
                             : line.is(Value::Kind::text) ? line.as_text()
                                                          : print_inline(line);
    context.console.out << fmt::format("{:<11}{}\n", line.key(), text);
  }
  std::vector<std::vector<std::string>> rows{
      {"subject", "damage_dealt", "damage_taken", "healing_done", "kills", "deaths", "survivors"}};
  for (const Value& metric : metrics.children()) {
    const std::string subject = metric.key().substr(0, metric.key().find('.'));
    if ((subject == rows.back()[0] && rows.size() > 1) || metric.is(Value::Kind::decimal)) continue;
    std::vector<std::string> row{subject};
    for (std::size_t i = 1; i < rows[0].size(); ++i) {
      const Value* value = metrics.find(subject + "." + rows[0][i]);
      row.push_back(value != nullptr ? print_inline(*value) : "");
    }
    rows.push_back(std::move(row));
  }
  context.console.out << '\n';
  context.console.table(rows, "lrrrrrr");
  for (const replay::Metric& metric : ending.metrics) {
    if (header.is_of_a_trace() && metric.scale > 1)
      context.console.out << fmt::format("{} {}\n", metric.name,
                                         metric_text(metric.value, metric.scale));
  }
}

report::TickRange ticks_of(const InspectOptions& options, const Replay& replay) {
  const Tick last = replay.ending().ticks - 1;
  if (!options.tick) return {options.state ? last : 0, last};
  const std::string& text = *options.tick;
  const bool is_span = text.find("..") != std::string::npos;
  if (!is_span && parse_integer(text).value_or(-1) < 0)
    throw InputError("--tick must be a whole number from 0, or a span such as 400..900, not " +
                     quote(text));
  const report::TickRange ticks = parse_ticks(is_span ? text : text + ".." + text, "--tick");
  if (ticks.first > last)
    throw InputError(fmt::format("--tick {} is past the replay's last tick, {}", text, last));
  return ticks;
}

ExitCode inspect(const Context& context, const InspectOptions& options) {
  if ((options.events && options.state) ||
      (options.scenario && (options.events || options.state))) {
    throw InputError("give only one of --events, --state and --scenario");
  }
  if ((options.tick || options.unit) && !options.events && !options.state) {
    throw InputError("--tick and --unit go with --state or --events");
  }
  const Replay replay(options.replay.value());
  const report::TickRange ticks = ticks_of(options, replay);
  check_unit(replay, options);
  if (options.events) {
    print_events(context.console, replay, options, ticks);
  } else if (options.state) {
    Cursor cursor(replay, ticks.first + 1);
    do {
      print_state(context.console, cursor, options);
    } while (context.console.out && cursor.tick() < ticks.last && cursor.advance());
  } else if (!options.scenario) {
    print_summary(context, replay);
  } else if (context.json) {
    context.print(parse_toml(replay.header().scenario, *options.replay));
  } else {
    context.console.out << replay.header().scenario;
  }
  return fine;
}

}  // namespace

Command inspect_command() {
  const auto options = std::make_shared<InspectOptions>();
  return {Topic::looking,
          "inspect",
          "Show what a replay holds",
          {"skirmish inspect 1.skr", "skirmish inspect 1.skr --events --unit boss",
           "skirmish inspect 1.skr --state --tick 200"},
          {{"replay", "REPLAY", "The replay to read", &options->replay},
           {"--events", "", "Print its events as JSON Lines", &options->events},
           {"--state", "", "Print each unit's state after a tick as JSON Lines", &options->state},
           {"--scenario", "", "Print its resolved scenario as TOML", &options->scenario},
           {"--tick,--ticks", "N|A..B",
            "Only this tick or span (for --state, the default is the last tick)", &options->tick},
           {"--unit", "NAME", "Only this unit or spawn", &options->unit}},
          [options](const Context& context) { return inspect(context, *options); }};
}

}  // namespace skirmish::cli
