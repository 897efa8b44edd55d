#include "core/space/few_sights.hpp"

#include <utility>

#include "core/space/sight_table.hpp"

namespace skirmish::engine {

[[gnu::always_inline]] inline FewUnits::Set FewSights::look(Tile from, FewUnits::Set others,
                                                            const Map& map) const {
  const SightTable::View view = map.sight_table()->view(map, from);
  const std::int64_t most = squared_tiles(range_);
  FewUnits::Set seen = 0;
  FewUnits::for_each(others, [&](UnitId other) {
    const Tile there = tiles_[other.raw()];
    seen |= FewUnits::Set{view.sees_if(there, squared_distance(from, there) <= most) ? 1U : 0U}
            << other.raw();
  });
  return seen;
}

void FewSights::catch_up(UnitId looker, const FewUnits& few, const Map& map) {
  FewUnits::Set moved = (few.placed() & ~known_) | (FewUnits::set_of(looker) & ~lookers_);
  FewUnits::for_each(few.restless() | moved, [&](UnitId unit) {
    moved |=
        FewUnits::Set{std::exchange(tiles_[unit.raw()], few.tile(unit)) != few.tile(unit) ? 1U : 0U}
        << unit.raw();
  });
  changes_ = few.changes();
  known_ = few.placed();
  lookers_ |= FewUnits::set_of(looker);
  FewUnits::for_each(moved, [&](UnitId unit) {
    const FewUnits::Set self = FewUnits::set_of(unit);
    const FewUnits::Set seen = seen_[unit.raw()] =
        look(tiles_[unit.raw()], (lookers_ & self) != 0 ? known_ : lookers_, map);
    FewUnits::for_each(lookers_, [&](UnitId other) {
      seen_[other.raw()] = (seen_[other.raw()] & ~self) | (seen >> other.raw() & 1U) << unit.raw();
    });
  });
}

}  // namespace skirmish::engine
