#pragma once

#include "cli/console.hpp"
#include "core/runs/coverage.hpp"

namespace skirmish::cli {

/// `skills` is what `list_skill_use` gives.
void print_coverage(const Console& console, const Coverage& coverage, const Value& skills);

}  // namespace skirmish::cli
