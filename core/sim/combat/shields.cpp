#include "core/sim/combat/shields.hpp"

#include <algorithm>

#include "core/base/wide.hpp"

namespace skirmish::engine {
namespace {

constexpr Wide one_point = Wide{Rate::scale} * 1000;

/// In parts of which `one_point` make a point.
Wide earned_in_a_tick(const World& world, UnitId unit) {
  return Wide{world.type(unit).shield.regen.thousandths} * world.scenario().tick_ms;
}

/// The points that it has earned from the end of its delay to the end of a tick.
Wide earned_by(const World& world, UnitId unit, Tick tick) {
  const Tick from = world.shield_clocks[unit].regenerates_from;
  return tick > from ? (tick - from) * earned_in_a_tick(world, unit) / one_point : 0;
}

bool is_regenerating(const World& world, UnitId unit) {
  const Shield& shield = world.type(unit).shield;
  return world.alive(unit) && shield.regen != 0 && world.shield(unit) < shield.full;
}

}  // namespace

void set_shield(World& world, TickState& tick_state, UnitId unit, std::int64_t shield) {
  world.set_shield(unit, shield);
  world.shield_clocks.edit(unit).regenerates_from =
      after(world.now(), world.type(unit).shield.delay);
  await_shield(world, tick_state, unit, world.now() + 1);
}

std::int64_t strike_shield(World& world, TickState& tick_state, UnitId unit, std::int64_t damage) {
  const Shield& shield = world.type(unit).shield;
  if (shield.full == 0 || damage <= 0) return 0;
  const std::int64_t before = world.shield(unit);
  const std::int64_t taken = std::min(damage, before);
  if (shield.delay > 0 || before == shield.full) {
    set_shield(world, tick_state, unit, before - taken);
  } else {
    world.set_shield(unit, before - taken);  // It keeps what it has earned toward its next point.
  }
  return taken;
}

void regenerate_shield(World& world, TickState& tick_state, UnitId unit) {
  if (!is_regenerating(world, unit)) return;
  const Wide gain = earned_by(world, unit, world.now()) - earned_by(world, unit, world.now() - 1);
  if (gain == 0) return;
  world.set_shield(unit, static_cast<std::int64_t>(std::min<Wide>(world.shield(unit) + gain,
                                                                  world.type(unit).shield.full)));
  await_shield(world, tick_state, unit, world.now() + 1);
}

void await_shield(const World& world, TickState& tick_state, UnitId unit, Tick tick) {
  if (!is_regenerating(world, unit)) return;
  const Wide pace = earned_in_a_tick(world, unit);
  const Wide ticks = ((earned_by(world, unit, tick - 1) + 1) * one_point + pace - 1) / pace;
  tick_state.timers.add(unit, static_cast<Tick>(std::min<Wide>(
                                  world.shield_clocks[unit].regenerates_from + ticks, never)));
}

}  // namespace skirmish::engine
