#pragma once

#include <span>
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

/// Those on the line of the first.
[[nodiscard]] std::span<const Token> first_line(std::span<const Token> tokens);

/// A row with a cell for each column, as far as the tokens go.
[[nodiscard]] Value row_of(std::span<const Token> tokens, const std::vector<std::string>& columns,
                           const Location& file);

}  // namespace skirmish::mu
