#pragma once

#include "core/sim/ai/look_ahead.hpp"

// Quick ways to keep up the short lists of units that a mind holds. An entry is a `UnitId`, or has
// one as `unit`.
namespace skirmish {

/// Removes the entries whose units are not among the survivors. All were alive at the survivors'
/// tick.
[[gnu::always_inline]] inline void drop_the_dead(auto& list, World::Survivors survivors) {
  if (!survivors.has_any_left) return;
  Tick latest_birth = 0;  // Mostly nobody has died, which this finds without a branch for each.
  for (const auto& entry : list)
    latest_birth = std::max(latest_birth, survivors.presence[engine::unit_in(entry).raw()].born);
  if (latest_birth > survivors.tick)
    list.erase_if([&](const auto& entry) { return !survivors.contain(engine::unit_in(entry)); });
}

/// For where the grid `has_few`.
[[nodiscard, gnu::always_inline]] inline engine::FewUnits::Set few_in(const auto& list) {
  engine::FewUnits::Set units = 0;
  for (const auto& entry : list) units |= engine::FewUnits::set_of(engine::unit_in(entry));
  return units;
}

/// Removes the units that have died or are out of view, and takes the others out of the viewport.
[[gnu::always_inline]] inline void keep_those_in_view(const World& world,
                                                      engine::CompactVector<UnitId>& list,
                                                      auto& viewport, World::Survivors survivors) {
  if constexpr (requires { viewport.few; }) {
    const engine::FewUnits::Set listed = few_in(list);
    if (!survivors.has_any_left && (listed & ~viewport.seen) == 0) {
      viewport.seen ^= listed;
      return;
    }
  }
  list.erase_if([&](UnitId unit) {
    world.place.prefetch(unit);
    world.vitals.prefetch(unit);
    return !viewport.take(unit, survivors.tile(unit), survivors.contain(unit));
  });
}

/// Inserts a unit into a list that is in spawn order.
[[gnu::always_inline]] inline void insert_in_spawn_order(const World& world,
                                                         engine::CompactVector<UnitId>& list,
                                                         UnitId added) {
  world.place.prefetch(added);
  world.vitals.prefetch(added);
  for (UnitId& unit : list) {
    const std::uint32_t lower = std::min(unit.raw(), added.raw());
    added = UnitId::from_raw(unit.raw() ^ added.raw() ^ lower);
    unit = UnitId::from_raw(lower);
  }
  list.push_back(added);
}

/// For entries that remember a tile as `at`. Those whose units are `seen` get the tile that the
/// unit is on now. Then it does as `drop_the_dead`.
[[gnu::always_inline]] inline void follow_those_seen(Thinker& thinker, auto& list,
                                                     std::span<const UnitId> seen,
                                                     World::Survivors survivors) {
  const auto follow = [&](auto&& is_seen) SKIRMISH_INLINE_LAMBDA {
    Tile unused;
    std::array<Tile*, 2> places{&unused, nullptr};  // To choose without a branch.
    for (auto& entry : list) {
      places[1] = &entry.at;
      *places[is_seen(entry.unit)] = survivors.tile(entry.unit);
    }
  };
  if (thinker.world().grid().has_few()) {
    follow([set = few_in(seen)](UnitId unit) {
      return static_cast<unsigned>(set >> unit.raw()) & 1U;
    });
  } else {
    std::uint8_t* const marks = thinker.marks();
    for (const UnitId unit : seen) marks[unit.raw()] = 1;
    follow([&](UnitId unit) { return marks[unit.raw()]; });
    for (const UnitId unit : seen) marks[unit.raw()] = 0;
  }
  drop_the_dead(list, survivors);
}

/// A set of units that may also claim to hold a few that were never added.
class UnitSieve {
 public:
  void add(UnitId unit) { bits_ |= std::uint64_t{1} << unit.raw() % 64; }
  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] bool may_hold(UnitId unit) const { return (bits_ >> unit.raw() % 64 & 1U) != 0; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace skirmish
