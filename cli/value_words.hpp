#pragma once

#include "core/document/value.hpp"

namespace skirmish::cli {

/// A value in few words: no quotes, and a record without the names of its parts.
[[nodiscard]] std::string value_words(const Value& value);
/// For an `Account::heading` that is not none.
[[nodiscard]] std::string heading_words(const Value& heading);
/// For what `Cursor::describe` gives.
[[nodiscard]] std::string event_words(const Value& event);

}  // namespace skirmish::cli
