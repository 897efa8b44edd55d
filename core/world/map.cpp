#include "core/world/map.hpp"

#include <algorithm>

namespace skirmish {

Map::Map(int width, int height, std::vector<Terrain> terrain, std::vector<std::uint16_t> rooms)
    : width_(width), height_(height), terrain_(std::move(terrain)), rooms_(std::move(rooms)) {
  any_safe_ = std::find(terrain_.begin(), terrain_.end(), Terrain::safe) != terrain_.end();
  find_exits();
  keep_regions(find_regions());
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

void Map::keep_regions(const std::vector<std::uint32_t>& regions) {
  std::vector<std::size_t> sizes(std::ranges::max(regions) + 1);
  for (const std::uint32_t region : regions) sizes[region] += region != 0 ? 1 : 0;
  const auto largest = std::ranges::max_element(sizes);
  for (const std::size_t size : sizes)
    spacious_.push_back(size > 0 && 10 * size >= *largest ? 1 : 0);
  mainland_.resize(area() / 64 + 1);
  for (std::uint32_t i = 0; i < area(); ++i) {
    if (regions[i] == 0) continue;
    if (&sizes[regions[i]] == &*largest) {
      mainland_[i / 64] |= std::uint64_t{1} << i % 64;
    } else if (!islands_.empty() && islands_.back().region == regions[i]) {
      islands_.back().end = i + 1;
    } else {
      islands_.push_back({i + 1, regions[i]});
    }
  }
}

std::uint32_t Map::island_of(Tile t) const {
  return walkable(t) ? std::ranges::upper_bound(islands_, index(t), {}, &Run::end)->region : 0;
}

std::vector<std::uint32_t> Map::find_regions() const {
  std::vector<std::uint32_t> regions(area());
  std::uint32_t region = 0;
  std::vector<Tile> frontier;
  std::vector<Tile> next;
  for (Tile start; start.y < height_; ++start.y) {
    for (start.x = 0; start.x < width_; ++start.x) {
      if (!walkable(start) || regions[index(start)] != 0) continue;
      regions[index(start)] = ++region;
      for (frontier = {start}; !frontier.empty(); frontier.swap(next)) {
        next.clear();
        for (const Tile t : frontier) {
          for (Direction d = 0; d < 8; d += 2) {
            if (!can_step(t, d) || regions[index(t + steps[d])] != 0) continue;
            regions[index(t + steps[d])] = region;
            next.push_back(t + steps[d]);
          }
        }
      }
    }
  }
  return regions;
}

}  // namespace skirmish
