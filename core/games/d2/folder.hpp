#pragma once

#include <filesystem>

#include "core/document/value.hpp"
#include "core/games/folder_contents.hpp"
#include "core/games/text_edit.hpp"

namespace skirmish::d2 {

/// Reads the tables in a folder, or one file, into `tables`. Each replaces any earlier one whole.
/// `encoding` is what the user has stated, if anything.
void import_folder(const std::filesystem::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding = "");

/// By its name.
[[nodiscard]] bool is_table_file(const std::filesystem::path& file);

/// Whether `import_folder` would find any table there.
[[nodiscard]] bool has_tables(const std::filesystem::path& path);

[[nodiscard]] FolderContents read_contents(const std::filesystem::path& folder,
                                           const std::string& encoding);
/// `row` is as it was imported from that file.
void set_cell(EditedText& file, const Value& row, const std::string& column, const Value& value);

}  // namespace skirmish::d2
