#pragma once

#include <span>
#include <vector>

#include "core/space/map.hpp"

namespace skirmish {

/// The tiles within some steps of a start, nearest first. It keeps its memory between fills.
class Flood {
 public:
  struct Visit {
    Tile tile;
    int steps = 0;
  };

  /// Goes round walls, and tiles that are not `open`, and no further than it takes to reach
  /// `sought`. `symmetry` orders the tiles that are equally far.
  void fill(const Map& map, Tile start, int most_steps, bool diagonals, auto&& open,
            Tile sought = {-1, -1}, engine::Symmetry symmetry = {}) {
    const auto [straight_first, offsets] = begin(start, most_steps, symmetry);
    for (std::size_t i = 0; i < visits_.size() && visits_[i].steps < most_steps; ++i) {
      const Visit from = visits_[i];
      Cell* const middle = &cells_[cell_of(from.tile)];
      unsigned fresh = 0;
#pragma GCC unroll 8
      for (unsigned k = 0; k < offsets.size(); ++k)
        fresh |= (middle[offsets[k]] == 0 ? 1U : 0U) << k;
      fresh &= diagonals ? 0xffU : 0xfU;
      for (const unsigned exits = map.exits(from.tile); fresh != 0; fresh &= fresh - 1) {
        const auto k = static_cast<std::size_t>(std::countr_zero(fresh));
        const Direction direction = straight_first[k];
        const Tile next = from.tile + steps[direction];
        if (((exits >> direction) & 1U) == 0 || !open(next)) continue;
        middle[offsets[k]] = cell(from.steps + 1, direction);
        visits_.push_back({next, from.steps + 1});
        if (next == sought) most_steps = from.steps + 1;
      }
    }
  }

  /// As `fill` where all tiles are open but those of `closed`, and quicker.
  void fill_round(const Map& map, Tile start, int most_steps, bool diagonals,
                  const TileBits& closed, engine::Symmetry symmetry);

  [[nodiscard]] std::span<const Visit> visits() const { return visits_; }
  /// -1 for a tile that was not reached.
  [[nodiscard]] int steps_to(Tile tile) const {
    return axis_distance(tile, start_) <= radius_ ? static_cast<int>(cells_[cell_of(tile)] / 8) - 1
                                                  : -1;
  }
  /// The step by which a tile other than the start was reached.
  [[nodiscard]] Direction last_step(Tile tile) const { return cells_[cell_of(tile)] % 8; }

 private:
  /// The steps to a tile, and the last of them. It is 0 for a tile that was not reached.
  using Cell = std::uint32_t;
  [[nodiscard]] static Cell cell(int count, Direction last) {
    return static_cast<Cell>(count + 1) * 8 + last;
  }

  /// The steps in the order in which they are tried, and how far apart their cells are.
  struct Neighbours {
    std::array<Direction, 8> directions;
    std::array<int, 8> offsets;
  };
  /// Leaves only the start reached.
  Neighbours begin(Tile start, int most_steps, engine::Symmetry symmetry);

  [[nodiscard]] std::size_t cell_of(Tile tile) const {
    const int index =
        (tile.y - start_.y + radius_) * (2 * radius_ + 1) + tile.x - start_.x + radius_;
    return static_cast<std::size_t>(index);
  }

  Tile start_;
  int radius_ = 0;
  std::vector<Cell> cells_;
  std::vector<Visit> visits_;
  Scratch<std::uint32_t> queue_;
};

}  // namespace skirmish
