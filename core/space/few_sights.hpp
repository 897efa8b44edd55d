#pragma once

#include <array>

#include "core/space/few_units.hpp"
#include "core/space/map.hpp"

namespace skirmish::engine {

/// Who is within one range and in sight of whom, among a few units on a map that has a sight table.
/// Sight is mutual, so when a unit moves, only its own pairs are tested again, and each once.
class FewSights {
 public:
  explicit FewSights(Distance range) : range_(range) {}

  [[nodiscard]] Distance range() const { return range_; }

  /// Of all that have been placed, on the map or not. `looker` is one of them.
  [[nodiscard]] FewUnits::Set seen_by(UnitId looker, const FewUnits& few, const Map& map) {
    if (few.changes() != changes_ || (lookers_ & FewUnits::set_of(looker)) == 0)
      catch_up(looker, few, map);
    return seen_[looker.raw()];
  }

 private:
  void catch_up(UnitId looker, const FewUnits& few, const Map& map);
  /// Those of `others` that are in range and sight of a tile.
  [[nodiscard]] FewUnits::Set look(Tile from, FewUnits::Set others, const Map& map) const;

  Distance range_;
  std::uint64_t changes_ = 0;
  FewUnits::Set known_ = 0;
  FewUnits::Set lookers_ = 0;  // Only their sets are kept up.
  std::array<Tile, FewUnits::most> tiles_{};
  std::array<FewUnits::Set, FewUnits::most> seen_{};
};

}  // namespace skirmish::engine
