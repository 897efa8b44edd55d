#pragma once

#include <filesystem>

#include "core/document/edit.hpp"
#include "core/games/game.hpp"

namespace skirmish {

struct GameDiff {
  std::vector<DocumentChange> cells;  ///< A whole row, if only one side has it.
  /// Files that only one side has, or that differ in anything but cells, each with how.
  std::vector<std::pair<std::string, std::string>> files;

  [[nodiscard]] static const Location& place_of(const DocumentChange& cell) {
    return (cell.after.is(Value::Kind::none) ? cell.before : cell.after).where();
  }
};

/// The game whose tables it holds, or null.
[[nodiscard]] std::shared_ptr<const Game> game_in(const std::filesystem::path& folder);

[[nodiscard]] GameDiff diff_game_folders(const std::filesystem::path& a,
                                         const std::filesystem::path& b,
                                         const std::string& encoding, Warnings& warnings);

}  // namespace skirmish
