#pragma once

#include "core/base/angle.hpp"
#include "core/base/compact_vector.hpp"
#include "core/space/point_index.hpp"
#include "core/state/fields.hpp"

namespace skirmish::engine {

/// How near a projectile must pass to the middle of a unit, less its own radius.
inline constexpr Distance body_radius = one_tile / 4;

/// A projectile in flight. One that flies straight never changes on the way. One that is homing has
/// no `length`, and `from` is where it is now.
struct Missile {
  Symbol weapon;  ///< Its skill.
  Tick fired_at = 0;
  Point from;
  Heading heading;
  Distance speed = 0;   ///< A tick, from the one in which it was fired. At 0 it lands at once.
  Distance length = 0;  ///< Of its way to its aim, or to a wall.
  UnitId aimed_at;

  static void fields(auto& self, auto&& field) {
    field("weapon", self.weapon);
    field("fired_at", self.fired_at);
    field("from", self.from);
    field("heading", self.heading);
    field("speed", self.speed);
    field("length", self.length);
    field("aimed_at", self.aimed_at);
  }

  /// How far it has come when a tick begins.
  [[nodiscard]] Distance flown(Tick now) const {
    return static_cast<Distance>(
        std::min<std::int64_t>(std::int64_t{now - fired_at} * speed, length));
  }
};

/// A unit's projectiles. They outlive it.
struct Volley {
  CompactVector<Missile> missiles;

  static void fields(auto& self, auto&& field) { field("missiles", self.missiles); }
};

/// The end of a flight.
struct Impact {
  UnitId owner;
  Missile missile;
  Point at;
  UnitId victim;             ///< None if it met no body.
  std::uint64_t number = 0;  ///< Tells it from the owner's others in this tick.
};

/// A projectile as it is when a tick begins.
struct Sighting {
  UnitId owner;
  Tick fired_at = 0;
  Point at;
  Heading heading;
  Distance left = 0;    ///< Of its way, if it flies straight.
  Distance danger = 0;  ///< To a body this near to its line. It is 0 if it can't be dodged.
  Distance speed = 0;   ///< A tick.
};

/// All projectiles, by where they are. Each is filed under the middle of the stretch ahead of it in
/// which a unit might dodge it.
struct Sightings {
  PointIndex<Sighting> index;  ///< Each faction has a plane, as in `Grid`, unless `one_plane`.
  bool one_plane = false;
  /// A projectile is filed at most this far from itself, and from a unit that might dodge it.
  Distance slack = 0;
};

/// How far a line goes before it touches a wall, if only at a corner, or leaves the map.
[[nodiscard]] Distance way_to_wall(const Map& map, Point from, Heading heading, Distance most);

}  // namespace skirmish::engine
