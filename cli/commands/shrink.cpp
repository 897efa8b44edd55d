#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "core/commands/shrink.hpp"

namespace skirmish::cli {
namespace {

void print_shrunk(const Console& console, const commands::ShrinkResult& result) {
  if (!result.shrunk) return;
  const auto& [document, seed, symptom, before, after] = *result.shrunk;
  console.out << fmt::format(
      "With seed {}, {}\n  units {} -> {}, orders {} -> {}, ticks {} -> {}\nWrote {}.\n", seed,
      symptom, before.units, after.units, before.orders, after.orders, before.ticks, after.ticks,
      result.file);
}

}  // namespace

Command shrink_command() {
  const auto request = std::make_shared<commands::ShrinkRequest>();
  return {
      Topic::balancing,
      "shrink",
      "Cut a fight down to the smallest that still shows a failure or a difference",
      {"skirmish shrink siege.toml --out small.toml",
       "skirmish shrink siege.toml --set types.orc.ai.chase_range=30 --out small.toml",
       "skirmish shrink siege.toml --against old/skirmish --out small.toml"},
      search_arguments(
          request->common,
          {{"--out", "FILE", "The scenario to write", &request->out},
           {"--set", "KEY=VALUE", "Shrink while this change makes a difference; may be repeated",
            &request->changes},
           {"--failing", "",
            "Make the changes of --set first, and shrink while an expectation fails",
            &request->failing},
           {"--against", "PROGRAM", "Shrink while this other build behaves differently",
            &request->against},
           {"--seed,--seeds", "A..B",
            "Take the first of these that shows it (default: the scenario's)", &request->seeds}}),
      performing(request, commands::shrink, print_shrunk)};
}

}  // namespace skirmish::cli
