#include "core/runs/searches/shrink.hpp"

#include <fmt/core.h>

#include "cli/design_options.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish::cli {
namespace {

struct ShrinkArguments {
  DesignOptions common;
  std::optional<std::string> out;
  std::vector<std::string> changes;
  std::optional<std::string> against;
  std::optional<std::string> seeds;
  bool failing = false;
};

Value size_value(const design::Shrunk::Size& size) {
  Value table = Value::table();
  table.set("units", Value::integer(size.units));
  table.set("orders", Value::integer(size.orders));
  table.set("ticks", Value::integer(size.ticks));
  return table;
}

ExitCode run_shrink(const Context& context, ShrinkArguments arguments) {
  const std::string mark = "# Shrunk from ";
  const std::string out = arguments.out.value_or("");
  if (out.empty()) throw InputError("shrink needs --out FILE");
  if (arguments.failing && arguments.against)
    throw InputError("give --failing or --against, not both");
  require_replaceable(out, mark + "*", "shrunk scenario", "--out");
  design::ShrinkOptions options{{}, arguments.against.value_or("")};
  (arguments.failing || arguments.against ? arguments.common.overrides : options.changes) =
      arguments.changes;
  if (arguments.seeds) options.seeds = parse_seeds(*arguments.seeds, Location::in("--seeds"));
  std::optional<design::Shrunk> shrunk;
  Value result = Value::table();
  arguments.common.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
    shrunk = design::shrink(document, options, evaluator);
    result.set("found", Value::boolean(shrunk.has_value()));
    result.set("runs", Value::integer(evaluator.loop().runs()));
  });
  if (!shrunk) {
    if (context.json) context.print(result);
    context.console.err << fmt::format(
        "There is nothing to shrink: {} in any of the {} seeds. --seeds tries others.\n",
        options.changes.empty() && options.against.empty() ? "no expectation fails"
                                                           : "behaviour is not different",
        result.find("runs")->as_integer());
    return differs;
  }
  const std::string name =
      std::filesystem::path(arguments.common.scenario.value_or("")).filename().string();
  std::string comment = fmt::format("{}{}: {}", mark, name, shrunk->symptom);
  std::ranges::replace_if(
      comment, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  write_whole_file(out, comment + "\n" + print_toml(shrunk->document));
  result.set("file", Value::text(out));
  result.set("seed", Value::integer(static_cast<std::int64_t>(shrunk->seed)));
  result.set("symptom", Value::text(shrunk->symptom));
  result.set("before", size_value(shrunk->before));
  result.set("after", size_value(shrunk->after));
  if (context.json) {
    context.print(result);
    return fine;
  }
  context.console.out << fmt::format(
      "With seed {}, {}\n  units {} -> {}, orders {} -> {}, ticks {} -> {}\nWrote {}.\n",
      shrunk->seed, shrunk->symptom, shrunk->before.units, shrunk->after.units,
      shrunk->before.orders, shrunk->after.orders, shrunk->before.ticks, shrunk->after.ticks, out);
  return fine;
}

}  // namespace

Command shrink_command() {
  const auto arguments = std::make_shared<ShrinkArguments>();
  return {
      Topic::balancing,
      "shrink",
      "Cut a fight down to the smallest that still shows a failure or a difference",
      {"skirmish shrink siege.toml --out small.toml",
       "skirmish shrink siege.toml --set types.orc.ai.chase_range=30 --out small.toml",
       "skirmish shrink siege.toml --against old/skirmish --out small.toml"},
      arguments->common.arguments(
          {{"--out", "FILE", "The scenario to write", &arguments->out},
           {"--set", "KEY=VALUE", "Shrink while this change makes a difference; may be repeated",
            &arguments->changes},
           {"--failing", "",
            "Make the changes of --set first, and shrink while an expectation fails",
            &arguments->failing},
           {"--against", "PROGRAM", "Shrink while this other build behaves differently",
            &arguments->against},
           {"--seed,--seeds", "A..B",
            "Take the first of these that shows it (default: the scenario's)", &arguments->seeds}}),
      [arguments](const Context& context) { return run_shrink(context, *arguments); }};
}

}  // namespace skirmish::cli
