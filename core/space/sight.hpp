#pragma once

#include <array>
#include <cstdint>

#include "core/space/map.hpp"
#include "core/space/patch.hpp"

// Line of sight. Two tiles see each other unless the line between their centres touches a wall, if
// only at a corner. Units block nothing.
namespace skirmish {

/// Whether `is_clear` holds for each tile that the line from (0,0) to `end` touches, ends aside.
constexpr bool all_touched(Tile end, auto&& is_clear) {
  const Tile step = signs(end);
  const int width = magnitude(end.x);
  const int height = magnitude(end.y);
  // Positive when the line leaves the tile sideways first, and zero at a corner.
  int lead = width - height;
  for (Tile at; at != end;) {
    if (lead == 0 &&
        !(is_clear(Tile{at.x + step.x, at.y}) && is_clear(Tile{at.x, at.y + step.y}))) {
      return false;
    }
    const int was = lead;
    if (was >= 0) {
      at.x += step.x;
      lead -= 2 * height;
    }
    if (was <= 0) {
      at.y += step.y;
      lead += 2 * width;
    }
    if (at != end && !is_clear(at)) return false;
  }
  return true;
}

/// A line that goes at most this far on each axis lies in one 8x8 square.
inline constexpr int short_line = 7;
/// The tiles of its square that each touches, by `16 * (y + short_line) + x + short_line`.
extern const std::array<std::uint64_t, 256> short_lines;
[[nodiscard, gnu::pure]] bool long_line_is_clear(const Map& map, Tile from, Tile to);

/// Both tiles are on the map.
[[nodiscard, gnu::always_inline]] inline bool sees(const Map& map, Tile from, Tile to) {
  if (!map.has_walls()) return true;
  const auto x = static_cast<unsigned>(to.x - from.x + short_line);
  const auto y = static_cast<unsigned>(to.y - from.y + short_line);
  if (std::max(x, y) > 2 * short_line) return long_line_is_clear(map, from, to);
  const TileBits& walls = map.walls();
  return (walls.square(walls.place({std::min(from.x, to.x), std::min(from.y, to.y)})) &
          short_lines[16 * y + x]) == 0;
}

/// What the walls of a `Patch` hide from its middle.
struct Shadows {
  /// The tiles of a lower quarter that are hidden, by a byte of walls. An upper one is its mirror
  /// image. The padding keeps the tables' common entries from evicting each other.
  using Table = std::array<std::uint64_t, 256 + 24>;

  /// By side, left first, and by the row's distance from the middle one.
  std::array<std::array<Table, Patch::reach + 1>, 2> of_row;
  /// By side, for the upper and then the lower half of the middle column.
  std::array<std::array<Table, 2>, 2> of_column;
  /// The tiles of an arm of the cross that are in sight, where the nearest is the highest bit, and
  /// where it is the lowest.
  std::array<std::array<std::uint8_t, 256>, 2> open_arm;
};
extern const Shadows shadows;

}  // namespace skirmish
