#pragma once

#include "core/games/lint_report.hpp"

namespace skirmish::lint {

void lint_d2_tables(const Value& tables, bool all, Report& report);
void lint_d2(const std::filesystem::path& folder, const Options& options, Report& report);

}  // namespace skirmish::lint
