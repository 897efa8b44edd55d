#pragma once

#include "cli/command.hpp"
#include "core/runs/goldens/check.hpp"

namespace skirmish::cli {

/// One screen: a line for each scenario that is not the same, how its figures moved, and the first
/// diff in full.
void print_check(const Console& console, const CheckReport& report);
[[nodiscard]] Value check_value(const CheckReport& report);

[[nodiscard]] std::string check_junit(const CheckReport& report);
[[nodiscard]] std::string check_markdown(const CheckReport& report);
/// For a check that came to no verdict.
[[nodiscard]] std::string stopped_junit(const std::string& why);
[[nodiscard]] std::string stopped_markdown(const std::string& why);

/// These fit the start of those files, as `begins_like` takes them.
inline constexpr std::string_view junit_pattern = "<?xml*<testsuite name=\"skirmish check\"*";
inline constexpr std::string_view markdown_pattern = "### Skirmish: *";

}  // namespace skirmish::cli
