#pragma once

#include <filesystem>

#include "core/document/value.hpp"

// Maps of the editor Tiled.
namespace skirmish::tiled {

/// By its name.
[[nodiscard]] bool is_map_file(const std::filesystem::path& path);

/// The keys of a scenario's `[map]` that a file gives.
struct Imported {
  Value rows;
  Value places;
};

[[nodiscard]] Imported import_map(const std::filesystem::path& path, const Location& named_at,
                                  Warnings& warnings);

}  // namespace skirmish::tiled
