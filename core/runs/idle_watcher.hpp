#pragma once

#include <map>

#include "core/runs/folders/ledger.hpp"
#include "core/runs/plan.hpp"

namespace skirmish {

/// Finds what a user asked of a batch that its runs then gave no meaning: a swept key that changed
/// no run, an expectation that was never put to the test, and an order that was never given.
class IdleWatcher {
 public:
  IdleWatcher(const std::vector<BatchEntry>& entries, Shard shard)
      : entries_(entries), shard_(shard), seen_(entries.size()) {}

  void add(const RunResult& run);
  void warn(Warnings& warnings) const;

 private:
  struct Seen {
    std::uint64_t results = 0;  // A hash of those of all its runs.
    std::int64_t undecided = 0;
    Tick most_ticks = 0;
    std::vector<bool> orders_given;  // For each of `SourcePlaces::trigger_probes`.
  };

  void warn_of_expectations(Warnings& warnings) const;
  void warn_of_undecided_runs(Warnings& warnings) const;
  void warn_of_orders(Warnings& warnings) const;
  void warn_of_sweeps(Warnings& warnings) const;

  const std::vector<BatchEntry>& entries_;
  Shard shard_;
  std::vector<Seen> seen_;
};

}  // namespace skirmish
