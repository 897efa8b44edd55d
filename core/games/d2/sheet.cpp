#include "core/games/d2/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace skirmish::d2 {
namespace {

/// The commonest in the header.
char separator_of(std::string_view header) {
  return std::ranges::max(std::string_view("\t;,"), {},
                          [&](char c) { return std::ranges::count(header, c); });
}

/// The layout's column for each of the sheet's, or null.
std::vector<const Column*> match_columns(const Sheet& sheet, const Layout& layout) {
  std::vector<const Column*> columns;
  for (const Cell& cell : sheet.header.cells) {
    const auto found = layout.columns.find(lowercase(cell.text));
    const Column* column = found == layout.columns.end() ? nullptr : &found->second;
    if (column != nullptr && std::ranges::count(columns, column) > 0) {
      throw InputError(sheet.where.at(sheet.header.line, cell.column),
                       "there is already a column " + quote(column->name));
    }
    columns.push_back(column);
  }
  return columns;
}

std::string digits_of(std::string name) {
  std::erase_if(name, [](char c) { return c < '0' || c > '9'; });
  return name;
}

/// A column that is missing reads as empty, so say if one that is not read looks like a slip for
/// it.
void warn_of_slips(const Sheet& sheet, const Layout& layout,
                   const std::vector<const Column*>& columns, Warnings& warnings) {
  std::vector<std::string> missing;
  for (const auto& [lower, column] : layout.columns) {
    if (std::count(columns.begin(), columns.end(), &column) == 0) missing.push_back(column.name);
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Cell& cell = sheet.header.cells[i];
    if (columns[i] != nullptr || cell.text.starts_with('*') ||
        lowercase(cell.text) == lowercase(layout.key))
      continue;
    if (const auto meant = closest(cell.text, missing);
        meant && digits_of(*meant) == digits_of(cell.text)) {
      warnings.push_back({sheet.where.at(sheet.header.line, cell.column), "not-read",
                          fmt::format("the column {} is not read; is it a slip for {}?",
                                      quote(cell.text), quote(*meant))});
    }
  }
}

Value row_of(const Sheet& sheet, const Sheet::Record& record,
             const std::vector<const Column*>& columns) {
  Value row = Value::table(sheet.where.at(record.line));
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    const Cell& cell = record.cells[i];
    if (cell.text.empty()) continue;
    const Location where = sheet.where.at(record.line, cell.column);
    if (i >= columns.size()) {
      throw InputError(where, fmt::format("{} is in column {}, but the first line names only {}",
                                          quote(cell.text), i + 1, columns.size()));
    }
    if (columns[i] == nullptr) continue;
    const auto number =
        columns[i]->kind == CellKind::name ? std::nullopt : parse_integer(cell.text);
    row.set(columns[i]->name,
            number ? Value::integer(*number, where) : Value::text(cell.text, where));
  }
  return row;
}

}  // namespace

std::size_t Sheet::index_of(std::string_view column) const {
  const auto name_of = [](const Cell& cell) { return lowercase(cell.text); };
  const auto found = std::ranges::find(header.cells, lowercase(column), name_of);
  return static_cast<std::size_t>(found - header.cells.begin());
}

Sheet read_sheet(std::string_view text, const Location& where) {
  Sheet sheet{where, {}, {}};
  int number = 0;
  char& separator = sheet.separator;
  for (const std::string_view line : split(text, '\n')) {
    Sheet::Record record{++number, {}};
    const bool is_hint = sheet.header.cells.empty() && line.starts_with("sep=");  // For Excel.
    if (is_hint || line.find_first_not_of(" \t\r,;\"") == std::string_view::npos) continue;
    if (separator == 0) separator = separator_of(line);
    record.cells = split_cells(line, separator);
    require_whole_cells(record.cells,
                        text.substr(static_cast<std::size_t>(line.data() - text.data())), separator,
                        where.at(number));
    if (sheet.header.cells.empty()) {
      sheet.header = std::move(record);
    } else if (record.cells.front().text != "Expansion") {
      sheet.records.push_back(std::move(record));
    }
  }
  return sheet;
}

bool has_numbered_rows(std::string_view table) { return table == "skills" || table == "missiles"; }

Value table_of(const Sheet& sheet, const Layout& layout, Warnings& warnings) {
  const std::vector<const Column*> columns = match_columns(sheet, layout);
  const std::size_t key = sheet.index_of(layout.key);
  if (key == columns.size()) {
    throw InputError(
        sheet.where.at(std::max(sheet.header.line, 1)),
        fmt::format("the first line must name the columns, and {} must be one", quote(layout.key)));
  }
  warn_of_slips(sheet, layout, columns, warnings);
  Value table = Value::table(sheet.where);
  std::map<std::string, int> first_lines;
  for (const Sheet::Record& record : sheet.records) {
    Value row = row_of(sheet, record, columns);
    const std::string name = key < record.cells.size() ? record.cells[key].text : "";
    require_decoded(name, row.where());
    const auto [first, is_new] = first_lines.emplace(lowercase(name), record.line);
    if (!name.empty() && is_new) {
      table.set(name, std::move(row));
      continue;
    }
    if (!name.empty()) {
      warnings.push_back(
          {row.where(), "repeated-id",
           fmt::format("{} is on line {} too, and that row is used; rename or remove one",
                       quote(name), first->second)});
    } else if (!row.children().empty()) {
      warnings.push_back({row.where(), "not-read",
                          "no name leads to this row, as it has no " + quote(layout.key)});
    }
    if (has_numbered_rows(layout.name))
      table.set(fmt::format("{}#{}", name, record.line), std::move(row));
  }
  return table;
}

}  // namespace skirmish::d2
