#pragma once

#include "cli/command.hpp"
#include "core/jobs/check.hpp"

namespace skirmish::cli {

/// One screen: a line for each scenario that is not the same, and the first diff in full.
void print_check(const Console& console, const CheckReport& report);
[[nodiscard]] Value check_value(const CheckReport& report);
[[nodiscard]] std::string check_junit(const CheckReport& report);
[[nodiscard]] std::string check_markdown(const CheckReport& report);

}  // namespace skirmish::cli
