#pragma once

#include <filesystem>
#include <functional>

#include "core/document/json.hpp"

namespace skirmish::report {

/// A file of `assets/`, or "chart.js" or "chart.js.licence", which are empty if the build lacked
/// them.
[[nodiscard]] std::string_view asset(std::string_view name);

struct Page {
  std::string title;
  std::string body;                  ///< The name of an asset.
  std::vector<std::string> modules;  ///< Likewise, each after those that it imports.
  /// Writes the keys of the table that the page reads.
  std::function<void(JsonWriter&)> write_data;
  bool charts = false;
};

/// One HTML file that needs no other, and may load none.
void write_page(const Page& page, const std::filesystem::path& file);

/// Fits the start of every page, as `begins_like` takes it.
inline constexpr std::string_view page_pattern =
    "<!doctype html>*script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:*";

}  // namespace skirmish::report
