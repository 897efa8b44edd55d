#pragma once

#include "core/report/findings.hpp"
#include "core/runs/folders/stored_batch.hpp"

namespace skirmish::report {

/// Reads what `tune --json` or `sensitivity --json` printed, and adds `file`. Throws if it lacks
/// anything that assets/studies.js shows.
[[nodiscard]] std::vector<Value> read_studies(const std::filesystem::path& file);

struct ReportInputs {
  std::vector<StoredBatch> batches;  ///< None, one, or two to compare.
  std::vector<Value> studies;        ///< From `read_studies`.
  /// How many runs of each scenario or variant to watch. By default, fewer in a larger batch.
  std::optional<std::int64_t> sample;
  LoopOptions loop;
};

/// Returns the summary that the page opens on.
Findings write_batch_page(ReportInputs& inputs, const Registry& registry,
                          const std::filesystem::path& file);

}  // namespace skirmish::report
