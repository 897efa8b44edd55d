#pragma once

#include <filesystem>
#include <optional>

#include "core/scenario/model.hpp"

namespace skirmish::init {

/// A folder of a game's files, and what to make a fight of. Without a choice, one is made.
struct Origin {
  std::filesystem::path folder;
  std::filesystem::path home;  ///< Where the scenario will be, which its paths start from.
  std::optional<int> group;
  std::optional<std::string> pet;  ///< A summoning skill, or a monster's Id.
  std::string encoding = {};       ///< Of files that are not UTF-8, if the user has stated it.

  /// As a TOML string.
  [[nodiscard]] std::string path_to(const std::filesystem::path& path) const;
};

struct Draft {
  std::string toml;
  std::vector<std::string> notes;  ///< What was chosen or made up.
};

[[nodiscard]] Draft from_folder(const Origin& origin);
[[nodiscard]] Draft from_mu(const Origin& origin);
[[nodiscard]] Draft from_d2(const Origin& origin);

/// A commented scenario for one of the built-in models.
[[nodiscard]] std::string starter_for(std::string_view model);

}  // namespace skirmish::init
