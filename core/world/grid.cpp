#include "core/world/grid.hpp"

#include <bit>

namespace skirmish {

Grid::Grid(int width, int height, FactionId factions)
    : width_(width),
      height_(height),
      any_plane_(std::min<std::uint32_t>(factions, FactionFilter::planes)),
      planes_(width, height, false, any_plane_ + 1),
      occupants_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

void Grid::insert(UnitId unit, Tile tile, FactionId faction) {
  if (unit.raw() >= factions_.size()) factions_.resize(unit.raw() + 1);
  factions_[unit.raw()] = faction;
  arrive(unit, tile);
}

void Grid::start_sharing(UnitId unit, Tile tile) {
  lists_.resize(factions_.size());
  const UnitId next = UnitId::from_raw(occupant(tile) & ~shared);
  if ((occupant(tile) & shared) == 0) lists_[next.raw()].next = {};
  lists_[next.raw()].previous = unit;
  lists_[unit.raw()] = {{}, next};
  occupant(tile) = unit.raw() | shared;
  ++sharers_;
}

void Grid::stop_sharing(UnitId unit, Tile tile) {
  const Neighbours own = lists_[unit.raw()];
  lists_[own.previous.raw()].next = own.next;
  lists_[own.next.raw()].previous = own.previous;
  const UnitId first = own.previous ? UnitId::from_raw(occupant(tile) & ~shared) : own.next;
  occupant(tile) = first.raw() | (lists_[first.raw()].next ? shared : 0);
  --sharers_;
  for (UnitId other = first; other; other = lists_[other.raw()].next) {
    if (plane_of(other) == plane_of(unit)) return;
  }
  planes_.reset(planes_.in_layer(planes_.place(tile), plane_of(unit)));
}

[[gnu::always_inline]] inline UnitId* Grid::collect(std::uint32_t first,
                                                    const FactionFilter& wanted,
                                                    UnitId* end) const {
  if ((first & shared) == 0) [[likely]] {
    *end = UnitId::from_raw(first);
    return !wanted.shares_a_plane() || wanted.contains(factions_[first]) ? end + 1 : end;
  }
  for (UnitId unit = UnitId::from_raw(first & ~shared); unit; unit = lists_[unit.raw()].next) {
    if (wanted.contains(factions_[unit.raw()])) *end++ = unit;
  }
  return end;
}

std::span<UnitId> Grid::query(Tile around, int radius, const FactionFilter& wanted,
                              QueryBuffer& buffer) const {
  const Tile low{std::max(around.x - radius, 0), std::max(around.y - radius, 0)};
  const Tile high{std::min(around.x + radius, width_ - 1),
                  std::min(around.y + radius, height_ - 1)};
  const unsigned all_planes = (1U << any_plane_) - 1;
  const unsigned layers = wanted.plane_bits() == all_planes ? all_planes + 1 : wanted.plane_bits();
  UnitId* const found = buffer.units.room_for(factions_.size());
  UnitId* end = found;
  ++buffer.queries;
  for (Tile corner = low; corner.x <= high.x; corner.x += 8) {
    const std::uint64_t columns =
        TileBits::first_columns[static_cast<std::size_t>(std::min(high.x - corner.x + 1, 8))];
    for (corner.y = low.y; corner.y <= high.y; corner.y += 8) {
      const TileBits::Place place = planes_.place(corner);
      std::uint64_t tiles = 0;
      for (unsigned rest = layers; rest != 0; rest &= rest - 1)
        tiles |=
            planes_.square(planes_.in_layer(place, static_cast<unsigned>(std::countr_zero(rest))));
      for (tiles &= columns >> 8 * std::max(corner.y + 7 - high.y, 0); tiles != 0;
           tiles &= tiles - 1) {
        const int bit = std::countr_zero(tiles);
        end = collect(occupant(corner + Tile{bit & 7, bit >> 3}), wanted, end);
        ++buffer.candidates;
      }
    }
  }
  return {found, end};
}

std::span<UnitId> Grid::look(Tile around, const Patch& area, const FactionFilter& wanted,
                             const Map& map, QueryBuffer& buffer) const {
  UnitId* const found = buffer.units.room_for(factions_.size());
  UnitId* end = found;
  const Glance seen = glance(around, area, wanted, map, buffer);
  seen.tiles.for_each(
      [&](Patch::Spot spot) { end = collect(seen.unit_at(spot).raw(), wanted, end); });
  return {found, end};
}

void Grid::prefetch_look(Tile around, const FactionFilter& wanted, const Map& map) const {
  if (wanted.plane_bits() == 0) return;
  const TileBits::Place corner = planes_.place(around - Tile{Patch::reach, Patch::reach});
  map.walls().prefetch_patch(corner);
  planes_.prefetch_patch(
      planes_.in_layer(corner, static_cast<unsigned>(std::countr_zero(wanted.plane_bits()))));
}

}  // namespace skirmish
