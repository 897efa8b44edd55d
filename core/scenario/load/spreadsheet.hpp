#pragma once

#include "core/document/csv.hpp"
#include "core/document/edit.hpp"
#include "core/scenario/load/cell_numbers.hpp"

namespace skirmish {

/// A CSV file with a row for each type or skill, and their keys as its columns.
class Spreadsheet {
 public:
  /// `decimal` is its decimal mark, or 0 if none is stated. Throws if it has no sound header.
  Spreadsheet(std::string_view text, Location file, char decimal);

  /// A table with an entry for each row, which has no keys for its empty cells.
  [[nodiscard]] Value definitions() const;

  /// A part of the file's text, and what is to stand there.
  struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string by;
  };
  /// What makes a change to a row's definition, from the end of the file to its start. A key that
  /// has no column gets a new one. The row must exist.
  [[nodiscard]] std::vector<Splice> splices_for(const std::string& row_name,
                                                const Override& change) const;

 private:
  void find_header(std::string_view text);
  void read_header();
  [[nodiscard]] Location place_of(std::size_t row, std::size_t column) const;
  [[nodiscard]] bool is_definition(std::size_t row) const;
  [[nodiscard]] Value definition(std::size_t row) const;
  [[nodiscard]] Value value_of(const std::string& key, const std::string& cell,
                               const Location& where) const;
  [[nodiscard]] std::string cell_for(const std::string& key, const Value& value,
                                     const std::string& old) const;

  Location file_;
  char separator_ = ',';
  std::vector<CsvRow> rows_;
  std::size_t header_ = 0;
  std::vector<std::string> keys_;  // Of each column. One for notes has "#", and one without any "".
  std::size_t name_column_ = 0;
  CellNumbers numbers_{',', 0};
};

}  // namespace skirmish
