#include "core/models/lua/source.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/models/lua/tokens.hpp"

namespace skirmish::lua {
namespace {

/// Whether what follows a name is the rest of an assignment's left side.
bool leads_to_assignment(std::span<const Token> rest) {
  constexpr std::size_t furthest = 1000;
  if (rest.empty() || (rest[0] != "=" && rest[0] != ",")) return false;
  int depth = 0;
  for (std::size_t i = 0; i < std::min(rest.size(), furthest); ++i) {
    const Token token = rest[i];
    if (depth == 0 && token == "=") return true;
    if (depth == 0 && i > 0 && is_word(token) && rest[i - 1] != "," && rest[i - 1] != "." &&
        rest[i - 1] != ":")
      return false;
    depth += depth_change(token);
    if (depth < 0) return false;
  }
  return rest.size() > furthest;
}

std::set<std::string, std::less<>> assigned_in(std::span<const Token> tokens) {
  std::set<std::string, std::less<>> names;
  bool declaring = false;  // Within `local a, b`.
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token before = i > 0 ? tokens[i - 1] : "";
    const std::span<const Token> rest = tokens.subspan(i + 1);
    declaring = before == "local" || (declaring && (tokens[i] == "," || before == ","));
    if (!is_word(tokens[i]) || declaring || before == "." || before == ":" || before == "{")
      continue;
    const bool names_function = before == "function" && (i < 2 || tokens[i - 2] != "local") &&
                                !rest.empty() && rest[0] == "(";
    if (names_function || leads_to_assignment(rest)) names.emplace(tokens[i]);
  }
  return names;
}

}  // namespace

Source read_source(std::string_view text) {
  if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  const std::vector<Token> tokens = tokens_of(text);
  Source source{{}, assigned_in(tokens)};
  const char* copied = text.data();
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    // Lua squares by multiplying.
    const bool squares = tokens[i + 1] == "2" && (i + 2 == tokens.size() || tokens[i + 2] != "^");
    if (tokens[i] != "^" || squares) continue;
    source.code.append(copied, tokens[i].data()).append("^ false ");
    copied = tokens[i].data();
  }
  source.code.append(copied, text.data() + text.size());
  return source;
}

}  // namespace skirmish::lua
