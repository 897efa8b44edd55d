#include "core/space/roster.hpp"

#include <cstring>

namespace skirmish::engine {
namespace {

/// In a vector register where there are any.
using Lanes = std::int16_t __attribute__((vector_size(16)));

Lanes all_lanes(int value) { return Lanes{} + static_cast<std::int16_t>(value); }
Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }

/// In every lane.
Lanes least_of(Lanes all) {
  all = lesser(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
  all = lesser(all, __builtin_shufflevector(all, all, 2, 3, 0, 1, 6, 7, 4, 5));
  return lesser(all, __builtin_shufflevector(all, all, 1, 0, 3, 2, 5, 4, 7, 6));
}

/// A gap beyond the roster's reach is cut short, so that two squares fit in a lane.
Lanes squared_gaps(const std::int16_t* coordinates, Lanes from) {
  Lanes gaps;
  std::memcpy(&gaps, coordinates, sizeof gaps);
  gaps = lesser(greater(gaps - from, all_lanes(-Roster::reach - 1)), all_lanes(Roster::reach + 1));
  return gaps * gaps;
}

}  // namespace

void Roster::add(UnitId unit, FactionId faction) {
  is_kept_ = unit.raw() <= most_units;
  if (!is_kept_) return;
  const auto raw = static_cast<std::int16_t>(unit.raw());
  if (stretches_.empty() || stretches_.back().faction != faction)
    stretches_.push_back({raw, raw, faction});
  ++stretches_.back().end;
  take(unit);
}

UnitId Roster::nearest(Tile around, const FactionFilter& wanted) const {
  const Lanes x = all_lanes(around.x);
  const Lanes y = all_lanes(around.y);
  const Lanes too_far = all_lanes(reach * reach + 1);
  Lanes least = too_far;
  Lanes nearest = {};
  for (const Stretch& stretch : stretches_) {
    if (!wanted.contains(stretch.faction)) continue;
    const Lanes last = all_lanes(stretch.end - 1);
    Lanes units = Lanes{0, 1, 2, 3, 4, 5, 6, 7} + stretch.first;
    for (int first = stretch.first; first < stretch.end;
         first += int{lanes}, units += std::int16_t{lanes}) {
      const Lanes gaps =
          greater(squared_gaps(xs_.data() + first, x) + squared_gaps(ys_.data() + first, y),
                  (units > last) & too_far);
      nearest = greater(nearest, units & (gaps < least));  // Units only rise within a lane.
      least = lesser(least, gaps);
    }
  }
  return UnitId::from_raw(static_cast<std::size_t>(
      least_of(least == least_of(least) ? nearest : all_lanes(most_units))[0]));
}

}  // namespace skirmish::engine
