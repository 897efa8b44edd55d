#pragma once

#include <string>
#include <vector>

namespace skirmish::cli {

/// The lines that only one of two texts has, as "-12  old" and "+12  new".
[[nodiscard]] std::vector<std::string> changed_lines(std::string_view before,
                                                     std::string_view after);

}  // namespace skirmish::cli
