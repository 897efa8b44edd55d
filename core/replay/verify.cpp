#include "core/replay/replay.hpp"

#include "core/base/files.hpp"
#include "core/document/toml.hpp"
#include "core/replay/recorder.hpp"

namespace skirmish::replay {

std::shared_ptr<const Scenario> scenario_of(const Replay& replay, const Registry& registry) {
  if (replay.header().is_of_a_trace())
    throw InputError(path_text(replay.path()) +
                     " is of a game's own engine, so Skirmish can't simulate it; give --engine");
  return load_stored_scenario(
      parse_toml(replay.header().scenario, path_text(replay.path()) + " (scenario)"), registry);
}

Replay simulate_again(const Replay& replay, const Registry& registry,
                      const std::filesystem::path& path, int threads) {
  Simulation simulation(scenario_of(replay, registry), replay.header().seed, threads);
  const bool failed = !replay.failure().empty();
  // The tick in which a run failed is not in its replay, and must be tried again too.
  const Tick ticks = replay.recovered() ? replay.ending().ticks + (failed ? 1 : 0) : never;
  try {
    record_to_file(simulation, path, default_keyframe_interval, Detail::full, ticks);
  } catch (const RunError& /*which the new replay holds*/) {
    if (!failed) throw;
  }
  return Replay(path);
}

}  // namespace skirmish::replay
