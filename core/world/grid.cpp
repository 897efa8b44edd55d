#include "core/world/grid.hpp"

#include <bit>
#include <cstring>

#include "core/world/grid_scan.hpp"

namespace skirmish {
namespace {

using namespace grid_layout;

constexpr int cell_mask = cell_side - 1;

std::size_t cells_for(int tiles) {
  return static_cast<std::size_t>((tiles + cell_mask) / cell_side);
}

std::uint8_t place_in_cell(Tile t) {
  return static_cast<std::uint8_t>((t.x & cell_mask) | (t.y & cell_mask) << row_shift);
}

}  // namespace

Grid::Grid(int width, int height, FactionId factions)
    : width_(width),
      height_(height),
      cells_across_(cells_for(width)),
      cells_in_plane_(cells_across_ * cells_for(height)) {
  const std::size_t cells =
      cells_in_plane_ * std::min<std::size_t>(factions, FactionFilter::planes);
  // A block at the map's edge reads on into the next row or plane, or at last into this margin.
  places_.assign((cells + (block_cells - 1) * cells_across_) * cell_slots + scan_bytes, empty_slot);
  units_.resize(places_.size());
  spill_numbers_.resize(cells);
  spilling_cells_.resize(cells);
}

std::size_t Grid::cell_of(Tile tile, std::size_t plane) const {
  return plane * cells_in_plane_ + static_cast<std::size_t>(tile.y) / cell_side * cells_across_ +
         static_cast<std::size_t>(tile.x) / cell_side;
}

void Grid::insert(UnitId unit, Tile tile, FactionId faction) {
  if (unit.raw() >= entries_.size()) entries_.resize(unit.raw() + 1);
  const std::size_t cell = cell_of(tile, FactionFilter::plane_of(faction));
  std::uint8_t* const places = &places_[cell * cell_slots];
  if (auto* free = static_cast<std::uint8_t*>(std::memchr(places, empty_slot, cell_slots))) {
    const auto slot = static_cast<std::uint32_t>(free - places_.data());
    *free = place_in_cell(tile);
    units_[slot] = unit;
    entries_[unit.raw()] = {slot, faction, false};
    return;
  }
  if (spill_numbers_[cell] == 0) {
    spills_.emplace_back();
    spill_numbers_[cell] = static_cast<std::uint32_t>(spills_.size());
  }
  std::vector<Spill>& spill = spills_[spill_numbers_[cell] - 1];
  entries_[unit.raw()] = {static_cast<std::uint32_t>(spill.size()), faction, true};
  spill.push_back({unit, place_in_cell(tile)});
  if (spill.size() == 1) count_spill(tile, FactionFilter::plane_of(faction), 1);
}

void Grid::erase(UnitId unit, Tile tile) {
  const Entry entry = entries_[unit.raw()];
  if (!entry.spilled) {
    places_[entry.slot] = empty_slot;
    return;
  }
  std::vector<Spill>& spill =
      spills_[spill_numbers_[cell_of(tile, FactionFilter::plane_of(entry.faction))] - 1];
  spill[entry.slot] = spill.back();
  entries_[spill.back().unit.raw()].slot = entry.slot;
  spill.pop_back();
  if (spill.empty()) count_spill(tile, FactionFilter::plane_of(entry.faction), -1);
}

void Grid::count_spill(Tile tile, std::size_t plane, int change) {
  for (int y = tile.y; y >= 0 && y > tile.y - block_side; y -= cell_side) {
    for (int x = tile.x; x >= 0 && x > tile.x - block_side; x -= cell_side) {
      std::uint8_t& count = spilling_cells_[cell_of({x, y}, plane)];
      count = static_cast<std::uint8_t>(count + change);
    }
  }
}

void Grid::move(UnitId unit, Tile from, Tile to) {
  const Entry entry = entries_[unit.raw()];
  if (((from.x ^ to.x) | (from.y ^ to.y)) <= cell_mask && !entry.spilled) {
    places_[entry.slot] = place_in_cell(to);
  } else {
    erase(unit, from);
    insert(unit, to, entry.faction);
  }
}

struct Grid::Search {
  Tile around;
  Tile low;  ///< The corners of the box, cut to the map.
  Tile high;
  UnitId* end;  ///< Of what has been found.
  std::int64_t candidates = 0;

  [[nodiscard]] Tile first_corner() const { return {low.x & ~cell_mask, low.y & ~cell_mask}; }
};

[[gnu::always_inline]] inline Grid::Search Grid::begin_search(Tile around, int radius,
                                                              QueryBuffer& buffer) const {
  if (buffer.units.size() < entries_.size()) [[unlikely]]
    buffer.units.resize(entries_.size());
  return {around,
          {std::max(around.x - radius, 0), std::max(around.y - radius, 0)},
          {std::min(around.x + radius, width_ - 1), std::min(around.y + radius, height_ - 1)},
          buffer.units.data()};
}

/// `accepts` is given each candidate's `Sight::line_number`, which is nonsense for a long line.
[[gnu::always_inline]] inline void Grid::search_block(Search& search, Tile corner,
                                                      std::size_t plane, auto accepts) const {
  const std::size_t cell = cell_of(corner, plane);
  const std::size_t stride = cells_across_ * cell_slots;
  const std::uint8_t* places = &places_[cell * cell_slots];
  const UnitId* units = &units_[cell * cell_slots];
  const BlockMatches matches =
      scan_block(places, stride, search.low - corner, search.high - corner);
  UnitId* end = search.end;
  auto line = static_cast<std::size_t>(
      static_cast<std::int32_t>(Sight::line_number(corner - search.around)));
#pragma GCC unroll 3
  for (std::size_t row = 0; row < block_cells; ++row) {
    for (std::uint64_t rest = matches.rows[row]; rest != 0; rest &= rest - 1) {
      const auto slot = static_cast<std::size_t>(static_cast<unsigned>(std::countr_zero(rest)));
      *end = units[slot];
      end += accepts(line + slot / cell_slots * cell_side + places[slot]) ? 1 : 0;
    }
    if (row + 1 == block_cells) break;
    line += cell_side << row_shift;
    places += stride;
    units += stride;
  }
  search.end = end;
  search.candidates += matches.count;
  if (spilling_cells_[cell] != 0) [[unlikely]]
    search_spills(search, corner, plane, accepts);
}

[[gnu::noinline]] void Grid::search_spills(Search& search, Tile corner, std::size_t plane,
                                           auto accepts) const {
  for (int y = corner.y; y < corner.y + block_side && y <= search.high.y; y += cell_side) {
    for (int x = corner.x; x < corner.x + block_side && x <= search.high.x; x += cell_side) {
      const std::uint32_t number = spill_numbers_[cell_of({x, y}, plane)];
      if (number == 0) continue;
      for (const Spill& spill : spills_[number - 1]) {
        const Tile tile{x + (spill.place & cell_mask), y + (spill.place >> row_shift)};
        if (tile.x < search.low.x || tile.y < search.low.y || tile.x > search.high.x ||
            tile.y > search.high.y)
          continue;
        ++search.candidates;
        if (accepts(Sight::line_number(tile - search.around))) *search.end++ = spill.unit;
      }
    }
  }
}

[[gnu::always_inline]] inline std::span<UnitId> Grid::end_search(const Search& search,
                                                                 const FactionFilter& wanted,
                                                                 QueryBuffer& buffer) const {
  ++buffer.queries;
  buffer.candidates += search.candidates;
  UnitId* const found = buffer.units.data();
  if (!wanted.shares_a_plane()) return {found, search.end};
  return {found, std::remove_if(found, search.end, [&](UnitId unit) {
            return !wanted.contains(entries_[unit.raw()].faction);
          })};
}

std::span<UnitId> Grid::query(Tile around, int radius, const FactionFilter& wanted,
                              QueryBuffer& buffer) const {
  Search search = begin_search(around, radius, buffer);
  if (search.low.x > search.high.x || search.low.y > search.high.y) return {};
  for (unsigned planes = wanted.plane_bits(); planes != 0; planes &= planes - 1) {
    for (int y = search.first_corner().y; y <= search.high.y; y += block_side) {
      for (int x = search.first_corner().x; x <= search.high.x; x += block_side) {
        search_block(search, {x, y}, static_cast<std::size_t>(std::countr_zero(planes)),
                     [](std::size_t /*line*/) { return true; });
      }
    }
  }
  return end_search(search, wanted, buffer);
}

void Grid::prefetch(Tile around, const FactionFilter& wanted, const Sight& sight) const {
  if (wanted.plane_bits() == 0) return;
  const Tile low{std::max(around.x - Sight::reach, 0), std::max(around.y - Sight::reach, 0)};
  const std::size_t first =
      cell_of(low, static_cast<std::size_t>(std::countr_zero(wanted.plane_bits()))) * cell_slots;
  for (std::size_t row = 0; row < block_cells; ++row) {
    const std::size_t start = first + row * cells_across_ * cell_slots;
    load_soon(&places_[start]);
    load_soon(&places_[start + std::size_t{block_cells} * cell_slots - 1]);
    for (std::size_t cell = 0; cell < block_cells; ++cell)
      load_soon(&units_[start + cell * cell_slots]);
  }
  sight.prefetch(around);
}

std::span<UnitId> Grid::look(Tile around, int radius, const FactionFilter& wanted,
                             const Sight& sight, QueryBuffer& buffer) const {
  static_assert(2 * Sight::reach + cell_side <= block_side, "one block must hold any box");
  Search search = begin_search(around, radius, buffer);
  for (unsigned planes = wanted.plane_bits(); planes != 0; planes &= planes - 1) {
    search_block(
        search, search.first_corner(), static_cast<std::size_t>(std::countr_zero(planes)),
        [view = Sight::View(sight, around)](std::size_t line) { return view.clear(line); });
  }
  return end_search(search, wanted, buffer);
}

}  // namespace skirmish
