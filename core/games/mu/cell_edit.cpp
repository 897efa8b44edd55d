#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"

namespace skirmish::mu {
namespace {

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

void set_cell(EditedText& file, const Value& row, const std::string& column, const Value& value) {
  const Value* old = row.find(column);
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

}  // namespace skirmish::mu
