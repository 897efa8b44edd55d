#include "core/report/sample.hpp"

#include "core/base/files.hpp"
#include "core/report/heat_map.hpp"
#include "core/report/setting.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/traces/anomalies.hpp"

namespace skirmish::report {

std::shared_ptr<const Scenario> resolved_if_known(const StoredBatch& batch, const EntryInfo& info,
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
                   const Registry& registry) {
  Sample sample;
  if (most_runs == 0) return sample;
  const std::shared_ptr<const Scenario> scenario = resolved_if_known(batch, entry.info(), registry);
  const TemporaryFolder scratch;
  HeatMap heat;
  std::optional<Setting> setting;
  for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr && most_runs > 0;
       runs.advance()) {
    const RunResult& run = *runs.current();
    if (!run.error.empty()) continue;
    --most_runs;
    std::filesystem::path file = scratch.path() / "again.skr";
    RunResult again;
    again.seed = run.seed;
    if (scenario)
      simulate(scenario, {.detail = replay::Detail::bare_reasons, .finds_anomalies = true}, file,
               again);
    if (!scenario || !again.error.empty() || again.hash != run.hash) {
      again.anomalies.clear();
      file = batch.folder() / entry.info().replay_path(run.seed);
      if (!is_replay_of(run, file)) continue;
    }
    const replay::Replay replay(file);
    if (!setting) setting.emplace(replay, registry);
    if (replay.header().is_of_a_trace()) again.anomalies = traces::find_anomalies(replay);
    heat.add(replay);
    for (const engine::Anomaly& anomaly : again.anomalies)
      sample.anomalies.emplace_back(run.seed, anomaly);
    ++sample.runs;
  }
  if (setting) sample.heat_map = heat.to_value(setting->map());
  return sample;
}

}  // namespace skirmish::report
