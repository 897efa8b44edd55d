#pragma once

#include "core/sim/ai/thinker.hpp"

// Three forms of the set of units that one unit has in view, for comparing with a list that it
// keeps.
//
// - `take(unit, there, counts)` removes `unit`, which stands on `there`, from the set. It returns
//   false, and does nothing, if the unit was not in the set or `counts` is false.
// - `for_each_left(visit)` gives each unit that is still in the set, with its squared distance.
namespace skirmish {

/// The set as a bitmap of tiles, for where the grid `can_glance`. It looks up who stands on a tile
/// only for the units that are left.
struct TileViewport {
  Grid::Glance seen;
  Tile here;

  bool take(UnitId /*unit*/, Tile there, bool counts) {
    return seen.tiles.take(Patch::spot_of(there - here, counts));
  }
  [[nodiscard]] bool may_have_more() const { return !seen.tiles.empty(); }
  [[gnu::always_inline]] void for_each_left(auto&& visit) const {
    seen.tiles.for_each([&](Patch::Spot spot) {
      visit(seen.unit_at(spot), Patch::offset_of(spot).squared_length);
    });
  }
};

/// The set as a bit for each unit, for where the thinker `is_among_few`.
struct FewViewport {
  engine::FewUnits::Set seen;
  const engine::FewUnits& few;
  Tile here;

  bool take(UnitId unit, Tile /*there*/, bool counts) {
    const engine::FewUnits::Set found = seen & engine::FewUnits::Set{counts ? 1U : 0U}
                                                   << unit.raw();
    seen ^= found;
    return found != 0;
  }
  [[nodiscard]] bool may_have_more() const { return seen != 0; }
  [[gnu::always_inline]] void for_each_left(auto&& visit) const {
    engine::FewUnits::for_each(
        seen, [&](UnitId unit) { visit(unit, squared_distance(here, few.tile(unit))); });
  }
};

/// The set as any list of units. It uses the thinker's `marks`, so nothing else may while it lives.
class ListViewport {
 public:
  ListViewport(Thinker& thinker, Tile here, std::span<const UnitId> seen)
      : world_(thinker.world()), here_(here), seen_(seen), unlisted_(thinker.marks()) {
    for (const UnitId unit : seen_) unlisted_[unit.raw()] = 1;
  }
  ListViewport(const ListViewport&) = delete;
  ListViewport& operator=(const ListViewport&) = delete;
  ~ListViewport() {
    for (const UnitId unit : seen_) unlisted_[unit.raw()] = 0;
  }

  bool take(UnitId unit, Tile /*there*/, bool counts) {
    const auto found = static_cast<std::uint8_t>(unlisted_[unit.raw()] & (counts ? 1 : 0));
    unlisted_[unit.raw()] ^= found;
    return found != 0;
  }
  [[nodiscard]] bool may_have_more() const { return !seen_.empty(); }
  void for_each_left(auto&& visit) const {
    for (const UnitId unit : seen_) {
      if (unlisted_[unit.raw()] != 0) visit(unit, squared_distance(here_, world_.tile(unit)));
    }
  }

 private:
  const World& world_;
  Tile here_;
  std::span<const UnitId> seen_;
  std::uint8_t* unlisted_;
};

}  // namespace skirmish
