#include "core/runs/searches/sensitivity.hpp"

#include <fmt/core.h>

#include "cli/batch_text.hpp"
#include "cli/design_options.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish::cli {
namespace {

struct SensitivityArguments {
  DesignOptions common;
  std::optional<std::string> metric;
  std::vector<std::string> keys;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> nudge;
};

Value sensitivity_value(const design::Sensitivity& found, const std::string& metric,
                        std::int64_t runs) {
  Value table = Value::table();
  table.set("metric", Value::text(metric));
  table.set("base", Value::decimal(found.base.mean));
  table.set("variants", Value::integer(found.variants));
  table.set("runs", Value::integer(runs));
  Value& effects = table.set("effects", Value::array());
  for (const design::Influence& one : found.influences) {
    Value& entry = effects.append(Value::table());
    entry.set("key", Value::text(one.key));
    entry.set("effect", Value::decimal(one.effect));
    entry.set("interval", interval_value(one.interval));
    entry.set("value", one.value);
    entry.set("low", one.low);
    entry.set("high", one.high);
    entry.set("changes_behaviour", Value::boolean(one.changes_behaviour));
  }
  Value& unknown = table.set("unknown", Value::array());
  for (const design::Influence& one : found.unknown) unknown.append(Value::text(one.key));
  return table;
}

void print_sensitivity(const Console& console, const design::Sensitivity& found,
                       const std::string& metric, std::int64_t runs) {
  std::vector<std::vector<std::string>> rows{
      {"key", "down", "as it is", "up", "effect", "95%", ""}};
  for (const design::Influence& one : found.influences) {
    const auto tried = [&](const Value& value) {
      return value == one.value ? "-" : print_inline(value);
    };
    rows.push_back({one.key, tried(one.low), print_inline(one.value), tried(one.high),
                    (one.effect > 0 ? "+" : "") + figure(one.effect),
                    figure(one.interval.low) + " to " + figure(one.interval.high),
                    !one.changes_behaviour  ? "changes nothing"
                    : one.interval.holds(0) ? "may be chance"
                                            : ""});
  }
  for (const design::Influence& one : found.unknown)
    rows.push_back({one.key, "", print_inline(one.value), "", "?", "",
                    one.low == one.high ? "can't be nudged" : "no seed has the metric both ways"});
  console.table(rows, "lrrrrrl");
  console.out << fmt::format(
      "{} is {} ({}). An effect is what one nudge up adds to that. It took {} variants and {} "
      "runs.\n",
      metric, figure(found.base.mean), interval_words(found.base), found.variants, runs);
}

ExitCode run_sensitivity(const Context& context, const SensitivityArguments& arguments) {
  if (!arguments.metric || arguments.keys.empty())
    throw InputError("sensitivity needs --metric METRIC and --keys PATTERN");
  design::SensitivityOptions options{
      *arguments.metric,
      {},
      static_cast<double>(arguments.nudge.value_or(10)) / 100,
      parse_seeds(arguments.seeds.value_or("1..200"), Location::in("--seeds"))};
  for (const std::string& list : arguments.keys) {
    for (const std::string_view pattern : split(list, ','))
      options.patterns.emplace_back(trim(pattern));
  }
  design::Sensitivity found;
  std::int64_t runs = 0;
  arguments.common.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
    found = design::sensitivity(document, options, evaluator);
    runs = evaluator.loop().runs();
  });
  context.json ? context.print(sensitivity_value(found, options.metric, runs))
               : print_sensitivity(context.console, found, options.metric, runs);
  return fine;
}

}  // namespace

Command sensitivity_command() {
  const auto arguments = std::make_shared<SensitivityArguments>();
  return {
      Topic::balancing,
      "sensitivity",
      "Rank a scenario's numbers by how much they move a metric",
      {"skirmish sensitivity raid.toml --metric wins.heroes --keys 'types.*.hp' --keys 'skills.*'"},
      arguments->common.arguments(
          {{"--metric", "METRIC", "Such as wins.heroes or heroes.deaths", &arguments->metric},
           {"--keys", "PATTERN", "The numbers to nudge, with * for anything; may be repeated",
            &arguments->keys},
           {"--nudge", "PERCENT", "How far, each way (default 10)",
            Number{&arguments->nudge, 1, 100}},
           {"--seeds", "A..B", "For every variant (default 1..200)", &arguments->seeds},
           arguments->common.set_argument()}),
      [arguments](const Context& context) { return run_sensitivity(context, *arguments); }};
}

}  // namespace skirmish::cli
