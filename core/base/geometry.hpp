#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/base/compiler.hpp"

namespace skirmish {

/// A length in fixed point: 4096ths of a tile.
using Distance = std::int32_t;
inline constexpr int fraction_bits = 12;
inline constexpr Distance one_tile = 1 << fraction_bits;
inline constexpr Distance half_tile = one_tile / 2;

/// A square of the map, or an offset between two squares.
struct Tile {
  int x = 0;
  int y = 0;

  constexpr bool operator==(const Tile&) const = default;
  constexpr Tile operator+(Tile other) const { return {x + other.x, y + other.y}; }
  constexpr Tile operator-(Tile other) const { return {x - other.x, y - other.y}; }
  constexpr Tile operator*(int factor) const { return {x * factor, y * factor}; }

  static void fields(auto& self, auto&& field) {
    field("x", self.x);
    field("y", self.y);
  }
};

/// A position. Whole numbers are the centres of tiles.
struct Point {
  Distance x = 0;
  Distance y = 0;

  constexpr bool operator==(const Point&) const = default;
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }

  [[gnu::always_inline]] static void fields(auto& self, auto&& field) {
    field("x", self.x);
    field("y", self.y);
  }
};

[[nodiscard]] constexpr Tile tile_of(Point p) {
  return {(p.x + half_tile) >> fraction_bits, (p.y + half_tile) >> fraction_bits};
}
[[nodiscard]] constexpr Point centre(Tile t) { return {t.x * one_tile, t.y * one_tile}; }

[[nodiscard]] constexpr int sign(int n) {
  return static_cast<int>(n > 0) - static_cast<int>(n < 0);
}
[[nodiscard]] constexpr int magnitude(int n) { return n < 0 ? -n : n; }
[[nodiscard]] constexpr Tile signs(Tile t) { return {sign(t.x), sign(t.y)}; }

[[nodiscard]] constexpr int squared_distance(Tile a, Tile b) {
  const Tile d = a - b;
  return d.x * d.x + d.y * d.y;
}

/// The larger of the distances along the two axes.
[[nodiscard]] constexpr int axis_distance(Tile a, Tile b) {
  return std::max(magnitude(a.x - b.x), magnitude(a.y - b.y));
}

/// The greatest `squared_distance` that is within a range.
[[nodiscard]] constexpr std::int64_t squared_tiles(Distance range) {
  return std::int64_t{range} * range >> 2 * fraction_bits;
}

/// Whether the centres of two tiles are at most `range` apart.
[[nodiscard]] constexpr bool within(Tile a, Tile b, Distance range) {
  return squared_distance(a, b) <= squared_tiles(range);
}

/// The square root, rounded down, of a number below 2^62.
[[nodiscard, gnu::always_inline]] inline std::int64_t whole_root(std::int64_t n) {
  if (n < 2) return n;
  // Floating point only makes the guess, which is at most one out.
  const auto guess = static_cast<std::int64_t>(engine::square_root(static_cast<double>(n)));
  return guess - (guess * guess > n ? 1 : 0) + ((guess + 1) * (guess + 1) <= n ? 1 : 0);
}

[[nodiscard]] constexpr std::int64_t squared_length(Point offset) {
  return std::int64_t{offset.x} * offset.x + std::int64_t{offset.y} * offset.y;
}
[[nodiscard]] inline Distance length_of(Point offset) {
  // On any map the square is below 2^52, where a correctly rounded root has the right whole part.
  return static_cast<Distance>(engine::square_root(static_cast<double>(squared_length(offset))));
}

/// An offset in the same direction that is `length` tiles long, to the nearest tile.
[[nodiscard]] inline Tile stretched(Tile offset, int length) {
  constexpr std::int64_t fine = 256;
  const std::int64_t old = whole_root(squared_distance(offset, {}) * fine * fine);
  const auto part = [&](int n) {
    return sign(n) * static_cast<int>((magnitude(n) * fine * length + old / 2) / old);
  };
  return old == 0 ? Tile{} : Tile{part(offset.x), part(offset.y)};
}

/// One of the eight steps, clockwise from east. Odd ones are diagonal.
using Direction = std::uint8_t;
inline constexpr std::array<Tile, 8> steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// The step with the same signs as `offset`, which must not be zero.
[[nodiscard]] constexpr Direction direction_of(Tile offset) {
  constexpr std::array<Direction, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
  const int index = 3 * sign(offset.y) + sign(offset.x) + 4;
  return by_signs[static_cast<std::size_t>(index)];
}

/// The next few steps of a route, in one word: four bits each, the next one lowest.
struct NextSteps {
  static constexpr std::size_t capacity = 15;

  std::uint64_t packed = 0;

  [[nodiscard]] static NextSteps repeating(Direction step, int count) {
    return {(8U | step) * 0x1111'1111'1111'1111U & ((std::uint64_t{1} << 4 * count) - 1)};
  }

  [[nodiscard]] bool empty() const { return packed == 0; }
  [[nodiscard]] int size() const { return static_cast<int>(std::bit_width(packed)) / 4; }
  [[nodiscard]] Direction next() const { return packed % 8; }
  void pop() { packed >>= 4U; }
  void push(Direction step) { packed = packed << 4U | 8U | step; }
  /// Puts a step after the `count` that it has.
  void append(int count, Direction step) { packed |= std::uint64_t{8U | step} << 4 * count; }
};

namespace engine {

/// A direction, as a vector 65536 long.
struct Heading {
  static constexpr int bits = 16;

  std::int32_t x = 0;
  std::int32_t y = 0;

  /// How far an offset goes this way, and how far to the right of it.
  [[nodiscard]] constexpr std::int64_t along(Point offset) const {
    return (std::int64_t{offset.x} * x + std::int64_t{offset.y} * y) >> bits;
  }
  [[nodiscard]] constexpr std::int64_t across(Point offset) const {
    return (std::int64_t{offset.y} * x - std::int64_t{offset.x} * y) >> bits;
  }
  [[nodiscard]] constexpr Point from(Point start, std::int64_t length) const {
    return {start.x + static_cast<Distance>(length * x >> bits),
            start.y + static_cast<Distance>(length * y >> bits)};
  }

  static void fields(auto& self, auto&& field) {
    field("x", self.x);
    field("y", self.y);
  }
};

/// One of the eight ways to turn or mirror the map. A unit settles ties between directions as its
/// own symmetry shows them, and draws that for each life. So no direction is worth anything.
struct Symmetry {
  std::uint8_t bits = 0;  ///< From the lowest: negate x, negate y, and then exchange the two.

  [[nodiscard]] constexpr Tile operator()(Tile offset) const {
    const Tile flipped{(bits & 1U) != 0 ? -offset.x : offset.x,
                       (bits & 2U) != 0 ? -offset.y : offset.y};
    return (bits & 4U) != 0 ? Tile{flipped.y, flipped.x} : flipped;
  }
  /// 1 if it exchanges clockwise and anticlockwise, and otherwise 0.
  [[nodiscard]] constexpr unsigned mirrors() const { return 0b1001'0110U >> bits & 1U; }
  /// The place of a direction in its order, from 0 to 7.
  [[nodiscard]] constexpr Direction rank(Direction direction) const {
    return (rank_of_east() + (mirrors() != 0 ? 8 - direction : direction)) & 7;
  }
  /// The direction that has this rank.
  [[nodiscard]] constexpr Direction direction(int rank) const {
    return (mirrors() != 0 ? 8 + rank_of_east() - rank : 8 + rank - rank_of_east()) & 7;
  }

 private:
  [[nodiscard]] constexpr int rank_of_east() const { return (bits & 1) * 4 + (bits >> 2) * 2; }
};

}  // namespace engine

}  // namespace skirmish
