#pragma once

#include "core/sim/tick/tick_state.hpp"

namespace skirmish::engine {

// A type's shield.
//
// Once its delay is over, a shield gains each point in the tick in which its rate has earned that.

/// Gives a living unit so much shield, and starts its delay.
void set_shield(World& world, TickState& tick_state, UnitId unit, std::int64_t shield);
/// Returns the part of some damage that the unit's shield has taken.
[[nodiscard]] std::int64_t strike_shield(World& world, TickState& tick_state, UnitId unit,
                                         std::int64_t damage);
/// Adds what is due in this tick. It may be called once in any tick.
void regenerate_shield(World& world, TickState& tick_state, UnitId unit);
/// Sets the reminder for the first point that is due in `tick` or later.
void await_shield(const World& world, TickState& tick_state, UnitId unit, Tick tick);

}  // namespace skirmish::engine
