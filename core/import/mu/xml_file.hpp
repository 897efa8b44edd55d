#pragma once

#include <string>
#include <vector>

#include "core/import/mu/layout.hpp"

namespace skirmish::mu {

/// The rows of an XML file, each a table of cells by column name. A row is any child of the root.
[[nodiscard]] std::vector<Value> read_xml_rows(const std::string& text, const Location& file,
                                               const Layout& layout);

}  // namespace skirmish::mu
