#pragma once

#include <string>
#include <vector>

#include "core/document/value.hpp"
#include "core/games/cells.hpp"
#include "core/models/pet/tables/layout.hpp"

namespace skirmish::d2 {

/// A table with tabs, commas or semicolons between its cells.
struct Sheet {
  struct Record {
    int line = 0;
    std::vector<Cell> cells;
  };

  Location where;
  Record header;
  std::vector<Record> records;  ///< Without blank lines and the "Expansion" separator.
  char separator = 0;

  /// Of the first column with this name in any letter case, or else the number of columns.
  [[nodiscard]] std::size_t index_of(std::string_view column) const;
};

[[nodiscard]] Sheet read_sheet(std::string_view text, const Location& where);

/// Whether the game refers to its rows by number. Such a table keeps a row whose name is repeated
/// or missing, as "NAME#LINE", so that the rows after it keep their numbers.
[[nodiscard]] bool has_numbered_rows(std::string_view table);

/// A table of rows by key, in file order. Each row holds its filled cells, but for inert columns.
[[nodiscard]] Value table_of(const Sheet& sheet, const Layout& layout, Warnings& warnings);

}  // namespace skirmish::d2
