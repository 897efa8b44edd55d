#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "core/commands/shrink.hpp"

namespace skirmish::cli {
namespace {

void print_shrunk(const Console& console, const commands::ShrinkResult& result) {
  if (!result.shrunk) return;
  const auto& [document, seed, symptom, first, before, after] = *result.shrunk;
  console.out << fmt::format("With seed {}, {}\n", value_words(result.shrunk->seed_played()),
                             symptom);
  if (!first.is(Value::Kind::none)) {
    const auto words = [&](const char* key) { return value_words(*first.find(key)); };
    console.out << fmt::format(
        "  from tick {}: {}{} {} -> {}\n", words("tick"),
        first.find("unit")->is(Value::Kind::none) ? "" : words("unit") + "  ", words("field"),
        words("a"), words("b"));
  }
  console.out << (before.inputs
                      ? fmt::format("  inputs {} -> {}", *before.inputs, after.inputs.value_or(0))
                      : fmt::format("  units {} -> {}, orders {} -> {}", before.units, after.units,
                                    before.orders, after.orders))
              << fmt::format(", ticks {} -> {}\nWrote {}.\n", before.ticks, after.ticks,
                             result.file);
}

}  // namespace

Command shrink_command() {
  const auto request = std::make_shared<commands::ShrinkRequest>();
  return {
      Topic::changes,
      "shrink",
      "Cut a fight or a playthrough down to the smallest that still shows a failure or a "
      "difference",
      {"skirmish shrink siege.toml --out small.toml",
       "skirmish shrink siege.toml --set types.orc.ai.chase_range=30 --out small.toml",
       "skirmish shrink siege.toml --against old/skirmish --out small.toml",
       "skirmish shrink play.skr --engine new/game --against old/game --out small.skr"},
      search_arguments(
          request->common,
          {{"scenario", "SCENARIO", "The scenario's file", &request->scenario},
           {"--out", "FILE", "The scenario to write, or for a game a replay (.skr)", &request->out},
           {"--set", "KEY=VALUE", "Shrink while this change makes a difference; may be repeated",
            &request->changes},
           {"--failing", "",
            "Make the changes of --set first, and shrink while an expectation fails",
            &request->failing},
           {"--against", "PROGRAM", "Shrink while this other build behaves differently",
            &request->against},
           {"--seed,--seeds", "A..B",
            "Take the first of these that shows it (default: the scenario's)", &request->seeds},
           tolerance_argument(request->leeway),
           ignore_argument(request->leeway)}),
      performing(request, commands::shrink, print_shrunk)};
}

}  // namespace skirmish::cli
