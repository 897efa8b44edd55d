#pragma once

#include "core/games/lint_report.hpp"
#include "core/scenario/model.hpp"

namespace skirmish::lint {

/// The sections of the games whose files were met.
using Kinds = std::set<std::string>;

[[nodiscard]] bool is_scenario(const std::filesystem::path& path);
void lint_scenario(const std::filesystem::path& file, const Options& options,
                   const Registry& registry, Report& report);

/// Gives a file, or all that a folder and those within it hold, to the linter for its kind.
void lint_path(const std::filesystem::path& path, const Options& options, const Registry& registry,
               Kinds& met, Report& report);

}  // namespace skirmish::lint
