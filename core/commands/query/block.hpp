#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/commands/query/sqlite.hpp"
#include "core/commands/query/tables.hpp"

namespace skirmish::sql {

/// Equal cells have equal keys, and that of a whole number is the number. Unequal cells may share
/// a key, which does no harm, as SQLite tests each row that it is given.
using Key = std::int64_t;
[[nodiscard]] Key key_of(const Cell& cell);
/// One key for the cells of several columns, when it is called for each in turn.
[[nodiscard]] Key joined_key(Key so_far, Key next);
/// An integer if it is whole, and NULL if it is no number.
[[nodiscard]] Cell number_cell(double number);

/// The rows that one run has in one table. Columns count as in the table, though those that name
/// the run are not stored.
class Block {
 public:
  /// Stands for a cell. An odd one holds a small whole number, and an even one a place in a list.
  using Code = std::uint32_t;
  using Row = std::uint32_t;
  static constexpr Code null = 0;

  explicit Block(Table table) : width_(columns_of(table).size() - run_columns) {}
  /// From what `packed` gave.
  Block(Table table, std::string_view bytes);
  [[nodiscard]] std::string packed() const;

  /// Each call for a text makes a new code, so a caller keeps those that it will repeat.
  [[nodiscard]] Code code_of(Cell cell);
  [[nodiscard]] Code code_of(std::int64_t number) {
    return number >> 31 == 0 ? static_cast<Code>(number) * 2 + 1 : code_of(Cell(number));
  }
  void add_row(std::span<const Code> codes);

  [[nodiscard]] Row rows() const { return static_cast<Row>(codes_.size() / width_); }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] Key key(Row row, std::size_t column) const {
    const Code code = code_at(row, column);
    return code % 2 == 1 ? code / 2 : keys_[code / 2];
  }
  /// Null for a small whole number, which is its own `key`.
  [[nodiscard]] const Cell* listed_cell(Row row, std::size_t column) const {
    const Code code = code_at(row, column);
    return code % 2 == 1 ? nullptr : &cells_[code / 2];
  }
  /// The `joined_key` of some of a row's cells.
  [[nodiscard]] Key key(Row row, const std::vector<std::size_t>& columns) const;

  /// In order, the rows that have this joined key in these columns. At first it gives all rows,
  /// because an index pays only for a block that is searched again and again.
  [[nodiscard]] std::span<const Row> candidates(const std::vector<std::size_t>& columns, Key key);

 private:
  struct Index {
    int searches = 0;
    std::vector<Key> keys;  ///< Sorted.
    std::vector<Row> rows;  ///< For each of those.
  };

  [[nodiscard]] Code code_at(Row row, std::size_t column) const {
    return codes_[row * width_ + column - run_columns];
  }
  [[nodiscard]] std::span<const Row> all_rows();

  std::size_t width_;
  std::vector<Code> codes_;
  std::vector<Cell> cells_{Cell()};
  std::vector<Key> keys_{key_of(Cell())};  // For each of those.
  std::size_t text_bytes_ = 0;
  std::vector<Row> all_rows_;
  std::map<std::vector<std::size_t>, Index> indexes_;
};

}  // namespace skirmish::sql
