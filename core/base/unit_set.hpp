#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/compiler.hpp"
#include "core/base/ids.hpp"

namespace skirmish {

/// A set of units, one bit each, that is always visited in spawn order. A page of 4096 units that
/// has had no member since the last `clear` is skipped.
///
/// Threads may change it at once if no two touch units of the same block.
class UnitSet {
 public:
  static constexpr std::size_t block_units = 64;
  [[nodiscard]] static std::size_t block_of(UnitId unit) { return unit.raw() / block_units; }

  UnitSet() = default;
  UnitSet(const UnitSet&) = delete;
  UnitSet& operator=(const UnitSet&) = delete;
  ~UnitSet() = default;

  void make_room(UnitId unit) {
    if (block_of(unit) >= blocks_) grow(block_of(unit) + 1);
  }
  [[nodiscard]] std::size_t blocks() const { return blocks_; }
  /// Whether it has room for under 128 units.
  [[nodiscard]] bool is_small() const { return blocks_ == own_words_.size(); }

  [[gnu::always_inline]] void insert(UnitId unit) {
    open_page(unit);
    words_[block_of(unit)] |= bit(unit);
  }
  /// As `insert`, but safe whatever other threads insert.
  void insert_shared(UnitId unit) {
    open_page(unit);
    engine::set_shared_bits(words_[block_of(unit)], bit(unit));
  }
  void erase(UnitId unit) { words_[block_of(unit)] &= ~bit(unit); }
  void clear() {
    if (is_small()) {
      own_words_ = {};
      own_page_ = 0;
      return;
    }
    for (std::size_t page = 0; page * page_blocks < blocks_; ++page) {
      if (pages_[page] == 0) continue;
      pages_[page] = 0;
      std::fill(words_ + page * page_blocks, words_ + std::min((page + 1) * page_blocks, blocks_),
                0);
    }
  }
  /// True only if it is empty. It is quick, and for a small world true after any `clear`.
  [[nodiscard]] bool is_untouched() const { return own_page_ == 0; }
  /// Likewise, and for one that `is_small` however it came to be empty.
  [[nodiscard]] bool is_plainly_empty() const { return (own_words_[0] | own_words_[1]) == 0; }
  [[nodiscard]] bool contains(UnitId unit) const {
    return (words_[block_of(unit)] & bit(unit)) != 0;
  }

  /// `visit` may erase the unit that it is given.
  [[gnu::always_inline]] void for_each(auto&& visit) const {
    is_small() ? for_each_of_few(visit) : for_each(0, blocks_, visit);
  }
  /// Likewise, for a set that `is_small`.
  [[gnu::always_inline]] void for_each_of_few(auto&& visit) const {
    std::uint64_t later = own_words_[1];
    std::size_t first = 0;
    for (std::uint64_t rest = own_words_[0];; rest &= rest - 1) {
      if (rest == 0) {
        if (later == 0) return;
        rest = std::exchange(later, 0);
        first = block_units;
      }
      visit(UnitId::from_raw(first + static_cast<unsigned>(std::countr_zero(rest))));
    }
  }
  /// Only those in the blocks from `first` to just before `end`.
  [[gnu::always_inline]] void for_each(std::size_t first, std::size_t end, auto&& visit) const {
    for (std::size_t block = first; block < end;) {
      const std::size_t page = block / page_blocks;
      const std::size_t stop = std::min((page + 1) * page_blocks, end);
      if (engine::load_shared(pages_[page]) == 0) block = stop;
      for (; block < stop; ++block) {
        for (std::uint64_t rest = words_[block]; rest != 0; rest &= rest - 1)
          visit(UnitId::from_raw(block * block_units +
                                 static_cast<unsigned>(std::countr_zero(rest))));
      }
    }
  }

 private:
  static constexpr std::size_t page_blocks = 64;

  static std::uint64_t bit(UnitId unit) { return std::uint64_t{1} << (unit.raw() % block_units); }
  [[gnu::always_inline]] void open_page(UnitId unit) {
    std::uint16_t* const page = &pages_[block_of(unit) / page_blocks];
    if (engine::load_shared(*page) == 0) [[unlikely]]
      engine::store_shared<std::uint16_t>(*page, 1);
  }

  [[gnu::noinline]] void grow(std::size_t blocks) {
    if (more_words_.empty()) more_words_.assign(own_words_.begin(), own_words_.end());
    more_words_.resize(blocks_ = blocks);
    words_ = more_words_.data();
    own_words_ = {1, 1};
    if (blocks <= page_blocks) return;
    if (more_pages_.empty()) more_pages_ = {own_page_};
    more_pages_.resize((blocks - 1) / page_blocks + 1);
    pages_ = more_pages_.data();
    own_page_ = 1;
  }

  // A small set needs no other memory. Once it has outgrown either of these, that is never zero.
  std::array<std::uint64_t, 2> own_words_{};
  std::uint16_t own_page_ = 0;  // Not a byte, as a store of one might change anything.

  std::size_t blocks_ = own_words_.size();
  std::uint64_t* words_ = own_words_.data();
  std::uint16_t* pages_ = &own_page_;
  std::vector<std::uint64_t> more_words_;
  std::vector<std::uint16_t> more_pages_;
};

}  // namespace skirmish
