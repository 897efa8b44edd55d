#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/space/sight.hpp"

namespace skirmish::engine {

/// What is known of sight between the pairs of tiles of a small map. All runs on the map share it,
/// from any thread, and fill it in as they go.
class SightTable {
 public:
  static constexpr std::size_t largest_area = 4096;

  /// Where a tile is in any `View`.
  struct Spot {
    std::size_t word = 0;
    std::uint64_t bit = 0;
  };
  [[nodiscard]] static Spot spot_of(const Map& map, Tile tile) {
    return {map.index(tile) / tiles_a_word, std::uint64_t{1} << map.index(tile) % tiles_a_word * 2};
  }

  /// Sight from one tile.
  class View {
   public:
    View(const Map& map, Tile from, std::atomic<std::uint64_t>* words)
        : map_(map), from_(from), words_(words) {}

    [[nodiscard]] bool sees(Tile to, Spot spot) const {
      std::atomic<std::uint64_t>& word = words_[spot.word];
      std::uint64_t known = word.load(std::memory_order_relaxed);
      if ((known & 3 * spot.bit) == 0) [[unlikely]] {
        known |= is_clear(to) ? spot.bit : 2 * spot.bit;
        // If this undoes what another thread has just learnt, that is worked out again.
        word.store(known, std::memory_order_relaxed);
      }
      return (known & spot.bit) != 0;
    }

   private:
    [[nodiscard, gnu::noinline]] bool is_clear(Tile to) const {
      return skirmish::sees(map_, from_, to);
    }

    const Map& map_;
    Tile from_;
    // For each tile a bit if it is in sight, and one if hidden.
    std::atomic<std::uint64_t>* words_;
  };

  /// `map` is the one that it belongs to.
  [[nodiscard]] View view(const Map& map, Tile from) {
    const std::size_t row = words_in_row(map);
    if (!is_made_.load(std::memory_order_acquire)) [[unlikely]] {
      const std::scoped_lock lock(making_);
      if (words_.empty()) words_ = std::vector<std::atomic<std::uint64_t>>(map.area() * row);
      is_made_.store(true, std::memory_order_release);
    }
    return {map, from, &words_[map.index(from) * row]};
  }

  /// Starts to load what is known of sight from a tile, if anything has been asked on this map.
  void prefetch(const Map& map, Tile from) const {
    if (!is_made_.load(std::memory_order_acquire)) return;
    const std::size_t row = words_in_row(map);
    for (std::size_t word = 0; word < row; word += 8)
      load_soon(&words_[map.index(from) * row + word]);
    load_soon(&words_[map.index(from) * row + row - 1]);
  }

 private:
  static constexpr unsigned tiles_a_word = 32;

  static std::size_t words_in_row(const Map& map) {
    return (map.area() + tiles_a_word - 1) / tiles_a_word;
  }

  std::mutex making_;
  std::atomic<bool> is_made_ = false;
  std::vector<std::atomic<std::uint64_t>> words_;
};

}  // namespace skirmish::engine
