#pragma once

#include "core/replay/replay.hpp"
#include "core/sim/anomalies.hpp"

namespace skirmish::traces {

/// By the fields `status`, `position` and `target`, and by events. A trace doesn't say who means to
/// walk, so none of its units is stuck.
[[nodiscard]] std::vector<engine::Anomaly> find_anomalies(const replay::Replay& replay);

}  // namespace skirmish::traces
