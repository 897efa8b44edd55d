#pragma once

#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/batch/ledger.hpp"
#include "core/batch/summary.hpp"

namespace skirmish {

inline constexpr const char* ledger_name = "runs.ledger";

/// Whether `run` or `merge` has made this folder of replays, resolved scenarios or unfinished work.
[[nodiscard]] bool is_output_folder(const std::filesystem::path& folder);

/// Writes a batch into `.incomplete` inside a folder, and moves it out when it is whole. Until
/// then earlier results stand, and what is finished outlasts a kill.
class ResultFolder {
 public:
  /// With `resume` it keeps the runs that the folder has, and throws if they are of another batch.
  ResultFolder(const std::filesystem::path& folder, const LedgerHead& head, bool resume,
               Warnings& warnings);

  /// Where files go, by the paths that `Outline` gives.
  [[nodiscard]] const std::filesystem::path& staging() const { return staging_; }

  /// Gives the runs that were kept, in order. Each must be passed to `add`, before any new one.
  bool next_kept(RunResult& run);
  void add(const RunResult& run);
  void add_scenario(const Outline& outline, const std::string& resolved);
  void finish(const BatchSummary& summary);

 private:
  void open_kept(const LedgerHead& head);
  void append(const std::string& text);

  std::filesystem::path folder_;
  std::filesystem::path staging_;
  FolderLock lock_;
  std::optional<LedgerReader> kept_;
  bool was_finished_ = false;
  LedgerScribe scribe_;
  std::ofstream ledger_;
  std::optional<OutputFile> runs_;
  std::optional<OutputFile> metrics_;
};

}  // namespace skirmish
