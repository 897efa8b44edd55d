#pragma once

#include <filesystem>

#include "core/games/game.hpp"

namespace skirmish::apply {

/// Where a change to an imported file of `game` is written. Of several imported
/// folders, all but the last are the mod's base. A table of those gets a new copy in the mod, where
/// it replaces the base's. Throws if only writing to the base would do.
///
/// `scenario` is the document as it is written, and `home` is its folder.
[[nodiscard]] std::filesystem::path target_for(const std::filesystem::path& file, const Game& game,
                                               const Value& scenario,
                                               const std::filesystem::path& home);

}  // namespace skirmish::apply
