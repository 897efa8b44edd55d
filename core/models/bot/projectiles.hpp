#pragma once

#include <span>

#include "core/models/bot/config.hpp"
#include "core/sim/stage.hpp"
#include "core/space/point_index.hpp"

namespace skirmish::bot {

/// A shot in flight. It flies straight at one speed, so nothing about it changes on the way.
struct Missile {
  Symbol weapon;
  Tick fired_at = 0;
  Point from;
  Heading heading;
  Distance speed = 0;   ///< A tick, from the one in which it was fired.
  Distance length = 0;  ///< Of its way to a wall.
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

/// A bot's shots. They outlive it.
struct Volley {
  engine::CompactVector<Missile> missiles;

  static void fields(auto& self, auto&& field) { field("missiles", self.missiles); }
};

/// How far a line goes before it touches a wall, if only at a corner, or leaves the map.
[[nodiscard]] Distance way_to_wall(const Map& map, Point from, Heading heading, Distance most);

/// Flies all missiles, and tells bots which are near.
class Projectiles {
 public:
  /// A missile as it is when a tick begins.
  struct Sighting {
    UnitId owner;
    Tick fired_at = 0;
    Point at;
    Heading heading;
    Distance left = 0;
    Distance danger = 0;  ///< To a body this near to its line.
  };

  explicit Projectiles(const Config& config) : config_(config) {}

  /// Sweeps each along the tick's whole way, so that it passes through no wall and no body.
  void advance(Stage& stage, engine::UncheckedTable<Volley>& volleys);
  /// Takes up missiles whose state was restored.
  void resume(const World& world, const engine::UncheckedTable<Volley>& volleys);

  /// A missile is filed under the middle of the stretch ahead of it in which a bot might dodge it.
  /// That is at most this far from such a bot, and from the missile.
  [[nodiscard]] Distance threat_radius() const {
    return config_.widest_dodge / 2 + widest_danger_ + map_unit;
  }
  [[nodiscard]] std::size_t size() const { return sightings_.size(); }
  /// Calls `visit` for at least those that could hit a unit and are filed within `range` of it on
  /// each axis, in arbitrary order.
  [[gnu::always_inline]] void for_each_near(const World& world, UnitId unit, Distance range,
                                            auto&& visit) const {
    sightings_.for_each_near(
        world.position(unit), range,
        config_.free_for_all ? 1
                             : world.scenario().factions.threats(world.faction(unit)).plane_bits(),
        visit);
  }

 private:
  /// Takes the missiles of one bot along the tick's way.
  void fly(Stage& stage, engine::UncheckedTable<Volley>& volleys, UnitId owner);
  /// Notes where it will be when a tick begins.
  void sight(UnitId owner, const Missile& missile, const Weapon& weapon, Distance flown);
  /// Indexes the missiles for the next Think phase.
  void index_sightings(const World& world);
  /// A tick's part of a missile's way.
  struct Sweep {
    Distance start;
    Distance end;
    Tile middle;
    int radius;  ///< In which a body that it touches must be.
  };
  /// The first body in the way and how far along it is, or none.
  [[nodiscard]] std::pair<std::int64_t, UnitId> first_hit(Stage& stage, UnitId owner,
                                                          const Missile& missile,
                                                          const Weapon& weapon,
                                                          const Sweep& sweep) const;
  [[nodiscard]] const FactionFilter& prey_of(const World& world, UnitId owner) const {
    return config_.free_for_all ? world.scenario().factions.everyone() : world.enemies_of(owner);
  }
  void land(Stage& stage, UnitId owner, const Missile& missile, Distance flown, UnitId victim,
            std::uint64_t number) const;
  void burst(Stage& stage, UnitId owner, const Weapon& weapon, Point at) const;

  const Config& config_;
  UnitSet shooters_;  // At least those with missiles in flight.
  std::vector<UnitId> owners_;
  Distance widest_danger_ = 0;
  BigVector<Sighting> unsorted_;
  PointIndex<Sighting> sightings_;  // Each faction has a plane, as in `Grid`.
};

}  // namespace skirmish::bot
