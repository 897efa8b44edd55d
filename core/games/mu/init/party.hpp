#pragma once

#include <string>
#include <vector>

#include "core/base/geometry.hpp"

// A party of MU Online's five first classes. Its figures are made up, to suit stock monsters.
namespace skirmish::init {

inline constexpr int highest_mu_level = 400;

/// Its skills and types, as TOML.
[[nodiscard]] std::string party_types(int level);
/// Its spawns, for the faction "party". The knight stands at `start`.
[[nodiscard]] std::string party_spawns(Tile start);
/// Its lines for `[mu]`. `items` are what it must wear, each as "[group, index]".
[[nodiscard]] std::string party_lines(const std::vector<std::string>& items);

/// The level at which a party hunts monsters of this level.
[[nodiscard]] int level_to_hunt(int monster_level);

}  // namespace skirmish::init
