#include "core/games/d2/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/d2/anim_data.hpp"
#include "core/games/d2/sheet.hpp"

namespace skirmish::d2 {
namespace fs = std::filesystem;

namespace {

bool holds(const fs::path& file, const Layout& layout) {
  const std::string name = lowercase(file.filename().string());
  if (layout.form == Layout::Form::animations) return name == layout.name + ".d2";
  return name == layout.name + ".txt" || name == layout.name + ".csv" ||
         name == layout.name + ".tsv";
}

/// The game keeps AnimData.d2 beside its folder "excel", and not in it.
std::vector<fs::path> files_for(const fs::path& path, const Location& named_at) {
  std::vector<fs::path> files = files_at(path, named_at);
  const auto is_anim_data = [](const fs::path& file) {
    return lowercase(file.filename().string()) == "animdata.d2";
  };
  const fs::path folder = (path / "").lexically_normal().parent_path();
  if (lowercase(folder.filename().string()) != "excel" || std::ranges::any_of(files, is_anim_data))
    return files;
  const fs::path beside = find_path(folder.parent_path(), "AnimData.d2");
  if (std::error_code error; fs::is_regular_file(beside, error)) files.push_back(beside);
  return files;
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
  const std::vector<fs::path> files = files_for(path, named_at);
  for (const Layout& layout : layouts()) {
    const fs::path* source = nullptr;
    for (const fs::path& file : files) {
      if (!holds(file, layout)) continue;
      if (source != nullptr) {
        throw InputError(named_at, fmt::format("{} and {} hold the same table; remove one",
                                               path_text(*source), path_text(file)));
      }
      source = &file;
      if (layout.form == Layout::Form::animations) {
        tables.set(layout.name,
                   read_anim_data(read_bytes(file, named_at), Location::in(path_text(file))));
        continue;
      }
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
