#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/document/value.hpp"

namespace skirmish {

/// A table with the locations of all its values. `file` names the text in errors.
[[nodiscard]] Value parse_toml(std::string_view text, const std::string& file);
[[nodiscard]] Value parse_toml_at(std::string_view text, const Location& file);

/// One value as typed on a command line: TOML if it parses, else text. All of it is at `where`.
[[nodiscard]] Value parse_toml_value(std::string_view text, const Location& where);

/// What to write instead, if the parser stopped at one of the mistakes that beginners make.
/// `complaint` is the parser's own description.
[[nodiscard]] std::optional<std::string> toml_advice(std::string_view text, const Location& where,
                                                     std::string_view complaint);

/// A whole document, which parses back to an equal one.
[[nodiscard]] std::string print_toml(const Value& document);

/// In quotes, if it needs them.
[[nodiscard]] std::string print_key(const std::string& key);

}  // namespace skirmish
