#include "core/commands/bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/brawl.hpp"
#include "core/document/json.hpp"
#include "core/replay/frames.hpp"
#include "core/runs/timing.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/space/look_kernel.hpp"

namespace skirmish::commands {
namespace {

std::shared_ptr<const Scenario> load_workload(const Context& context, const BenchRequest& request) {
  const std::string name = request.workload.value_or("");
  if (name != "brawl" && !std::filesystem::exists(name))
    throw InputError("unknown workload " + quote(name) + "; expected brawl, or a scenario's file");
  if (name != "brawl" && (request.model || request.units))
    throw InputError("--model and --units are for the brawl");
  if (name == "brawl" && (!request.overrides.empty() || request.encoding.given))
    throw InputError(fmt::format("{} is for a scenario's file: the brawl is a fixed workload",
                                 request.encoding.given ? "--encoding" : "--set"));
  Warnings warnings;
  std::vector<std::string> overrides = request.encoding.with(request.overrides);
  if (request.ticks) overrides.push_back(fmt::format("ticks={}", *request.ticks));
  auto scenario = load_scenario(
      name == "brawl" ? brawl_document(context.registry, request.model.value_or("automata"),
                                       request.units.value_or(10'000),
                                       static_cast<Tick>(request.ticks.value_or(1500)))
                      : load_document(name, overrides, context.registry, warnings),
      context.registry, warnings);
  context.warn(warnings);
  return scenario;
}

/// What must be alike for two results to be compared.
Value workload_value(const Scenario& scenario, const BenchRequest& request) {
  Value table = record({{"workload", Value::text(scenario.name)},
                        {"model", Value::text(join(scenario.model_names, "+"))},
                        {"units", Value::integer(std::ssize(scenario.identities) - 1)},
                        {"seed", Value::integer(request.seed.value_or(1))},
                        {"threads", Value::integer(request.threads.value_or(1))},
                        {"recorded", Value::boolean(request.record.has_value())}});
  if (request.detail.detail() != replay::Detail::full) table.set("detail", Value::text("reasons"));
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

}  // namespace

BenchReport bench(const BenchRequest& request, const Context& context) {
  constexpr int rounds_for_noise = 7;
  if (request.vector) use_vector_target(*request.vector);
  if (request.baseline && request.rounds == 1)
    throw InputError("--baseline needs several rounds, to measure the noise");
  if (request.detail.word && !request.record) throw InputError("--detail needs --record");
  if (request.record)
    require_replaceable(*request.record, std::string(replay::magic) + "*", "replay", "--record");
  const auto scenario = load_workload(context, request);
  Value table = workload_value(*scenario, request);
  const Value baseline =
      request.baseline ? parse_json(read_text_file(*request.baseline), *request.baseline) : Value();
  const std::vector<std::int64_t> before =
      request.baseline ? baseline_speeds(baseline, table) : std::vector<std::int64_t>();

  const std::vector<BenchResult> rounds = run_rounds(
      [&] {
        return run_bench(scenario, static_cast<std::uint64_t>(request.seed.value_or(1)),
                         static_cast<int>(request.threads.value_or(1)), request.record,
                         request.detail.detail());
      },
      static_cast<int>(request.rounds.value_or(request.baseline ? rounds_for_noise : 1)));
  const BenchResult& median = rounds[rounds.size() / 2];
  table.set("vector", Value::text(request.vector.value_or(vector_targets().front())));
  add_result(table, *scenario, median);
  std::vector<std::int64_t> speeds;
  Value& list = table.set("rounds", Value::array());
  for (const BenchResult& round : rounds)
    list.append(Value::integer(speeds.emplace_back(std::llround(round.unit_ticks_per_second()))));

  if (!request.baseline) return {table};
  if (const Value& hash = *baseline.find("hash"); hash.as_text() != hash_text(median.hash))
    throw InputError(hash.where(), fmt::format("it is of other work: its hash is {}, not {}; "
                                               "measure the baseline again with the same fight",
                                               hash.as_text(), hash_text(median.hash)));
  const Slowdown change = slowdown(before, speeds);
  const bool slower = change.share > change.noise;
  table.set("baseline", record({{"slowdown", Value::decimal(change.share)},
                                {"noise", Value::decimal(change.noise)},
                                {"slower", Value::boolean(slower)},
                                {"same_hash", Value::boolean(true)}}));
  return {table, slower};
}

}  // namespace skirmish::commands
