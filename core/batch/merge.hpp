#pragma once

#include "core/batch/batch.hpp"

namespace skirmish {

/// A change that shows in one run of a hundred is then found nineteen times in twenty.
inline constexpr std::int64_t usual_recheck = 300;

struct MergeOptions {
  std::vector<std::filesystem::path> shards;
  std::filesystem::path out;
  /// If several builds made the shards: about how many runs of each scenario and build to simulate
  /// again.
  std::int64_t recheck = usual_recheck;
  int jobs = 1;
  BatchSummary::Options summary = {};
};

/// Joins all the shards of one batch into the folder that the whole batch would have written.
/// Throws unless each is whole, and they are all of programs that behave alike.
BatchSummary merge_shards(const MergeOptions& options, const Registry& registry,
                          Warnings& warnings);

}  // namespace skirmish
