#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "core/runs/run.hpp"

namespace skirmish {

/// A file that keeps the answers which a search has had from a game. A search asks the same
/// questions each time, so with these it soon gets back to where it was stopped.
class Journal {
 public:
  struct Options {
    std::filesystem::path file;
    std::uint64_t fingerprint = 0;  ///< Of the game.
    bool resumes = false;           ///< If not, the first answer replaces the file.
  };

  /// Throws if it is to resume the file of another game.
  Journal(Options options, Warnings& warnings);

  // Any thread may call these two. An answer is one line of text.
  [[nodiscard]] std::optional<std::string> find(std::uint64_t question) const;
  void add(std::uint64_t question, const std::string& answer);

  [[nodiscard]] const std::filesystem::path& file() const { return options_.file; }
  /// Whether the file has any answers to resume with.
  [[nodiscard]] bool has_work() const { return !kept_.empty() || (out_.is_open() && out_.good()); }
  /// Removes the file, once the search is over.
  void discard();

 private:
  Options options_;
  std::unordered_map<std::uint64_t, std::string> kept_;  // From before.
  std::mutex mutex_;
  std::ofstream out_;
};

/// What a search needs of a game's run.
[[nodiscard]] Value journal_entry(const RunResult& run);
/// `run` has its `info` and its seed.
void restore_run(const Value& entry, RunResult& run);

}  // namespace skirmish
