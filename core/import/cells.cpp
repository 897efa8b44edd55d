#include "core/import/cells.hpp"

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

}  // namespace skirmish
