#pragma once

#include "core/runs/batch.hpp"
#include "core/runs/folders/recheck.hpp"

namespace skirmish {

struct MergeOptions {
  std::vector<std::filesystem::path> shards;
  std::filesystem::path out;
  /// If several builds made the shards, or a game did: about how many runs of each scenario and
  /// build to simulate again.
  std::int64_t recheck = usual_recheck;
  LoopOptions loop = {};
  BatchSummary::Options summary = {};
  std::shared_ptr<const traces::Engine> engine = {};  ///< For a game's shards.
};

/// Joins all the shards of one batch into the folder that the whole batch would have written.
/// Throws unless each is whole, and they are all of programs that behave alike.
BatchSummary merge_shards(const MergeOptions& options, const Registry& registry,
                          Warnings& warnings);

}  // namespace skirmish
