#pragma once

#include <set>
#include "core/sim/world/world.hpp"

namespace skirmish {

/// Chooses a walking unit's next step. It reads only tiles, which stand still while it works, so
/// the order in which units ask makes no difference.
///
/// - A walk to a place takes a shortest route round walls. A chase or a walk of a few steps feels
///   its way if the goal is near, which is cheaper, and plans again when the goal has moved. A
///   casual walk feels its way however far it is.
/// - When a unit is in the way, a search of the tiles nearby finds a detour back to the route.
/// - When there is none, the walker waits and tries again. From its third wait on it searches
///   further afield, and further each time.
/// - One that `avoids_ground` goes round hazards, or waits at their edge until they are gone.
class Navigator {
 public:
  explicit Navigator(World& world) : world_(world), finder_(world.map()) {}

  enum class Advice : std::uint8_t { go, wait, stop };

  /// For a unit with an active journey that stands on its waypoint, and is not waiting. With `go`,
  /// sets the next one.
  Advice next_step(UnitId unit);

  /// Followers whose way has just grown, as the one that they follow has moved.
  std::vector<UnitId> outrun;

  /// Replaces `route` with all of the unit's.
  void list_route(UnitId unit, Route& route) const;
  /// Puts a step before its route.
  void retrace(UnitId unit, Direction step);
  /// Gives it a short route round units to a tile other than its goal, if there is one. When it is
  /// there, it heads for its goal again.
  bool head_for(UnitId unit, Tile tile);

  /// Makes the unit plan afresh at its next step.
  static void forget_route(World& world, UnitId unit, Journey& journey) {
    if (journey.long_route) {
      engine::CompactVector<Direction>& onward = world.onward.edit(unit).route;
      onward.clear();
      if (world.is_vast()) onward.trim();
    }
    journey.long_route = false;
    journey.route = {};
  }

 private:
  /// Plans, and notes the unit in `outrun` if its way to the one it follows has grown.
  void plan_anew(UnitId unit, const PathRequest& request, std::ptrdiff_t old_length,
                 Journey& journey);
  void plan(UnitId unit, PathRequest request, Journey& journey);
  void get_nearer(PathRequest request);
  bool feel_way(UnitId unit, PathRequest request, bool round_units, Journey& journey);
  bool detour(UnitId unit, PathRequest request, Journey& journey);
  bool search_round_units(PathRequest request, int stalls);
  [[nodiscard]] bool would_enter_hazard(UnitId unit, const Journey& journey) const;
  bool go_round_hazards(UnitId unit, PathRequest request, Journey& journey);
  Advice stall(Journey& journey) const;
  void keep_route(UnitId unit, Journey& journey);
  Advice go(UnitId unit, Point waypoint);

  World& world_;
  PathFinder finder_;
  Route route_;
  Route detour_;
  std::set<std::array<int, 5>> dead_ends_;  // Requests on which no step brings a walker nearer.
};

}  // namespace skirmish
