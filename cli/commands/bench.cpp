#include "core/commands/bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/command.hpp"
#include "cli/detail_option.hpp"
#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/commands/brawl.hpp"
#include "core/document/json.hpp"
#include "core/document/toml.hpp"
#include "core/replay/frames.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/space/look_kernel.hpp"

namespace skirmish::cli {
namespace {

struct BenchOptions {
  std::optional<std::string> workload;
  std::optional<std::string> model;
  std::optional<std::int64_t> units;
  std::optional<std::int64_t> ticks;
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> rounds;
  std::optional<std::string> record;
  DetailOption detail;
  std::optional<std::string> vector;
  std::optional<std::string> baseline;
  std::vector<std::string> overrides;
  EncodingOption encoding;
};

std::shared_ptr<const Scenario> load_workload(const Context& context, const BenchOptions& options) {
  const std::string& name = options.workload.value();
  if (name != "brawl" && !std::filesystem::exists(name))
    throw InputError("unknown workload " + quote(name) + "; expected brawl, or a scenario's file");
  if (name != "brawl" && (options.model || options.units))
    throw InputError("--model and --units are for the brawl");
  if (name == "brawl" && (!options.overrides.empty() || options.encoding.given))
    throw InputError(fmt::format("{} is for a scenario's file: the brawl is a fixed workload",
                                 options.encoding.given ? "--encoding" : "--set"));
  Warnings warnings;
  std::vector<std::string> overrides = options.encoding.with(options.overrides);
  if (options.ticks) overrides.push_back(fmt::format("ticks={}", *options.ticks));
  auto scenario = load_scenario(
      name == "brawl" ? brawl_document(context.registry, options.model.value_or("automata"),
                                       options.units.value_or(10'000),
                                       static_cast<Tick>(options.ticks.value_or(1500)))
                      : load_document(name, overrides, context.registry, warnings),
      context.registry, warnings);
  context.console.warn(warnings);
  return scenario;
}

/// What must be alike for two results to be compared.
Value workload_value(const Scenario& scenario, const BenchOptions& options) {
  Value table = Value::table();
  table.set("workload", Value::text(scenario.name));
  table.set("model", Value::text(join(scenario.model_names, "+")));
  table.set("units", Value::integer(std::ssize(scenario.identities) - 1));
  table.set("seed", Value::integer(options.seed.value_or(1)));
  table.set("threads", Value::integer(options.threads.value_or(1)));
  table.set("recorded", Value::boolean(options.record.has_value()));
  if (options.detail.detail() != replay::Detail::full) table.set("detail", Value::text("reasons"));
  return table;
}

void add_result(Value& table, const Scenario& scenario, const BenchResult& result) {
  table.set("ticks", Value::integer(result.ticks));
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
  table.set("peak_memory", Value::integer(peak_memory()));
  for (std::size_t i = 0; i < result.phase_seconds.size(); ++i)
    table.table_at("phase_seconds")
        .set(std::string(choices(Stopwatch::Phase{})[i]), Value::decimal(result.phase_seconds[i]));
  for (std::size_t i = 0; i < result.model_seconds.size(); ++i)
    table.table_at("model_seconds")
        .set(scenario.model_names[i], Value::decimal(result.model_seconds[i]));
}

void print_bench(const Console& console, const Value& table, const BenchResult& result) {
  const auto shares = [&](const char* key) {
    std::vector<std::string> parts;
    for (const Value& part : table.find(key)->children())
      parts.push_back(
          fmt::format("{} {:.0f}%", part.key(), 100 * part.as_decimal() / result.seconds));
    return join(parts, ", ");
  };
  const std::int64_t threads = table.find("threads")->as_integer();
  console.out << fmt::format(
      "{}: {} {} units, {} ticks, {} thread{}, {}\n"
      "  {} million unit-ticks a second ({} in {:.3g} s), hash {}\n"
      "  phases: {}\n"
      "  models: {}\n"
      "  load: {:.1f}% alive, {:.1f}% moving, {:.1f} candidates a query\n"
      "  for each unit-tick: {:.3f} decisions, {:.4f} hits, {:.5f} deaths\n",
      table.find("workload")->as_text(), table.find("units")->as_integer(),
      table.find("model")->as_text(), result.ticks, threads, threads == 1 ? "" : "s",
      table.find("vector")->as_text(),
      console.paint(fmt::format("{:.2f}", result.unit_ticks_per_second() / 1e6), Tone::strong),
      result.unit_ticks, result.seconds, hash_text(result.hash), shares("phase_seconds"),
      shares("model_seconds"), 100 * result.alive_fraction, 100 * result.moving_fraction,
      result.candidates_per_query, result.decisions_per_unit_tick, result.hits_per_unit_tick,
      result.deaths_per_unit_tick);
  if (const Value* baseline = table.find("baseline")) {
    const bool slower = baseline->find("slower")->as_boolean();
    console.out << fmt::format(
        "  against the baseline: {:+.1f}% +-{:.1f}%, {}\n",
        -100 * baseline->find("slowdown")->as_decimal(),
        100 * baseline->find("noise")->as_decimal(),
        console.paint(slower ? "slower" : "no slower", slower ? Tone::bad : Tone::good));
  }
}

std::vector<std::int64_t> baseline_speeds(const Value& baseline, const Value& workload) {
  TableReader table(Input(baseline, "the baseline"), "");
  for (const Value& wanted : workload.children()) {
    const Input given = table[wanted.key()];
    if (given.value() != wanted)
      given.fail(fmt::format("it is of other work: its {} is {}, not {}", quote(wanted.key()),
                             print_inline(given.value()), print_inline(wanted)));
  }
  if (table["detail"] && workload.find("detail") == nullptr)
    table["detail"].fail("it is of other work: it was recorded with --detail reasons");
  std::vector<std::int64_t> speeds;
  for (const Input& speed : table["rounds"].items())
    speeds.push_back(speed.integer({1, limits::runs}));
  if (speeds.empty() || !table["hash"])
    throw InputError(baseline.where(), "it is not what `bench --json` prints");
  return speeds;
}

ExitCode bench(const Context& context, const BenchOptions& options) {
  constexpr int rounds_for_noise = 7;
  if (options.vector) use_vector_target(*options.vector);
  if (options.baseline && options.rounds == 1)
    throw InputError("--baseline needs several rounds, to measure the noise");
  if (options.detail.word && !options.record) throw InputError("--detail needs --record");
  if (options.record)
    require_replaceable(*options.record, std::string(replay::magic) + "*", "replay", "--record");
  const auto scenario = load_workload(context, options);
  Value table = workload_value(*scenario, options);
  const Value baseline =
      options.baseline ? parse_json(read_text_file(*options.baseline), *options.baseline) : Value();
  const std::vector<std::int64_t> before =
      options.baseline ? baseline_speeds(baseline, table) : std::vector<std::int64_t>();

  const std::vector<BenchResult> rounds = run_rounds(
      [&] {
        return run_bench(scenario, static_cast<std::uint64_t>(options.seed.value_or(1)),
                         static_cast<int>(options.threads.value_or(1)), options.record,
                         options.detail.detail());
      },
      static_cast<int>(options.rounds.value_or(options.baseline ? rounds_for_noise : 1)));
  const BenchResult& median = rounds[rounds.size() / 2];
  table.set("vector", Value::text(options.vector.value_or(vector_targets().front())));
  add_result(table, *scenario, median);
  std::vector<std::int64_t> speeds;
  Value& list = table.set("rounds", Value::array());
  for (const BenchResult& round : rounds)
    list.append(Value::integer(speeds.emplace_back(std::llround(round.unit_ticks_per_second()))));

  bool slower = false;
  if (options.baseline) {
    if (const Value& hash = *baseline.find("hash"); hash.as_text() != hash_text(median.hash))
      throw InputError(hash.where(), fmt::format("it is of other work: its hash is {}, not {}; "
                                                 "measure the baseline again with the same fight",
                                                 hash.as_text(), hash_text(median.hash)));
    const Slowdown change = slowdown(before, speeds);
    slower = change.share > change.noise;
    Value& verdict = table.table_at("baseline");
    verdict.set("slowdown", Value::decimal(change.share));
    verdict.set("noise", Value::decimal(change.noise));
    verdict.set("slower", Value::boolean(slower));
    verdict.set("same_hash", Value::boolean(true));
  }
  context.json ? context.print(table) : print_bench(context.console, table, median);
  return slower ? differs : fine;
}

}  // namespace

Command bench_command() {
  const auto options = std::make_shared<BenchOptions>();
  return {
      Topic::program,
      "bench",
      "Measure tick throughput, and the load that it was measured under",
      {"skirmish bench brawl --model automata --units 10000 --threads 1",
       "skirmish bench raid.toml --rounds 7 --json > speed.json",
       "skirmish bench raid.toml --baseline speed.json"},
      {{"workload", "brawl|FILE", "The brawl, or a scenario", &options->workload},
       {"--model", "NAME", "The brawl's AI model (default automata)", &options->model},
       {"--units", "N", "How many units it has (default 10000)",
        Number{&options->units, 2, limits::units}},
       {"--ticks", "N", "How many ticks (for the brawl, 1500 by default)",
        Number{&options->ticks, 1, limits::ticks}},
       {"--set", "KEY=VALUE", "Change a value of the scenario; may be repeated",
        &options->overrides},
       encoding_argument(options->encoding),
       threads_argument(options->threads),
       {"--seed", "N", "The seed (default 1)",
        Number{&options->seed, 0, std::numeric_limits<std::int64_t>::max()}},
       {"--rounds", "N", "Give the median of this many (default 1, or 7 with a baseline)",
        Number{&options->rounds, 1, 1000}},
       {"--baseline", "FILE",
        "Exit with 1 if it is slower than this earlier JSON, beyond the noise", &options->baseline},
       {"--record", "FILE", "Record a replay too, and count the time that it takes",
        &options->record},
       options->detail.argument(),
       {"--vector", "NAME", "The neighbour query's instruction set (default: the best there is)",
        &options->vector}},
      [options](const Context& context) { return bench(context, *options); }};
}

}  // namespace skirmish::cli
