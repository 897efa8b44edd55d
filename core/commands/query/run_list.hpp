#pragma once

#include "core/commands/query/filter.hpp"
#include "core/runs/folders/stored_batch.hpp"

namespace skirmish::sql {

/// A run that ended without an error.
struct RunRef {
  std::int64_t number = 0;  ///< Among those, from 0.
  std::size_t entry = 0;    ///< In `StoredBatch::entries`.
  std::int64_t seed = 0;

  /// From a row that begins with these three.
  [[nodiscard]] static RunRef in(const Statement& row);
};

/// The runs of a result folder, listed on disk so that any of them can be found and read.
class RunList {
 public:
  explicit RunList(StoredBatch batch);

  [[nodiscard]] const StoredBatch& batch() const { return batch_; }
  [[nodiscard]] const EntryInfo& info(const RunRef& run) const {
    return batch_.entries()[run.entry].info();
  }
  [[nodiscard]] std::int64_t size() const { return size_; }
  /// How many runs are left out, as they stopped with an error.
  [[nodiscard]] std::int64_t errors() const { return errors_; }

  [[nodiscard]] RunRef at(std::int64_t number);
  /// With all its metrics listed.
  [[nodiscard]] RunResult read(const RunRef& run);
  /// Makes the `stored_tables` there, with all their rows.
  void store_tables(Database& database);

 private:
  friend class RunSelection;

  [[nodiscard]] Statement& find(std::int64_t number);

  StoredBatch batch_;
  LedgerReader ledger_;
  Database scratch_;
  std::optional<Statement> by_number_;
  std::int64_t size_ = 0;
  std::int64_t errors_ = 0;
};

/// One term of an ORDER BY, on a column that names the run.
struct RunOrder {
  std::size_t column = 0;
  bool is_falling = false;
};

/// Goes through the runs that a filter allows.
class RunSelection {
 public:
  /// Runs that `order` leaves tied come as the folder has them.
  RunSelection(RunList& list, const std::vector<RunOrder>& order);

  /// The filter must last until the next start.
  void start(const Filter& filter);
  [[nodiscard]] std::optional<RunRef> next();

 private:
  RunList& list_;
  std::string order_;
  std::map<std::string, Statement> statements_;  // By their conditions.
  Statement* running_ = nullptr;
  const Filter* filter_ = nullptr;
};

}  // namespace skirmish::sql
