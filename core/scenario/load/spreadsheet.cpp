#include "core/scenario/load/spreadsheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {
namespace {

constexpr const char* notes_key = "#";

enum class Column : std::uint8_t { any, name, word, list, span };

/// What its cells hold, where the text alone can't tell.
Column column_of(const std::string& key) {
  const auto is_among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  if (is_among({"name", "like", "state", "summon", "ai.script"})) return Column::name;
  if (is_among({"model", "kind", "element", "shape", "affects", "ai.role"})) return Column::word;
  if (is_among({"skills", "tags", "immune_to"})) return Column::list;
  return is_among({"damage", "heal"}) ? Column::span : Column::any;
}

/// "Resist Fire" is `resist_fire`. A key such as `bonus.Undead` keeps its capitals, as they may be
/// the user's own.
std::string key_for_header(const std::string& header) {
  if (fits_any(lowercase(header),
               {"#*", "note", "notes", "comment", "comments", "remark", "remarks", "description"}))
    return notes_key;
  const std::string first = header.substr(0, header.find('.'));
  std::string key = first == lowercase(first) ? header : lowercase(header);
  std::ranges::replace_if(
      key, [](char c) { return c == ' ' || c == '\n'; }, '_');
  std::erase(key, '\r');
  return key;
}

/// A spreadsheet saves its truth values in the user's language.
std::optional<bool> truth_of(const std::string& cell) {
  static const std::vector<std::string> truths = words(
      "true wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz "
      "doĞru ИСТИНА ІСТИНА ΑΛΗΘΕΣ");
  static const std::vector<std::string> falsehoods = words(
      "false falsch faux falso onwaar falskt falsk usann epÄtosi faŁsz nepravda hamis yanliŞ "
      "ЛОЖЬ ХИБНІСТЬ ΨΕΥΔΕΣ");
  const std::string word = lowercase(cell);
  if (std::ranges::count(truths, word) > 0) return true;
  return std::ranges::count(falsehoods, word) > 0 ? std::optional(false) : std::nullopt;
}

/// Such as #REF!, #NAME? or #N/A, which a formula gives when it fails.
bool is_failed_formula(const std::string& cell) {
  return cell.starts_with('#') && cell.find(' ') == std::string::npos &&
         (cell.ends_with('!') || cell.ends_with('?') || cell == "#N/A" || cell == "#NV");
}

Value list_in(std::string cell, const Location& where) {
  std::ranges::replace_if(
      cell, [](char c) { return c == ';' || c == '|' || c == '\n'; }, ',');
  Value list = Value::array(where);
  for (const std::string_view name : split(cell, ',')) {
    if (!trim(name).empty()) list.append(Value::text(std::string(trim(name)), where));
  }
  return list;
}

Value span_in(const std::string& key, const std::string& cell, const CellNumbers& numbers,
              const Location& where) {
  for (const std::string_view between : {"..", "-", "\u2013", " to "}) {
    const std::size_t at = cell.find(between, 1);
    if (at == std::string::npos) continue;
    const std::string_view text = cell;
    const auto low = numbers.read(trim(text.substr(0, at)), where);
    const auto high = numbers.read(trim(text.substr(at + between.size())), where);
    if (!low || !high) break;
    Value span = Value::array(where);
    span.append(*low);
    span.append(*high);
    return span;
  }
  throw InputError(where, fmt::format("{} must be a number or a range, not {}; write 8..14, as a "
                                      "spreadsheet may turn 8-14 into a date",
                                      quote(key), quote(cell)));
}

}  // namespace

Spreadsheet::Spreadsheet(std::string_view text, Location file, char decimal)
    : file_(std::move(file)) {
  if (text.starts_with("PK\3\4") || text.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError(file_, "this is a workbook; save its sheet as CSV, and import that");
  find_header(text);
  CsvReader reader(text, separator_, file_);
  for (CsvRow row; reader.next(row);) rows_.push_back(std::move(row));
  read_header();
  numbers_ = CellNumbers(separator_, decimal);
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    for (std::size_t i = 0; is_definition(row) && i < std::min(keys_.size(), rows_[row].size());
         ++i) {
      if (keys_[i] != notes_key && column_of(keys_[i]) == Column::any)
        numbers_.learn(rows_[row][i].text);
    }
  }
}

// The header is the first row with "name" and another cell, by whichever separator makes it so.
void Spreadsheet::find_header(std::string_view text) {
  const auto is_header = [](const CsvRow& row) {
    return std::ranges::any_of(
               row, [](const CsvCell& cell) { return lowercase(cell.text) == "name"; }) &&
           std::ranges::count(row, "", &CsvCell::text) + 2 <= std::ssize(row);
  };
  std::vector<CsvReader> readers;
  for (const char separator : csv_separators) readers.emplace_back(text, separator, file_);
  for (CsvRow row;; ++header_) {
    for (std::size_t i = 0; i < readers.size(); ++i) {
      if (!readers[i].next(row))
        throw InputError(file_.at(1),
                         R"(no row is a header; it needs the column "name", and one for each key)");
      separator_ = csv_separators[i];
      if (is_header(row)) return;
    }
  }
}

void Spreadsheet::read_header() {
  for (const CsvCell& cell : rows_[header_]) {
    const Location where = place_of(header_, keys_.size());
    require_decoded(cell.text.starts_with('#') ? "" : cell.text, where);
    const std::string key = key_for_header(cell.text);
    for (const std::string& other : keys_) {
      if (key.empty() || key == notes_key) break;
      if (key == other || key.starts_with(other + '.') || other.starts_with(key + '.'))
        throw InputError(where, fmt::format("the column {} gives the same key as the column {}",
                                            quote(key), quote(other)));
    }
    if (key == "name") name_column_ = keys_.size();
    keys_.push_back(key);
  }
}

Location Spreadsheet::place_of(std::size_t row, std::size_t column) const {
  Location where = file_.at(static_cast<int>(row) + 1, static_cast<int>(column) + 1);
  where.is_cell = true;
  return where;
}

// An empty row is none, nor is a comment, a note alone or the header once more.
bool Spreadsheet::is_definition(std::size_t row) const {
  const CsvRow& cells = rows_[row];
  if (std::ranges::equal(cells, rows_[header_], {}, &CsvCell::text, &CsvCell::text)) return false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string& text = cells[i].text;
    if (!text.empty() && (i >= keys_.size() || keys_[i] != notes_key))
      return !text.starts_with('#') || is_failed_formula(text) || i > name_column_;
  }
  return false;
}

Value Spreadsheet::value_of(const std::string& key, const std::string& cell,
                            const Location& where) const {
  require_decoded(cell, where);
  if (is_failed_formula(cell))
    throw InputError(where, "this cell has " + cell + ", as its formula has failed");
  const Column column = column_of(key);
  if (column == Column::name || column == Column::word)
    return Value::text(column == Column::word ? lowercase(cell) : cell, where);
  if (cell.find_first_of("[{\"") == 0) return parse_toml_value(cell, where);
  if (column == Column::list) return list_in(cell, where);
  if (std::optional<Value> number = numbers_.read(cell, where)) return std::move(*number);
  if (column == Column::span) return span_in(key, cell, numbers_, where);
  const std::optional<bool> truth = truth_of(cell);
  return truth ? Value::boolean(*truth, where) : Value::text(cell, where);
}

Value Spreadsheet::definition(std::size_t row) const {
  std::vector<Override> cells;
  for (std::size_t i = 0; i < rows_[row].size(); ++i) {
    const std::string& cell = rows_[row][i].text;
    if (cell.empty() || (i < keys_.size() && keys_[i] == notes_key)) continue;
    const Location where = place_of(row, i);
    if (i >= keys_.size() || keys_[i].empty())
      throw InputError(where, fmt::format("{} is in a column without a header; for notes, begin "
                                          "the header with \"#\", and put a cell that has a {} in "
                                          "double quotes",
                                          quote(cell), quote({&separator_, 1})));
    cells.push_back(Override::of(keys_[i], value_of(keys_[i], cell, where)));
  }
  // So the order of the columns leaves no trace in replays.
  std::ranges::sort(cells, {}, &Override::path);
  Value entry = Value::table(place_of(row, name_column_));
  for (const Override& cell : cells) apply_override(entry, cell);
  return entry;
}

Value Spreadsheet::definitions() const {
  Value all = Value::table(file_.at(static_cast<int>(header_) + 1));
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    if (!is_definition(row)) continue;
    Value entry = definition(row);
    if (entry.find("name") == nullptr) throw InputError(entry.where(), "this row has no name");
    std::string name = entry.find("name")->as_text();
    if (const Value* earlier = all.find(name))
      throw InputError(entry.where(),
                       fmt::format("{} is in row {} already", quote(name), earlier->where().line));
    entry.erase("name");
    all.set(std::move(name), std::move(entry));
  }
  return all;
}

// In the shortest form that reads back as that value, and as the old cell was where that is a
// matter of taste.
std::string Spreadsheet::cell_for(const std::string& key, const Value& value,
                                  const std::string& old) const {
  const auto plain = [&](const Value& one) {
    const bool is_number = one.is(Value::Kind::integer) || one.is(Value::Kind::decimal);
    return is_number ? numbers_.write(one) + (old.ends_with('%') ? "%" : "") : one.as_text();
  };
  const char* between = column_of(key) == Column::span ? ".." : ", ";
  std::string cell = value.is(Value::Kind::array) ? join(names_of(value.children(), plain), between)
                                                  : plain(value);
  if (value.is(Value::Kind::boolean)) cell = value.as_boolean() ? "TRUE" : "FALSE";
  const bool is_decimal = value.is(Value::Kind::decimal);
  // A spreadsheet would run text that begins like a formula.
  const bool is_formula = value.as_text().find_first_of("=+-@") == 0;
  if (cell.empty() || is_formula || old.starts_with('[') ||
      (!is_decimal && value_of(key, cell, file_) != value))
    cell = print_inline(value);
  return csv_cell(cell, separator_);
}

std::vector<Spreadsheet::Splice> Spreadsheet::splices_for(const std::string& row_name,
                                                          const Override& change) const {
  Value entry = *definitions().find(row_name);
  apply_override(entry, change);
  // A cell may hold a list or a table, of which the change is only a part.
  std::string key;
  const Value* whole = &entry;
  for (const std::string& part : change.path) {
    if (!key.empty() && std::ranges::count(keys_, key) > 0) break;
    key += (key.empty() ? "" : ".") + part;
    whole = whole->find(part);
  }
  const Value& value = *whole;
  const auto column = static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin());
  std::vector<Splice> splices;
  const auto put = [&](const CsvRow& cells, const std::string& text) {
    if (column < cells.size())
      return splices.push_back({cells[column].begin, cells[column].end, text});
    const std::size_t end = cells.back().end;
    splices.push_back({end, end, std::string(column + 1 - cells.size(), separator_) + text});
  };
  for (std::size_t row = rows_.size(); row-- > header_ + 1;) {
    const CsvRow& cells = rows_[row];
    if (is_definition(row) && name_column_ < cells.size() && cells[name_column_].text == row_name) {
      put(cells, cell_for(key, value, column < cells.size() ? cells[column].text : ""));
    } else if (column == keys_.size() && cells.size() == column) {
      put(cells, cells[name_column_].text == rows_[header_][name_column_].text ? key : "");
    }
  }
  if (column == keys_.size()) put(rows_[header_], key);
  return splices;
}

}  // namespace skirmish
