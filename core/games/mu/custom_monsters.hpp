#pragma once

#include <filesystem>
#include <vector>

#include "core/models/automata/layout.hpp"

// MuEmu's CustomMonster.txt, which scales single classes.
namespace skirmish::mu {

/// The files of the folder `Custom` that bear on monsters, for a `Data` or a `Data/Monster` folder.
[[nodiscard]] std::vector<std::filesystem::path> custom_files(const std::filesystem::path& folder);

/// A server takes the first row that fits a class and a map, so this leaves out those that it never
/// reaches.
[[nodiscard]] std::vector<Value> read_custom_rows(std::string_view text, const Location& file,
                                                  const Layout& layout, Warnings& warnings);

}  // namespace skirmish::mu
