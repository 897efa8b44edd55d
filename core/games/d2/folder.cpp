#include "core/games/d2/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/d2/sheet.hpp"

namespace skirmish::d2 {
namespace fs = std::filesystem;

namespace {

bool holds(const fs::path& file, const Layout& layout) {
  const std::string name = lowercase(file.filename().string());
  return name == layout.name + ".txt" || name == layout.name + ".csv" ||
         name == layout.name + ".tsv";
}

}  // namespace

bool is_table_file(const fs::path& file) {
  return std::ranges::any_of(layouts(), [&](const Layout& layout) { return holds(file, layout); });
}

std::span<const Value> rows_of(const Value& tables, const std::string& table) {
  const Value* rows = tables.find(table);
  return rows != nullptr ? std::span(rows->children()) : std::span<const Value>();
}

void import_folder(const fs::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding) {
  const std::vector<fs::path> files = files_at(path, named_at);
  for (const Layout& layout : layouts()) {
    const fs::path* source = nullptr;
    for (const fs::path& file : files) {
      if (!holds(file, layout)) continue;
      if (source != nullptr) {
        throw InputError(named_at, fmt::format("{} and {} hold the same table; remove one",
                                               path_text(*source), path_text(file)));
      }
      source = &file;
      const Sheet sheet =
          read_sheet(read_text_file(file, named_at, encoding), Location::in(path_text(file)));
      tables.set(layout.name, table_of(sheet, layout, warnings));
    }
  }
  if (std::ranges::none_of(files, is_table_file)) {
    throw InputError(named_at,
                     fmt::format("{} holds no Diablo II tables, such as monstats.txt or skills.txt",
                                 path_text(path)));
  }
}

}  // namespace skirmish::d2
