#pragma once

#include "core/replay/diff.hpp"

namespace skirmish {

/// A unit's latest decision up to a tick.
struct Rationale {
  struct Sighting {
    std::string unit;
    Value position;
    Value hp;
  };

  Sighting self;  ///< As it was when it decided.
  std::optional<Tick> decided_at;
  replay::Account recorded;  ///< At that tick, or else at the one that was asked for.
  Value status;              ///< At the tick that was asked for.
  /// Why this build can't think the decision again, if it can't. The rest is then empty.
  std::string failure;
  bool is_of_a_trace = false;  ///< Then there is only what was recorded.
  std::vector<Sighting> seen;
  Deliberation deliberation;
  std::vector<std::string> unit_names;  ///< By `UnitId::raw()`, for the deliberation.
};

/// Simulates from the nearest keyframe with tracing on, and checks each tick against the recording.
[[nodiscard]] Rationale explain(const replay::Replay& replay, const Registry& registry, Tick tick,
                                const std::string& unit);

}  // namespace skirmish
