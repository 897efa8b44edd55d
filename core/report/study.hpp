#pragma once

#include <filesystem>

#include "core/document/value.hpp"

namespace skirmish::report {

/// Reads what `tune --json` or `sensitivity --json` printed, and adds `file`. Throws if it lacks
/// anything that assets/studies.js shows.
[[nodiscard]] Value read_study(const std::filesystem::path& file);

}  // namespace skirmish::report
