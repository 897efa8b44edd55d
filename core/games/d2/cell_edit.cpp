#include <algorithm>

#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/sheet.hpp"

namespace skirmish::d2 {
namespace {

/// The Generic Pet AI came with the same version of Resurrected as the column `CannotHerald`.
bool knows_generic_pet(const Sheet& monstats) {
  const std::size_t ai = monstats.index_of("AI");
  return monstats.index_of("CannotHerald") < monstats.header.cells.size() ||
         std::ranges::any_of(monstats.records, [&](const Sheet::Record& record) {
           return ai < record.cells.size() && lowercase(record.cells[ai].text) == "genericpet";
         });
}

}  // namespace

void set_cell(EditedText& file, const Value& row, const std::string& column, const Value& value) {
  if (row.find("frames") != nullptr)
    throw InputError(row.where(),
                     "an animation is not a cell of a table, so it must be changed by hand");
  const Sheet sheet = read_sheet(file.text(), file.file());
  if (column == "AI" && lowercase(value.as_text()) == "genericpet" && !knows_generic_pet(sheet)) {
    throw InputError(
        row.where(),
        "this game has no AI \"GenericPet\", as no row of its monstats has that AI and "
        "the table lacks the column \"CannotHerald\"; the AI came with Resurrected 3.0");
  }
  const std::size_t index = sheet.index_of(column);
  if (index == sheet.header.cells.size())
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

}  // namespace skirmish::d2
