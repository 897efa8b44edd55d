#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/base/big_vector.hpp"
#include "core/base/compiler.hpp"
#include "core/base/geometry.hpp"

namespace skirmish {

/// Eight bytes as a word, the first lowest on any processor.
[[nodiscard]] inline std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return std::endian::native == std::endian::big ? engine::swap_bytes(word) : word;
}

/// A bit for each tile of a map, and of a margin round it, in one or more layers.
///
/// A byte holds eight tiles of a row, and the byte after it the eight below them. So any 8x8 square
/// is two loads, and a large map's layer stays in cache.
class TileBits {
 public:
  static constexpr int margin = 8;
  static constexpr std::uint64_t first_column = 0x0101'0101'0101'0101;

  /// Where a tile is in any layer of a map of this size.
  struct Place {
    std::size_t byte;
    unsigned column;
  };

  TileBits() = default;
  TileBits(int width, int height, bool value = false, std::size_t layers = 1)
      : stride_(static_cast<std::uint32_t>(height + 2 * margin)),
        layer_size_(static_cast<std::uint32_t>(width / 8 + 4) * stride_),
        bytes_(layers * layer_size_ + widest_load, value ? 0xff : 0) {}

  [[nodiscard]] Place place(Tile t) const {
    const auto x = static_cast<std::uint32_t>(t.x + margin);
    return {x / 8 * stride_ + static_cast<std::uint32_t>(t.y + margin), x % 8};
  }
  [[nodiscard]] Place in_layer(Place place, std::size_t layer) const {
    return {place.byte + layer * layer_size_, place.column};
  }

  [[nodiscard]] bool test(Place at) const { return (bytes_[at.byte] >> at.column & 1U) != 0; }
  void set(Place at) { bytes_[at.byte] |= static_cast<std::uint8_t>(1U << at.column); }
  void reset(Place at) { bytes_[at.byte] &= static_cast<std::uint8_t>(~(1U << at.column)); }
  [[nodiscard]] bool test(Tile t) const { return test(place(t)); }
  void set(Tile t) { set(place(t)); }
  void reset(Tile t) { reset(place(t)); }

  /// The 8x8 tiles from this corner on: a byte for each row, and in it a bit for each column.
  [[nodiscard]] std::uint64_t square(Place corner) const {
    const std::uint8_t* const left = &bytes_[corner.byte];
    const std::uint64_t from_left = first_columns[8 - corner.column];
    return (load_word(left) >> corner.column & from_left) |
           (load_word(left + stride_) << (8 - corner.column) & ~from_left);
  }
  /// The first so many columns of a square.
  static constexpr auto first_columns = [] {
    std::array<std::uint64_t, 9> masks{};
    for (unsigned count = 0; count <= 8; ++count) masks[count] = ((1U << count) - 1) * first_column;
    return masks;
  }();

  /// The 3x3 tiles from this corner on, three bits a row and the last row lowest.
  [[nodiscard]] std::size_t nine(Place corner) const {
    return (square(corner) & 0x07'0707U) * (1U << 22U | 1U << 11U | 1U) >> 16U & 0x1ffU;
  }
  /// A bit for each `Direction` in which the middle one of nine has a neighbour that is set.
  [[nodiscard]] static constexpr unsigned directions_in(std::size_t nine) {
    return directions[nine];
  }

  [[nodiscard]] const std::uint8_t* bytes() const { return bytes_.data(); }
  /// From a byte to the one for the next eight columns.
  [[nodiscard]] std::size_t stride() const { return stride_; }

  void prefetch(Place at) const { load_soon(&bytes_[at.byte]); }
  void prefetch_square(Place corner) const {
    load_soon(&bytes_[corner.byte + 3]);
    load_soon(&bytes_[corner.byte + 3 + stride_]);
  }
  /// Starts to load the 17x17 tiles from this corner on.
  void prefetch_patch(Place corner) const {
    for (std::size_t strip = 0; strip < 3; ++strip) {
      load_soon(&bytes_[corner.byte + strip * stride_]);
      load_soon(&bytes_[corner.byte + strip * stride_ + 31]);
    }
  }

 private:
  static constexpr std::size_t widest_load = 32;
  static constexpr auto directions = [] {
    std::array<std::uint8_t, 512> table{};
    for (std::size_t nine = 0; nine < table.size(); ++nine) {
      for (Direction d = 0; d < 8; ++d)
        table[nine] |=
            static_cast<std::uint8_t>((nine >> (4 - 3 * steps[d].y + steps[d].x) & 1U) << d);
    }
    return table;
  }();

  std::uint32_t stride_ = 0;
  std::uint32_t layer_size_ = 0;
  BigVector<std::uint8_t> bytes_;
};

}  // namespace skirmish
