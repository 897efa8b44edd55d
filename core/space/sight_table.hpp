#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>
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
    View(const Map& map, Tile from, std::atomic<std::uint64_t>* all_words)
        : map_(map), from_(from), all_words_(all_words), words_(row_of(from)) {}

    /// False unless the answer is `wanted`, which takes no branch once it is known.
    [[nodiscard]] bool sees_if(Tile to, Spot spot, bool wanted) const {
      const std::uint64_t known = words_[spot.word].load(std::memory_order_relaxed);
      const std::uint64_t bit = spot.bit & (0 - std::uint64_t{wanted ? 1U : 0U});
      if ((~known & ~known >> 1U & bit) != 0) [[unlikely]]
        return learn(to);
      return (known & bit) != 0;
    }

   private:
    [[nodiscard]] std::atomic<std::uint64_t>* row_of(Tile tile) const {
      return all_words_ + map_.index(tile) * words_in_row(map_);
    }

    /// Sight is mutual. If this undoes what another thread has just learnt, that is worked out
    /// again.
    [[nodiscard, gnu::noinline]] bool learn(Tile to) const {
      const bool is_clear = sees(map_, from_, to);
      for (const auto& [one, other] : {std::pair(from_, to), std::pair(to, from_)}) {
        const Spot spot = spot_of(map_, other);
        std::atomic<std::uint64_t>& word = row_of(one)[spot.word];
        word.store(word.load(std::memory_order_relaxed) | spot.bit << (is_clear ? 0U : 1U),
                   std::memory_order_relaxed);
      }
      return is_clear;
    }

    const Map& map_;
    Tile from_;
    // For each pair of tiles a bit if it is in sight, and one if hidden.
    std::atomic<std::uint64_t>* all_words_;
    std::atomic<std::uint64_t>* words_;  // Of `from_`.
  };

  /// `map` is the one that it belongs to.
  [[nodiscard]] View view(const Map& map, Tile from) {
    const std::size_t row = words_in_row(map);
    if (!is_made_.load(std::memory_order_acquire)) [[unlikely]] {
      const std::scoped_lock lock(making_);
      if (words_.empty()) words_ = std::vector<std::atomic<std::uint64_t>>(map.area() * row);
      is_made_.store(true, std::memory_order_release);
    }
    return {map, from, words_.data()};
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
