#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skirmish {

struct Cell {
  std::string text;  ///< Trimmed, and without the quotes round it.
  int column = 0;    ///< Of its first character.
};

/// One line of a table as a spreadsheet saves it. Quotes may guard a comma or a semicolon, but not
/// a tab, as the games don't let them.
[[nodiscard]] std::vector<Cell> split_cells(std::string_view line, char separator);

}  // namespace skirmish
