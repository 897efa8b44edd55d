#include "core/space/sight.hpp"

namespace skirmish {
namespace {

/// Fills in the entries for several walls from those for one.
constexpr void combine_walls(Shadows::Table& table) {
  for (std::size_t walls = 1; walls < 256; ++walls)
    table[walls] = table[walls & (walls - 1)] | table[walls & (0 - walls)];
}

constexpr void cast_shadows(Shadows& all, std::size_t side) {
  const auto column = [&](int x) { return side == 0 ? 8 - x : x - 1; };
  for (int y = 1; y <= Patch::reach; ++y) {
    for (int x = 1; x <= Patch::reach; ++x) {
      const std::uint64_t hidden = std::uint64_t{1} << (8 * (y - 1) + column(x));
      all_touched({x, y}, [&](Tile wall) {
        if (wall.x > 0) {
          all.of_row[side][static_cast<std::size_t>(wall.y)][1U << column(wall.x)] |= hidden;
        } else {
          all.of_column[side][0][1U << (8 - wall.y)] |= hidden;
          all.of_column[side][1][1U << (wall.y - 1)] |= hidden;
        }
        return true;
      });
    }
  }
  for (Shadows::Table& table : all.of_row[side]) combine_walls(table);
  for (Shadows::Table& table : all.of_column[side]) combine_walls(table);
}

}  // namespace

constinit const std::array<std::uint64_t, 256> short_lines = [] {
  std::array<std::uint64_t, 256> lines{};
  for (int y = -short_line; y <= short_line; ++y) {
    for (int x = -short_line; x <= short_line; ++x) {
      const int number = 16 * (y + short_line) + x + short_line;
      all_touched({x, y}, [&](Tile t) {
        lines[static_cast<std::size_t>(number)] |=
            std::uint64_t{1} << (8 * (t.y - std::min(y, 0)) + t.x - std::min(x, 0));
        return true;
      });
    }
  }
  return lines;
}();

constinit const Shadows shadows = [] {
  Shadows all{};
  cast_shadows(all, 0);
  cast_shadows(all, 1);
  for (unsigned walls = 0; walls < 256; ++walls) {
    all.open_arm[0][walls] = static_cast<std::uint8_t>(0U - std::bit_floor(walls | 1U));
    all.open_arm[1][walls] = static_cast<std::uint8_t>(walls ^ (walls - 1));
  }
  return all;
}();

bool long_line_is_clear(const Map& map, Tile from, Tile to) {
  return all_touched(to - from, [&](Tile t) { return !map.walls().test(from + t); });
}

}  // namespace skirmish
