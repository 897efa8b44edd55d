#pragma once

#include "cli/command.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/statistics/summary_json.hpp"

namespace skirmish::cli {

/// The option `--metrics`.
struct MetricsOption {
  std::vector<std::string> given;

  [[nodiscard]] Argument argument() {
    return {"--metrics", "PATTERN", "Keep only these metrics, with * for anything; may be repeated",
            &given};
  }
  /// Commas part them too.
  [[nodiscard]] std::vector<std::string> patterns() const;
};

/// What a summary must keep for the result to be printed: as JSON if `json` is not null, and ranked
/// by `rank` if that is given.
[[nodiscard]] BatchSummary::Options summary_options(SummaryJson* json,
                                                    const std::optional<std::string>& rank);

/// "+-0.5", or for a share both ends.
[[nodiscard]] std::string interval_words(const Estimate& estimate);

/// A table of each scenario's means, and a line for each fault. `entries` give the places of
/// expectations, and may be empty.
void print_batch(const Console& console, const BatchSummary& batch,
                 const std::vector<BatchEntry>& entries);

/// As `rank_variants` has them.
void print_ranking(const Console& console, const BatchSummary& batch,
                   const std::optional<std::string>& metric);

[[nodiscard]] Value ranking_value(const BatchSummary& batch,
                                  const std::optional<std::string>& metric);

[[nodiscard]] ExitCode exit_code_of(const BatchSummary& batch);

}  // namespace skirmish::cli
