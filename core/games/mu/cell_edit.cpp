#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/commands/apply/edits.hpp"
#include "core/document/toml.hpp"
#include "core/games/d2/sheet.hpp"

namespace skirmish::apply {
namespace {

std::string cell_text(const Value& value) {
  return value.is(Value::Kind::text) ? value.as_text() : print_inline(value);
}

void set_attribute(EditedText& file, const Value& row, const std::string& column, const Value* old,
                   const Value& value) {
  const std::string& text = file.text();
  const Location& where = old != nullptr ? old->where() : row.where();
  const std::size_t at = file.start_of(where.line) + static_cast<std::size_t>(where.column - 1);
  if (where == row.where()) {
    const std::size_t end = text.find_first_of(" \t\r\n/>", at);
    return file.replace(end, end, fmt::format(R"( {}="{}")", column, xml_escape(cell_text(value))));
  }
  const std::size_t open = text.find_first_of("\"'", at);
  file.replace(open + 1, text.find(text[open], open + 1), xml_escape(cell_text(value)));
}

}  // namespace

void set_in_mu(EditedText& file, const Value& row, const std::string& column, const Value* old,
               const Value& value) {
  const std::string& text = file.text();
  if (trim(text).starts_with('<')) return set_attribute(file, row, column, old, value);
  if (old == nullptr || old->where().column == 0)
    throw InputError(row.where(), "this row has no cell for " + quote(column));
  const std::size_t first =
      file.start_of(old->where().line) + static_cast<std::size_t>(old->where().column - 1);
  if (old->is(Value::Kind::text)) {
    const std::string& name = old->as_text();
    const std::size_t begin = name.empty() ? text.find('"', first) + 1 : text.find(name, first);
    return file.replace(begin, begin + name.size(), cell_text(value));
  }
  const std::size_t begin = text.find_first_not_of(" \"", first);
  file.replace(begin, std::min(text.find_first_not_of("0123456789+-.*", begin), text.size()),
               cell_text(value));
}

void set_in_d2(EditedText& file, const Value& row, const std::string& column, const Value& value) {
  const d2::Sheet sheet = d2::read_sheet(file.text(), file.file());
  const auto& header = sheet.header.cells;
  const auto index = static_cast<std::size_t>(
      std::ranges::find(header, lowercase(column),
                        [](const Cell& cell) { return lowercase(cell.text); }) -
      header.begin());
  if (index == header.size())
    throw InputError(file.file().at(sheet.header.line),
                     "the table has no column " + quote(column) + "; add it first");
  const std::string_view line = file.line(row.where().line);
  const std::size_t start = file.start_of(row.where().line);
  const std::vector<Cell> cells = split_cells(line, sheet.separator);
  std::string text = cell_text(value);
  // The games' own tables have quotes round a formula with a comma.
  if (text.find_first_of(",;") != std::string::npos) text = '"' + text + '"';
  if (index >= cells.size())
    return file.replace(start + line.size(), start + line.size(),
                        std::string(index + 1 - cells.size(), sheet.separator) + text);
  auto begin = static_cast<std::size_t>(cells[index].column - 1);
  std::size_t end = index + 1 < cells.size() ? static_cast<std::size_t>(cells[index + 1].column - 2)
                                             : line.size();
  if (!cells[index].text.empty() && !text.starts_with('"')) {
    begin = line.find(cells[index].text, begin);
    end = begin + cells[index].text.size();
  }
  file.replace(start + begin, start + end, text);
}

}  // namespace skirmish::apply
