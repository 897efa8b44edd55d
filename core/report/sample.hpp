#pragma once

#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/loop.hpp"

namespace skirmish::report {

/// What the first few runs of a scenario or variant show when they are watched.
struct Sample {
  std::int64_t runs = 0;
  Value heat_map;
  std::vector<std::pair<std::uint64_t, engine::Anomaly>> anomalies;  ///< With their seeds.
};

/// An entry's scenario, or null if its file is gone or this program can't load it.
[[nodiscard]] std::shared_ptr<const Runner> resolved_if_known(const StoredBatch& batch,
                                                              const EntryInfo& info,
                                                              const Registry& registry);

/// It simulates the runs again. Where this program can't, or comes to another result, it reads
/// their replays, and leaves out those that have none.
[[nodiscard]] Sample take_sample(StoredBatch& batch, const StoredBatch::Entry& entry,
                                 std::int64_t most_runs, const Registry& registry, RunLoop& loop);

}  // namespace skirmish::report
