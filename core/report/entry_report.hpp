#pragma once

#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish::report {

/// The seed whose value of a metric lies furthest from the mean.
struct Outlier {
  std::uint64_t seed = 0;
  std::string metric;
  Value value;
  double mean = 0;
  double deviations = 0;
};

/// The figures of one scenario or variant.
struct EntryReport {
  /// It reads the entry's runs again, as bins need the range.
  EntryReport(const ScenarioSummary& summary, StoredBatch& batch, const StoredBatch::Entry& entry);

  Value value = Value::table();
  std::optional<Outlier> furthest_total;  ///< Among the run's length, its deaths and its damage.
};

/// A sweep of many variants gets only the totals, or the page would be too large.
[[nodiscard]] bool is_shown(const std::string& metric, const StoredBatch& batch);

/// A scenario or variant in a result folder.
struct Stored {
  std::filesystem::path folder;
  const EntryInfo* info = nullptr;
};

/// The command that opens a seed in the viewer: of one folder, or of two side by side.
[[nodiscard]] std::string viewing_command(const std::vector<Stored>& sides, std::uint64_t seed);

}  // namespace skirmish::report
