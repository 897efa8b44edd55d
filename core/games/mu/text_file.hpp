#pragma once

#include <string_view>
#include <vector>

#include "core/models/automata/layout.hpp"

namespace skirmish::mu {

/// The rows of a server's text file, each a table of cells by column name.
[[nodiscard]] std::vector<Value> read_text_rows(std::string_view text, const Location& file,
                                                const Layout& layout, Warnings& warnings);

}  // namespace skirmish::mu
