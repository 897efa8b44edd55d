#include "core/runs/searches/tune.hpp"

#include <fmt/core.h>

#include "cli/apply_text.hpp"
#include "cli/batch_text.hpp"
#include "cli/design_options.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/runs/searches/vetting.hpp"

namespace skirmish::cli {
namespace {

using design::Aim;
using design::Knob;
using design::Tuning;

struct TuneOptions {
  DesignOptions common;
  std::vector<std::string> knobs;
  std::vector<std::string> targets;
  std::optional<std::string> maximize;
  std::optional<std::string> minimize;
  std::optional<std::int64_t> seed;
  bool apply = false;
};

struct Question {
  std::vector<Knob> knobs;
  std::vector<Aim> aims;

  explicit Question(const TuneOptions& options) {
    std::set<std::string> keys;
    for (const std::string& text : options.knobs) {
      if (!keys.insert(knobs.emplace_back(Knob::parse(text)).key).second)
        throw InputError(Location::in("--vary " + text), "this key is varied twice");
    }
    if (options.maximize && options.minimize)
      throw InputError("give --maximize or --minimize, not both");
    for (const std::string& text : options.targets) aims.push_back(Aim::parse(text));
    if (options.maximize) aims.push_back({*options.maximize, 0, 1});
    if (options.minimize) aims.push_back({*options.minimize, 0, -1});
    if (knobs.empty() || aims.empty())
      throw InputError(
          "tune needs --vary KEY=LOW..HIGH, and --target METRIC=VALUE, --maximize or --minimize");
  }

  [[nodiscard]] std::vector<std::string> assignments(const Tuning::Point& point) const {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < knobs.size(); ++i)
      all.push_back(knobs[i].assignment(point.values[i]));
    return all;
  }

  /// With the figures of the first aim.
  void describe(const Tuning::Point& point, Value& table) const {
    Value& values = table.table_at("values");
    for (std::size_t i = 0; i < knobs.size(); ++i) values.set(knobs[i].key, point.values[i]);
    table.set("achieved", Value::decimal(point.estimates[0].mean));
    table.set("interval", interval_value(point.estimates[0].interval));
  }
};

Value tuning_value(const Question& question, const Tuning& tuning, std::int64_t runs) {
  Value table = Value::table();
  table.set("reached", Value::boolean(tuning.reached()));
  question.describe(tuning.answer, table);
  table.set("runs", Value::integer(runs));
  table.set("value_interval",
            tuning.value_interval ? interval_value(*tuning.value_interval) : Value());
  table.set("confirmed_on", Value::text(fmt::format("{}..{}", tuning.confirmed_on.first,
                                                    tuning.confirmed_on.last)));
  Value& aims = table.set("targets", Value::array());
  for (std::size_t i = 0; i < question.aims.size(); ++i) {
    const Aim& aim = question.aims[i];
    Value& entry = aims.append(Value::table());
    entry.set("metric", Value::text(aim.metric));
    entry.set("target", aim.direction == 0
                            ? Value::decimal(aim.target)
                            : Value::text(aim.direction > 0 ? "maximum" : "minimum"));
    entry.set("reached", Value::boolean(tuning.met[i]));
    entry.set("achieved", Value::decimal(tuning.answer.estimates[i].mean));
    entry.set("interval", interval_value(tuning.answer.estimates[i].interval));
  }
  Value& tried = table.set("tried", Value::array());
  for (const Tuning::Point& point : tuning.tried) {
    Value& entry = tried.append(Value::table());
    question.describe(point, entry);
    entry.set("runs", Value::integer(point.runs));
  }
  return table;
}

void print_tuning(const Console& console, const Question& question, const Tuning& tuning,
                  std::int64_t runs) {
  if (question.knobs.size() == 1 && question.aims.size() == 1 && question.aims[0].direction == 0) {
    std::vector<std::vector<std::string>> rows{
        {question.knobs[0].key, "runs", question.aims[0].metric, "95%"}};
    for (const Tuning::Point& point : tuning.tried)
      rows.push_back({print_inline(point.values[0]), std::to_string(point.runs),
                      figure(point.estimates[0].mean), interval_words(point.estimates[0])});
    console.table(rows, "rrrr");
  }
  const std::string setting = join(question.assignments(tuning.answer), " ");
  console.out << (tuning.reached()
                      ? console.paint(setting, Tone::good)
                      : console.paint("Not reached" +
                                          (tuning.why_not.empty() ? "" : ": " + tuning.why_not) +
                                          ". The nearest is " + setting,
                                      Tone::bad));
  if (tuning.reached() && tuning.value_interval)
    console.out << fmt::format(" (the right value is likely from {} to {})",
                               tuning.value_interval->low, tuning.value_interval->high);
  console.out << '\n';
  for (std::size_t i = 0; i < question.aims.size(); ++i) {
    const Aim& aim = question.aims[i];
    const Estimate& estimate = tuning.answer.estimates[i];
    console.out << fmt::format("  {} is {} ({}), {}\n", aim.metric, figure(estimate.mean),
                               interval_words(estimate),
                               aim.direction == 0  ? "for a target of " + figure(aim.target)
                               : aim.direction > 0 ? "the most that was found"
                                                   : "the least that was found");
  }
  console.out << fmt::format(
      "That is on the seeds {}..{}, which the search did not use. It took {} runs in all.\n",
      tuning.confirmed_on.first, tuning.confirmed_on.last, runs);
}

ExitCode run_tune(const Context& context, const TuneOptions& options) {
  const Question question(options);
  if (options.apply && !options.common.overrides.empty())
    throw InputError(
        "--apply can't go with --set: the files would not be what was tuned; apply that first");
  Tuning tuning;
  std::int64_t runs = 0;
  std::vector<std::string> changes;
  std::vector<std::string> broken;
  options.common.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
    tuning = design::tune(document, question.knobs, question.aims,
                          static_cast<std::uint64_t>(options.seed.value_or(1)), evaluator);
    if (tuning.reached())
      changes = design::useful_changes(document, question.knobs, question.aims, tuning, evaluator);
    if (options.apply && !changes.empty())
      broken = design::broken_expectations(document, changes, tuning, evaluator);
    runs = evaluator.loop().runs();
  });
  Value result = tuning_value(question, tuning, runs);
  if (!context.json) print_tuning(context.console, question, tuning, runs);
  for (const std::string& fault : broken) context.console.err << fault << '\n';
  if (!broken.empty()) result.set("broken", Value::text(join(broken, "\n")));
  const bool applies = options.apply && !changes.empty() && broken.empty();
  if (applies) {
    const commands::ApplyResult applied =
        commands::apply({options.common.scenario, changes, options.common.encoding,
                         options.common.engine.command.has_value()},
                        context.for_command());
    result.set("files", *applied.to_value().find("files"));
    if (!context.json) print_applied(context.console, applied);
  }
  if (options.apply && !applies) context.console.err << "Nothing was applied.\n";
  if (context.json) context.print(result);
  return tuning.reached() && broken.empty() ? fine : differs;
}

}  // namespace

Command tune_command() {
  const auto options = std::make_shared<TuneOptions>();
  return {
      Topic::balancing,
      "tune",
      "Find the values that give a win rate, or any other target",
      {"skirmish tune raid.toml --vary types.drake.hp=8000..30000 --target wins.heroes=0.6",
       "skirmish tune duel.toml --vary types.wolf.ai.alert_range=2..12 --maximize "
       "wolves.damage_dealt"},
      options->common.arguments(
          {{"--vary", "KEY=LOW..HIGH", "A number to change, with perhaps :STEP; may be repeated",
            &options->knobs},
           {"--target", "METRIC=VALUE", "A mean to reach, with perhaps :PRECISION; may be repeated",
            &options->targets},
           {"--maximize", "METRIC", "Make this as high as the targets allow", &options->maximize},
           {"--minimize", "METRIC", "Make this as low as the targets allow", &options->minimize},
           {"--seed", "N", "The first seed (default 1)", Number{&options->seed, 0, limits::runs}},
           {"--apply", "", "Write the answer into the files, unless it breaks an expectation",
            &options->apply},
           options->common.set_argument()}),
      [options](const Context& context) { return run_tune(context, *options); }};
}

}  // namespace skirmish::cli
