#include "core/report/sample.hpp"

#include "core/base/files.hpp"
#include "core/report/heat_map.hpp"
#include "core/report/setting.hpp"
#include "core/runs/traces/expectations.hpp"

namespace skirmish::report {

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
  struct Watched {
    RunResult run;
    std::filesystem::path replay;  // Empty if there is none.
    std::shared_ptr<TemporaryFolder> scratch = {};
  };
  const auto watch = [&](const RunResult& run) {
    if (runner) {
      const auto scratch = std::make_shared<TemporaryFolder>();
      Watched again{RunResult::of(run.info, run.seed), scratch->path() / "again.skr", scratch};
      runner->run(again.run, {.detail = replay::Detail::bare_reasons, .finds_anomalies = true},
                  again.replay);
      if (again.run.error.empty() && again.run.hash == run.hash) return again;
    }
    const std::filesystem::path stored = batch.folder() / run.info->replay_path(run.seed);
    return Watched{run, is_replay_of(run, stored) ? stored : ""};
  };
  HeatMap heat;
  std::optional<Setting> setting;
  loop.run(next, watch, [&](Watched& watched) {
    if (watched.replay.empty()) return;
    const replay::Replay replay(watched.replay);
    if (!setting) setting.emplace(replay, registry);
    if (replay.header().is_of_a_trace()) watched.run.anomalies = traces::find_anomalies(replay);
    heat.add(replay);
    for (const engine::Anomaly& anomaly : watched.run.anomalies)
      sample.anomalies.emplace_back(watched.run.seed, anomaly);
    ++sample.runs;
  });
  if (setting) sample.heat_map = heat.to_value(setting->map());
  return sample;
}

}  // namespace skirmish::report
