#pragma once

#include <filesystem>
#include <optional>

#include "core/document/value.hpp"

// The files that say where monsters stand: MonsterSetBase.txt, those of events, those of single
// maps, and IGCN's XML.
namespace skirmish::mu {

// spawn_files.cpp

/// By its name, or by that of its folder.
[[nodiscard]] bool is_spawn_list(const std::filesystem::path& file);

/// Whether it is named after an event, such as Kanturu, and not after a map.
[[nodiscard]] bool is_events_list(const std::filesystem::path& file);

/// The number with which its name begins, as in "000 - Lorencia.txt".
[[nodiscard]] std::optional<std::int64_t> map_of_list(const std::filesystem::path& file);

/// Those in each monster folder, and in the folders of lists and of the Kanturu event in or beside
/// it. A list replaces one of its name in an earlier folder. A backup beside its original is left
/// out, with a warning.
[[nodiscard]] std::vector<std::filesystem::path> find_spawn_lists(
    const std::vector<std::filesystem::path>& folders, Warnings& warnings);

/// Adds a file's rows to the `spawn` of `tables`. A broken row or section is an error in
/// `findings`, and the rest is still read.
void read_spawn_list(const std::filesystem::path& file, const Location& named_at,
                     const std::string& encoding, Value& tables, Warnings& findings);

/// Adds the rows of files, and of folders' lists as `find_spawn_lists` gives them, to the `spawn`
/// of `tables`. Each path comes with the place that names it. Throws at a fault.
void import_spawn_lists(const std::vector<std::pair<std::filesystem::path, Location>>& paths,
                        Value& tables, Warnings& warnings, const std::string& encoding = "");

// spawn_text.cpp and spawn_xml.cpp, each as `read_spawn_list`

/// Of a monster that is placed alone.
inline constexpr int single_scatter = 3;

void read_text_list(const std::filesystem::path& file, const std::string& text, Value& rows,
                    Warnings& findings);
void read_xml_list(const std::filesystem::path& file, const std::string& text, Value& rows,
                   Warnings& findings);

}  // namespace skirmish::mu
