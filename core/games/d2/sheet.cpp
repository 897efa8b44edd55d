#include "core/games/d2/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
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

/// For a column that the layout does not import.
bool is_unknown(const Layout& layout, const std::string& column) {
  return !layout.is_inert(column) &&
         std::ranges::count(layout.keys, lowercase(column), lowercase) == 0;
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
    if (columns[i] != nullptr || !is_unknown(layout, cell.text)) continue;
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
    // The stock tables switch a number off by a "*" before it.
    if (columns[i] == nullptr ||
        (columns[i]->kind == CellKind::number && cell.text.starts_with('*')))
      continue;
    const auto number =
        columns[i]->kind == CellKind::name ? std::nullopt : parse_integer(cell.text);
    row.set(columns[i]->name,
            number ? Value::integer(*number, where) : Value::text(cell.text, where));
  }
  return row;
}

/// The cells of its key columns, with "-" between them. Empty if all are.
std::string name_of(const Sheet::Record& record, const std::vector<std::size_t>& keys) {
  std::vector<std::string> parts;
  for (const std::size_t key : keys)
    parts.push_back(key < record.cells.size() ? record.cells[key].text : "");
  return std::ranges::all_of(parts, &std::string::empty) ? "" : join(parts, "-");
}

/// A sequence has a line for each of its frames. Any `event` but a sound lets the skill act.
Value sequences_of(const Sheet& sheet, const std::vector<std::size_t>& keys) {
  Value table = Value::table(sheet.where);
  std::map<std::string, std::string> spellings;
  for (const Sheet::Record& record : sheet.records) {
    const std::string name = name_of(record, keys);
    if (name.empty()) continue;
    const Location where = sheet.where.at(record.line);
    require_decoded(name, where);
    Value& row = table.table_at(spellings.emplace(lowercase(name), name).first->second, where);
    const Value* counted = row.find("frames");
    const std::int64_t frame = counted != nullptr ? counted->as_integer() : 0;
    std::string events = counted != nullptr ? row.find("events")->as_text() : "";
    const std::string event = name_of(record, {sheet.index_of("event")});
    if (!event.empty() && !parse_integer(event))
      throw InputError(where, "\"event\" must be a whole number, but is " + quote(event));
    if (const std::int64_t kind = parse_integer(event).value_or(0); kind != 0 && kind != 3)
      events += (events.empty() ? "" : " ") + std::to_string(frame);
    row.set("frames", Value::integer(frame + 1, row.where()));
    row.set("events", Value::text(events, row.where()));
  }
  return table;
}

}  // namespace

std::size_t Sheet::index_of(std::string_view column) const {
  const auto lower = [](const Cell& cell) { return lowercase(cell.text); };
  const auto found = std::ranges::find(header.cells, lowercase(column), lower);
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

bool has_numbered_rows(std::string_view table) {
  const auto layout = std::ranges::find(layouts(), table, &Layout::name);
  return layout != layouts().end() && layout->form == Layout::Form::numbered;
}

Value table_of(const Sheet& sheet, const Layout& layout, Warnings& warnings) {
  std::vector<const Column*> columns = match_columns(sheet, layout);
  std::vector<std::size_t> keys;
  for (const std::string& key : layout.keys) {
    if (keys.emplace_back(sheet.index_of(key)) < columns.size()) continue;
    throw InputError(
        sheet.where.at(std::max(sheet.header.line, 1)),
        fmt::format("the first line must name the columns, and {} must be one", quote(key)));
  }
  if (layout.form == Layout::Form::sequences) return sequences_of(sheet, keys);
  warn_of_slips(sheet, layout, columns, warnings);
  std::deque<Column> unknown;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string& name = sheet.header.cells[i].text;
    if (columns[i] == nullptr && is_unknown(layout, name))
      columns[i] =
          &unknown.emplace_back(Column{std::string(unknown_prefix) + name, CellKind::formula});
  }
  Value table = Value::table(sheet.where);
  std::map<std::string, int> first_lines;
  for (const Sheet::Record& record : sheet.records) {
    Value row = row_of(sheet, record, columns);
    const std::string name = name_of(record, keys);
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
                          "no name leads to this row, as it has no " + quote(layout.keys[0])});
    }
    if (has_numbered_rows(layout.name))
      table.set(fmt::format("{}#{}", name, record.line), std::move(row));
  }
  return table;
}

}  // namespace skirmish::d2
