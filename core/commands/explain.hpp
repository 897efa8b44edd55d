#pragma once

#include "core/commands/replay_source.hpp"
#include "core/replay/diff.hpp"

namespace skirmish::commands {

struct ExplainRequest {
  std::optional<std::string> replay;
  std::optional<std::int64_t> tick;
  std::optional<std::string> unit;
  RunOption run;
};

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
  std::vector<Value> inputs;   ///< The player's last, in a trace.
  std::vector<Sighting> seen;
  Deliberation deliberation;
  std::vector<std::string> unit_names;  ///< By `UnitId::raw()`, for the deliberation.
  Tick tick = 0;                        ///< The one that was asked for.

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return verdict_of(failure.empty()); }
};

/// Simulates from the nearest keyframe with tracing on, and checks each tick against the recording.
[[nodiscard]] Rationale explain(const ExplainRequest& request, const Context& context);

}  // namespace skirmish::commands
