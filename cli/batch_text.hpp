#pragma once

#include "cli/command.hpp"
#include "core/batch/batch.hpp"

namespace skirmish::cli {

/// To about four figures, without an exponent.
[[nodiscard]] std::string figure(double value);

/// A table of each scenario's means, and a line for each fault. `entries` give the places of
/// expectations, and may be empty.
void print_batch(const Console& console, const BatchSummary& batch,
                 const std::vector<BatchEntry>& entries);

/// The variants of each scenario, the highest first; or the lowest, if the metric begins with "-".
/// Without a metric: the first faction's wins, or if nobody ever wins, all damage dealt.
void print_ranking(const Console& console, const BatchSummary& batch,
                   const std::optional<std::string>& metric);

[[nodiscard]] ExitCode exit_code_of(const BatchSummary& batch);

}  // namespace skirmish::cli
