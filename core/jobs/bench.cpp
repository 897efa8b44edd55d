#include "core/jobs/bench.hpp"

#include <chrono>

#include "core/base/files.hpp"
#include "core/replay/recorder.hpp"

namespace skirmish {
namespace {

double ratio(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

BenchResult run_bench(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed,
                      int threads, const std::optional<std::filesystem::path>& record) {
  Simulation simulation(scenario, seed, threads);
  std::optional<OutputFile> file;
  std::optional<replay::Recorder> recorder;
  const Tick settled = scenario->ticks - std::max(scenario->ticks / 3, 1);

  const auto start = std::chrono::steady_clock::now();
  if (record) recorder.emplace(simulation, file.emplace(*record).stream());
  while (simulation.ticks() < settled && !simulation.finished()) simulation.step();
  const Load early = simulation.load();
  simulation.run();
  if (record) {
    recorder->finish(simulation);
    file->commit();
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  const Load all = simulation.load();
  const std::int64_t late = all.unit_ticks - early.unit_ticks;
  const auto units = static_cast<std::int64_t>(simulation.world().unit_count());
  return {.ticks = simulation.ticks(),
          .hash = simulation.hash(),
          .seconds = elapsed.count(),
          .unit_ticks = all.unit_ticks,
          .alive_fraction = ratio(late, units * (simulation.ticks() - settled)),
          .moving_fraction = ratio(all.moving_ticks - early.moving_ticks, late),
          .decisions_per_unit_tick = ratio(all.decisions - early.decisions, late),
          .hits_per_unit_tick = ratio(all.hits - early.hits, late),
          .deaths_per_unit_tick = ratio(all.deaths - early.deaths, late),
          .candidates_per_query =
              ratio(all.candidates - early.candidates, all.queries - early.queries)};
}

}  // namespace skirmish
