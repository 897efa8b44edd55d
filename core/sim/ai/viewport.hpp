#pragma once

#include "core/sim/ai/thinker.hpp"

// Two forms of what a unit has in view, for a model that compares that with a list of its own.
// `take` strikes a unit off if it is there and `counts`, and returns whether it did.
// `for_each_left` gives each of the others with its squared distance. Both use masks where branches
// would be unpredictable.
namespace skirmish {

/// For where the grid `can_glance`. It never looks up who is on a tile that was struck off.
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

/// For any list of units. It has the thinker's marks while it lives.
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
