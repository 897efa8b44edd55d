#include "core/world/map.hpp"

#include <algorithm>

namespace skirmish {

Map::Map(int width, int height, std::vector<Terrain> terrain, std::vector<std::uint16_t> rooms)
    : width_(width), height_(height), terrain_(std::move(terrain)), rooms_(std::move(rooms)) {
  any_safe_ = std::find(terrain_.begin(), terrain_.end(), Terrain::safe) != terrain_.end();
  find_exits();
  find_regions();
  find_pockets();
}

std::vector<std::uint8_t> Map::wall_bytes() const {
  std::vector<std::uint8_t> bytes(area());
  std::transform(terrain_.begin(), terrain_.end(), bytes.begin(),
                 [](Terrain t) { return t == Terrain::wall ? 1 : 0; });
  return bytes;
}

void Map::find_exits() {
  exits_.resize(area());
  for (Tile t; t.y < height_; ++t.y) {
    for (t.x = 0; t.x < width_; ++t.x) {
      if (!walkable(t)) continue;
      unsigned open = 0;
      for (Direction d = 0; d < 8; ++d) open |= (walkable(t + steps[d]) ? 1U : 0U) << d;
      const unsigned both_sides_open = (open << 1U) & ((open >> 1U) | (open << 7U));
      constexpr unsigned straight = 0b0101'0101;
      exits_[index(t)] = static_cast<std::uint8_t>(open & (straight | both_sides_open));
    }
  }
}

void Map::find_pockets() {
  std::vector<std::size_t> sizes(*std::max_element(regions_.begin(), regions_.end()) + 1);
  for (const std::uint32_t region : regions_) sizes[region] += region != 0 ? 1 : 0;
  const std::size_t largest = *std::max_element(sizes.begin(), sizes.end());
  for (const std::size_t size : sizes)
    spacious_.push_back(size > 0 && 10 * size >= largest ? 1 : 0);
}

void Map::find_regions() {
  regions_.resize(area());
  std::uint32_t region = 0;
  std::vector<Tile> frontier;
  std::vector<Tile> next;
  for (Tile start; start.y < height_; ++start.y) {
    for (start.x = 0; start.x < width_; ++start.x) {
      if (!walkable(start) || regions_[index(start)] != 0) continue;
      regions_[index(start)] = ++region;
      for (frontier = {start}; !frontier.empty(); frontier.swap(next)) {
        next.clear();
        for (const Tile t : frontier) {
          for (Direction d = 0; d < 8; d += 2) {
            if (!can_step(t, d) || regions_[index(t + steps[d])] != 0) continue;
            regions_[index(t + steps[d])] = region;
            next.push_back(t + steps[d]);
          }
        }
      }
    }
  }
}

}  // namespace skirmish
