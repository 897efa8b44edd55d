#pragma once

#include "cli/command.hpp"
#include "core/commands/check.hpp"

namespace skirmish::cli {

/// One screen: a line for each scenario that is not the same, how its figures moved, and the first
/// diff in full.
void print_check(const Console& console, const commands::CheckResult& result);

[[nodiscard]] commands::CheckFile junit_file();
[[nodiscard]] commands::CheckFile markdown_file();

}  // namespace skirmish::cli
