#pragma once

#include <filesystem>

#include "core/document/value.hpp"

namespace skirmish::d2 {

/// Reads the tables in a folder, or one file, into `tables`. Each replaces any earlier one whole.
/// `encoding` is what the user has stated, if anything.
void import_folder(const std::filesystem::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding = "");

/// By its name.
[[nodiscard]] bool is_table_file(const std::filesystem::path& file);

/// Whether `import_folder` would find any table there.
[[nodiscard]] bool has_tables(const std::filesystem::path& path);

}  // namespace skirmish::d2
