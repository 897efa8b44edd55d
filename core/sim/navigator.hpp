#pragma once

#include "core/sim/world.hpp"

namespace skirmish {

/// Chooses a walking unit's next step. It reads only tiles, which stand still while it works, so
/// the order in which units ask makes no difference.
///
/// - Routes are planned round walls alone, and again when a followed unit has moved far enough.
/// - When a unit is in the way, a bounded search finds a detour back to the route.
/// - When there is none, the walker waits, and tries again with a larger bound.
class Navigator {
 public:
  explicit Navigator(World& world) : world_(world), finder_(world.map(), world.scenario().sight) {}

  enum class Advice : std::uint8_t { go, wait, stop };

  /// For a unit with an active journey that stands on its waypoint. With `go`, sets the next one.
  Advice next_step(UnitId unit);

 private:
  void plan(const PathRequest& request, Journey& journey);
  bool detour(PathRequest request, Journey& journey);
  Advice go(UnitId unit, Point waypoint);

  World& world_;
  PathFinder finder_;
  Route detour_;
};

}  // namespace skirmish
