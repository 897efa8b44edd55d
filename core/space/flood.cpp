#include "core/space/flood.hpp"

#include <cstring>

namespace skirmish {

Flood::Neighbours Flood::begin(Tile start, int most_steps, engine::Symmetry symmetry) {
  start_ = start;
  radius_ = most_steps;
  cells_.resize(cell_of(start + Tile{radius_, radius_}) + 1);
  std::memset(cells_.data(), 0, cells_.size() * sizeof(Cell));
  cells_[cell_of(start)] = cell(0, 0);
  visits_.assign(1, {start, 0});
  const auto turned = [&](auto... ways) { return std::array{symmetry.direction(ways)...}; };
  Neighbours neighbours{turned(0, 2, 4, 6, 1, 3, 5, 7), {}};
  for (std::size_t i = 0; const Direction direction : neighbours.directions)
    neighbours.offsets[i++] = steps[direction].y * (2 * radius_ + 1) + steps[direction].x;
  return neighbours;
}

// Which neighbours are new can't be foreseen, so each is written down, and only those are kept.
void Flood::fill_round(const Map& map, Tile start, int most_steps, bool diagonals,
                       const TileBits& closed, engine::Symmetry symmetry) {
  const auto [directions, offsets] = begin(start, most_steps, symmetry);
  visits_.resize(cells_.size() + 1);
  Visit* end = visits_.data() + 1;
  for (const Visit* next = visits_.data(); next != end && next->steps < most_steps; ++next) {
    const Visit from = *next;
    Cell* const middle = &cells_[cell_of(from.tile)];
    const unsigned exits = map.exits(from.tile, closed);
    for (std::size_t first = 0; first < (diagonals ? 8U : 4U); first += 4) {
#pragma GCC unroll 4
      for (std::size_t i = first; i < first + 4; ++i) {
        Cell& beside = middle[offsets[i]];
        const unsigned is_new = exits >> directions[i] & (beside == 0 ? 1U : 0U);
        beside |= cell(from.steps + 1, directions[i]) & (0U - is_new);
        *end = {from.tile + steps[directions[i]], from.steps + 1};
        end += is_new;
      }
    }
  }
  visits_.resize(static_cast<std::size_t>(end - visits_.data()));
}

}  // namespace skirmish
