#include "core/games/d2/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/path_text.hpp"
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

bool has_tables(const fs::path& path) {
  return std::ranges::any_of(files_at(path, {}), is_table_file);
}

void import_folder(const fs::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding) {
  const std::vector<fs::path> files = files_at(path, named_at);
  bool any = false;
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
      any = true;
    }
  }
  if (!any) {
    throw InputError(named_at,
                     fmt::format("{} holds no Diablo II tables, such as monstats.txt or skills.txt",
                                 path_text(path)));
  }
}

}  // namespace skirmish::d2
