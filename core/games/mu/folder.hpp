#pragma once

#include <filesystem>

#include <optional>
#include "core/document/value.hpp"
#include "core/games/folder_contents.hpp"
#include "core/games/mu/dialects.hpp"
#include "core/games/text_edit.hpp"

namespace skirmish::mu {

/// A file that holds one of the tables.
struct Source {
  std::filesystem::path path;
  Form form;
  std::string text;
};

/// In lower case, and without underscores.
[[nodiscard]] std::string plain_name(const std::filesystem::path& file);

/// The files of the folder `Custom` that bear on monsters, for a `Data` or a `Data/Monster` folder.
[[nodiscard]] std::vector<std::filesystem::path> custom_files(const std::filesystem::path& folder);
/// The files that may hold tables: in a folder, and in those within it that servers use for them.
[[nodiscard]] std::vector<std::filesystem::path> table_files(const std::filesystem::path& path,
                                                             const Location& named_at);

/// What is stated of a file's bytes: by its XML declaration, or else by the user's `encoding`.
[[nodiscard]] std::string table_encoding(std::string_view bytes, const std::string& encoding,
                                         const Location& file);
[[nodiscard]] std::string read_table_text(const std::filesystem::path& path,
                                          const Location& named_at, const std::string& encoding);

/// The file for each table in a folder, and in the folders within it that servers use for them.
/// `path` may also name a single file. `encoding` is what the user has stated, if anything. Where
/// `errors` is given, it takes what would be thrown for a file that can't be read.
[[nodiscard]] std::vector<Source> find_sources(const std::filesystem::path& path,
                                               const Location& named_at, Warnings& warnings,
                                               const std::string& encoding = "",
                                               Warnings* errors = nullptr);

/// Adds a file's rows to its table in `tables`.
void import_source(const Source& source, Value& tables, Warnings& warnings);

/// Adds to `tables` as "rates" the percentages for all monsters that a MuEmu server's settings
/// give, if those are in their usual place beside the monster folder.
void import_rates(const std::filesystem::path& folder, const std::string& encoding, Value& tables);

/// Adds to `tables` as "server" what the server's settings and event files say of spells and
/// bosses.
void import_server_settings(const std::filesystem::path& folder, const std::string& encoding,
                            Value& tables, Warnings& warnings);

/// Whether the monster list, which is in `tables`, has columns that MuEmu's published source lacks.
[[nodiscard]] bool is_of_a_later_season(const Source& monster_list, const Value& tables);

/// Reads all sources. Each replaces the whole table that an earlier folder gave.
void import_folder(const std::filesystem::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding = "");

[[nodiscard]] FolderContents read_contents(const std::filesystem::path& folder,
                                           const std::string& encoding, Warnings& warnings);
/// `row` is as it was imported from that file.
void set_cell(EditedText& file, const Value& row, const std::string& column, const Value& value);

/// A server's `.att` file as the `rows` of a map.
[[nodiscard]] Value import_terrain(const std::filesystem::path& path, const Location& named_at,
                                   Warnings& warnings);

/// Crywolf and Kanturu have a terrain for each state of their events.
enum class Season : std::uint8_t { peace, battle };

/// The terrain file of a map, counted from 0, in a terrain folder in or beside the last of these
/// monster folders that has it. IGCN's list of maps says which file that is, if there is one.
[[nodiscard]] std::optional<std::filesystem::path> find_terrain(
    const std::vector<std::filesystem::path>& folders, int map, Season season);

}  // namespace skirmish::mu
