#pragma once

#include <string>
#include <vector>

#include "core/document/value.hpp"

namespace skirmish::mu {

/// A number, a word or a name in one of the server's text files.
struct Token {
  std::string text;
  bool quoted = false;
  int line = 0;
  int column = 0;
  bool is_cell = false;  ///< Whether a spreadsheet has written it, in a way that no server reads.

  [[nodiscard]] bool is_end() const;
};

/// Without the comments.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, const Location& file);

}  // namespace skirmish::mu
