#pragma once

#include <filesystem>

#include "core/document/edit.hpp"

namespace skirmish::apply {

struct GameDiff {
  std::vector<DocumentChange> cells;  ///< A whole row, if only one side has it.
  /// Files that only one side has, or that differ in anything but cells, each with how.
  std::vector<std::pair<std::string, std::string>> files;
};

/// Whether it holds MU Online's monster files or Diablo II's tables.
[[nodiscard]] bool is_game_folder(const std::filesystem::path& path);

[[nodiscard]] GameDiff diff_game_folders(const std::filesystem::path& a,
                                         const std::filesystem::path& b,
                                         const std::string& encoding, Warnings& warnings);

}  // namespace skirmish::apply
