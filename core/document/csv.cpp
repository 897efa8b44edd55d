#include "core/document/csv.hpp"

#include <algorithm>
#include <array>
#include <limits>  // The next one needs it.

#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

/// Spreadsheets leave no-break spaces too.
std::string without_spaces(std::string_view text) {
  constexpr std::string_view no_break = "\u00a0";
  for (text = trim(text); text.starts_with(no_break);) text = trim(text.substr(no_break.size()));
  while (text.ends_with(no_break)) text = trim(text.substr(0, text.size() - no_break.size()));
  return std::string(text);
}

/// The library's reader needs to know the number of columns when it is compiled, so this uses its
/// rules for cells directly. `start` is where the record stands in the file.
template <char Separator>
CsvRow cells_of(const std::string& record, std::size_t start) {
  using Rules = io::double_quote_escape<Separator, '"'>;
  CsvRow row;
  for (std::size_t begin = 0, end = 0; begin <= record.size(); begin = end + 1) {
    end = static_cast<std::size_t>(Rules::find_next_column_end(record.c_str() + begin) -
                                   record.c_str());
    std::string cell(trim(std::string_view(record).substr(begin, end - begin)));
    char* first = cell.data();
    char* last = first + cell.size();
    Rules::unescape(first, last);
    row.push_back({without_spaces({first, last}), start + begin, start + end});
  }
  return row;
}

}  // namespace

std::string csv_cell(const std::string& text, char separator) {
  if (text.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

bool CsvReader::next(CsvRow& row) {
  if (offset_ >= text_.size()) return false;
  const auto fail = [&](const char* cause) {
    const auto lines = std::ranges::count(text_.substr(0, offset_), '\n');
    throw InputError(file_.at(static_cast<int>(lines) + 1), cause);
  };
  std::size_t end = offset_;
  bool is_in_quotes = false;
  for (; end < text_.size() && (text_[end] != '\n' || is_in_quotes); ++end) {
    if (text_[end] == '"') is_in_quotes = !is_in_quotes;
    if (text_[end] == '\0') fail("this is not text; save the sheet as CSV");
  }
  if (is_in_quotes) fail("a double quote in this row is never closed");
  std::string record(text_.substr(offset_, end - offset_));
  while (record.ends_with('\r')) record.pop_back();
  constexpr std::array readers{cells_of<','>, cells_of<';'>, cells_of<'\t'>, cells_of<'|'>};
  row = readers.at(csv_separators.find(separator_))(record, offset_);
  offset_ = end + 1;
  return true;
}

}  // namespace skirmish
