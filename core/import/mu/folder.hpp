#pragma once

#include <filesystem>

#include "core/document/value.hpp"

namespace skirmish::mu {

/// Reads the monster files in a folder, and in its `MovePath` folder, into `tables`. Each file
/// replaces the whole table that an earlier folder gave. `path` may also name a single file.
void import_folder(const std::filesystem::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings);

}  // namespace skirmish::mu
