#include "core/world/grid.hpp"

#include <bit>
#include <cstring>

#include "core/world/grid_scan.hpp"

namespace skirmish {
namespace {

using namespace grid_layout;

constexpr int cell_mask = cell_side - 1;

std::size_t cells_for(int tiles) { return static_cast<std::size_t>((tiles + cell_mask) / cell_side); }

std::uint8_t place_in_cell(Tile t) { return static_cast<std::uint8_t>((t.x & cell_mask) | (t.y & cell_mask) << row_shift); }

}  // namespace

Grid::Grid(int width, int height, FactionId factions)
    : width_(width), height_(height), cells_across_(cells_for(width)), cells_in_plane_(cells_across_ * cells_for(height)) {
  const std::size_t cells = cells_in_plane_ * std::min<std::size_t>(factions, FactionFilter::planes);
  places_.assign(cells * cell_slots + scan_bytes, empty_slot);
  units_.resize(cells * cell_slots);
  spill_numbers_.resize(cells);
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
  ++spilled_;
}

void Grid::erase(UnitId unit, Tile tile) {
  const Entry entry = entries_[unit.raw()];
  if (!entry.spilled) {
    places_[entry.slot] = empty_slot;
    return;
  }
  std::vector<Spill>& spill = spills_[spill_numbers_[cell_of(tile, FactionFilter::plane_of(entry.faction))] - 1];
  spill[entry.slot] = spill.back();
  entries_[spill.back().unit.raw()].slot = entry.slot;
  spill.pop_back();
  --spilled_;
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

/// `accepts` is given each candidate's `Sight::line_number` from `around`, which is nonsense for a
/// long line.
std::span<UnitId> Grid::collect(Tile around, int radius, const FactionFilter& wanted, QueryBuffer& buffer,
                                auto&& accepts) const {
  if (buffer.units.size() < entries_.size()) buffer.units.resize(entries_.size());
  UnitId* const found = buffer.units.data();
  const Tile low{std::max(around.x - radius, 0), std::max(around.y - radius, 0)};
  const Tile high{std::min(around.x + radius, width_ - 1), std::min(around.y + radius, height_ - 1)};
  const Tile first{low.x & ~cell_mask, low.y & ~cell_mask};
  const std::size_t stride = cells_across_ * cell_slots;
  std::size_t count = 0;
  std::int64_t candidates = 0;
  const auto consider = [&](UnitId unit, std::uint32_t line) {
    found[count] = unit;
    count += accepts(line) ? 1U : 0U;
    ++candidates;
  };

  for (unsigned planes = low.x <= high.x && low.y <= high.y ? wanted.plane_bits() : 0; planes != 0; planes &= planes - 1) {
    const auto plane = static_cast<std::size_t>(std::countr_zero(planes));
    for (Tile corner = first; corner.y <= high.y; corner.y += block_side) {
      for (corner.x = first.x; corner.x <= high.x; corner.x += block_side) {
        const std::size_t start = cell_of(corner, plane) * cell_slots;
        const BlockMatches matches = scan_block(&places_[start], stride, low - corner, high - corner);
        for (std::size_t row = 0; row < matches.size(); ++row) {
          const std::uint8_t* const places = places_.data() + (matches[row] != 0 ? start + row * stride : 0);
          const UnitId* const units = units_.data() + (places - places_.data());
          const std::uint32_t line = Sight::line_number(corner + Tile{0, static_cast<int>(row) * cell_side} - around);
          for (std::uint64_t rest = matches[row]; rest != 0; rest &= rest - 1) {
            const auto slot = static_cast<std::uint32_t>(std::countr_zero(rest));
            consider(units[slot], line + slot / cell_slots * cell_side + places[slot]);
          }
        }
      }
    }
    for (Tile corner = first; spilled_ > 0 && corner.y <= high.y; corner.y += cell_side) {
      for (corner.x = first.x; corner.x <= high.x; corner.x += cell_side) {
        const std::uint32_t number = spill_numbers_[cell_of(corner, plane)];
        if (number == 0) continue;
        for (const Spill& spill : spills_[number - 1]) {
          const Tile tile = corner + Tile{spill.place & cell_mask, spill.place >> row_shift};
          if (axis_distance(tile, around) <= radius) consider(spill.unit, Sight::line_number(tile - around));
        }
      }
    }
  }
  ++buffer.queries;
  buffer.candidates += candidates;
  if (!wanted.shares_a_plane()) return {found, count};
  return {found, std::remove_if(found, found + count, [&](UnitId unit) { return !wanted.contains(entries_[unit.raw()].faction); })};
}

std::span<UnitId> Grid::query(Tile around, int radius, const FactionFilter& wanted, QueryBuffer& buffer) const {
  return collect(around, radius, wanted, buffer, [](std::uint32_t /*line*/) { return true; });
}

std::span<UnitId> Grid::look(Tile around, int radius, const FactionFilter& wanted, const Sight& sight,
                             QueryBuffer& buffer) const {
  return collect(around, radius, wanted, buffer,
                 [view = Sight::View(sight, around)](std::uint32_t line) { return view.clear(line); });
}

}  // namespace skirmish
