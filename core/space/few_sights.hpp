#pragma once

#include <array>

#include "core/space/few_units.hpp"
#include "core/space/sight_table.hpp"

namespace skirmish::engine {

/// Who is within one range and in sight of whom, among a few units on a map that has a sight table.
/// Sight is mutual, so when a unit moves, only its own pairs are tested again, and each once.
class FewSights {
 public:
  FewSights(Distance range, const Map& map) : range_(range), still_from_(map.area()) {}

  [[nodiscard]] Distance range() const { return range_; }

  /// Of all that have been placed, on the map or not. `looker` is one of them.
  [[nodiscard]] FewUnits::Set seen_by(UnitId looker, const FewUnits& few, const Map& map) {
    if (few.changes() != changes_ || (lookers_ & FewUnits::set_of(looker)) == 0)
      catch_up(looker, few, map);
    return seen_[looker.raw()];
  }

 private:
  /// What has been found out from one tile about the units that have never moved.
  struct Still {
    FewUnits::Set tested = 0;
    FewUnits::Set seen = 0;
  };

  void catch_up(UnitId looker, const FewUnits& few, const Map& map);
  /// Those of `others` that are in range and sight of a tile.
  [[nodiscard]] FewUnits::Set look(Tile from, FewUnits::Set others, const Map& map) const;

  Distance range_;
  std::uint64_t changes_ = 0;
  FewUnits::Set known_ = 0;
  FewUnits::Set lookers_ = 0;  // Only the pairs that have one of these are kept up.
  std::array<Tile, FewUnits::most> tiles_{};
  std::array<SightTable::Spot, FewUnits::most> spots_{};
  std::array<FewUnits::Set, FewUnits::most> seen_{};
  BigVector<Still> still_from_;  // By tile.
};

}  // namespace skirmish::engine
