#pragma once

#include <span>
#include <string>
#include <vector>

#include <string_view>
#include "core/document/value.hpp"
#include "core/games/mu/headings.hpp"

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

/// A row with a cell for each column, as far as the tokens go. The columns that the layout lacks go
/// into its `other`, and those without a name are left out.
[[nodiscard]] Value row_of(std::span<const Token> tokens, const std::vector<std::string>& columns,
                           const Layout& layout, const Location& file);

/// The rows of a server's text file, each a table of cells by column name.
[[nodiscard]] std::vector<Value> read_text_rows(std::string_view text, const Location& file,
                                                const Layout& layout, Warnings& warnings);
/// The same from a file's tokens, for any table but `custom_monster`.
[[nodiscard]] std::vector<Value> rows_of_tokens(std::span<const Token> all,
                                                std::span<const Heading> headings,
                                                const Location& file, const Layout& layout,
                                                Warnings& warnings);

/// Those of MuEmu's CustomMonster.txt, which scales single classes. A server takes the first row
/// that fits a class and a map, so this leaves out those that it never reaches.
[[nodiscard]] std::vector<Value> read_custom_rows(std::string_view text, const Location& file,
                                                  const Layout& layout, Warnings& warnings);

}  // namespace skirmish::mu
