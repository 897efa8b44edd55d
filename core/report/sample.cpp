#include "core/report/sample.hpp"

#include "core/base/files.hpp"
#include "core/report/heat_map.hpp"
#include "core/report/setting.hpp"
#include "core/runs/traces/expectations.hpp"

namespace skirmish::report {
namespace {

/// What one run shows.
struct Watched {
  std::uint64_t seed = 0;
  std::optional<HeatMap> heat = {};  ///< Nothing if it can't be watched.
  std::vector<engine::Anomaly> anomalies = {};
  std::optional<replay::Replay> replay = {};  ///< If that was read instead.
};

Watched watch_simulated(const std::shared_ptr<const Runner>& runner, const RunResult& run) {
  try {
    engine::AnomalyWatch anomalies(runner->scenario());
    Simulation simulation({runner, &runner->scenario()}, run.seed);
    simulation.watch(anomalies);
    HeatMap heat = HeatMap::of(simulation);
    if (simulation.hash() == run.hash) return {run.seed, std::move(heat), anomalies.found()};
  } catch (const InputError& /*as the run did not*/) {
    return {};
  }
  return {};
}

Watched watch_replay(const std::filesystem::path& file, const RunResult& run) {
  if (!is_replay_of(run, file)) return {};
  replay::Replay replay(file);
  Watched watched{run.seed, HeatMap::of(replay)};
  if (replay.header().is_of_a_trace()) watched.anomalies = traces::find_anomalies(replay);
  watched.replay = std::move(replay);
  return watched;
}

}  // namespace

std::shared_ptr<const Runner> resolved_if_known(const StoredBatch& batch, const EntryInfo& info,
                                                const Registry& registry) {
  try {
    return load_resolved(batch.folder(), info, registry);
  } catch (const InputError&) {
    return nullptr;
  } catch (const IoError&) {
    return nullptr;
  }
}

Sample take_sample(StoredBatch& batch, const StoredBatch::Entry& entry, std::int64_t most_runs,
                   const Registry& registry, RunLoop& loop) {
  Sample sample;
  if (most_runs == 0) return sample;
  const std::shared_ptr<const Runner> runner = resolved_if_known(batch, entry.info(), registry);
  StoredBatch::Runs runs = batch.runs_of(&entry);
  const auto next = [&] {
    std::optional<RunResult> run;
    for (; !run && most_runs > 0 && runs.current() != nullptr; runs.advance()) {
      if (runs.current()->error.empty()) run = *runs.current();
    }
    --most_runs;
    return run;
  };
  const auto watch = [&](const RunResult& run) {
    Watched watched = runner ? watch_simulated(runner, run) : Watched();
    return watched.heat ? std::move(watched)
                        : watch_replay(batch.folder() / run.info->replay_path(run.seed), run);
  };
  HeatMap heat;
  std::optional<Map> map;
  loop.run(next, watch, [&](const Watched& watched) {
    if (!watched.heat) return;
    if (!map)
      map = watched.replay ? Setting(*watched.replay, registry).map() : runner->scenario().map;
    heat.add(*watched.heat);
    for (const engine::Anomaly& anomaly : watched.anomalies)
      sample.anomalies.emplace_back(watched.seed, anomaly);
    ++sample.runs;
  });
  if (map) sample.heat_map = heat.to_value(*map);
  return sample;
}

}  // namespace skirmish::report
