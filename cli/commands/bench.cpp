#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "core/base/text.hpp"
#include "core/commands/bench.hpp"

namespace skirmish::cli {
namespace {

void print_bench(const Console& console, const commands::BenchReport& report) {
  const Value& table = report.figures;
  const auto text = [&](const char* key) { return table.find(key)->as_text(); };
  const auto whole = [&](const char* key) { return table.find(key)->as_integer(); };
  const auto number = [&](const char* key) { return table.find(key)->as_decimal(); };
  const auto shares = [&](const char* key) {
    std::vector<std::string> parts;
    for (const Value& part : table.find(key)->children())
      parts.push_back(
          fmt::format("{} {:.0f}%", part.key(), 100 * part.as_decimal() / number("seconds")));
    return join(parts, ", ");
  };
  console.out << fmt::format(
      "{}: {} {} units, {} ticks, {} thread{}, {}\n"
      "  {} million unit-ticks a second ({} in {:.3g} s), hash {}\n"
      "  phases: {}\n"
      "  models: {}\n"
      "  load: {:.1f}% alive, {:.1f}% moving, {:.1f} candidates a query\n"
      "  for each unit-tick: {:.3f} decisions, {:.4f} hits, {:.5f} deaths\n",
      text("workload"), whole("units"), text("model"), whole("ticks"), whole("threads"),
      whole("threads") == 1 ? "" : "s", text("vector"),
      console.paint(fmt::format("{:.2f}", number("unit_ticks_per_second") / 1e6), Tone::strong),
      whole("unit_ticks"), number("seconds"), text("hash"), shares("phase_seconds"),
      shares("model_seconds"), 100 * number("alive_fraction"), 100 * number("moving_fraction"),
      number("candidates_per_query"), number("decisions_per_unit_tick"),
      number("hits_per_unit_tick"), number("deaths_per_unit_tick"));
  if (const Value* baseline = table.find("baseline")) {
    console.out << fmt::format("  against the baseline: {:+.1f}% +-{:.1f}%, {}\n",
                               -100 * baseline->find("slowdown")->as_decimal(),
                               100 * baseline->find("noise")->as_decimal(),
                               report.is_slower ? console.paint("slower", Tone::bad)
                                                : console.paint("no slower", Tone::good));
  }
}

}  // namespace

Command bench_command() {
  const auto request = std::make_shared<commands::BenchRequest>();
  return {
      Topic::running,
      "bench",
      "Measure tick throughput, and the load that it was measured under",
      {"skirmish bench brawl --model automata --units 10000 --threads 1",
       "skirmish bench raid.toml --rounds 7 --json > speed.json",
       "skirmish bench raid.toml --baseline speed.json"},
      {{"workload", "brawl|FILE", "The brawl, or a scenario", &request->workload},
       {"--model", "NAME", "The brawl's AI model (default automata)", &request->model},
       {"--units", "N", "How many units it has (default 10000)",
        Number{&request->units, 2, limits::units}},
       {"--ticks", "N", "How many ticks (for the brawl, 1500 by default)",
        Number{&request->ticks, 1, limits::ticks}},
       set_argument(request->overrides),
       encoding_argument(request->encoding),
       threads_argument(request->threads),
       {"--seed", "N", "The seed (default 1)", any_seed(request->seed)},
       {"--rounds", "N", "Give the median of this many (default 1, or 7 with a baseline)",
        Number{&request->rounds, 1, 1000}},
       {"--baseline", "FILE",
        "Exit with 1 if it is slower than this earlier JSON, beyond the noise", &request->baseline},
       {"--record", "FILE", "Record a replay too, and count the time that it takes",
        &request->record},
       detail_argument(request->detail),
       {"--vector", "NAME", "The neighbour query's instruction set (default: the best there is)",
        &request->vector}},
      performing(request, commands::bench, print_bench)};
}

}  // namespace skirmish::cli
