#pragma once

#include "cli/command.hpp"
#include "core/commands/batch_result.hpp"

namespace skirmish::cli {

/// "+-0.5", or for a share both ends.
[[nodiscard]] std::string interval_words(const Estimate& estimate);

/// The ranked variants, each scenario's means, a line for each fault, and what else was asked for.
void print_batch(const Console& console, const commands::BatchResult& result);

}  // namespace skirmish::cli
