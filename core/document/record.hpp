#pragma once

#include <functional>

#include "core/document/value.hpp"

namespace skirmish {

/// A table of these keys, in this order.
[[nodiscard]] inline Value record(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value table = Value::table();
  for (const auto& [key, value] : entries) table.set(key, value);
  return table;
}

/// An array of what `to_value` makes of each item.
[[nodiscard]] Value list_of(const auto& items, const auto& to_value) {
  Value list = Value::array();
  for (const auto& item : items) list.append(to_value(item));
  return list;
}

[[nodiscard]] inline Value list_of(const std::vector<Value>& values) {
  return list_of(values, std::identity());
}

[[nodiscard]] inline Value list_of(const std::vector<std::string>& texts) {
  return list_of(texts, [](const std::string& text) { return Value::text(text); });
}

/// Of an enum that has `choices`.
template <class Choice>
[[nodiscard]] std::string word_for(Choice choice) {
  return std::string(choices(choice)[static_cast<std::size_t>(choice)]);
}

[[nodiscard]] inline Value text_or_none(const std::string& text) {
  return text.empty() ? Value() : Value::text(text);
}

}  // namespace skirmish
