#pragma once

#include <string_view>
#include <vector>

// Where things end in the text of a TOML file, which toml++ doesn't tell.
namespace skirmish::toml_scan {

/// The index just past the string or comment that begins at `start`, or else past that character.
[[nodiscard]] std::size_t end_of_token(std::string_view text, std::size_t start);

/// The index just past the value that begins at `start`.
[[nodiscard]] std::size_t end_of_value(std::string_view text, std::size_t start);

/// Each is a part of `text`, from its "#" to the end of its line.
[[nodiscard]] std::vector<std::string_view> comments(std::string_view text);

}  // namespace skirmish::toml_scan
