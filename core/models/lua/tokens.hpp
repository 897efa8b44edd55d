#pragma once

#include <string_view>
#include <vector>

namespace skirmish::lua {

/// A name, keyword, number, string or sign. It is a part of the text that it came from.
using Token = std::string_view;

/// Comments are left out.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view text);
/// Whether it is a name or a keyword.
[[nodiscard]] bool is_word(Token token);
/// 1 for a bracket of any kind that opens, -1 for one that closes, and otherwise 0.
[[nodiscard]] int depth_change(Token token);

}  // namespace skirmish::lua
