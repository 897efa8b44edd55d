#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/big_vector.hpp"

namespace skirmish {

/// Sorts in linear time where the caller can guess each item's place, as it can for rolls. It
/// keeps its memory between sorts.
template <class T>
class SpreadSort {
 public:
  /// `guess` gives a number below the count of items, and never a lower one for a greater item.
  void operator()(BigVector<T>& items, auto&& guess) {
    constexpr std::size_t crowd = 24;
    if (items.size() <= crowd) return std::sort(items.begin(), items.end());
    starts_.assign(items.size(), 0);
    for (const T& item : items) ++starts_[guess(item)];
    std::uint32_t total = 0;
    std::uint32_t most = 0;
    for (std::uint32_t& start : starts_) {
      most = std::max(most, start);
      total += std::exchange(start, total);
    }
    if (most > crowd) return std::sort(items.begin(), items.end());
    spread_.resize(items.size());
    for (const T& item : items) spread_[starts_[guess(item)]++] = item;
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::size_t place = i;
      for (; place > 0 && spread_[i] < items[place - 1]; --place) items[place] = items[place - 1];
      items[place] = spread_[i];
    }
    recycle(spread_);
  }

 private:
  BigVector<std::uint32_t> starts_;
  BigVector<T> spread_;
};

}  // namespace skirmish
