#pragma once

#include <filesystem>
#include <optional>

#include "core/document/value.hpp"

namespace skirmish::mu {

/// A server's `.att` file as the `rows` of a map.
[[nodiscard]] Value import_terrain(const std::filesystem::path& path, const Location& named_at,
                                   Warnings& warnings);

/// The terrain file of a map, counted from 0, in a `Terrain` folder in or beside a monster folder.
[[nodiscard]] std::optional<std::filesystem::path> find_terrain(const std::filesystem::path& folder,
                                                                int map);

}  // namespace skirmish::mu
