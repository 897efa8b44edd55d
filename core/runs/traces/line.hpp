#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/state/datum.hpp"

namespace skirmish::traces {

/// A line or a trace that ends too soon, as when its game has crashed.
class CutOff : public InputError {
 public:
  using InputError::InputError;
};

/// One line of a trace: a JSON object, whose values are datums. A value is the same whatever the
/// order of its keys, and whether a whole number is written 4 or 4.0.
class Line {
 public:
  struct Item {
    std::string_view key;  ///< One under "mind" begins with `replay::mind_prefix`.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view text;   ///< If the value is text.
    bool has_point = false;  ///< Whether a number of its own is written as a decimal.

    bool operator==(const Item&) const = default;
  };

  /// Throws an `InputError` that has no location. The items last until the next line is parsed.
  void parse(std::string_view json);
  /// What `parse` tries first, with RapidJSON. Returns false for a line that has a fault, or
  /// something rare, such as a byte order mark, a bare NaN or a number of over 63 bits.
  [[nodiscard]] bool parse_quickly(std::string_view json);
  /// With nlohmann's parser, which says what is JSON and where a fault lies.
  void parse_plainly(std::string_view json);

  [[nodiscard]] std::span<const Item> items() const { return items_; }
  /// For the numbers within maps that are written as decimals: their items' keys, and their own.
  [[nodiscard]] const auto& inner_decimals() const { return inner_decimals_; }
  [[nodiscard]] const Item* find(std::string_view key) const {
    for (const Item& item : items_) {
      if (item.key == key) return &item;
    }
    return nullptr;
  }
  /// None for null.
  [[nodiscard]] WordSpan words(const Item& item) const {
    return WordSpan(words_).subspan(item.begin, item.end - item.begin);
  }
  /// The value, if it is no list or map.
  [[nodiscard]] datum::Entry first_entry(const Item& item) const {
    WordSpan value = words(item);
    return datum::take(value);
  }

  [[nodiscard]] bool operator==(const Line& other) const {
    return items_ == other.items_ && words_ == other.words_;
  }

 private:
  class Builder;
  class PlainHandler;
  class QuickHandler;

  std::vector<Item> items_;
  std::vector<std::pair<std::string_view, std::string_view>> inner_decimals_;
  std::string copy_;               // Of the line. RapidJSON decodes its texts in place.
  std::deque<std::string> texts_;  // The texts of items that are not in that copy.
  Words words_;
  std::vector<std::size_t> open_;  // For each open list or map, its place in `words_`.
  std::vector<std::size_t> keys_;  // Likewise for the keys of open maps.
};

}  // namespace skirmish::traces
