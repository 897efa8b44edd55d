#pragma once

#include <functional>

#include "core/runs/folders/stored_batch.hpp"

namespace skirmish {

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

/// Calls `visit` for each seed of either. A run without a twin has null for it.
void for_each_seed(StoredBatch& a, StoredBatch& b, const EntryPair& pair,
                   const std::function<void(const RunResult* a, const RunResult* b)>& visit);

}  // namespace skirmish
