#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/world/map.hpp"

namespace skirmish {

/// Line of sight. Two tiles see each other unless the line between their centres touches a wall,
/// if only at a corner. Units block nothing.
///
/// Short lines cost one load and one AND: all tiles between the ends lie in an 8x8 window, and
/// walls are stored so that any such window is eight consecutive bytes.
class Sight {
 public:
  Sight() = default;
  explicit Sight(const Map& map);

  [[nodiscard]] bool clear(Tile from, Tile to) const {
    const Tile d = to - from;
    const auto column = static_cast<unsigned>(d.x + reach);
    const auto row = static_cast<unsigned>(d.y + reach);
    if (std::max(column, row) >= span) [[unlikely]]
      return walk(from, to);
    const Line& line = lines_[row * span + column];
    if (line.too_long) [[unlikely]]
      return walk(from, to);
    std::uint64_t window = 0;
    std::memcpy(&window, &strips_[strip(from)] + line.window, sizeof window);
    return (window & line.touched) == 0;
  }

 private:
  static constexpr int reach = 8;
  static constexpr unsigned span = 2 * reach + 1;

  struct Line {
    std::uint64_t touched = 0;  // Laid out as the window is.
    std::int32_t window = 0;    // Where the window starts, from the viewer's byte.
    bool too_long = false;
  };

  [[nodiscard]] std::size_t strip(Tile t) const {
    const int index = (t.x + reach) * stride_ + t.y + reach;
    return static_cast<std::size_t>(index);
  }
  [[nodiscard]] Line trace(Tile offset) const;
  [[nodiscard]] bool walk(Tile from, Tile to) const;

  int stride_ = 0;
  /// A byte per tile, column by column, with a margin: its bits are the walls at x..x+7.
  std::vector<std::uint8_t> strips_;
  std::array<Line, std::size_t{span} * span> lines_{};
};

}  // namespace skirmish
