#pragma once

#include <string_view>
#include <vector>

#include "core/models/automata/layout.hpp"

namespace skirmish::mu {

/// The rows of a server's text file, each a table of cells by column name.
[[nodiscard]] std::vector<Value> read_text_rows(std::string_view text, const Location& file,
                                                const Layout& layout, Warnings& warnings);

/// Those of MuEmu's CustomMonster.txt, which scales single classes. A server takes the first row
/// that fits a class and a map, so this leaves out those that it never reaches.
[[nodiscard]] std::vector<Value> read_custom_rows(std::string_view text, const Location& file,
                                                  const Layout& layout, Warnings& warnings);

}  // namespace skirmish::mu
