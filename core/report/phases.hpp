#pragma once

#include "core/base/ids.hpp"
#include "core/document/value.hpp"

namespace skirmish::report {

/// The ticks up to `last` at which a script changes the fight, each with a clause that says how:
/// by its orders with `when`, and by those that spawn units or apply a state at a set time.
/// Each of `triggers` is a tick and an order, counted from 1. `script` may be null.
[[nodiscard]] Value phases_value(const Value* script,
                                 const std::vector<std::pair<Tick, std::int64_t>>& triggers,
                                 Tick last);

}  // namespace skirmish::report
