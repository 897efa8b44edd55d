#pragma once

#include <filesystem>
#include <functional>

#include "core/document/json.hpp"
#include "core/document/record.hpp"

namespace skirmish::report {

struct Page {
  std::string title;
  std::string name;  ///< Of its body, its style sheet and its main module among the assets.
  /// Writes the keys of the table that the page reads.
  std::function<void(JsonWriter&)> write_data;
  bool charts = false;
};

/// One HTML file that needs no other, and may load none.
void write_page(const Page& page, const std::filesystem::path& file);

/// For bytes in a page's data. `Numbers` in assets/tape.js reads them.
[[nodiscard]] Value base64(std::string_view bytes);

/// Fits the start of every page, as `begins_like` takes it.
inline constexpr std::string_view page_pattern =
    "<!doctype html>*script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:*";

}  // namespace skirmish::report
