#pragma once

#include "core/document/value.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::report {

/// A game may tell of a death by an event alone, and leave the unit's `status` as it was. The unit
/// is then dead until its next `spawn` event, or until its `status` brings it back into the fight.
///
/// For each unit of a trace, this lists the ticks up to `last` at which the unit dies so and comes
/// back, in turn. It is empty for any other replay.
[[nodiscard]] Value falls_value(const replay::Replay& replay, Tick last);

}  // namespace skirmish::report
