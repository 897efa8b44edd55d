#pragma once

#include <filesystem>
#include <memory>

#include "core/replay/replay.hpp"

namespace skirmish::replay {

/// Loads the scenario that a replay holds.
[[nodiscard]] std::shared_ptr<const Scenario> scenario_of(const Replay& replay,
                                                          const Registry& registry);

/// Simulates a replay's scenario and seed from tick 0 with this build, and records it to `path`. Of
/// a recovered replay, only its ticks.
[[nodiscard]] Replay simulate_again(const Replay& replay, const Registry& registry,
                                    const std::filesystem::path& path, int threads = 1);

}  // namespace skirmish::replay
