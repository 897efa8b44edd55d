#include "core/world/grid.hpp"

#include "core/world/grid_scan.hpp"

namespace skirmish {
namespace {

constexpr int cell_mask = (1 << Grid::cell_bits) - 1;
constexpr std::uint32_t tile_bits = (1U << Grid::code_shift) - 1;

int cells_for(int tiles) { return (tiles + cell_mask) >> Grid::cell_bits; }

std::uint32_t place_in_cell(Tile t) {
  return static_cast<std::uint32_t>((t.x & cell_mask) | (t.y & cell_mask) << Grid::cell_bits);
}

}  // namespace

Grid::Grid(int width, int height)
    : width_(width), height_(height), cells_across_(cells_for(width)) {
  const int cells = cells_across_ * cells_for(height);
  lines_.resize(static_cast<std::size_t>(cells));
}

void Grid::insert(UnitId unit, Tile tile, FactionId faction) {
  if (unit.raw() >= slots_.size()) {
    slots_.resize(unit.raw() + 1);
    factions_.resize(unit.raw() + 1);
  }
  factions_[unit.raw()] = faction;
  place(
      unit, tile,
      unit.raw() << unit_shift | FactionFilter::code(faction) << code_shift | place_in_cell(tile));
}

void Grid::erase(UnitId unit) { entry_of(unit) = 0; }

void Grid::move(UnitId unit, Tile from, Tile to) {
  std::uint32_t& entry = entry_of(unit);
  const std::uint32_t moved = (entry & ~tile_bits) | place_in_cell(to);
  if (((from.x ^ to.x) | (from.y ^ to.y)) <= cell_mask) {
    entry = moved;
  } else {
    entry = 0;
    place(unit, to, moved);
  }
}

std::uint32_t& Grid::entry_of(UnitId unit) {
  const std::uint32_t slot = slots_[unit.raw()];
  return lines_[slot / line_size].words[slot % line_size];
}

void Grid::place(UnitId unit, Tile tile, std::uint32_t entry) {
  const int cell = (tile.y >> cell_bits) * cells_across_ + (tile.x >> cell_bits);
  for (auto line = static_cast<std::size_t>(cell);;
       line = lines_[line].words.back() >> unit_shift) {
    auto& words = lines_[line].words;
    for (std::size_t i = 0; i + 1 < line_size; ++i) {
      if (words[i] != 0) continue;
      words[i] = entry;
      slots_[unit.raw()] = static_cast<std::uint32_t>(line * line_size + i);
      return;
    }
    if (words.back() == 0) {
      words.back() = static_cast<std::uint32_t>(lines_.size() << unit_shift);
      lines_.emplace_back();
    }
  }
}

std::span<UnitId> Grid::query(Tile around, int radius, const FactionFilter& wanted,
                              QueryBuffer& buffer) const {
  // The scan stores whole vectors, so it may write a line's worth past the last result.
  if (buffer.size() < slots_.size() + line_size) buffer.resize(slots_.size() + line_size);
  const GridScan scan{
      lines_.data(),
      cells_across_,
      {std::max(around.x - radius, 0), std::max(around.y - radius, 0)},
      {std::min(around.x + radius, width_ - 1), std::min(around.y + radius, height_ - 1)},
      wanted.codes()};
  if (scan.low.x > scan.high.x || scan.low.y > scan.high.y) return {};
  const std::span<UnitId> found(buffer.data(), scan_grid(scan, buffer.data()));
  if ((wanted.codes() >> FactionFilter::shared_code) == 0) return found;
  const auto end = std::remove_if(found.begin(), found.end(), [&](UnitId unit) {
    return !wanted.contains(factions_[unit.raw()]);
  });
  return {found.begin(), end};
}

}  // namespace skirmish
