#pragma once

#include "core/games/lint_report.hpp"

namespace skirmish::lint {

/// The games whose files were met.
struct Kinds {
  bool d2 = false;
  bool mu = false;
};

[[nodiscard]] bool is_scenario(const std::filesystem::path& path);

/// Gives a file, or all that a folder and those within it hold, to the linter for its kind.
void lint_path(const std::filesystem::path& path, const Options& options, const Registry& registry,
               Kinds& met, Report& report);

}  // namespace skirmish::lint
