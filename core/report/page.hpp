#pragma once

#include "core/document/value.hpp"

namespace skirmish::report {

/// A file of `assets/`, or "chart.js" or "chart.js.licence", which are empty if the build lacked
/// them.
[[nodiscard]] std::string_view asset(std::string_view name);

struct Page {
  std::string title;
  std::string body;                  ///< The name of an asset.
  std::vector<std::string> modules;  ///< Likewise, each after those that it imports.
  Value data;
  bool charts = false;
};

/// One HTML file that needs no other, and may load none.
[[nodiscard]] std::string html_of(const Page& page);

}  // namespace skirmish::report
