#include "core/models/lua/tokens.hpp"

#include <algorithm>

#include "core/scenario/load/scenario_file.hpp"

namespace skirmish::lua {
namespace {

bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_numeral(c);
}

std::size_t token_length(std::string_view text) {
  if (const std::size_t length = lua_comment_or_string(text)) return length;
  if (is_in_word(text[0])) {
    std::size_t end = 1;
    while (end < text.size() &&
           (is_in_word(text[end]) || (text[end] == '.' && is_numeral(text[0]))))
      ++end;
    return end;
  }
  for (const Token sign : {"...", "..", "==", "~=", "<=", ">=", "::"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  return 1;
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\f\v"), text.size()));
    if (text.empty()) return tokens;
    const Token token = text.substr(0, token_length(text));
    if (!token.starts_with("--")) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
}

bool is_word(Token token) { return is_in_word(token[0]) && !is_numeral(token[0]); }

int depth_change(Token token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

}  // namespace skirmish::lua
