#pragma once

#include <filesystem>
#include <span>

#include "core/document/value.hpp"
#include "core/games/folder_contents.hpp"
#include "core/games/lint_report.hpp"
#include "core/games/text_edit.hpp"

namespace skirmish::d2 {

/// Reads the tables in a folder, or one file, into `tables`. Each replaces any earlier one whole.
/// `encoding` is what the user has stated, if anything.
void import_folder(const std::filesystem::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding = "");

/// By its name.
[[nodiscard]] bool is_table_file(const std::filesystem::path& file);

/// None if there is no such table.
[[nodiscard]] std::span<const Value> rows_of(const Value& tables, const std::string& table);

void lint_tables(const Value& tables, bool all, lint::Report& report);
void lint_folder(const std::filesystem::path& folder, const lint::Options& options,
                 lint::Report& report);

[[nodiscard]] FolderContents read_contents(const std::filesystem::path& folder,
                                           const std::string& encoding);
/// `row` is as it was imported from that file.
void set_cell(EditedText& file, const Value& row, const std::string& column, const Value& value);

}  // namespace skirmish::d2
