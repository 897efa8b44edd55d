#include "core/space/map.hpp"

#include <algorithm>
#include "core/space/sight_table.hpp"

namespace skirmish {

constinit const std::array<std::uint8_t, 512> Map::exits_among = [] {
  std::array<std::uint8_t, 512> table{};
  for (std::size_t nine = 0; nine < table.size(); ++nine) {
    constexpr unsigned straight = 0b0101'0101;
    constexpr unsigned middle = 1U << 4U;
    const unsigned open = (nine & middle) != 0 ? 0 : TileBits::directions_in(511 - nine);
    const unsigned both_sides_open = (open << 1U) & ((open >> 1U) | (open << 7U));
    table[nine] = static_cast<std::uint8_t>(open & (straight | both_sides_open));
  }
  return table;
}();

constinit const std::array<Map::Ray, 8> Map::rays = [] {
  const auto bit = [](int x, int y) { return std::uint64_t{1} << (8 * y + x); };
  std::array<Ray, 8> all{};
  for (Direction d = 0; d < 8; ++d) {
    std::uint64_t entered = 0;
    std::uint64_t touched = 0;
    Tile from{3, 3};
    for (auto& tiles : all[d]) {
      const Tile to = from + steps[d];
      entered |= bit(to.x, to.y);
      touched |= entered | bit(from.x, to.y) | bit(to.x, from.y);
      tiles = {entered, touched};
      from = to;
    }
  }
  return all;
}();

Map::Map(int width, int height, const std::vector<Terrain>& terrain,
         std::vector<std::uint16_t> rooms)
    : width_(width),
      height_(height),
      walls_(width, height, true),
      safe_(width, height),
      rooms_(std::move(rooms)),
      mainland_(width, height) {
  for (Tile t; t.y < height_; ++t.y) {
    for (t.x = 0; t.x < width_; ++t.x) {
      any_wall_ |= terrain[index(t)] == Terrain::wall;
      if (terrain[index(t)] != Terrain::wall) walls_.reset(t);
      if (terrain[index(t)] != Terrain::safe) continue;
      safe_.set(t);
      any_safe_ = true;
    }
  }
  keep_regions(find_regions());
  if (area() <= engine::SightTable::largest_area)
    sight_table_ = std::make_shared<engine::SightTable>();
}

void Map::keep_regions(const std::vector<std::uint32_t>& regions) {
  std::vector<std::size_t> sizes(std::ranges::max(regions) + 1);
  for (const std::uint32_t region : regions) sizes[region] += region != 0 ? 1 : 0;
  const auto largest = std::ranges::max_element(sizes);
  for (const std::size_t size : sizes)
    spacious_.push_back(size > 0 && 10 * size >= *largest ? 1 : 0);

  for (std::uint32_t i = 0; i < area(); ++i) {
    if (regions[i] == 0) continue;
    if (&sizes[regions[i]] == &*largest) {
      mainland_.set(Tile{static_cast<int>(i) % width_, static_cast<int>(i) / width_});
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
            if (walls_.test(t + steps[d]) || regions[index(t + steps[d])] != 0) continue;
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
