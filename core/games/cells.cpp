#include "core/games/cells.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

/// A spreadsheet that saves a quoted cell again puts more quotes round it.
std::string unquoted(std::string_view cell) {
  cell = trim(cell);
  while (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
    cell = trim(cell.substr(1, cell.size() - 2));
  return std::string(cell);
}

}  // namespace

std::vector<Cell> split_cells(std::string_view line, char separator) {
  std::vector<Cell> cells;
  cells.reserve(static_cast<std::size_t>(std::ranges::count(line, separator)) + 1);
  bool guarded = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i == line.size() || (line[i] == separator && !guarded)) {
      cells.push_back({unquoted(line.substr(start, i - start)), static_cast<int>(start) + 1});
      start = i + 1;
    } else if (line[i] == '"' && separator != '\t') {
      guarded = !guarded && trim(line.substr(start, i - start + 1)).starts_with('"');
    }
  }
  return cells;
}

void require_whole_cells(const std::vector<Cell>& cells, std::string_view rest, char separator,
                         const Location& line) {
  const std::string ends{separator, '\r', '\n'};
  for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
    const auto begin = static_cast<std::size_t>(cell->column - 1);
    const std::size_t end = cell + 1 != cells.end() ? static_cast<std::size_t>(cell[1].column - 2)
                                                    : std::min(rest.find('\n'), rest.size());
    const std::string_view written = trim(rest.substr(begin, end - begin));
    if (!written.starts_with('"') || std::ranges::count(written, '"') % 2 == 0) continue;
    // A quote that nothing closes is just a character, and the next one then opens another cell.
    const std::size_t next = rest.find('"', end);
    if (next == std::string_view::npos) continue;
    const bool opens = ends.find(rest[next - 1]) != std::string::npos && next + 1 < rest.size() &&
                       ends.find(rest[next + 1]) == std::string::npos;
    if (opens) continue;
    throw InputError(
        line.at(line.line, cell->column),
        cell + 1 == cells.end()
            ? "this quoted cell holds a line break, where the game ends the row; "
              "remove the line break"
            : "this quoted cell holds a tab, where the game ends the cell; remove the tab");
  }
}

}  // namespace skirmish
