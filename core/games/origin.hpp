#pragma once

#include <filesystem>
#include <optional>

#include "core/runs/loop.hpp"

namespace skirmish::init {

/// A folder of a game's files, and what to make a fight of. Without a choice, one is made.
struct Origin {
  std::filesystem::path folder;
  std::filesystem::path home;  ///< Where the scenario will be, which its paths start from.
  std::vector<std::filesystem::path> bases = {};  ///< Stock folders that `folder` lies over.
  std::string encoding = {};      ///< Of files that are not UTF-8, if the user has stated it.
  std::optional<int> level = {};  ///< Of the players.

  // MU Online.
  std::optional<int> group = {};
  std::optional<std::string> monster = {};  ///< A class's number or name.
  std::optional<int> map = {};

  // Diablo II.
  std::optional<std::string> pet = {};  ///< A summoning skill, or a monster's Id.
  std::optional<std::string> enemy = {};
  std::optional<std::string> difficulty = {};

  LoopOptions loop = {};  ///< For the runs that try the fight out.

  /// The bases, and then the folder.
  [[nodiscard]] std::vector<std::filesystem::path> folders() const;
  /// As a TOML string.
  [[nodiscard]] std::string path_to(const std::filesystem::path& path) const;
  /// The bases and the folder, as the value of a key of `[import]`.
  [[nodiscard]] std::string imports() const;
  /// A line of TOML for `encoding`, or nothing.
  [[nodiscard]] std::string encoding_line() const;
};

struct Draft {
  std::string toml;
  std::vector<std::string> notes;  ///< What was chosen or made up.
};

[[nodiscard]] Draft from_mu(const Origin& origin, const Registry& registry);
[[nodiscard]] Draft from_d2(const Origin& origin, const Registry& registry);

}  // namespace skirmish::init
