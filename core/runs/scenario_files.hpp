#pragma once

#include <filesystem>
#include <set>

#include "core/base/error.hpp"

namespace skirmish {

struct ScenarioFiles {
  std::vector<std::filesystem::path> files;  ///< In order of path.
  std::set<std::filesystem::path> folders;   ///< All that were looked into, by their real paths.
};

/// The scenario files in and below a folder, through links too, but not in result folders; or else
/// the path itself. A file that another includes is left out, unless it is a whole scenario.
[[nodiscard]] ScenarioFiles scenario_files(const std::filesystem::path& path, Warnings& warnings);

/// Leaves out each file that another includes, unless it is a whole scenario.
void drop_shared_files(std::vector<std::filesystem::path>& files);

/// The other whole scenarios that are made of this file too: those beside `scenarios`, beside the
/// file, and in the folders beside the file.
[[nodiscard]] std::vector<std::filesystem::path> others_that_include(
    const std::filesystem::path& file, const std::vector<std::filesystem::path>& scenarios);

}  // namespace skirmish
