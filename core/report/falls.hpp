#pragma once

#include "core/document/value.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::report {

/// For each unit of a trace, the ticks up to `last` at which it joins the `traces::Fallen` and
/// comes back, in turn. It is empty for any other replay.
[[nodiscard]] Value falls_value(const replay::Replay& replay, Tick last);

}  // namespace skirmish::report
