#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/ids.hpp"

namespace skirmish {

/// A set of units, one bit each, that is always visited in spawn order.
class UnitSet {
 public:
  void make_room(UnitId unit) {
    if (word(unit) >= words_.size()) words_.resize(word(unit) + 1);
  }

  void insert(UnitId unit) { words_[word(unit)] |= bit(unit); }
  /// As `insert`, but safe while other threads do the same.
  void insert_shared(UnitId unit) {
    __atomic_fetch_or(&words_[word(unit)], bit(unit), __ATOMIC_RELAXED);
  }
  void erase(UnitId unit) { words_[word(unit)] &= ~bit(unit); }
  void clear() { std::fill(words_.begin(), words_.end(), 0); }
  [[nodiscard]] bool contains(UnitId unit) const { return (words_[word(unit)] & bit(unit)) != 0; }

  /// `visit` may erase the unit that it is given.
  void for_each(auto&& visit) const {
    const std::size_t count = words_.size();
    for (std::size_t i = 0; i < count; ++i) {
      for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1) {
        visit(UnitId::from_raw(i * 64 + static_cast<std::size_t>(std::countr_zero(rest))));
      }
    }
  }

 private:
  static std::size_t word(UnitId unit) { return unit.raw() / 64; }
  static std::uint64_t bit(UnitId unit) { return std::uint64_t{1} << (unit.raw() % 64); }

  std::vector<std::uint64_t> words_;
};

}  // namespace skirmish
