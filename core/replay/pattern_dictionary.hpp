#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/hash.hpp"

namespace skirmish::replay {

/// Two words that say what kind of change or event follows.
using Pattern = std::pair<std::uint64_t, std::uint64_t>;

/// Numbers patterns from 0, in the order in which they first come.
class PatternDictionary {
 public:
  /// It remembers only so many. Any later one is new each time it comes.
  explicit PatternDictionary(std::size_t most = std::numeric_limits<std::size_t>::max())
      : most_(most) {}

  struct Found {
    std::size_t number;
    bool is_new;
  };
  [[nodiscard, gnu::always_inline]] Found find(std::uint64_t first, std::uint64_t second) {
    const Entry& entry = place_of(first, second);
    return entry.number != vacant ? Found{entry.number, false} : Found{add(first, second), true};
  }

  void clear() {
    if (std::exchange(size_, 0) > 0) std::fill(table_.begin(), table_.end(), Entry{});
  }

 private:
  static constexpr std::size_t vacant = std::numeric_limits<std::size_t>::max();
  struct Entry {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    std::size_t number = vacant;
  };

  [[gnu::always_inline]] Entry& place_of(std::uint64_t first, std::uint64_t second) {
    for (std::size_t at = (first * golden_step + second * scramble(1)) >> shift_;;
         at = (at + 1) & ~std::uint64_t{0} >> shift_) {
      Entry& entry = table_[at];
      if (((entry.first ^ first) | (entry.second ^ second)) == 0 || entry.number == vacant)
          [[likely]]
        return entry;
    }
  }

  [[gnu::noinline]] std::size_t add(std::uint64_t first, std::uint64_t second) {
    if (size_ >= most_) return size_++;
    if (4 * size_ >= table_.size()) {
      shift_ -= 2;
      for (const Entry& entry : std::exchange(table_, std::vector<Entry>(4 * table_.size()))) {
        if (entry.number != vacant) place_of(entry.first, entry.second) = entry;
      }
    }
    place_of(first, second) = {first, second, size_};
    return size_++;
  }

  std::size_t most_;
  std::size_t size_ = 0;
  unsigned shift_ = 60;  // Leaves of a hash the bits that choose a place.
  std::vector<Entry> table_ = std::vector<Entry>(16);
};

}  // namespace skirmish::replay
