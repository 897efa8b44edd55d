#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "core/commands/query/block.hpp"

namespace skirmish::sql {

/// The values that a query allows in one column. It may allow more than the query does, never less.
struct Allowed {
  std::optional<std::vector<Key>> keys;  ///< Sorted. Without them, all keys are allowed.
  Key low = std::numeric_limits<Key>::min();
  Key high = std::numeric_limits<Key>::max();

  bool operator==(const Allowed&) const = default;
  /// libc++ 16 has no `<=>` for vectors.
  bool operator<(const Allowed& other) const {
    return std::tie(keys, low, high) < std::tie(other.keys, other.low, other.high);
  }

  [[nodiscard]] bool is_open() const { return *this == Allowed(); }
  [[nodiscard]] bool is_single() const { return low == high; }
  [[nodiscard]] bool is_empty() const { return low > high; }
  [[nodiscard]] bool has(Key key) const {
    return key >= low && key <= high && (!keys || std::ranges::binary_search(*keys, key));
  }

  void keep_between(Key first, Key last) {
    low = std::max(low, first);
    high = std::min(high, last);
  }
  void keep_none() { keep_between(1, 0); }
  void keep_among(std::vector<Key> list) {
    std::erase_if(list, [&](Key key) { return !has(key); });
    if (list.empty()) return keep_none();
    std::ranges::sort(list);
    keep_between(list.front(), list.back());
    keys = std::move(list);
  }

  /// Adds what it allows to a hash.
  [[nodiscard]] Key hashed_into(Key hash) const {
    hash = joined_key(joined_key(hash, low), high);
    for (std::size_t i = 0; keys && i < keys->size(); ++i) hash = joined_key(hash, (*keys)[i]);
    return hash;
  }
};

/// For each column of a table.
using Filter = std::vector<Allowed>;

}  // namespace skirmish::sql
