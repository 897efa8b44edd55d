#include "core/sim/movement/navigator.hpp"

#include "core/space/local_way.hpp"

namespace skirmish {
namespace {

constexpr int hopeless_budget = 512;  // For getting nearer to a goal that walls cut off.
constexpr int hazard_budget = 4096;
constexpr int first_detour_budget = 24;
constexpr int stalls_before_going_far = 3;
constexpr std::int64_t stall_ms = 120;
constexpr int short_walk_patience = 16;

bool is_rough(const Goal& goal) { return goal.follow || goal.steps > 0; }

/// False if obstacles cover all tiles that would do. A search for none would visit all it may.
bool has_open_end(const Map& map, const PathRequest& request) {
  constexpr int widest = 32;
  const int radius = request.reach / one_tile;
  if (radius > widest) return true;  // The search is then the quicker.
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const Tile tile = request.to + Tile{x, y};
      if (map.walkable(tile) && !request.shunned->test(tile) &&
          (request.held == nullptr || !request.held->test(tile)) && arrived(map, tile, request))
        return true;
    }
  }
  return false;
}

}  // namespace

Navigator::Advice Navigator::next_step(UnitId unit) {
  Journey& journey = world_.journey.edit(unit);
  const Goal& goal = journey.goal;
  if (goal.follow && !world_.alive(goal.follow)) return Advice::stop;

  const Tile here = world_.tile(unit);
  const PathRequest request{.from = here,
                            .to = goal.follow ? world_.tile(goal.follow) : tile_of(goal.to),
                            .reach = goal.reach,
                            .symmetry = world_.symmetry(unit)};
  if (arrived(world_.map(), here, request)) {
    const bool exact = goal.follow || goal.reach > 0 || world_.place[unit].position == goal.to;
    return exact ? Advice::stop : go(unit, goal.to);
  }

  if (journey.route.empty() && journey.long_route) {
    route_.assign(world_.onward[unit].route.begin(), world_.onward[unit].route.end());
    keep_route(unit, journey);
  }
  const std::ptrdiff_t drift = axis_distance(request.to, journey.route_goal);
  const auto length =
      journey.route.size() + (journey.long_route ? std::ssize(world_.onward[unit].route) : 0);
  const bool stale = 4 * drift > length || length == 0;
  if (stale) plan_anew(unit, request, length, journey);
  if (journey.route.empty()) return Advice::stop;

  const Tile next = here + steps[journey.route.next()];
  if (world_.held(next) && world_.solid(unit)) {
    if (world_.type(unit).passes_friends && next != request.to) {
      journey.stalls = 1;
      return Advice::wait;  // For `Jams` to take it through.
    }
    if (next == request.to) return goal.follow ? Advice::stop : stall(journey);
    const bool sidesteps =
        !stale && is_rough(goal) && !journey.long_route && feel_way(unit, request, true, journey);
    if (!sidesteps && !detour(unit, request, journey)) return stall(journey);
  }
  if (would_enter_hazard(unit, journey) && !go_round_hazards(unit, request, journey))
    return stall(journey);
  journey.stalls = 0;
  return go(unit, centre(here + steps[journey.route.next()]));
}

void Navigator::plan_anew(UnitId unit, const PathRequest& request, std::ptrdiff_t old_length,
                          Journey& journey) {
  const bool had_a_way = old_length > 0 || within(request.from, journey.route_goal, request.reach);
  plan(unit, request, journey);
  if (journey.goal.follow && had_a_way && journey.route.size() > old_length) outrun.push_back(unit);
}

Navigator::Advice Navigator::stall(Journey& journey) const {
  if (journey.goal.steps > 0) return Advice::stop;
  journey.stalls = static_cast<std::uint8_t>(std::min(journey.stalls + 1, Journey::most_stalls));
  journey.wait_until = after(world_.now(), world_.scenario().ticks_for(stall_ms * journey.stalls));
  return Advice::wait;
}

[[gnu::always_inline]] inline bool Navigator::would_enter_hazard(UnitId unit,
                                                                 const Journey& journey) const {
  const TileBits* hazards = world_.hazards_for(unit);
  return hazards != nullptr && world_.type(unit).avoids_ground &&
         hazards->test(world_.tile(unit) + steps[journey.route.next()]) &&
         !hazards->test(world_.tile(unit));
}

// Round units too, if they leave a way. A far goal is too far to search for, so the way leads back
// to the route beyond the hazard.
bool Navigator::go_round_hazards(UnitId unit, PathRequest request, Journey& journey) {
  request.shunned = world_.hazards_for(unit);
  request.budget = hazard_budget;
  list_route(unit, route_);
  Tile beyond = request.from;
  for (std::size_t clear = 0; !route_.empty() && clear < NextSteps::capacity; route_.pop_back()) {
    beyond = beyond + steps[route_.back()];
    clear = request.shunned->test(beyond) || world_.held(beyond) ? 0 : clear + 1;
  }
  if (!route_.empty()) {
    request.to = beyond;
    request.reach = 0;
  }
  const std::size_t kept = route_.size();
  for (const bool round_units : {world_.solid(unit), false}) {
    request.held = round_units ? &world_.held_tiles() : nullptr;
    route_.resize(kept);
    if (!has_open_end(world_.map(), request) || !finder_.find(request, route_) ||
        route_.size() == kept)
      continue;
    keep_route(unit, journey);
    return !world_.solid(unit) || !world_.held(request.from + steps[journey.route.next()]);
  }
  return false;
}

void Navigator::list_route(UnitId unit, Route& route) const {
  const Journey& journey = world_.journey[unit];
  route.clear();
  if (journey.long_route)
    route.assign(world_.onward[unit].route.begin(), world_.onward[unit].route.end());
  const auto onward_size = std::ssize(route);
  for (NextSteps rest = journey.route; !rest.empty(); rest.pop())
    route.insert(route.begin() + onward_size, rest.next());
}

void Navigator::retrace(UnitId unit, Direction step) {
  list_route(unit, route_);
  route_.push_back(step);
  keep_route(unit, world_.journey.edit(unit));
}

bool Navigator::head_for(UnitId unit, Tile tile) {
  const Tile here = world_.tile(unit);
  route_.clear();
  if (!finder_.find({.from = here,
                     .to = tile,
                     .held = &world_.held_tiles(),
                     .budget = 16 * axis_distance(here, tile) + 64,
                     .symmetry = world_.symmetry(unit)},
                    route_))
    return false;
  keep_route(unit, world_.journey.edit(unit));
  return true;
}

/// Makes `route_` the unit's route.
void Navigator::keep_route(UnitId unit, Journey& journey) {
  forget_route(world_, unit, journey);
  const auto near_part =
      route_.end() - static_cast<std::ptrdiff_t>(std::min(route_.size(), NextSteps::capacity));
  std::for_each(near_part, route_.end(), [&](Direction step) { journey.route.push(step); });
  journey.long_route = near_part != route_.begin();
  if (journey.long_route) world_.onward.edit(unit).route.assign(route_.begin(), near_part);
}

void Navigator::plan(UnitId unit, PathRequest request, Journey& journey) {
  journey.route_goal = request.to;
  // A search is for walls. If only units are in the way, the walker sets off and deals with them
  // there.
  const bool rough = is_rough(journey.goal);
  if (rough && ((world_.solid(unit) && feel_way(unit, request, true, journey)) ||
                feel_way(unit, request, false, journey)))
    return;
  route_.clear();
  if (rough || !journey.goal.casual || !finder_.feel_far_way(request, route_)) {
    request.hasty = journey.goal.casual;
    if (world_.map().connected(request.from, request.to)) {
      finder_.find(request, route_);
    } else {
      get_nearer(request);
    }
  }
  keep_route(unit, journey);
}

// A unit that is as near as it can get asks again at each thought.
void Navigator::get_nearer(PathRequest request) {
  const std::array asked{request.from.x, request.from.y, request.to.x, request.to.y,
                         request.symmetry.bits + (request.hasty ? 8 : 0)};
  if (dead_ends_.contains(asked)) return;
  request.budget = hopeless_budget;
  finder_.find(request, route_);
  if (dead_ends_.size() > 4 * world_.unit_count()) dead_ends_.clear();
  if (route_.empty()) dead_ends_.insert(asked);
}

/// Makes the way that it finds the unit's route.
bool Navigator::feel_way(UnitId unit, PathRequest request, bool round_units, Journey& journey) {
  if (round_units) request.held = &world_.held_tiles();
  if (axis_distance(request.from, request.to) > PathFinder::close) {
    route_.clear();
    if (!finder_.feel_way(request, route_)) return false;
    keep_route(unit, journey);
    return true;
  }
  const std::optional<NextSteps> route = finder_.feel_close_way(request);
  if (!route) return false;
  forget_route(world_, unit, journey);
  journey.route = *route;
  return true;
}

/// Puts a way round units in `detour_`.
bool Navigator::search_round_units(PathRequest request, int stalls) {
  request.held = &world_.held_tiles();
  detour_.clear();
  if (is_local(request)) {
    LocalWay way = find_local_way(world_.map(), request);
    for (; !way.route.empty(); way.route.pop()) detour_.push_back(way.route.next());
    std::reverse(detour_.begin(), detour_.end());
    if (way.outcome != LocalWay::Outcome::unknown || stalls < stalls_before_going_far)
      return !detour_.empty();
  }
  request.budget = first_detour_budget << stalls;
  return finder_.find(request, detour_) && !detour_.empty();
}

bool Navigator::detour(UnitId unit, PathRequest request, Journey& journey) {
  // In a crowd most searches fail, so one that isn't worth waiting for is made only now and then.
  if (journey.goal.steps > 0 && world_.dice(unit, "detour").below(short_walk_patience) != 0)
    return false;
  // Rejoin the route at its first free tile. If it has none, any way to the goal will do.
  NextSteps rest = journey.route;
  Tile rejoin = request.from;
  do {
    rejoin = rejoin + steps[rest.next()];
    rest.pop();
  } while (!rest.empty() && world_.held(rejoin));
  const bool rejoins = !world_.held(rejoin);
  if (rejoins) {
    request.to = rejoin;
    request.reach = 0;
  } else if (request.reach == 0) {
    request.reach = one_tile + half_tile;  // Someone stands on the goal: get next to it.
  }
  if (!search_round_units(request, journey.stalls)) return false;
  const int skipped = journey.route.size() - rest.size();
  // Two that meet on a ring would both turn back, and meet again on its other side. So a walker
  // sometimes waits first.
  const bool is_longer = std::ssize(detour_) > skipped;
  if (is_longer && journey.goal.steps == 0 && journey.stalls < stalls_before_going_far &&
      world_.dice(unit, "hesitate").below(4) == 0)
    return false;

  list_route(unit, route_);
  route_.erase(rejoins ? route_.end() - skipped : route_.begin(), route_.end());
  route_.insert(route_.end(), detour_.begin(), detour_.end());
  keep_route(unit, journey);
  return true;
}

Navigator::Advice Navigator::go(UnitId unit, Point waypoint) {
  world_.stride.edit(unit).waypoint = waypoint;
  return Advice::go;
}

}  // namespace skirmish
