#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/ids.hpp"
#include "core/world/factions.hpp"

namespace skirmish {

/// Reusable space for the results of a query.
using QueryBuffer = std::vector<UnitId>;

/// The neighbour index. It is kept up as units change tile, so a unit at rest costs nothing.
///
/// The map is cut into cells of 8x8 tiles. A cell is one cache line of packed entries, which the
/// query tests a vector at a time, and links to further lines when it is crowded.
class Grid {
 public:
  Grid(int width, int height);

  void insert(UnitId unit, Tile tile, FactionId faction);
  void erase(UnitId unit);
  void move(UnitId unit, Tile from, Tile to);

  /// The units of the wanted factions that are at most `radius` tiles from `around` on each axis.
  /// Their order is arbitrary: choose among them by a total order, or sort them.
  [[nodiscard]] std::span<UnitId> query(Tile around, int radius, const FactionFilter& wanted,
                                        QueryBuffer& buffer) const;

  /// An entry, from its lowest bit: x and y within the cell, the faction's code, the unit.
  static constexpr int cell_bits = 3;
  static constexpr int code_shift = 6;
  static constexpr int unit_shift = 10;
  static constexpr std::size_t line_size = 16;
  /// The last word of a line holds the next line's index where an entry holds its unit. Its
  /// faction code is 0, like an empty slot's, so no query matches it.
  struct alignas(64) Line {
    std::array<std::uint32_t, line_size> words{};
  };

 private:
  void place(UnitId unit, Tile tile, std::uint32_t entry);
  [[nodiscard]] std::uint32_t& entry_of(UnitId unit);

  int width_;
  int height_;
  int cells_across_;
  std::vector<Line> lines_;           // The cells row by row, then the overflow lines.
  std::vector<std::uint32_t> slots_;  // Where each unit's entry is.
  std::vector<FactionId> factions_;
};

}  // namespace skirmish
