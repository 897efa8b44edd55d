#include "core/sim/ai/fear.hpp"

#include <algorithm>

#include "core/space/flood.hpp"

namespace skirmish::engine {
namespace {

constexpr int look_ms = 200;

/// It looks twice as far as it runs between two looks, so that it never stands for want of a goal.
void run_from(const World& world, Intent& intent, Tile terror, Tick period) {
  thread_local Flood ways;
  const UnitId unit = intent.unit;
  const Map& map = world.map();
  const Tile here = world.tile(unit);
  const auto reach = static_cast<int>(std::clamp<std::int64_t>(
      std::int64_t{world.pace(unit)} * 2 * period / one_tile + 2, 4, NextSteps::capacity));
  const auto is_open = [&](Tile tile) {
    return within(here, tile, reach * one_tile) && world.has_room_for(unit, tile) &&
           (!map.safe(tile) || map.safe(here));
  };
  ways.fill(map, here, reach, true, is_open, {-1, -1}, world.symmetry(unit));
  const Tile refuge = std::ranges::max(ways.visits(), {}, [&](const Flood::Visit& visit) {
                        return squared_distance(visit.tile, terror);
                      }).tile;
  NextSteps route;
  for (Tile at = refuge; at != here; at = at - steps[route.next()]) route.push(ways.last_step(at));
  route.empty() || world.pace(unit) == 0 ? intent.halt()
                                         : intent.swerve({.to = centre(refuge)}, route);
}

}  // namespace

Terror terror_of(const World& world, UnitId unit) {
  const CompactVector<ActiveState>& states = world.condition[unit].states;
  std::size_t newest = states.size() - 1;
  while (!world.scenario().state(states[newest].state).fear) --newest;
  const UnitId source = world.timers[unit].states[newest].source;
  const Fright& fright = world.frights[unit];
  if (!source || source == unit || world.life[source].born > fright.since + 1)
    return {states[newest].state, {}, fright.began_at};
  return {states[newest].state, source, world.tile(source)};
}

void blame_fear(Thinker& thinker, Intent& intent, const Terror& terror) {
  const World& world = thinker.world();
  intent.reason = world.scenario().words.fear;
  Deliberation* trace = thinker.trace();
  if (trace == nullptr) return;
  if (world.alive(terror.source)) trace->seen.push_back(terror.source);
  trace->candidates.push_back(
      {.choice = "state",
       .name = world.scenario().symbols.name(terror.state),
       .terms = {{"x", terror.at.x}, {"y", terror.at.y}},
       .verdict =
           "it runs from " + (terror.source ? world.name(terror.source) : "where it stood")});
}

void Panic::think(facade::Thinker& handle, std::span<const UnitId> units) {
  Thinker& thinker = behind(handle);
  const Tick period = world_.scenario().ticks_for(look_ms);
  for (const UnitId unit : units) {
    Intent& intent = thinker.begin(unit);
    if (!world_.frights[unit].running) {
      Fright& fright = world_.frights.edit(unit);
      fright.running = true;
      fright.walked = world_.is_walking(unit);
      if (fright.walked) fright.goal = world_.journey[unit].goal;
    }
    const Terror terror = terror_of(world_, unit);
    blame_fear(thinker, intent, terror);
    intent.think_at = after(world_.now(), period);
    run_from(world_, intent, terror.at, period);
  }
}

}  // namespace skirmish::engine
