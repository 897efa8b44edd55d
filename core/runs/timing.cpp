#include "core/runs/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/base/files.hpp"
#include "core/replay/recorder.hpp"
#include "core/runs/statistics/statistics.hpp"

namespace skirmish {
namespace {

double ratio(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

class PhaseTimer final : public Stopwatch {
 public:
  explicit PhaseTimer(BenchResult& result) : result_(result) {}

  void lap(Phase phase, std::optional<std::size_t> model) override {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(last_, now);
    result_.phase_seconds[static_cast<std::size_t>(phase)] += elapsed.count();
    if (model) result_.model_seconds[*model] += elapsed.count();
    if (phase != Phase::set_up) result_.seconds += elapsed.count();
  }

 private:
  BenchResult& result_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace

BenchResult run_bench(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed,
                      int threads, const std::optional<std::filesystem::path>& record,
                      replay::Detail detail) {
  BenchResult result;
  result.model_seconds.resize(scenario->models.size());
  PhaseTimer timer(result);
  Simulation simulation(scenario, seed, threads);
  simulation.time_with(timer);
  timer.lap(Stopwatch::Phase::set_up, {});

  std::optional<OutputFile> file;
  std::optional<replay::Recorder> recorder;
  if (record)
    recorder.emplace(simulation, file.emplace(*record).stream(), replay::default_keyframe_interval,
                     detail);
  // A fight that may end sooner has no known last third.
  const Tick settled = scenario->stop == StopRule::last_tick
                           ? scenario->ticks - std::max(scenario->ticks / 3, 1)
                           : 0;
  if (settled > 0) simulation.run_until(settled);
  const Load early = simulation.load();
  simulation.run();
  if (record) {
    recorder->finish(simulation);
    file->commit();
  }
  timer.lap(Stopwatch::Phase::observe, {});

  const Load all = simulation.load();
  const std::int64_t late = all.unit_ticks - early.unit_ticks;
  const auto units = static_cast<std::int64_t>(simulation.world().unit_count());
  result.ticks = simulation.ticks();
  result.hash = simulation.hash();
  result.unit_ticks = all.unit_ticks;
  result.alive_fraction = ratio(late, units * (simulation.ticks() - settled));
  result.moving_fraction = ratio(all.moving_ticks - early.moving_ticks, late);
  result.decisions_per_unit_tick = ratio(all.decisions - early.decisions, late);
  result.hits_per_unit_tick = ratio(all.hits - early.hits, late);
  result.deaths_per_unit_tick = ratio(all.deaths - early.deaths, late);
  result.candidates_per_query =
      ratio(all.candidates - early.candidates, all.queries - early.queries);
  return result;
}

std::vector<BenchResult> run_rounds(const std::function<BenchResult()>& run, int rounds) {
  constexpr double least_seconds = 0.2;
  std::vector<BenchResult> medians;
  while (std::ssize(medians) < rounds) {
    std::vector<BenchResult> runs;
    double spent = 0;
    while (spent < least_seconds) {
      runs.push_back(run());
      spent += runs.back().seconds + runs.back().phase_seconds[0];
    }
    std::ranges::sort(runs, {}, &BenchResult::seconds);
    medians.push_back(runs[runs.size() / 2]);
  }
  std::ranges::sort(medians, std::greater(), &BenchResult::seconds);
  return medians;
}

Slowdown slowdown(const std::vector<std::int64_t>& before, const std::vector<std::int64_t>& now) {
  constexpr double alpha = 0.01;
  RunningStats old;
  RunningStats fresh;
  for (const std::int64_t speed : before) old.add(speed);
  for (const std::int64_t speed : now) fresh.add(speed);
  const double old_margin =
      old.count() > 1 ? old.margin(alpha)
                      : fresh.margin(alpha) * std::sqrt(static_cast<double>(fresh.count()));
  return {1 - fresh.mean() / old.mean(), std::hypot(old_margin, fresh.margin(alpha)) / old.mean()};
}

}  // namespace skirmish
