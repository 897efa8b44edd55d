#include "core/jobs/bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/command.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/jobs/brawl.hpp"
#include "core/world/grid_scan.hpp"

namespace skirmish::cli {
namespace {

struct Options {
  std::optional<std::string> workload;
  std::optional<std::string> model;
  std::optional<std::int64_t> units;
  std::optional<std::int64_t> ticks;
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> seed;
  std::optional<std::string> record;
  std::optional<std::string> vector;
};

ExitCode bench(const Context& context, const Options& options) {
  if (options.workload != "brawl") {
    throw InputError("unknown workload " + quote(options.workload.value()) + "; expected brawl");
  }
  if (options.vector) use_vector_target(*options.vector);
  const std::string vector = options.vector.value_or(vector_targets().front());
  const std::string model = options.model.value_or("automata");
  const std::int64_t units = options.units.value_or(10'000);
  const auto threads = static_cast<int>(options.threads.value_or(1));
  Warnings warnings;
  const auto scenario =
      load_scenario(brawl_document(context.registry, model, units,
                                   static_cast<Tick>(options.ticks.value_or(1500))),
                    context.registry, warnings);
  context.console.warn(warnings);
  const BenchResult result = run_bench(
      scenario, static_cast<std::uint64_t>(options.seed.value_or(1)), threads, options.record);

  if (!context.json) {
    context.console.out << fmt::format(
        "brawl: {} {} units, {} ticks, {} thread{}, {}\n"
        "  {} million unit-ticks a second ({} in {:.3f} s), hash {}\n"
        "  load over the last third: {:.1f}% alive, {:.1f}% moving, {:.1f} candidates a query\n"
        "  for each unit-tick: {:.3f} decisions, {:.4f} hits, {:.5f} deaths\n",
        units, model, result.ticks, threads, threads == 1 ? "" : "s", vector,
        context.console.paint(fmt::format("{:.2f}", result.unit_ticks_per_second() / 1e6),
                              Tone::strong),
        result.unit_ticks, result.seconds, hash_text(result.hash), 100 * result.alive_fraction,
        100 * result.moving_fraction, result.candidates_per_query, result.decisions_per_unit_tick,
        result.hits_per_unit_tick, result.deaths_per_unit_tick);
    return fine;
  }
  Value table = Value::table();
  table.set("model", Value::text(model));
  table.set("units", Value::integer(units));
  table.set("ticks", Value::integer(result.ticks));
  table.set("threads", Value::integer(threads));
  table.set("vector", Value::text(vector));
  table.set("seconds", Value::decimal(result.seconds));
  table.set("unit_ticks", Value::integer(result.unit_ticks));
  table.set("unit_ticks_per_second", Value::integer(std::llround(result.unit_ticks_per_second())));
  table.set("hash", Value::text(hash_text(result.hash)));
  table.set("alive_fraction", Value::decimal(result.alive_fraction));
  table.set("moving_fraction", Value::decimal(result.moving_fraction));
  table.set("decisions_per_unit_tick", Value::decimal(result.decisions_per_unit_tick));
  table.set("hits_per_unit_tick", Value::decimal(result.hits_per_unit_tick));
  table.set("deaths_per_unit_tick", Value::decimal(result.deaths_per_unit_tick));
  table.set("candidates_per_query", Value::decimal(result.candidates_per_query));
  context.print(table);
  return fine;
}

}  // namespace

Command bench_command() {
  const auto options = std::make_shared<Options>();
  return {
      "bench",
      "Measure tick throughput, and the load that it was measured under",
      {"skirmish bench brawl --model automata --units 10000 --threads 1"},
      {{"workload", "brawl", "What to run", &options->workload},
       {"--model", "NAME", "The units' AI model (default automata)", &options->model},
       {"--units", "N", "How many units (default 10000)",
        Number{&options->units, 2, limits::units}},
       {"--ticks", "N", "How many ticks (default 1500)", Number{&options->ticks, 1, limits::ticks}},
       threads_argument(options->threads),
       {"--seed", "N", "The seed (default 1)",
        Number{&options->seed, 0, std::numeric_limits<std::int64_t>::max()}},
       {"--record", "FILE", "Record a replay too, and count the time that it takes",
        &options->record},
       {"--vector", "NAME", "The neighbour query's instruction set (default: the best there is)",
        &options->vector}},
      [options](const Context& context) { return bench(context, *options); }};
}

}  // namespace skirmish::cli
