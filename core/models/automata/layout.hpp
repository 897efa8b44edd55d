#pragma once

#include <string>
#include <vector>

#include "core/document/reader.hpp"

namespace skirmish::mu {

/// How one of the server's tables is laid out in its files and in a scenario.
struct Layout {
  /// The table's key under `[mu]`.
  std::string section;
  /// Names of its files, in lower case and without the extension.
  std::vector<std::string> stems;
  /// In the order of the text file.
  std::vector<std::string> columns;
  /// The keys under which a row is stored. Those that name a column take its value. A table
  /// without any is an array.
  std::vector<std::string> path;
  /// Columns that a row in XML or TOML may leave out.
  std::vector<std::string> optional;
  /// The columns of the text files that have more or fewer cells. Those that are not among
  /// `columns` go into the row's `other`.
  std::vector<std::vector<std::string>> other_orders = {};
  /// Other names that XML files use, each followed by the column that it means. In every table,
  /// "Description" means "Name".
  std::vector<std::pair<std::string, std::string>> aliases = {};

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] bool needs(std::string_view column) const;
};

/// The key of a table within a row. It has the cells of further columns, which no rule reads.
inline constexpr const char* other_cells = "other";

[[nodiscard]] const std::vector<Layout>& layouts();

[[nodiscard]] const Layout& layout_of(std::string_view section);

/// The layout of a file with this name or XML root, if there is one.
[[nodiscard]] const Layout* layout_named(const std::string& stem);

/// A cell as the servers read it: `*` is -1, and a fraction is cut off.
[[nodiscard]] Value read_cell(std::string_view text, const std::string& column,
                              const Location& where);

/// Adds a cell of a column that the row's layout lacks. It may be a number or a text.
void add_other_cell(Value& row, const std::string& column, std::string_view text,
                    const Location& where);

/// Files a row, which is a table of its cells, under its ids in `section`.
void store_row(const Layout& layout, Value row, Value& section, Warnings& warnings);

/// Checks one of the `[mu]` tables. An unknown key, or a value of the wrong type, is thrown. A
/// value out of its range is added to `faults`.
///
/// Returns the table as a server would keep it, without the rows that such values spoil; or
/// nothing, if that is all of it.
std::optional<Value> check_table(const Layout& layout, const Input& table, Warnings& faults);

}  // namespace skirmish::mu
