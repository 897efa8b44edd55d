#pragma once

#include <span>
#include <vector>

#include "core/sim/world/world.hpp"

namespace skirmish::engine {

/// Flies all projectiles, and keeps up the world's index of them.
class Projectiles {
 public:
  explicit Projectiles(World& world);

  /// It flies from this tick on.
  void launch(UnitId owner, const Missile& missile);
  /// Launches a skill at a unit, or with none at a tile.
  void launch(UnitId owner, const SkillDef& skill, UnitId target, Tile at);

  /// False only if there are none.
  [[nodiscard]] bool are_flying() const { return !shooters_.is_plainly_empty(); }
  /// Sweeps each along the tick's whole way, so that one which flies straight passes through no
  /// wall and no body. Returns the flights that have ended.
  std::span<const Impact> fly();
  /// Takes up those whose state was restored.
  void resume();

 private:
  /// A tick's part of a straight way.
  struct Sweep {
    Distance start;
    Distance end;
    Tile middle;
    int radius;  ///< In which a body that it touches must be.
  };

  void fly(UnitId owner);
  /// These two return whether the flight has ended.
  bool fly_straight(UnitId owner, const Missile& missile, const SkillDef& skill);
  bool home_in(UnitId owner, Missile& missile);
  /// The first body in the way and how far along it is, or none.
  [[nodiscard]] std::pair<std::int64_t, UnitId> first_hit(UnitId owner, const Missile& missile,
                                                          const SkillDef& skill,
                                                          const Sweep& sweep);
  [[nodiscard]] const FactionFilter& prey_of(UnitId owner, const SkillDef& skill) const;
  [[nodiscard]] bool can_hit(UnitId owner, const Missile& missile, const SkillDef& skill,
                             UnitId unit) const;
  /// Notes where it will be when a tick begins.
  void sight(UnitId owner, const Missile& missile, const SkillDef& skill, Distance flown);
  void index_sightings();

  World& world_;
  Distance longest_stride_ = 0;  // That any type makes in a tick.
  Distance widest_dodge_ = 0;
  Distance widest_danger_ = 0;
  UnitSet shooters_;  // At least those with projectiles in flight.
  std::vector<UnitId> owners_;
  std::vector<Impact> impacts_;
  BigVector<Sighting> unsorted_;
  QueryBuffer buffer_;
};

}  // namespace skirmish::engine
