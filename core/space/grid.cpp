#include "core/space/grid.hpp"

#include <bit>

#include "core/base/branchless.hpp"
#include "core/space/sight.hpp"

namespace skirmish {
namespace {

/// The tiles of an 8x8 square that are nearer to its fourth row and column than any outside it.
struct CloseTiles {
  static constexpr Tile middle{3, 3};
  static constexpr int squared_range = 15;

  std::uint64_t all = 0;
  std::array<std::uint64_t, 64> touched{};  ///< By the line from the middle.
  std::array<std::uint8_t, 64> squared_gaps{};
  std::array<std::uint64_t, squared_range + 1> rings{};  ///< By those.
};

constexpr CloseTiles close_tiles = [] {
  CloseTiles close;
  for (std::size_t bit = 0; bit < 64; ++bit) {
    const Tile offset =
        Tile{static_cast<int>(bit % 8), static_cast<int>(bit / 8)} - CloseTiles::middle;
    if (squared_distance(offset, {}) > CloseTiles::squared_range) continue;
    close.all |= std::uint64_t{1} << bit;
    close.squared_gaps[bit] = static_cast<std::uint8_t>(squared_distance(offset, {}));
    close.rings[close.squared_gaps[bit]] |= std::uint64_t{1} << bit;
    all_touched(offset, [&](Tile t) {
      close.touched[bit] |= std::uint64_t{1}
                            << (8 * (t.y + CloseTiles::middle.y) + t.x + CloseTiles::middle.x);
      return true;
    });
  }
  return close;
}();

}  // namespace

Grid::Grid(int width, int height, FactionId factions, std::size_t units)
    : width_(width),
      height_(height),
      any_plane_(std::min<std::uint32_t>(factions, FactionFilter::planes)),
      planes_(width, height, false, any_plane_ + 1),
      occupants_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) + 1) {
  factions_.reserve(units + 1);
}

void Grid::insert(UnitId unit, Tile tile, FactionId faction) {
  if (unit.raw() >= factions_.size()) factions_.resize(unit.raw() + 1);
  factions_[unit.raw()] = faction;
  has_few_ = factions_.size() <= engine::FewUnits::most;
  arrive(unit, tile);
}

void Grid::start_sharing(UnitId unit, Tile tile) {
  lists_.resize(factions_.size());
  const UnitId next = UnitId::from_raw(occupant(tile).get() & ~shared);
  if ((occupant(tile).get() & shared) == 0) lists_[next.raw()].next = {};
  lists_[next.raw()].previous = unit;
  lists_[unit.raw()] = {{}, next};
  occupant(tile).set(unit.raw() | shared);
  ++sharers_;
}

void Grid::stop_sharing(UnitId unit, Tile tile) {
  const Neighbours own = lists_[unit.raw()];
  lists_[own.previous.raw()].next = own.next;
  lists_[own.next.raw()].previous = own.previous;
  const UnitId first = own.previous ? UnitId::from_raw(occupant(tile).get() & ~shared) : own.next;
  occupant(tile).set(first.raw() | (lists_[first.raw()].next ? shared : 0));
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

[[gnu::always_inline]] inline std::span<UnitId> Grid::query_few(Tile around, int radius,
                                                                const FactionFilter& wanted,
                                                                QueryBuffer& buffer) const {
  UnitId* const found = buffer.units.room_for(engine::FewUnits::most);
  UnitId* end = found;
  const Tile corner = around - Tile{radius, radius};
  engine::FewUnits::for_each(few_.in_planes_of(wanted), [&](UnitId unit) {
    const Tile offset = few_.tile(unit) - corner;
    append_if(end, unit,
              std::max(static_cast<unsigned>(offset.x), static_cast<unsigned>(offset.y)) <=
                  2 * static_cast<unsigned>(radius));
  });
  if (wanted.shares_a_plane())
    end = std::remove_if(found, end,
                         [&](UnitId unit) { return !wanted.contains(factions_[unit.raw()]); });
  ++buffer.queries;
  buffer.candidates += end - found;
  return {found, end};
}

std::span<UnitId> Grid::query(Tile around, int radius, const FactionFilter& wanted,
                              QueryBuffer& buffer) const {
  if (radius < 0) return {};
  // A square of tiles costs as much as several units.
  if (const int squares = radius / 4 + 1;
      has_few() && std::ssize(factions_) <= 8 * std::int64_t{squares} * squares)
    return query_few(around, radius, wanted, buffer);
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
        end = collect(occupant(corner + Tile{bit & 7, bit >> 3}).get(), wanted, end);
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
  engine::SightCache sight_cache;
  const Glance seen = glance(around, area, wanted, map, sight_cache, buffer);
  seen.tiles.for_each(
      [&](Patch::Spot spot) { end = collect(seen.unit_at(spot).raw(), wanted, end); });
  return {found, end};
}

// In a fight the nearest is mostly close, and then the rest can't matter.
UnitId Grid::nearest(Tile around, Distance range, const FactionFilter& wanted, const Map& map,
                     QueryBuffer& buffer) const {
  const TileBits::Place corner = planes_.place(around - CloseTiles::middle);
  std::uint64_t tiles = 0;
  for (unsigned rest = wanted.plane_bits(); rest != 0; rest &= rest - 1)
    tiles |=
        planes_.square(planes_.in_layer(corner, static_cast<unsigned>(std::countr_zero(rest))));
  const std::uint64_t walls = map.walls().square(corner);
  std::size_t least = CloseTiles::squared_range;
  std::uint64_t seen = 0;
  std::int64_t candidates = 0;
  const std::uint64_t touching = tiles & (close_tiles.rings[0] | close_tiles.rings[1]);
  for (tiles = touching != 0 ? touching : tiles & close_tiles.all; tiles != 0;
       tiles &= tiles - 1, ++candidates) {
    const auto bit = static_cast<unsigned>(std::countr_zero(tiles));
    const std::uint64_t hidden = (walls & close_tiles.touched[bit]) != 0 ? ~std::uint64_t{0} : 0;
    least = std::min<std::size_t>(least, close_tiles.squared_gaps[bit] | hidden);
    seen |= tiles & (0 - tiles) & ~hidden;
  }
  if (seen == 0 || static_cast<std::int64_t>(least) > squared_tiles(range))
    return nearest_of_all(around, range, wanted, map, buffer);
  ++buffer.queries;
  buffer.candidates += candidates;
  // The first and the last are looked at together, which spares the usual tie a branch.
  const auto unit_at = [&](int bit) {
    return occupant(around - CloseTiles::middle + Tile{bit & 7, bit >> 3}).get();
  };
  seen &= close_tiles.rings[least];
  std::uint32_t first = unit_at(63 ^ std::countl_zero(seen));
  do {
    first = std::min(first, unit_at(std::countr_zero(seen)));
    seen &= seen - 1;
  } while ((seen & (seen - 1)) != 0);
  return UnitId::from_raw(first);
}

[[gnu::noinline]] UnitId Grid::nearest_of_all(Tile around, Distance range,
                                              const FactionFilter& wanted, const Map& map,
                                              QueryBuffer& buffer) const {
  engine::SightCache sight_cache;
  const Glance seen = glance(around, Patch::disc(range), wanted, map, sight_cache, buffer);
  std::uint64_t best = std::uint64_t{1} << 62U;  // Nobody, further off than any.
  seen.tiles.for_each([&](Patch::Spot spot) {
    best = std::min(best, std::uint64_t{Patch::offset_of(spot).squared_length} << 32U |
                              seen.unit_at(spot).raw());
  });
  return UnitId::from_raw(static_cast<std::uint32_t>(best));
}

void Grid::prefetch_nearest(Tile around, const FactionFilter& wanted, const Map& map) const {
  if (wanted.plane_bits() == 0) return;
  const TileBits::Place corner = planes_.place(around - CloseTiles::middle);
  map.walls().prefetch_square(corner);
  planes_.prefetch_square(
      planes_.in_layer(corner, static_cast<unsigned>(std::countr_zero(wanted.plane_bits()))));
}

void Grid::prefetch_look(Tile around, const FactionFilter& wanted, const Map& map) const {
  if (wanted.plane_bits() == 0) return;
  const TileBits::Place corner = planes_.place(around - Tile{Patch::reach, Patch::reach});
  map.walls().prefetch_patch(corner);
  planes_.prefetch_patch(
      planes_.in_layer(corner, static_cast<unsigned>(std::countr_zero(wanted.plane_bits()))));
}

}  // namespace skirmish
