#pragma once

#include <cstdint>
#include <functional>

#include "core/base/hash.hpp"
#include "core/runs/folders/ledger.hpp"
#include "core/runs/plan.hpp"

namespace skirmish {

/// Where a batch is written until it is whole.
inline constexpr const char* staging_name = ".incomplete";

/// How much of a result folder must be there.
enum class Scrutiny : std::uint8_t { every_file, ledger_only };

/// A finished batch in a result folder. Every command reads results through this, so that none
/// speaks of results that are out of date, cut or changed.
class StoredBatch {
 public:
  struct Entry {
    LedgerReader::Place start;
    std::shared_ptr<const EntryInfo> whole;  ///< With the metrics and factions of all its runs.
    std::int64_t runs = 0;

    [[nodiscard]] const EntryInfo& info() const { return *whole; }
  };

  /// The runs of one entry, by rising seed and widened to its `whole`. A batch has only one of
  /// these at a time.
  class Runs {
   public:
    /// Null at the end.
    [[nodiscard]] const RunResult* current() const { return has_run_ ? &run_ : nullptr; }
    void advance() {
      has_run_ = left_-- > 0 && reader_->next(run_);
      if (has_run_) run_.widen_to(whole_);
    }

   private:
    friend class StoredBatch;

    LedgerReader* reader_ = nullptr;
    std::shared_ptr<const EntryInfo> whole_;
    std::int64_t left_ = 0;
    bool has_run_ = false;
    RunResult run_;
  };

  /// Throws an `InputError` if a later batch into the folder has not finished, and an `IoError` if
  /// a file is missing or is not as the batch wrote it.
  StoredBatch(std::filesystem::path folder, Scrutiny scrutiny, Warnings& warnings);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const LedgerHead& head() const { return reader_.head(); }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::vector<const EntryInfo*> infos() const;
  /// For null, none.
  [[nodiscard]] Runs runs_of(const Entry* entry);

  /// For reading all runs in order, as they were written.
  void rewind() {
    if (!entries_.empty()) reader_.seek(entries_[0].start);
  }
  bool next(RunResult& run) { return reader_.next(run); }
  /// Whether the batch wrote a replay of it.
  [[nodiscard]] bool has_replay(const RunResult& run) const { return head().wrote_replay(run); }

  /// Warns if it is only a shard.
  void warn_if_partial(Warnings& warnings) const;

 private:
  std::filesystem::path folder_;
  LedgerReader reader_;
  std::vector<Entry> entries_;
};

/// Whether a file is the replay that was recorded of this run.
[[nodiscard]] bool is_replay_of(const RunResult& run, const std::filesystem::path& file);
/// Loads the scenario of an entry from the folder that it was run into; for a game, with its
/// engine.
[[nodiscard]] std::shared_ptr<const Runner> load_resolved(
    const std::filesystem::path& folder, const EntryInfo& info, const Registry& registry,
    const std::shared_ptr<const traces::Engine>& engine = {});

/// A change that shows in one run of a hundred is then found nineteen times in twenty.
inline constexpr std::int64_t usual_recheck = 300;

/// Whether the run with this index is in a sample of about `wanted` out of so many `runs`.
[[nodiscard]] inline bool is_rechecked(std::uint64_t index, std::int64_t runs,
                                       std::int64_t wanted) {
  return scramble(index) % static_cast<std::uint64_t>(runs) < static_cast<std::uint64_t>(wanted);
}

/// A scenario or variant in two batches. One that lacks it has null.
struct EntryPair {
  const StoredBatch::Entry* a = nullptr;
  const StoredBatch::Entry* b = nullptr;

  [[nodiscard]] std::string title() const { return (b != nullptr ? b : a)->info().title(); }
};

/// In the order of `a`, and then those that only `b` has. With `any_names`, two batches of one
/// scenario each are paired whatever those are called.
[[nodiscard]] std::vector<EntryPair> pair_entries(const StoredBatch& a, const StoredBatch& b,
                                                  bool any_names);

/// Goes through the seeds that either side of an `EntryPair` has.
class SeedPairs {
 public:
  SeedPairs(StoredBatch& a, StoredBatch& b, const EntryPair& pair)
      : in_a_(a.runs_of(pair.a)), in_b_(b.runs_of(pair.b)) {}
  SeedPairs(const SeedPairs&) = delete;
  SeedPairs& operator=(const SeedPairs&) = delete;
  ~SeedPairs() = default;

  /// To the first seed, and then to each next. Returns false after the last.
  bool advance();
  /// Null on the side that lacks the seed.
  [[nodiscard]] const RunResult* a() const { return ours_; }
  [[nodiscard]] const RunResult* b() const { return theirs_; }

 private:
  StoredBatch::Runs in_a_;
  StoredBatch::Runs in_b_;
  const RunResult* ours_ = nullptr;
  const RunResult* theirs_ = nullptr;
};

}  // namespace skirmish
