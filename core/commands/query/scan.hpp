#pragma once

#include "core/commands/query/block_store.hpp"

namespace skirmish::sql {

/// For one place in a statement that reads a table: which runs have rows with which key. It serves
/// a join that searches many runs again and again, as one on `tick` without `seed` does.
class RunsByKey {
 public:
  RunsByKey();

  /// Adds a run for each of its rows' keys.
  void add(std::vector<Key> keys, const RunRef& run);
  void start(Key key);
  /// In the order in which they were added.
  [[nodiscard]] std::optional<RunRef> next();

 private:
  Database scratch_;
  Statement insert_;
  Statement select_;
  std::int64_t added_ = 0;
};

/// One place in a statement that reads a table. It goes through the rows that a filter allows, and
/// may be started many times.
class Scan {
 public:
  Scan(BlockStore& store, Table table, const std::vector<RunOrder>& order);

  /// Set this, and then `start`.
  Filter filter;

  /// Goes to the first row.
  void start();
  void advance();
  [[nodiscard]] bool is_over() const { return !block_; }

  // Of the row where it stands.
  [[nodiscard]] const RunRef& run() const { return page_[run_place_]; }
  [[nodiscard]] const Block& block() const { return *block_; }
  [[nodiscard]] Block::Row row() const { return rows_.front(); }
  /// Names the row in every scan of the table.
  [[nodiscard]] std::int64_t row_id() const;

 private:
  /// How much the searches of one choice of runs and kinds have cost.
  struct Effort {
    std::int64_t searches = 0;
    std::int64_t blocks = 0;
    bool is_indexed = false;
  };

  void sort_columns();
  void choose_runs();
  void index_runs(Key choice);
  /// Returns false if no run is left.
  bool turn_page();
  void fetch_block();
  /// Goes on to a row that the filter allows, unless it stands on one.
  void settle();

  BlockStore& store_;
  Table table_;
  std::optional<std::size_t> kind_column_;
  std::optional<std::size_t> sequence_column_;
  RunSelection selection_;
  std::int64_t starts_ = 0;

  std::vector<std::size_t> limited_columns_;
  std::vector<std::size_t> single_columns_;  // Those of them that allow one key.
  Key single_key_ = 0;                       // The joined key of those.

  std::vector<RunRef> page_;  // The runs at hand.
  std::size_t run_place_ = 0;
  bool is_last_page_ = false;
  Filter page_filter_;  // Of the run columns, if the page has all runs that they allow.
  std::shared_ptr<Block> block_;
  std::span<const Block::Row> rows_;  // What is left to try of the block.

  std::map<Key, Effort> efforts_;
  Effort* effort_ = nullptr;
  std::unique_ptr<RunsByKey> runs_by_key_;
  bool goes_by_key_ = false;
};

}  // namespace skirmish::sql
