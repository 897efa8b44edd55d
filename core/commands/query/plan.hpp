#pragma once

#include <sqlite3.h>

#include "core/commands/query/search.hpp"

namespace skirmish::sql {

/// One way to read a table, as it is offered to SQLite's planner: the conditions of the statement
/// that its search will use, and the order of its runs. SQLite still tests every condition itself.
class Plan {
 public:
  /// Fills in the answer in `info`, and tells the store what the statement uses.
  Plan(BlockStore& store, Table table, sqlite3_index_info& info);

  /// With a value for each condition.
  Search& start(std::span<sqlite3_value*> values);

 private:
  struct Condition {
    std::size_t column = 0;
    int comparison = 0;    ///< As SQLite numbers them.
    bool is_list = false;  ///< Whether its value is the whole list of an IN.
  };

  void choose_conditions(sqlite3_index_info& info);
  void choose_order(sqlite3_index_info& info);
  void estimate(sqlite3_index_info& info) const;

  BlockStore& store_;
  Table table_;
  std::vector<Condition> conditions_;
  std::vector<RunOrder> order_;
  std::optional<Search> search_;  // Most plans are never chosen.
};

}  // namespace skirmish::sql
