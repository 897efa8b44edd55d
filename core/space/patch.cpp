#include "core/space/patch.hpp"

namespace skirmish {
namespace {

constexpr void for_each_spot(auto&& visit) {
  for (int y = -Patch::reach; y <= Patch::reach; ++y) {
    for (int x = -Patch::reach; x <= Patch::reach; ++x) {
      const int column = x < 0 ? x + 8 : x - 1;
      const int row = y < 0 ? y + 8 : y - 1;
      const int side = x > 0 ? 1 : 0;
      int spot = 64 * (side + (y > 0 ? 2 : 0)) + 8 * row + column;
      if (y == 0) spot = 256 + 8 * side + column;
      if (x == 0) spot = 256 + 16 + y + 8;
      visit(Tile{x, y}, static_cast<Patch::Spot>(spot));
    }
  }
}

}  // namespace

constinit const std::array<Patch::Offset, Patch::nowhere> Patch::offsets = [] {
  std::array<Offset, nowhere> table{};
  for_each_spot([&](Tile t, Spot spot) {
    table[spot] = {static_cast<std::int8_t>(t.x), static_cast<std::int8_t>(t.y),
                   static_cast<std::uint16_t>(squared_distance(t, {}))};
  });
  return table;
}();

constinit const std::array<std::uint16_t, 1025> Patch::spots = [] {
  std::array<std::uint16_t, 1025> table{};
  table.fill(nowhere);
  for_each_spot([&](Tile t, Spot spot) {
    const int index = (t.y + reach) * 32 + t.x + reach + 1;
    table[static_cast<std::size_t>(index)] = static_cast<std::uint16_t>(spot);
  });
  return table;
}();

constinit const std::array<Patch, 81> Patch::discs = [] {
  std::array<Patch, 81> table{};
  for_each_spot([&](Tile t, Spot spot) {
    for (auto most = static_cast<std::size_t>(squared_distance(t, {})); most < table.size(); ++most)
      table[most].insert(spot);
  });
  return table;
}();

constinit const std::array<Patch, Patch::reach + 1> Patch::boxes = [] {
  std::array<Patch, reach + 1> table{};
  for_each_spot([&](Tile t, Spot spot) {
    for (int radius = axis_distance(t, {}); radius <= reach; ++radius)
      table[static_cast<std::size_t>(radius)].insert(spot);
  });
  return table;
}();

}  // namespace skirmish
