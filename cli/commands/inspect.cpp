#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "core/commands/inspect.hpp"
#include "core/document/json.hpp"

namespace skirmish::cli {
namespace {

void print_summary(const Console& console, const commands::Inspection& result) {
  const Value summary = result.to_value();
  const Value& metrics = *summary.find("metrics");
  for (const Value& line : summary.children()) {
    if (&line != &metrics) console.out << fmt::format("{:<11}{}\n", line.key(), value_words(line));
  }
  TextRows rows{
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
  console.out << '\n';
  console.table(rows, "lrrrrrr");
  for (const replay::Metric& metric : result.replay.ending().metrics) {
    if (result.replay.header().is_of_a_trace() && metric.scale > 1)
      console.out << fmt::format("{} {}\n", metric.name, metric_text(metric.value, metric.scale));
  }
}

ExitCode print_inspection(const Context& context, const commands::Inspection& result) {
  std::ostream& out = context.console.out;
  if (result.request.events || result.request.state || result.request.inputs) {
    result.for_each_line([&](const Value& line) {
      return !(out << print_json(line, JsonStyle::one_line) << '\n').fail();
    });
  } else if (context.json) {
    context.print(result.to_value());
  } else if (result.request.scenario) {
    out << result.replay.header().scenario;
  } else {
    print_summary(context.console, result);
  }
  return fine;
}

}  // namespace

Command inspect_command() {
  const auto options = std::make_shared<commands::InspectRequest>();
  return {Topic::looking,
          "inspect",
          "Show what a replay holds",
          {"skirmish inspect 1.skr", "skirmish inspect 1.skr --events --unit boss",
           "skirmish inspect 1.skr --state --tick 200"},
          {{"replay", "REPLAY", "The replay to read", &options->replay},
           {"--events", "", "Print its events as JSON Lines", &options->events},
           {"--state", "", "Print each unit's state after a tick as JSON Lines", &options->state},
           {"--inputs", "", "Print a player's inputs as JSON Lines", &options->inputs},
           {"--scenario", "", "Print its resolved scenario as TOML", &options->scenario},
           {"--tick,--ticks", "N|A..B",
            "Only this tick or span (for --state, the default is the last tick)", &options->tick},
           {"--unit", "NAME", "Only this unit or spawn", &options->unit}},
          [options](const Context& context) {
            return print_inspection(context, commands::inspect(*options, context.for_command()));
          }};
}

}  // namespace skirmish::cli
