#pragma once

#include "cli/command.hpp"
#include "core/commands/apply/apply.hpp"

namespace skirmish::cli {

/// The lines that changed in each file.
void print_applied(const Console& console, const commands::ApplyResult& result);

}  // namespace skirmish::cli
