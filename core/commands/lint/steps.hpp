#pragma once

#include "core/games/lint_report.hpp"
#include "core/scenario/model.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish::lint {

/// The sections of the games whose files were met.
using Kinds = std::set<std::string>;

[[nodiscard]] bool is_scenario(const std::filesystem::path& path);
void lint_scenario(const std::filesystem::path& file, const Options& options,
                   const Registry& registry, Report& report);

/// Gives a file, or all that a folder and those within it hold, to the linter for its kind.
void lint_path(const std::filesystem::path& path, const Options& options, const Registry& registry,
               Kinds& met, Report& report);

struct Salvage {
  std::vector<InputError> errors;
  std::shared_ptr<const Scenario> scenario;  ///< Null if not enough was left.
  Warnings warnings;
  bool lost_entries = false;  ///< Whether a type, spawn or the like had to go.
};

/// Finds all errors of a document: after each, it repairs or removes what was at fault, and loads
/// again. Errors that only follow from a removal are left out.
[[nodiscard]] Salvage salvage(Value& document, const Registry& registry);

}  // namespace skirmish::lint
