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
  // A tile is queued as one word, so that a step is one addition.
  const auto word_of = [](Tile tile) {
    return static_cast<std::uint32_t>(tile.y * 0x1'0000 + tile.x);
  };
  std::array<std::uint32_t, 8> strides{};
  for (std::size_t i = 0; i < strides.size(); ++i) strides[i] = word_of(steps[directions[i]]);
  std::uint32_t* const queue = queue_.room_for(cells_.size() + 1);
  std::uint32_t* end = queue;
  *end++ = word_of(start);
  visits_.clear();
  for (const std::uint32_t* next = queue; next != end; ++next) {
    const std::uint32_t from = *next;
    const Tile tile{static_cast<int>(from & 0xffffU), static_cast<int>(from >> 16U)};
    Cell* const middle = &cells_[cell_of(tile)];
    const int count = static_cast<int>(*middle / 8) - 1;
    visits_.push_back({tile, count});
    if (count >= most_steps) continue;
    const unsigned exits = map.exits(tile, closed);
    for (std::size_t first = 0; first < (diagonals ? 8U : 4U); first += 4) {
#pragma GCC unroll 4
      for (std::size_t i = first; i < first + 4; ++i) {
        Cell& beside = middle[offsets[i]];
        const unsigned is_new = exits >> directions[i] & (beside == 0 ? 1U : 0U);
        beside |= cell(count + 1, directions[i]) & (0U - is_new);
        *end = from + strides[i];
        end += is_new;
      }
    }
  }
}

}  // namespace skirmish
