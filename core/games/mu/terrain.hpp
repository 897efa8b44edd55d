#pragma once

#include <filesystem>
#include <optional>

#include "core/document/value.hpp"

namespace skirmish::mu {

/// A server's `.att` file as the `rows` of a map.
[[nodiscard]] Value import_terrain(const std::filesystem::path& path, const Location& named_at,
                                   Warnings& warnings);

/// Crywolf and Kanturu have a terrain for each state of their events.
enum class Season : std::uint8_t { peace, battle };

/// The terrain file of a map, counted from 0, in a terrain folder in or beside the last of these
/// monster folders that has it.
[[nodiscard]] std::optional<std::filesystem::path> find_terrain(
    const std::vector<std::filesystem::path>& folders, int map, Season season);

}  // namespace skirmish::mu
