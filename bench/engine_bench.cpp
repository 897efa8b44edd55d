#include <benchmark/benchmark.h>

#include <filesystem>

#include "bench/workloads.hpp"
#include "core/base/files.hpp"
#include "core/replay/diff.hpp"
#include "core/runs/timing.hpp"

// Items are unit-ticks.
namespace skirmish::bench {
namespace {

constexpr Tick short_run = 250;

void brawl_ticks(benchmark::State& state) {
  const auto scenario = brawl(state.range(0), short_run);
  std::int64_t unit_ticks = 0;
  while (state.KeepRunning()) unit_ticks += run_bench(scenario, 1, 1, {}).unit_ticks;
  state.SetItemsProcessed(unit_ticks);
}
BENCHMARK(brawl_ticks)->Arg(100)->Arg(10'000)->Unit(benchmark::kMillisecond);

/// The time of one phase alone.
void phase(benchmark::State& state, const char* model, Stopwatch::Phase which) {
  const auto scenario = brawl(10'000, short_run, model);
  std::int64_t unit_ticks = 0;
  while (state.KeepRunning()) {
    const BenchResult result = run_bench(scenario, 1, 1, {});
    state.SetIterationTime(result.phase_seconds[static_cast<std::size_t>(which)]);
    unit_ticks += result.unit_ticks;
  }
  state.SetItemsProcessed(unit_ticks);
}

void few_runs(benchmark::internal::Benchmark* suite) {
  suite->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(phase, automata_think, "automata", Stopwatch::Phase::think)->Apply(few_runs);
BENCHMARK_CAPTURE(phase, pet_think, "pet", Stopwatch::Phase::think)->Apply(few_runs);
BENCHMARK_CAPTURE(phase, hate_think, "hate", Stopwatch::Phase::think)->Apply(few_runs);
BENCHMARK_CAPTURE(phase, tactics_think, "tactics", Stopwatch::Phase::think)->Apply(few_runs);
BENCHMARK_CAPTURE(phase, bot_think, "bot", Stopwatch::Phase::think)->Apply(few_runs);
BENCHMARK_CAPTURE(phase, movement, "hate", Stopwatch::Phase::movement)->Apply(few_runs);

void brawl_recorded(benchmark::State& state) {
  const TemporaryFolder folder;
  const auto scenario = brawl(1000, short_run);
  std::int64_t unit_ticks = 0;
  while (state.KeepRunning())
    unit_ticks += run_bench(scenario, 1, 1, folder.path() / "a.skr").unit_ticks;
  state.SetItemsProcessed(unit_ticks);
}
BENCHMARK(brawl_recorded)->Unit(benchmark::kMillisecond);

void diff_identical(benchmark::State& state) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "a.skr";
  const std::int64_t unit_ticks = run_bench(brawl(1000, short_run), 1, 1, path).unit_ticks;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        replay::diff(replay::Replay(path), replay::Replay(path), true).identical());
  }
  state.SetItemsProcessed(state.iterations() * unit_ticks);
}
BENCHMARK(diff_identical)->Unit(benchmark::kMillisecond);

void start_a_small_run(benchmark::State& state) {
  const auto scenario = brawl(10);
  while (state.KeepRunning()) Simulation(scenario, 1).step();
}
BENCHMARK(start_a_small_run)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace skirmish::bench
