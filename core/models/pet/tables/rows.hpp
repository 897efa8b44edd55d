#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/models/pet/tables/layout.hpp"
#include "core/scenario/load/row_account.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish::pet {

/// A row of one of the game's tables. A missing cell is 0 or empty, and so is all of a blank row.
class Row : public TableRow {
 public:
  using TableRow::TableRow;

  [[nodiscard]] const std::string& name() const { return cells_->key(); }
  [[nodiscard]] const Value& cells() const { return *cells_; }
  [[nodiscard]] int operator[](std::string_view column) const { return number(column, 0); }
};

/// The numbers in a cell of the kind `frames`, which has spaces between them. Throws at any other
/// word.
[[nodiscard]] std::vector<int> frames_in(const Value& cell);

/// Of a row of monstats.txt.
[[nodiscard]] bool has_generic_ai(const Row& monster);

/// The tables in `[d2]`. Names match in any letter case. It remembers which rows were asked for,
/// and in the end accounts for their cells.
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
  /// Whether any row has that cell. A table that was written by hand, or stored by an earlier
  /// release, may lack a column whose blank cells would mean something.
  [[nodiscard]] bool uses(const std::string& table, std::string_view column);
  /// By its place in the table, from 0. Blank if there is none.
  [[nodiscard]] Row at(const std::string& table, int number);
  /// The place of a row in its table.
  [[nodiscard]] int number_of(const std::string& table, const Row& row) const;
  /// All of them, for their names. None of these counts as asked for.
  [[nodiscard]] std::span<const Value> all(const std::string& table) const;

  /// How far the fight rests on a row. One that is only looked at has no part in it.
  enum class Part : std::uint8_t {
    none,
    some,  ///< The rules that read it report what they leave out. Unknown columns are reported.
    whole  ///< So is each cell that has an effect in the game, if no rule reads it.
  };
  /// Returns the row, which may be blank.
  Row involve(const Row& row, Part part = Part::whole);
  /// The game does nothing with this cell, given the rest of its row and its user.
  void pass_over(const Row& row, std::string_view column);

  /// Gives each warning once.
  void warn(const Location& where, const char* code, const std::string& message);
  /// Reports the cells that no rule has read, if they have an effect in the game or the user has
  /// changed them. No row can be found after this.
  void finish();
  void prune(Value& section) const;

 private:
  class RowNames;
  struct Index {
    const Value* table = nullptr;
    std::shared_ptr<const RowNames> names;
    std::size_t counted = 0;  // So many rows must stay, to keep the numbers that were used.
    std::map<std::string, bool, std::less<>> has_column;
  };

  /// Returns whether none needed a warning.
  bool check_cells(const std::string& table, const Value& row);
  void account_for(const d2::Layout& layout, const Value& row);

  Setup& setup_;
  std::map<std::string, Index> tables_;
  std::set<const Value*> reached_;
  std::map<const Value*, Part> parts_;
  std::set<const Value*> passed_over_;
  std::set<std::string> warned_;
};

}  // namespace skirmish::pet
