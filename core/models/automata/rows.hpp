#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <functional>
#include "core/scenario/load/setup.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish::automata {

/// A row of one of the `[mu]` tables, whose keys, types and ranges have been checked.
class Row : public TableRow {
 public:
  using TableRow::TableRow;

  /// A cell that the row leaves out is -1, except that a time is 0 and a rate is 100.
  [[nodiscard]] int operator[](std::string_view column) const;
  /// Likewise, where the cell has no effect on the fight.
  [[nodiscard]] int peek(std::string_view column) const;
  [[nodiscard]] const Value& cells() const { return *cells_; }
  /// Empty if it has none.
  [[nodiscard]] std::string name() const { return has("Name") ? filled("Name")->as_text() : ""; }
};

/// The `[mu]` tables by id. It checks every row, and notes which ones the scenario reaches.
class Rows {
 public:
  /// A value out of range, or a dangling id, is an error. But with `lenient`, which servers are, it
  /// goes there as a warning, and the row or the reference counts for nothing.
  Rows(TableReader& section, Warnings* lenient);

  /// Null if there is no such row.
  const Value* find(const std::string& table, int id);
  /// The row that `id` refers to. Throws at `named_at` if there is none.
  const Value& get(const std::string& table, int id, const Location& named_at);

  /// As `get`, but null if the id dangles and that is let through.
  const Value* follow(const std::string& table, int id, const Location& named_at);

  /// The rows of `rule`, `waypoint` or `spawn` that are `wanted`, or whose `column` holds `value`.
  std::vector<Row> select(const std::string& table, const std::function<bool(const Row&)>& wanted);
  std::vector<Row> select(const std::string& table, const std::string& column, int value);

  /// For cells that the scenario or the command line changes, but no rule has read.
  void warn_of_idle_changes(Setup& setup) const;
  /// Removes the rows that were never asked for.
  void prune(Value& section) const;

 private:
  Warnings* lenient_;
  std::map<std::string, const Value*> tables_;
  std::deque<Value> mended_;
  std::set<const Value*> reached_;
};

/// The children of `table[key]`, in the order of their numbers.
[[nodiscard]] std::map<int, const Value*> numbered(const Value& table, std::string_view key);

}  // namespace skirmish::automata
