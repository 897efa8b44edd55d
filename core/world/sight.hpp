#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/world/map.hpp"

namespace skirmish {

/// Line of sight. Two tiles see each other unless the line between their centres touches a wall,
/// if only at a corner. Units block nothing.
///
/// A short line costs one load and one AND: the tiles between its ends lie in an 8x8 window, and
/// walls are stored so that any such window is eight consecutive bytes.
class Sight {
  struct Line;

 public:
  Sight() = default;
  explicit Sight(const Map& map);

  [[nodiscard]] bool clear(Tile from, Tile to) const {
    return axis_distance(from, to) <= reach ? View(*this, from).clear(line_number(to - from))
                                            : walk(from, to);
  }

  /// Lines that go at most this far on each axis are short, and have numbers.
  static constexpr int reach = 8;
  static constexpr int row_shift = 5;
  [[nodiscard]] static constexpr std::uint32_t line_number(Tile offset) {
    return static_cast<std::uint32_t>((offset.y + reach) * (1 << row_shift) + offset.x + reach);
  }

  void prefetch(Tile from) const {
    for (const Tile corner : {Tile{0, -7}, Tile{0, 7}, Tile{-7, -7}, Tile{-7, 7}})
      load_soon(&strips_[strip(from + corner)]);
  }

  /// Tests short lines from one tile.
  class View {
   public:
    View(const Sight& sight, Tile from)
        : sight_(sight),
          lines_(sight.lines_.data()),
          viewer_(&sight.strips_[sight.strip(from)]),
          from_(from) {}

    [[nodiscard]] bool clear(std::size_t number) const {
      const Line& line = lines_[number];
      std::uint64_t window = 0;
      std::memcpy(&window, viewer_ + line.window, sizeof window);
      if (line.overflows) [[unlikely]]
        return sight_.clear_in_halves(from_, {line.x, line.y});
      return (window & line.touched) == 0;
    }

   private:
    const Sight& sight_;
    const Line* lines_;
    const std::uint8_t* viewer_;
    Tile from_;
  };

 private:
  struct Line {
    std::uint64_t touched = 0;  // Laid out as the window is.
    std::int32_t window = 0;    // Where the window starts, from the viewer's byte.
    bool overflows = false;     // The four longest diagonals don't fit.
    std::int8_t x = 0;
    std::int8_t y = 0;
  };

  [[nodiscard]] std::size_t strip(Tile t) const {
    const int index = (t.x + reach) * stride_ + t.y + reach;
    return static_cast<std::size_t>(index);
  }
  [[nodiscard]] Line trace(Tile offset) const;
  [[nodiscard, gnu::pure]] bool clear_in_halves(Tile from, Tile offset) const;
  [[nodiscard, gnu::pure]] bool walk(Tile from, Tile to) const;

  int stride_ = 0;
  /// A byte per tile, column by column, with a margin: its bits are the walls at x..x+7.
  std::vector<std::uint8_t> strips_;
  std::vector<Line> lines_;
};

}  // namespace skirmish
