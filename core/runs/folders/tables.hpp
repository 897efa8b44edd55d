#pragma once

#include "core/runs/run.hpp"

// The text of runs.csv and metrics.csv, in that order.
namespace skirmish {

using CsvText = std::array<std::string, 2>;

[[nodiscard]] CsvText csv_headers();
/// None for a run that ended in an error.
[[nodiscard]] CsvText csv_rows(const RunResult& run);

/// In quotes, if it needs them.
[[nodiscard]] std::string csv_cell(const std::string& text);

}  // namespace skirmish
