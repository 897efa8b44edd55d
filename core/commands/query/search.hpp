#pragma once

#include "core/commands/query/scan.hpp"

namespace skirmish::sql {

/// A scan that remembers what it found in many runs, up to a fixed amount. A correlated subquery,
/// such as the mean of a metric, may repeat one search for every row of the outer table.
class Search {
 public:
  Search(BlockStore& store, Table table, const std::vector<RunOrder>& order)
      : table_(table), scan_(store, table, order) {}

  /// Set this, and then `start`.
  [[nodiscard]] Filter& filter() { return scan_.filter; }

  // As those of `Scan`.
  void start();
  void advance();
  [[nodiscard]] bool is_over() const {
    return known_ != nullptr ? place_ == known_->runs.size() : scan_.is_over();
  }
  [[nodiscard]] const RunRef& run() const {
    return known_ != nullptr ? known_->runs[place_] : scan_.run();
  }
  [[nodiscard]] const Block& block() const {
    return known_ != nullptr ? known_->rows : scan_.block();
  }
  [[nodiscard]] Block::Row row() const { return known_ != nullptr ? place_ : scan_.row(); }
  [[nodiscard]] std::int64_t row_id() const {
    return known_ != nullptr ? known_->row_ids[place_] : scan_.row_id();
  }

 private:
  struct Found {
    Block rows;
    std::vector<RunRef> runs = {};  ///< For each row.
    std::vector<std::int64_t> row_ids = {};

    [[nodiscard]] std::size_t bytes() const;
  };

  /// Takes down the row where the scan stands, or else that it is over.
  void note_row();

  Table table_;
  Scan scan_;
  bool has_started_ = false;
  std::map<Filter, Found> remembered_;
  std::size_t remembered_bytes_ = 0;
  const Found* known_ = nullptr;  // If this search is a repeat.
  Block::Row place_ = 0;          // In that.
  std::optional<Found> noted_;    // If it is to be remembered.
  std::map<Cell, Block::Code> noted_codes_;
};

}  // namespace skirmish::sql
