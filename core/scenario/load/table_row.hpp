#pragma once

#include <set>
#include <vector>

#include "core/document/value.hpp"

namespace skirmish {

/// While one lives, it notes the cells that a `TableRow` reads on this thread. The cells themselves
/// can't say, as the variants of a scenario share them.
class CellsRead {
 public:
  CellsRead();
  CellsRead(const CellsRead&) = delete;
  CellsRead& operator=(const CellsRead&) = delete;
  ~CellsRead();

  static void note(const Value& cell);
  [[nodiscard]] static bool contains(const Value& cell);

 private:
  CellsRead* outer_;
  std::vector<const Value*> cells_;
  bool is_sorted_ = true;
};

/// A row of a game's table, which notes each cell that a rule reads. It points into the document,
/// so it lasts only while the scenario loads. A row of no cells is blank.
class TableRow {
 public:
  TableRow() = default;
  explicit TableRow(const Value& cells) : cells_(&cells) {}

  explicit operator bool() const { return cells_ != nullptr; }
  /// Null if it is empty.
  [[nodiscard]] const Value* cell(std::string_view column) const;
  /// Whether the cell is filled. This does not count as reading it.
  [[nodiscard]] bool has(std::string_view column) const { return filled(column) != nullptr; }
  [[nodiscard]] int number(std::string_view column, int if_empty) const;
  [[nodiscard]] std::string text(std::string_view column) const;
  /// Of the cell, or else of the row.
  [[nodiscard]] const Location& where(std::string_view column = "") const;

 protected:
  [[nodiscard]] const Value* filled(std::string_view column) const;

  const Value* cells_ = nullptr;
};

/// The rows of a table that are among those `reached`. Of its first `numbered` rows, the others
/// stay as empty ones, so that no row changes its number.
[[nodiscard]] Value rows_reached(const Value& table, const std::set<const Value*>& reached,
                                 std::size_t numbered = 0);

}  // namespace skirmish
