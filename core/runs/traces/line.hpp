#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/state/datum.hpp"

namespace skirmish::traces {

/// One line of a trace: a JSON object, whose values are datums. A value is the same whatever the
/// order of its keys, and whether a whole number is written 4 or 4.0.
class Line {
 public:
  struct Item {
    std::string key;  ///< One under "mind" begins with `replay::mind_prefix`.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;  ///< If the value is text.
  };

  /// Throws an `InputError` that has no location.
  void parse(std::string_view json);

  [[nodiscard]] std::span<const Item> items() const { return {items_.data(), count_}; }
  [[nodiscard]] const Item* find(std::string_view key) const;
  /// None for null.
  [[nodiscard]] WordSpan words(const Item& item) const {
    return WordSpan(words_).subspan(item.begin, item.end - item.begin);
  }
  /// The value, if it is no list or map.
  [[nodiscard]] datum::Entry first_entry(const Item& item) const {
    WordSpan value = words(item);
    return datum::take(value);
  }

 private:
  class Builder;

  std::vector<Item> items_;  // Those past the count keep their memory for later lines.
  std::size_t count_ = 0;
  Words words_;
  std::vector<std::size_t> open_;  // For each open list or map, its place in `words_`.
  std::vector<std::size_t> keys_;  // Likewise for the keys of open maps.
};

}  // namespace skirmish::traces
