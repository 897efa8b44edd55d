#pragma once

#include <vector>

#include "core/models/hate/species.hpp"

namespace skirmish::hate {

struct Grudge {
  UnitId unit;
  std::int64_t hate = 0;

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("hate", self.hate);
  }
};

struct Taunt {
  UnitId unit;
  Tick until = 0;

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("until", self.until);
  }
};

struct HateList {
  /// In their rank at the last refresh, with newer ones after them.
  Few<Grudge> entries;
  Tick checked_at = 0;  ///< All were alive then, or were added later.
  Few<Taunt> taunts;    ///< The latest last.

  static void fields(auto& self, auto&& field) {
    field("list", self.entries);
    field("checked_at", self.checked_at);
    field("taunts", self.taunts);
  }

  [[nodiscard]] bool lists(UnitId unit) const;
  /// Hate is always at least 1.
  void add(UnitId unit, std::int64_t amount);
  /// At 0 percent, the entry goes.
  void scale(UnitId unit, int percent);
  /// Gives the taunter as much hate as the highest has, and makes it the target until `until`.
  void taunt(UnitId unit, Tick until);
  void clear();
  /// Drops those that have died or left since the last check, or are outside the chase range or in
  /// a safe zone.
  void prune(const World& world, Tile centre, Distance chase_range);
};

/// Whether a unit can be on the list of a monster whose area has this centre.
[[nodiscard]] inline bool can_be_hated(const World& world, UnitId unit, Tile centre,
                                       Distance chase_range) {
  return world.alive_since(world.now()).contain(unit) &&
         within(centre, world.tile(unit), chase_range) && !world.map().safe(world.tile(unit));
}

struct Verdict {
  UnitId target;  ///< None if all on the list are out of reach.
  Symbol reason;
};

/// Ranks the list again, and chooses a target. The reason is the first rule that sets it apart from
/// the runner-up.
[[nodiscard]] Verdict refresh(const Habitat& habitat, Thinker& thinker, UnitId self, UnitId current,
                              HateList& list);

/// Whether a monster can walk to a unit, or hit it from where it stands.
[[nodiscard]] bool is_within_reach(const World& world, const Species& species, UnitId self,
                                   UnitId other);

}  // namespace skirmish::hate
