#pragma once

#include <cstdint>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/prefetch.hpp"

namespace skirmish {

enum class Terrain : std::uint8_t { floor, wall, safe };

/// The ground, which never changes. Everything off the map is wall.
class Map {
 public:
  Map() = default;
  /// `terrain` and `rooms` go row by row. Without `rooms`, everything is room 0.
  Map(int width, int height, std::vector<Terrain> terrain, std::vector<std::uint16_t> rooms = {});

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t area() const { return terrain_.size(); }

  [[nodiscard]] bool contains(Tile t) const {
    return t.x >= 0 && t.y >= 0 && t.x < width_ && t.y < height_;
  }
  [[nodiscard]] bool walkable(Tile t) const {
    return contains(t) && terrain_[index(t)] != Terrain::wall;
  }

  /// Row by row, 1 for a wall and 0 for any other tile.
  [[nodiscard]] std::vector<std::uint8_t> wall_bytes() const;
  [[nodiscard]] bool has_safe_zones() const { return any_safe_; }

  // The rest take tiles that are on the map.

  [[nodiscard]] std::size_t index(Tile t) const {
    const int index = t.y * width_ + t.x;
    return static_cast<std::size_t>(index);
  }
  [[nodiscard]] bool safe(Tile t) const { return any_safe_ && terrain_[index(t)] == Terrain::safe; }
  [[nodiscard]] int room(Tile t) const { return rooms_.empty() ? 0 : rooms_[index(t)]; }

  /// A bit for each `Direction` in which a step neither enters a wall nor cuts its corner.
  [[nodiscard]] unsigned exits(Tile t) const { return exits_[index(t)]; }
  [[nodiscard]] bool can_step(Tile t, Direction d) const { return ((exits(t) >> d) & 1U) != 0; }

  /// Whether it is in the largest region.
  [[nodiscard]] bool in_mainland(Tile t) const {
    return (mainland_[index(t) / 64] >> index(t) % 64 & 1U) != 0;
  }
  /// Whether one can walk from `a` to `b`, other units aside.
  [[nodiscard]] bool connected(Tile a, Tile b) const {
    if (in_mainland(a)) return in_mainland(b);
    return walkable(a) && !in_mainland(b) && island_of(a) == island_of(b);
  }

  /// Whether it is floor, and not in a pocket that is under a tenth the size of the largest region.
  [[nodiscard]] bool open_ground(Tile t) const {
    return in_mainland(t) || spacious_[island_of(t)] != 0;
  }

  void prefetch(Tile t) const { load_soon(&exits_[index(t)]); }

 private:
  void find_exits();
  /// A number for each tile, and 0 for walls.
  [[nodiscard]] std::vector<std::uint32_t> find_regions() const;
  void keep_regions(const std::vector<std::uint32_t>& regions);
  [[nodiscard]] std::uint32_t island_of(Tile t) const;

  int width_ = 0;
  int height_ = 0;
  bool any_safe_ = false;
  std::vector<Terrain> terrain_;
  std::vector<std::uint16_t> rooms_;
  std::vector<std::uint8_t> exits_;
  // The largest region takes a bit a tile, which stays in cache. The others are runs of tiles.
  struct Run {
    std::uint32_t end;
    std::uint32_t region;
  };
  std::vector<std::uint64_t> mainland_;
  std::vector<Run> islands_;            // A run takes in the walls and mainland before it.
  std::vector<std::uint8_t> spacious_;  // By region.
};

}  // namespace skirmish
