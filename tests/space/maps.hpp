#pragma once

#include <string>
#include <vector>

#include "core/base/dice.hpp"
#include "core/space/map.hpp"

namespace skirmish::test {

inline Map map_of(const std::vector<std::string>& rows) {
  std::vector<Terrain> terrain;
  for (const std::string& row : rows) {
    for (const char c : row) terrain.push_back(c == '#' ? Terrain::wall : Terrain::floor);
  }
  return {static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), terrain};
}

inline Map random_map(Dice& dice, int width, int height, int wall_percent) {
  std::vector<std::string> rows(static_cast<std::size_t>(height));
  for (std::string& row : rows) {
    for (int x = 0; x < width; ++x) row += dice.below(100) < wall_percent ? '#' : '.';
  }
  return map_of(rows);
}

inline Tile random_tile(Dice& dice, const Map& map) {
  const auto x = static_cast<int>(dice.below(map.width()));
  return {x, static_cast<int>(dice.below(map.height()))};
}

}  // namespace skirmish::test
