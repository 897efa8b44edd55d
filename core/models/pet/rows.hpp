#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/scenario/load/setup.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish::pet {

/// A row of one of the game's tables. A missing cell is 0 or empty, and so is all of a blank row.
class Row : public TableRow {
 public:
  using TableRow::TableRow;

  [[nodiscard]] const std::string& name() const { return cells_->key(); }
  [[nodiscard]] int operator[](std::string_view column) const { return number(column, 0); }
};

/// Of a row of monstats.txt.
[[nodiscard]] bool has_generic_ai(const Row& monster);

/// The tables in `[d2]`. Names match in any letter case. It remembers which rows were asked for.
class Rows {
 public:
  Rows(Setup& setup, TableReader& section);

  /// Blank if there is none.
  [[nodiscard]] Row find(const std::string& table, std::string_view name);
  /// The row that a scenario names.
  [[nodiscard]] Row get(const std::string& table, const std::string& name,
                        const Location& named_at);
  /// The row that a cell names. Blank if the cell is empty, and also, with a warning that ends in
  /// `outcome`, if it dangles.
  [[nodiscard]] Row follow(const Row& from, const std::string& column, const std::string& table,
                           std::string_view outcome);
  /// Whether any row has that cell.
  [[nodiscard]] bool uses(const std::string& table, std::string_view column);
  /// By its place in the table, from 0. Blank if there is none.
  [[nodiscard]] Row at(const std::string& table, int number);

  /// Gives each warning once.
  void warn(const Location& where, const char* code, const std::string& message);
  /// Says that a row is approximated, unless that has been said.
  void warn_once(const Row& row, const std::string& message);
  /// Warns of cells that the scenario or the command line changes, but no rule has read. No row can
  /// be found after this.
  void finish();
  void prune(Value& section) const;

 private:
  class RowNames;
  struct Index {
    const Value* table = nullptr;
    std::shared_ptr<const RowNames> names;
    std::size_t counted = 0;  // So many rows must stay, to keep the numbers that were used.
  };

  /// Returns whether none needed a warning.
  bool check_cells(const std::string& table, const Value& row);

  Setup& setup_;
  std::map<std::string, Index> tables_;
  std::set<const Value*> reached_;
  std::set<std::string> warned_;
};

}  // namespace skirmish::pet
