#pragma once

#include <string_view>

// Files that are compiled in.
namespace skirmish::assets {

/// One of the library that Lua scripts get.
[[nodiscard]] std::string_view of_lua(std::string_view name);
/// One of the pages', or "chart.js" or "chart.js.licence", which are empty if the build lacked
/// them.
[[nodiscard]] std::string_view of_pages(std::string_view name);

}  // namespace skirmish::assets
