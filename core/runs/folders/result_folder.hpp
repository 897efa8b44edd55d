#pragma once

#include <chrono>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/plan.hpp"
#include "core/runs/statistics/summary_json.hpp"

namespace skirmish {

/// Whether `run` or `merge` has made this folder of resolved scenarios or unfinished work.
[[nodiscard]] bool is_output_folder(const std::filesystem::path& folder);

/// Throws if a batch of these would write its resolved scenarios over files of the user's.
void require_own_scenario_files(const std::filesystem::path& folder,
                                const std::vector<BatchEntry>& entries);

/// Writes a batch into `.incomplete` inside a folder, and moves it out when it is whole. Until
/// then earlier results stand, and what is finished outlasts a kill, but for about a millisecond of
/// work.
class ResultFolder {
 public:
  /// Throws if it would write over files that no batch wrote. With `resume` it keeps the runs that
  /// the folder has, and throws if they are of another batch.
  ResultFolder(const std::filesystem::path& folder, const LedgerHead& head, bool resume,
               Warnings& warnings);
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;
  ~ResultFolder();

  [[nodiscard]] const LedgerHead& head() const { return head_; }
  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  /// Where files go, by the paths that `EntryInfo` gives.
  [[nodiscard]] const std::filesystem::path& staging() const { return staging_; }

  /// Gives the runs that were kept, in order. Each must be passed to `add`, before any new one.
  /// Until all have been, the earlier ledger stands.
  bool next_kept(RunResult& run);
  /// Whether this very program is known to have made the kept runs.
  [[nodiscard]] bool kept_own_runs() const { return kept_own_runs_; }
  [[nodiscard]] std::int64_t kept_runs_of(const std::string& scenario) const {
    return kept_by_scenario_.at(scenario);
  }
  /// Takes a kept run's replay into the staging folder. False if it is missing or damaged. It may
  /// be called on any thread.
  [[nodiscard]] bool keep_replay(RunResult& run) const;

  void add(const RunResult& run);
  void add_scenario(const EntryInfo& info, const std::string& resolved);
  /// `options`, for a summary that also passes each scenario to this folder.
  [[nodiscard]] BatchSummary::Options keeping(BatchSummary::Options options);
  void finish(const BatchSummary& summary);
  /// Removes the unfinished work, for a job that can't be resumed.
  void abandon();

 private:
  void open_kept(const std::filesystem::path& file);
  [[nodiscard]] bool is_flush_due();
  void flush_ledger();
  void flush_rows();
  void remove_earlier_batch() const;
  void close_files();

  std::filesystem::path folder_;
  std::filesystem::path staging_;
  LedgerHead head_;
  Warnings& warnings_;
  bool resumed_;
  FolderLock lock_;
  std::optional<LedgerReader> kept_;
  std::uint64_t kept_runs_ = 0;
  std::map<std::string, std::int64_t> kept_by_scenario_;
  std::uint64_t given_runs_ = 0;
  std::uint64_t added_runs_ = 0;
  bool kept_own_runs_ = false;
  LedgerWriter writer_;
  std::ofstream ledger_;
  std::chrono::steady_clock::time_point next_flush_ = std::chrono::steady_clock::now();
  std::string unflushed_;  // The ledger's latest lines.
  std::array<std::unique_ptr<OutputFile>, 2> csv_;
  CsvRows csv_rows_;
  CsvText unflushed_rows_ = csv_rows_.headers();
  TableChecksums checksums_{};
  SummaryJson summary_;
};

}  // namespace skirmish
