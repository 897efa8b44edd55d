#pragma once

#include "core/replay/diff.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/loop.hpp"

namespace skirmish {

/// "spawn field: reason -> reason": what differed first, in words that like runs share.
/// Empty if nothing differs.
[[nodiscard]] std::string first_cause(const replay::ReplayDiff& diff);

/// Runs of one scenario that differ for the same first cause.
struct CauseGroup {
  std::string scenario;
  std::string cause;
  std::int64_t runs = 0;
  std::vector<std::uint64_t> seeds;              ///< The first few.
  std::optional<replay::Difference> example;     ///< That of the first seed.
  std::array<std::filesystem::path, 2> replays;  ///< Likewise, if both folders have it.

  /// "tick 412 drake", or "party.gold 100 -> 0".
  [[nodiscard]] std::string example_words() const;
};

struct FolderDiff {
  static constexpr std::size_t shown_groups = 20;  ///< In a diff's text.

  std::int64_t runs = 0;
  std::int64_t identical_runs = 0;
  std::vector<CauseGroup> groups;  ///< The largest first.
};

struct FolderDiffOptions {
  bool strict = false;
  replay::Leeway leeway;
  /// If not, only the first `shown_groups` are sure to have an example, which takes two replays.
  bool wants_every_example = true;
};

/// Compares two result folders run by run. Where a run differs and has no replay, it is simulated
/// again, and used if this build reproduces it.
[[nodiscard]] FolderDiff diff_folders(StoredBatch& a, StoredBatch& b,
                                      const FolderDiffOptions& options, const Registry& registry,
                                      const LoopOptions& loop);

}  // namespace skirmish
