#include "core/sim/movement/jams.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace skirmish::engine {
namespace {

constexpr int waits_before_pushing = 3;

bool is_one_tile(const Goal& goal) { return !goal.follow && goal.reach < one_tile; }

}  // namespace

void Jams::loosen() {
  helped_.clear();
  crowd_.forget();
  world_.stir();
  for (const UnitId unit : walker_.stalled) {
    if (plan_for(unit).remedy != Remedy::wait) helped_.push_back(unit);
  }
  walker_.stalled.clear();
  std::ranges::sort(helped_, {},
                    [&](UnitId unit) { return std::pair(~world_.precedence(unit), unit); });
  crowd_.forget();  // Which survey it kept depends on the order of the list.
  for (const UnitId unit : helped_) {
    const Plan plan = plan_for(unit);
    if (plan.remedy == Remedy::swap) swap(unit, plan.other);
    if (plan.remedy == Remedy::gather) gather(unit);
    if (plan.remedy == Remedy::move_up) make_room(unit);
    if (plan.remedy == Remedy::pass) pass_through(unit);
    if (plan.remedy == Remedy::stop) walker_.end_walk(unit);
  }
}

Jams::Plan Jams::plan_for(UnitId unit) {
  if (!is_waiting(unit) || !world_.solid(unit)) return {};
  const UnitId other = crowd_.holder_of(wanted_tile(unit));
  if (other && world_.type(unit).passes_friends) return {Remedy::pass};
  const bool stands = other && !world_.walkers().contains(other);
  if (!stands && !(other && is_waiting(other))) return {};
  if (!stands && wanted_tile(other) == world_.tile(unit) && may_swap(unit, other))
    return {Remedy::swap, other};
  if (stands && is_fleeing_ground(unit)) return {Remedy::move_up};
  if (has_joined_crowd(unit)) return {Remedy::gather};
  return stands ? plan_for_standing(unit, other) : plan_for_waiting(unit, other);
}

Jams::Plan Jams::plan_for_standing(UnitId unit, UnitId other) {
  const Journey& journey = world_.journey[unit];
  const Tile goal = tile_of(journey.goal.to);
  if (is_just_aside(unit)) return {Remedy::stop};
  if (is_one_tile(journey.goal) && !world_.map().connected(world_.tile(unit), goal) &&
      !finds_room(unit))
    return {Remedy::stop};
  // An attacker may take the friend's place for good. Two followers would take it by turns.
  if (!yields_to(other, unit)) return {};
  const bool passes =
      is_one_tile(journey.goal) || world_.alive(world_.target(unit)) || finds_room(unit);
  return {passes ? Remedy::swap : Remedy::move_up, other};
}

Jams::Plan Jams::plan_for_waiting(UnitId unit, UnitId other) {
  if (world_.journey[unit].stalls < waits_before_pushing) return {};
  const bool swaps = may_swap(unit, other) && world_.type(other).gives_way && could_get_on(unit);
  // One that only returns would be pushed back at once by a walker that is stuck in its place.
  if (is_just_aside(unit) && (!swaps || !could_get_on(other))) return {Remedy::stop};
  const auto rank = [&](UnitId one) {
    return std::tuple(world_.is_walking(one), !is_just_aside(one), world_.precedence(one));
  };
  return {swaps && (rank(unit) > rank(other) || !could_get_on(other)) ? Remedy::swap : Remedy::wait,
          other};
}

bool Jams::is_waiting(UnitId unit) const {
  const Journey& journey = world_.journey[unit];
  return journey.stalls > 0 && !journey.route.empty() && world_.pace(unit) > 0;
}

/// One that gave way soon gives up on its return, unless it has been carried further off.
bool Jams::is_just_aside(UnitId unit) const {
  const int steps_off = world_.journey[unit].gave_way;
  return steps_off > 0 && steps_off <= 2;
}

/// For a unit that `is_waiting`.
Tile Jams::wanted_tile(UnitId unit) const {
  return world_.tile(unit) + steps[world_.journey[unit].route.next()];
}

bool Jams::may_swap(UnitId unit, UnitId other) const {
  const auto shuns = [&](UnitId one, UnitId by) {
    return world_.is_enemy(one, by) ||
           (world_.type(one).avoids_ground && world_.is_hazard(one, world_.tile(by)) &&
            !world_.is_hazard(one, world_.tile(one)));
  };
  return !shuns(unit, other) && !shuns(other, unit);
}

bool Jams::is_fleeing_ground(UnitId unit) const {
  return world_.type(unit).avoids_ground && world_.is_hazard(unit, world_.tile(unit));
}

/// For one that stands. Even one that fights makes room for a friend who flees a ground effect.
bool Jams::moves_for(UnitId other, UnitId unit) const {
  return (!world_.alive(world_.target(other)) || is_fleeing_ground(unit)) &&
         world_.pace(other) > 0 && world_.type(other).gives_way &&
         world_.friends_of(other).contains(world_.faction(unit)) && !world_.is_enemy(unit, other) &&
         other != world_.journey[unit].goal.follow;
}

bool Jams::yields_to(UnitId other, UnitId unit) const {
  return moves_for(other, unit) && may_swap(unit, other);
}

/// Whether all who hold the next tiles of its route could let it by.
bool Jams::could_get_on(UnitId unit) {
  Tile at = world_.tile(unit);
  for (NextSteps rest = world_.journey[unit].route; !rest.empty(); rest.pop()) {
    at = at + steps[rest.next()];
    const UnitId other = crowd_.holder_of(at);
    if (!other) return true;
    const bool movable = world_.walkers().contains(other)
                             ? world_.pace(other) > 0 && may_swap(unit, other)
                             : yields_to(other, unit);
    if (!movable) return false;
  }
  return true;
}

/// Whether nobody stands where its route ends.
bool Jams::finds_room(UnitId unit) {
  Tile end = world_.tile(unit);
  walker_.navigator().list_route(unit, route_);
  for (const Direction step : route_) end = end + steps[step];
  return !crowd_.is_stood_on(end);
}

bool Jams::has_joined_crowd(UnitId unit) {
  const Journey& journey = world_.journey[unit];
  const Tile goal = tile_of(journey.goal.to);
  if (!is_one_tile(journey.goal) || is_just_aside(unit) || !crowd_.is_stood_on(goal)) return false;
  crowd_.survey(goal);
  const Tile here = world_.tile(unit);
  if (!crowd_.ring_of(here)) return false;
  // While there is room much further in, it goes on through the crowd, which may be another's.
  const auto room = std::ranges::find_if(
      crowd_.places(), [&](const Crowd::Place& place) { return !world_.held(place.tile); });
  return room == crowd_.places().end() || crowd_.ring_of(here) <= room->ring + 2 ||
         !could_get_on(unit);
}

void Jams::swap(UnitId unit, UnitId other) {
  const Tile here = world_.tile(unit);
  const Tile there = world_.tile(other);
  if (!world_.walkers().contains(other)) {
    walker_.walk(other, {.to = world_.position(other)});
    world_.journey.edit(other).gave_way = 1;
    crowd_.note_return(other);
  } else if (wanted_tile(other) == here) {
    world_.journey.edit(other).route.pop();
  } else {
    walker_.navigator().retrace(other, direction_of(there - here));
  }
  world_.journey.edit(unit).route.pop();
  for (const UnitId one : {unit, other}) world_.take_off_map(one);
  for (const auto& [one, to] : {std::pair(unit, there), std::pair(other, here)}) {
    put(one, to);
    wait_for_step(one, one == unit ? here : there);
    Journey& journey = world_.journey.edit(one);
    if (journey.gave_way > 0) {
      journey.gave_way = static_cast<std::uint8_t>(
          std::clamp<int>(axis_distance(to, tile_of(journey.goal.to)), journey.gave_way, 255));
    }
  }
}

/// For as long as the step that it was spared would have taken.
void Jams::wait_for_step(UnitId unit, Tile from) {
  Journey& journey = world_.journey.edit(unit);
  journey.stalls = 0;
  journey.wait_until = after(
      world_.now(), (length_of(centre(world_.tile(unit) - from)) - 1) / world_.pace(unit) + 1);
}

// To the first free tile of its route. It then waits for nearly as long as the steps would take.
void Jams::pass_through(UnitId unit) {
  NextSteps rest = world_.journey[unit].route;
  Tile at = world_.tile(unit);
  std::vector<Tile> way;
  while (way.empty() || world_.held(at)) {
    if (rest.empty() || !world_.friends_of(unit).contains(world_.faction(crowd_.holder_of(at))))
      return;
    at = way.emplace_back(at + steps[rest.next()]);
    rest.pop();
  }
  Distance length = 0;
  world_.take_off_map(unit);
  for (const Tile tile : way) {
    length += length_of(centre(tile) - world_.position(unit));
    walker_.count_distance(unit, world_.position(unit), centre(tile));
    world_.edit(world_.place, unit)->position = centre(tile);
  }
  put(unit, at);
  Journey& journey = world_.journey.edit(unit);
  journey.route = rest;
  journey.stalls = 0;
  journey.wait_until = after(world_.now(), length / world_.pace(unit));
}

/// For a unit that is off the map.
void Jams::put(UnitId unit, Tile tile) {
  walker_.count_distance(unit, world_.position(unit), centre(tile));
  world_.edit(world_.place, unit)->position = centre(tile);
  walker_.break_step(unit);
  world_.put_on_map(unit);
}

/// Of the free places that are nearer to the goal than the unit is; or of all, if its own tile is
/// another's.
std::optional<Tile> Jams::best_place(UnitId unit, auto&& suits) const {
  const Tile here = world_.tile(unit);
  const Symmetry symmetry = world_.symmetry(unit);
  std::optional<Tile> best;
  std::tuple<int, int, int, int> least{
      crowd_.contains(here) ? std::numeric_limits<int>::max() : crowd_.ring_of(here).value_or(0), 0,
      0, 0};
  for (const auto& [tile, ring] : crowd_.places()) {
    if (ring > std::get<0>(least)) break;
    const Tile seen = symmetry(tile - here);
    const std::tuple rank{ring, squared_distance(tile, here), seen.x, seen.y};
    if (rank >= least || world_.held(tile) || !suits(tile)) continue;
    least = rank;
    best = tile;
  }
  return best;
}

void Jams::gather(UnitId unit) {
  const std::optional<Tile> place = best_place(unit, [](Tile /*tile*/) { return true; });
  if (place && walker_.navigator().head_for(unit, *place)) {
    // From a tile that is another's, it must not come back to try again.
    if (!crowd_.contains(world_.tile(unit))) return;
    Journey& journey = world_.journey.edit(unit);
    journey.goal.to = centre(journey.route_goal = *place);
    return;
  }
  if (place) {
    find_files(unit);
    const auto is_served = [&](Tile tile) { return end_of_file(unit, tile).has_value(); };
    if (const std::optional<Tile> served = best_place(unit, is_served)) move_up(unit, *served);
  }
  walker_.end_walk(unit);
}

void Jams::find_files(UnitId unit) {
  constexpr int longest_file = 64;
  friends_.fill(
      world_.map(), world_.tile(unit), longest_file, true,
      [&](Tile tile) {
        return crowd_.is_stood_on(tile) && moves_for(crowd_.holder_of(tile), unit);
      },
      {-1, -1}, world_.symmetry(unit));
}

/// The last tile of the shortest file that leads to a free one.
std::optional<Tile> Jams::end_of_file(UnitId unit, Tile place) const {
  if (world_.held(place) || world_.is_hazard(unit, place)) return std::nullopt;
  std::optional<Tile> last;
  for (int rank = 0; rank < 8; ++rank) {
    const Direction direction = world_.symmetry(unit).direction(rank);
    const Tile next = place + steps[direction];
    if (world_.map().can_step(place, direction) && friends_.steps_to(next) >= 0 &&
        (!last || friends_.steps_to(next) < friends_.steps_to(*last)))
      last = next;
  }
  return last;
}

// A file of friends, from the unit to a free tile, each take one step.
void Jams::move_up(UnitId unit, Tile place) {
  const Tile here = world_.tile(unit);
  const std::optional<Tile> last = end_of_file(unit, place);
  if (!last) return;
  for (Tile from = *last; place != here;) {
    const UnitId one = crowd_.holder_of(from);
    world_.take_off_map(one);
    put(one, std::exchange(place, from));
    from = from - steps[friends_.last_step(from)];
  }
  crowd_.forget();
}

// Toward the nearest free tile that is out of a hazard, or else within reach of its goal.
void Jams::make_room(UnitId unit) {
  Journey& journey = world_.journey.edit(unit);
  const Tile here = world_.tile(unit);
  const Tile goal =
      journey.goal.follow ? world_.tile(journey.goal.follow) : tile_of(journey.goal.to);
  const bool flees = is_fleeing_ground(unit);
  find_files(unit);
  for (const Flood::Visit& visit : friends_.visits().subspan(1)) {
    for (int rank = 0; rank < 8; ++rank) {
      const Tile place = visit.tile + steps[world_.symmetry(unit).direction(rank)];
      if (end_of_file(unit, place) != visit.tile ||
          !(flees || arrived(world_.map(), place, {place, goal, journey.goal.reach})))
        continue;
      move_up(unit, place);
      Navigator::forget_route(world_, unit, journey);
      wait_for_step(unit, here);
      if (flees && !is_fleeing_ground(unit)) walker_.end_walk(unit);
      return;
    }
  }
}

}  // namespace skirmish::engine
