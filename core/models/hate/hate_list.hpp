#pragma once

#include <algorithm>

#include "core/base/branchless.hpp"
#include "core/models/hate/reach.hpp"

namespace skirmish::hate {

struct HateEntry {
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
  engine::CompactVector<HateEntry> entries;
  engine::CompactVector<Taunt> taunts;  ///< The latest last.
  Tick checked_at = 0;                  ///< All entries were alive then, or were added later.
  Tick resets_at = 0;  ///< Unless it finds someone to fight by then. 0 while it has someone.

  static void fields(auto& self, auto&& field) {
    field("list", self.entries);
    field("checked_at", self.checked_at);
    field("taunts", self.taunts);
    field("resets_at", self.resets_at);
  }

  /// Null if the unit is not listed. It looks at all, as the place to stop can't be foreseen.
  [[nodiscard]] const HateEntry* find(UnitId unit) const {
    const HateEntry* found = nullptr;
    for (const HateEntry& entry : entries) found = entry.unit == unit ? &entry : found;
    return found;
  }
  [[nodiscard]] bool lists(UnitId unit) const { return find(unit) != nullptr; }
  /// Its units, the most hated first. They last until the next call.
  [[nodiscard]] std::span<const UnitId> by_hate() const;
  /// Comes before a unit is added. Those that have died and come back must not pass for old
  /// entries, nor new ones for dead.
  void make_ready_for(const World& world, UnitId unit) {
    const World::Survivors survivors = world.alive_since(checked_at);
    if (survivors.contain(unit)) return;
    entries.erase_if([&](const HateEntry& entry) { return !survivors.contain(entry.unit); });
    checked_at = world.now();
  }
  /// Hate is always at least 1.
  void add(UnitId unit, std::int64_t amount);
  /// At 0 percent, the entry goes.
  void scale(UnitId unit, int percent);
  /// Takes a share of every entry, and then some points.
  void decay(Chance share, std::int64_t points);
  /// Moves part of a listed unit's hate to another, and returns how much.
  std::int64_t transfer(UnitId from, UnitId to, int percent);
  /// Gives the taunter as much hate as the highest has, and makes it the target until `until`.
  void taunt(UnitId unit, Tick until);
  void clear();
  /// Drops those that have died or left since the last check, or are outside the chase range or in
  /// a safe zone.
  [[gnu::always_inline]] void prune(const World& world, Tile centre, Distance chase_range) {
    const World::Survivors survivors = world.alive_since(checked_at);
    entries.erase_if([&, most = squared_tiles(chase_range)](const HateEntry& entry) {
      const bool near = squared_distance(centre, survivors.tile(entry.unit)) <= most;
      return !both(near, survivors.contain(entry.unit));
    });
    if (world.is_vast()) entries.trim();
    if (world.map().has_safe_zones())
      entries.erase_if(
          [&](const HateEntry& entry) { return world.map().safe(world.tile(entry.unit)); });
    if (!taunts.empty()) taunts.erase_if([&](const Taunt& taunt) { return !lists(taunt.unit); });
  }
};

/// Whether a unit can be on the list of a monster whose area has this centre.
[[nodiscard, gnu::always_inline]] inline bool can_be_hated(const World& world, UnitId unit,
                                                           Tile centre, Distance chase_range) {
  return world.alive_since(world.now()).contain(unit) &&
         within(centre, world.tile(unit), chase_range) && !world.map().safe(world.tile(unit));
}

struct Verdict {
  UnitId target;  ///< None if all on the list are out of reach.
  Symbol reason;
  bool reaches_all = false;
};

/// Ranks the list again, and chooses a target. The reason is the first rule that sets it apart from
/// the runner-up.
[[nodiscard]] Verdict refresh(const Config& config, Thinker& thinker, UnitId self, UnitId current,
                              HateList& list, Reach& reach);

}  // namespace skirmish::hate
