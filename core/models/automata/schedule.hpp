#pragma once

#include <vector>

#include "core/base/calendar.hpp"
#include "core/base/ids.hpp"

namespace skirmish::automata {

/// A schedule rule with condition 1.
///
/// - Its condition holds while the calendar matches, and for `wait + continuance` seconds from the
///   moment at which the match began. The weekday must match throughout.
/// - If the condition became true at t0, the override runs from t0 + `wait` to
///   t0 + `wait` + `continuance`, both included. It can run again once the condition has been
///   false.
struct CalendarRule {
  CalendarTime when;  ///< -1 matches anything.
  std::int64_t wait = 0;
  std::int64_t continuance = 0;
};

/// The ticks at which the override starts and ends, in turn, in a run that begins at `clock`.
[[nodiscard]] std::vector<Tick> override_ticks(const CalendarRule& rule, std::int64_t clock,
                                               Tick ticks, int tick_ms);

}  // namespace skirmish::automata
