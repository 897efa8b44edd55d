#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/ids.hpp"

namespace skirmish {

/// A set of units, one bit each, that is always visited in spawn order. A page of 4096 units that
/// has had no member since the last `clear` is skipped.
class UnitSet {
 public:
  void make_room(UnitId unit) {
    if (word(unit) < words_.size()) return;
    words_.resize(word(unit) + 1);
    pages_.resize(word(unit) / page_words + 1);
  }

  void insert(UnitId unit) {
    words_[word(unit)] |= bit(unit);
    pages_[word(unit) / page_words] = 1;
  }
  /// As `insert`, but safe while other threads do the same.
  void insert_shared(UnitId unit) {
    __atomic_fetch_or(&words_[word(unit)], bit(unit), __ATOMIC_RELAXED);
    std::uint16_t* const page = &pages_[word(unit) / page_words];
    if (__atomic_load_n(page, __ATOMIC_RELAXED) == 0) __atomic_store_n(page, 1, __ATOMIC_RELAXED);
  }
  void erase(UnitId unit) { words_[word(unit)] &= ~bit(unit); }
  void clear() {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] == 0) continue;
      pages_[page] = 0;
      std::fill(words_.data() + page * page_words, words_.data() + end_of(page), 0);
    }
  }
  [[nodiscard]] bool contains(UnitId unit) const { return (words_[word(unit)] & bit(unit)) != 0; }

  /// `visit` may erase the unit that it is given.
  void for_each(auto&& visit) const {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] == 0) continue;
      for (std::size_t i = page * page_words, end = end_of(page); i < end; ++i) {
        for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1)
          visit(UnitId::from_raw(i * 64 + static_cast<std::size_t>(std::countr_zero(rest))));
      }
    }
  }

 private:
  static constexpr std::size_t page_words = 64;

  static std::size_t word(UnitId unit) { return unit.raw() / 64; }
  static std::uint64_t bit(UnitId unit) { return std::uint64_t{1} << (unit.raw() % 64); }
  [[nodiscard]] std::size_t end_of(std::size_t page) const {
    return std::min((page + 1) * page_words, words_.size());
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint16_t> pages_;  // Not bytes, as a store of one might change anything.
};

}  // namespace skirmish
