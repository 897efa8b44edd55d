#pragma once

#include <string>

#include "core/document/value.hpp"

namespace skirmish {

enum class JsonStyle : std::uint8_t { one_line, indented };

/// `file` names the text in errors. Its values have no lines.
[[nodiscard]] Value parse_json(const std::string& text, const std::string& file);

/// Keys keep their order, and a value of kind `none` is null.
[[nodiscard]] std::string print_json(const Value& value, JsonStyle style);

}  // namespace skirmish
