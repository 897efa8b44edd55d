#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

struct CsvCell {
  std::string text;       ///< Without its quotes, and without spaces round it.
  std::size_t begin = 0;  ///< The part of the file's text that it takes.
  std::size_t end = 0;
};
using CsvRow = std::vector<CsvCell>;

/// Those that spreadsheets put between cells.
inline constexpr std::string_view csv_separators = ",;\t|";

/// In quotes, if it needs them.
[[nodiscard]] std::string csv_cell(const std::string& text, char separator = ',');

/// Reads rows one by one. A row is a line, unless a cell in quotes has line breaks.
class CsvReader {
 public:
  /// `separator` is one of `csv_separators`.
  CsvReader(std::string_view text, char separator, Location file)
      : text_(text), separator_(separator), file_(std::move(file)) {}

  /// False at the end.
  bool next(CsvRow& row);

 private:
  std::string_view text_;
  char separator_;
  Location file_;
  std::size_t offset_ = 0;
};

}  // namespace skirmish
