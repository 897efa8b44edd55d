#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

struct Cell {
  std::string text;  ///< Trimmed, and without the quotes round it.
  int column = 0;    ///< Of its first character.
};

/// One line of a table as a spreadsheet saves it. Quotes may guard a comma or a semicolon, but not
/// a tab, as the games don't let them.
[[nodiscard]] std::vector<Cell> split_cells(std::string_view line, char separator);

/// Throws if a spreadsheet has put a line break or a tab inside a quoted cell of this line, where
/// the games would cut the cell in two. `rest` is the file's text from the start of the line on.
void require_whole_cells(const std::vector<Cell>& cells, std::string_view rest, char separator,
                         const Location& line);

}  // namespace skirmish
