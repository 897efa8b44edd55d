#include "core/sim/navigator.hpp"

namespace skirmish {
namespace {

constexpr int hopeless_budget = 512;  // For getting nearer to a goal that walls cut off.
constexpr int first_detour_budget = 24;
constexpr int most_stalls = 6;
constexpr std::int64_t stall_ms = 120;

}  // namespace

Navigator::Advice Navigator::next_step(UnitId unit) {
  if (world_.journey[unit].wait_until > world_.now()) return Advice::wait;
  Journey& journey = world_.journey.edit(unit);
  const Goal& goal = journey.goal;
  if (goal.follow && !world_.alive(goal.follow)) return Advice::stop;

  const Tile here = world_.tile(unit);
  const PathRequest request{here, goal.follow ? world_.tile(goal.follow) : tile_of(goal.to),
                            goal.reach};
  if (arrived(world_.scenario().sight, here, request)) {
    const bool exact = goal.follow || goal.reach > 0 || world_.place[unit].position == goal.to;
    return exact ? Advice::stop : go(unit, goal.to);
  }

  const int drift = axis_distance(request.to, journey.route_goal);
  if (journey.route.empty() || 4 * drift > std::ssize(journey.route)) plan(request, journey);
  if (journey.route.empty()) return Advice::stop;

  const Tile next = here + steps[journey.route.back()];
  if (world_.held(next) && world_.type(unit).solid) {
    if (next == request.to) return Advice::stop;
    if (!detour(request, journey)) {
      if (goal.steps > 0) return Advice::stop;
      journey.stalls = static_cast<std::uint8_t>(std::min(journey.stalls + 1, most_stalls));
      journey.wait_until =
          after(world_.now(), world_.scenario().ticks_for(stall_ms * journey.stalls));
      return Advice::wait;
    }
  }
  journey.stalls = 0;
  return go(unit, centre(here + steps[journey.route.back()]));
}

void Navigator::plan(const PathRequest& request, Journey& journey) {
  PathRequest bounded = request;
  if (!world_.map().contains(request.to) || !world_.map().connected(request.from, request.to)) {
    bounded.budget = hopeless_budget;
  }
  journey.route.clear();
  journey.route_goal = request.to;
  finder_.find(bounded, journey.route);
}

bool Navigator::detour(PathRequest request, Journey& journey) {
  // Rejoin the route at its first free tile. If it has none, any way to the goal will do.
  std::size_t kept = journey.route.size();
  Tile rejoin = request.from;
  do {
    rejoin = rejoin + steps[journey.route[--kept]];
  } while (kept > 0 && world_.held(rejoin));
  if (!world_.held(rejoin)) {
    request = {request.from, rejoin};
  } else if (request.reach == 0) {
    request.reach = one_tile + half_tile;  // Someone stands on the goal: get next to it.
  }
  request.held = world_.held_tiles();
  request.budget = first_detour_budget << journey.stalls;

  detour_.clear();
  if (!finder_.find(request, detour_) || detour_.empty()) return false;
  journey.route.resize(kept);
  journey.route.insert(journey.route.end(), detour_.begin(), detour_.end());
  return true;
}

Navigator::Advice Navigator::go(UnitId unit, Point waypoint) {
  world_.stride.edit(unit).waypoint = waypoint;
  return Advice::go;
}

}  // namespace skirmish
