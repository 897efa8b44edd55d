#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/hash.hpp"

namespace skirmish::replay {

/// Two words that say what kind of change or event follows.
using Form = std::pair<std::uint64_t, std::uint64_t>;

/// Numbers forms from 0, in the order in which they first come.
class Glossary {
 public:
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

  /// A new form gets the size that the glossary had.
  [[nodiscard]] std::size_t number_of(std::uint64_t first, std::uint64_t second) {
    const std::uint32_t number = place_of({first, second});
    return number != 0 ? number - 1 : add({first, second});
  }

  void clear() {
    keys_.clear();
    std::fill(table_.begin(), table_.end(), 0);
  }

 private:
  std::uint32_t& place_of(Form key) {
    std::size_t at =
        fold_product(key.first + key.second * 0x1'0001'0003, golden_step) >> 16U & last_;
    while (table_[at] != 0 && keys_[table_[at] - 1] != key) at = (at + 1) & last_;
    return table_[at];
  }

  [[gnu::noinline]] std::size_t add(Form key) {
    keys_.push_back(key);
    std::size_t placed = keys_.size() - 1;
    if (8 * keys_.size() > table_.size()) {
      table_.assign(4 * table_.size(), 0);
      last_ = table_.size() - 1;
      placed = 0;
    }
    for (; placed < keys_.size(); ++placed)
      place_of(keys_[placed]) = static_cast<std::uint32_t>(placed + 1);
    return keys_.size() - 1;
  }

  std::vector<Form> keys_;
  std::size_t last_ = 63;
  std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(last_ + 1);  // Numbers from 1.
};

}  // namespace skirmish::replay
