#pragma once

#include <filesystem>

#include "core/document/value.hpp"

// The files that say where monsters stand: MonsterSetBase.txt, Kanturu's, and IGCN's XML.
namespace skirmish::mu {

/// By its name.
[[nodiscard]] bool is_spawn_list(const std::filesystem::path& file);

/// Those in each monster folder, and in the Kanturu event's folder in or beside it. A list replaces
/// one of its name in an earlier folder. A backup beside its original is left out, with a warning.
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

}  // namespace skirmish::mu
