#include "core/document/toml_scan.hpp"

#include <algorithm>
#include <string>

namespace skirmish::toml_scan {

std::size_t end_of_token(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size());
  if (mark != '"' && mark != '\'') return start + 1;
  const std::string triple(3, mark);
  const bool many_lines = text.substr(start, 3) == triple;
  for (std::size_t i = start + (many_lines ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && mark == '"') {
      ++i;
    } else if (many_lines && text.substr(i, 3) == triple) {
      return std::min(text.find_first_not_of(mark, i), text.size());
    } else if (!many_lines && (text[i] == mark || text[i] == '\n')) {
      return text[i] == mark ? i + 1 : i;
    }
  }
  return text.size();
}

std::size_t end_of_value(std::string_view text, std::size_t start) {
  constexpr std::string_view ends = " \t\r\n,]}#";
  int depth = 0;
  std::size_t i = start;
  for (; i < text.size() && (depth > 0 || ends.find(text[i]) == std::string_view::npos);
       i = end_of_token(text, i)) {
    if (text[i] == '[' || text[i] == '{') ++depth;
    if (text[i] == ']' || text[i] == '}') --depth;
  }
  return i;
}

std::vector<std::string_view> comments(std::string_view text) {
  std::vector<std::string_view> found;
  for (std::size_t i = 0, end = 0; i < text.size(); i = end) {
    end = end_of_token(text, i);
    if (text[i] == '#') found.push_back(text.substr(i, end - i));
  }
  return found;
}

}  // namespace skirmish::toml_scan
