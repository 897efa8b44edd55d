#include "core/import/d2/folder.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/import/d2/sheet.hpp"

namespace skirmish::d2 {
namespace fs = std::filesystem;

void import_folder(const fs::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings) {
  const std::vector<fs::path> files = files_at(path, named_at);
  bool any = false;
  for (const Layout& layout : layouts()) {
    const fs::path* source = nullptr;
    for (const fs::path& file : files) {
      if (lowercase(file.filename().string()) != layout.name + ".txt") continue;
      if (source != nullptr) {
        throw InputError(named_at, fmt::format("{} and {} hold the same table; remove one",
                                               source->string(), file.string()));
      }
      source = &file;
      const Sheet sheet = read_sheet(read_text_file(file, named_at), Location::in(file.string()));
      tables.set(layout.name, table_of(sheet, layout, warnings));
      any = true;
    }
  }
  if (!any) {
    throw InputError(named_at,
                     fmt::format("{} holds no Diablo II tables, such as monstats.txt or skills.txt",
                                 path.string()));
  }
}

}  // namespace skirmish::d2
