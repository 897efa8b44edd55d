#pragma once

#include <ostream>

#include "core/base/files.hpp"
#include "core/runs/folders/stored_batch.hpp"

namespace skirmish {

/// A CSV table with a row for each run, and a column for each swept key and each metric.
class WideTable {
 public:
  static constexpr const char* pattern = "*scenario,seed,*winner,ticks,*";

  /// Writes the header. Without patterns it has all metrics.
  WideTable(std::ostream& out, const std::vector<const EntryInfo*>& entries,
            const std::vector<std::string>& patterns);

  /// The run has no unlisted metric.
  void add(const RunResult& run);

 private:
  std::ostream& out_;
  std::vector<std::string> keys_;
  std::vector<std::string> factions_;
  std::map<std::string, std::size_t> metric_columns_;
  std::shared_ptr<const ResultSchema> schema_;
  std::vector<std::optional<std::size_t>> rows_;  // For each column, of that schema.
};

/// The table of a batch that is running. Only the last run of a game tells all its columns, so
/// those runs wait in a temporary ledger.
class WideTableFile {
 public:
  WideTableFile(const std::filesystem::path& path, const std::vector<const EntryInfo*>& entries,
                std::vector<std::string> patterns);

  void add(RunResult run);
  void commit();

 private:
  OutputFile file_;
  std::vector<std::string> patterns_;
  std::optional<WideTable> table_;
  std::optional<TemporaryFolder> scratch_;
  std::optional<OutputFile> waiting_;
  LedgerWriter writer_;
  std::uint64_t runs_ = 0;
};

void write_wide_table(StoredBatch& batch, const std::vector<std::string>& patterns,
                      std::ostream& out);

/// Throws if a pattern fits no metric of any entry.
void require_fitting_metrics(const std::vector<const EntryInfo*>& entries,
                             const std::vector<std::string>& patterns);

}  // namespace skirmish
