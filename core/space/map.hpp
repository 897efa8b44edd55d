#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <memory>
#include "core/space/tile_bits.hpp"

namespace skirmish {

namespace engine {
class SightTable;
}  // namespace engine

enum class Terrain : std::uint8_t { floor, wall, safe };

/// The ground, which never changes. Everything off the map is wall.
class Map {
 public:
  Map() = default;
  /// `terrain` and `rooms` go row by row. Without `rooms`, everything is room 0.
  Map(int width, int height, const std::vector<Terrain>& terrain,
      std::vector<std::uint16_t> rooms = {});

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t area() const { return index({0, height_}); }

  [[nodiscard]] bool contains(Tile t) const {
    return t.x >= 0 && t.y >= 0 && t.x < width_ && t.y < height_;
  }
  [[nodiscard]] bool walkable(Tile t) const { return contains(t) && !walls_.test(t); }

  [[nodiscard]] const TileBits& walls() const { return walls_; }
  /// Within its edges.
  [[nodiscard]] bool has_walls() const { return any_wall_; }
  [[nodiscard]] bool has_safe_zones() const { return any_safe_; }

  /// Null if the map is too large for one.
  [[nodiscard]] engine::SightTable* sight_table() const { return sight_table_.get(); }

  // The rest take tiles that are on the map.

  [[nodiscard]] std::size_t index(Tile t) const {
    const int index = t.y * width_ + t.x;
    return static_cast<std::size_t>(index);
  }
  [[nodiscard]] bool safe(Tile t) const { return any_safe_ && safe_.test(t); }
  [[nodiscard]] int room(Tile t) const { return rooms_.empty() ? 0 : rooms_[index(t)]; }

  /// A bit for each `Direction` in which a step neither enters a wall nor cuts its corner.
  [[nodiscard]] unsigned exits(Tile t) const { return exits_among[walls_.nine(corner_of(t))]; }
  /// Likewise, and that ends on no tile of `held`.
  [[nodiscard]] unsigned exits(Tile t, const TileBits& held) const {
    const TileBits::Place corner = corner_of(t);
    return exits_among[walls_.nine(corner)] & ~TileBits::directions_in(held.nine(corner));
  }
  /// How many of the first three steps in one direction could be taken so, one after another.
  [[nodiscard]] int clear_steps(Tile t, Direction d, const TileBits& held) const {
    const TileBits::Place corner = walls_.place(t - Tile{3, 3});
    const std::uint64_t walls = walls_.square(corner);
    const std::uint64_t taken = held.square(corner);
    int count = 0;
    for (const auto& [entered, touched] : rays[d])
      count += ((taken & entered) | (walls & touched)) == 0 ? 1 : 0;
    return count;
  }
  [[nodiscard]] bool can_step(Tile t, Direction d) const { return ((exits(t) >> d) & 1U) != 0; }

  /// Whether it is in the largest region.
  [[nodiscard]] bool in_mainland(Tile t) const { return mainland_.test(t); }
  /// Whether one can walk from `a` to `b`, other units aside.
  [[nodiscard]] bool connected(Tile a, Tile b) const {
    if (in_mainland(a)) return in_mainland(b);
    return walkable(a) && !in_mainland(b) && island_of(a) == island_of(b);
  }

  /// Whether it is floor, and not in a pocket that is under a tenth the size of the largest region.
  [[nodiscard]] bool open_ground(Tile t) const {
    return in_mainland(t) || spacious_[island_of(t)] != 0;
  }

 private:
  /// By `TileBits::nine`.
  static const std::array<std::uint8_t, 512> exits_among;
  /// In an 8x8 square, the tiles that one, two and three steps from its [3, 3] enter and touch.
  using Ray = std::array<std::array<std::uint64_t, 2>, 3>;
  static const std::array<Ray, 8> rays;
  [[nodiscard]] TileBits::Place corner_of(Tile t) const { return walls_.place(t - Tile{1, 1}); }

  /// A number for each tile, and 0 for walls.
  [[nodiscard]] std::vector<std::uint32_t> find_regions() const;
  void keep_regions(const std::vector<std::uint32_t>& regions);
  [[nodiscard]] std::uint32_t island_of(Tile t) const;

  int width_ = 0;
  int height_ = 0;
  bool any_wall_ = false;
  bool any_safe_ = false;
  TileBits walls_;
  TileBits safe_;
  std::shared_ptr<engine::SightTable> sight_table_;
  std::vector<std::uint16_t> rooms_;
  // The largest region takes a bit a tile, which stays in cache. The others are runs of tiles.
  struct Run {
    std::uint32_t end;
    std::uint32_t region;
  };
  TileBits mainland_;
  std::vector<Run> islands_;            // A run takes in the walls and mainland before it.
  std::vector<std::uint8_t> spacious_;  // By region.
};

}  // namespace skirmish
