#include "core/space/few_sights.hpp"

#include <bit>

namespace skirmish::engine {

[[gnu::always_inline]] inline FewUnits::Set FewSights::look(Tile from, FewUnits::Set others,
                                                            const Map& map) const {
  const SightTable::View view = map.sight_table()->view(map, from);
  const std::int64_t most = squared_tiles(range_);
  FewUnits::Set seen = 0;
  for (; others != 0; others &= others - 1) {
    const auto raw = static_cast<std::size_t>(std::countr_zero(others));
    const bool is_seen =
        view.sees_if(tiles_[raw], spots_[raw], squared_distance(from, tiles_[raw]) <= most);
    seen |= others & (0 - others) & (0 - FewUnits::Set{is_seen ? 1U : 0U});
  }
  return seen;
}

void FewSights::catch_up(UnitId looker, const FewUnits& few, const Map& map) {
  const FewUnits::Set moved = (FewUnits::set_of(looker) & ~lookers_) | few.moved_since(changes_);
  FewUnits::for_each(moved, [&](UnitId unit) {
    tiles_[unit.raw()] = few.tile(unit);
    spots_[unit.raw()] = SightTable::spot_of(map, few.tile(unit));
  });
  changes_ = few.changes();
  known_ = few.placed();
  lookers_ |= FewUnits::set_of(looker);
  const FewUnits::Set still = known_ & ~few.restless();
  FewUnits::for_each(moved, [&](UnitId unit) {
    const FewUnits::Set self = FewUnits::set_of(unit);
    const Tile here = tiles_[unit.raw()];
    const bool looks = (lookers_ & self) != 0;
    FewUnits::Set seen = look(here, looks ? few.restless() : lookers_, map);
    if (looks) {
      Still& known = still_from_[map.index(here)];
      if ((still & ~known.tested) != 0) known = {still, look(here, still, map)};
      seen |= known.seen & still;
    }
    FewUnits::for_each((seen ^ seen_[unit.raw()]) & ~self,
                       [&](UnitId other) { seen_[other.raw()] ^= self; });
    seen_[unit.raw()] = seen;
  });
}

}  // namespace skirmish::engine
