#pragma once

#include "cli/command.hpp"
#include "core/commands/page.hpp"

namespace skirmish::cli {

[[nodiscard]] inline Argument open_argument(commands::PageOption& page) {
  return {"--open", "", "Open the page in a browser", &page.open};
}

inline void print_page(const Console& console, const commands::WrittenPage& page) {
  console.out << "Wrote " << page.file
              << (page.is_opened ? ". It opens in your browser.\n" : ". Open it in a browser.\n");
}

}  // namespace skirmish::cli
