#include "core/import/mu/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/import/mu/text_file.hpp"
#include "core/import/mu/xml_file.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

std::string extension_of(const fs::path& file) { return lowercase(file.extension().string()); }

bool is_readable(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".txt" || extension == ".xml" || extension == ".dat";
}

const Layout* layout_of(const fs::path& file) {
  return is_readable(file) ? layout_named(file.stem().string()) : nullptr;
}

void list_files(const fs::path& folder, const Location& named_at, std::vector<fs::path>& files,
                std::vector<fs::path>& strays) {
  for (const fs::path& entry : files_at(folder, named_at)) {
    const std::string name = lowercase(entry.filename().string());
    if (std::error_code error; name == "movepath" && fs::is_directory(entry, error)) {
      list_files(entry, named_at, files, strays);
    } else if (layout_of(entry) != nullptr) {
      files.push_back(entry);
    } else if (is_readable(entry) &&
               (name.starts_with("monsterai") || name.starts_with("monsterskill"))) {
      strays.push_back(entry);
    }
  }
}

}  // namespace

void import_folder(const fs::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings) {
  std::vector<fs::path> files;
  std::vector<fs::path> strays;
  list_files(path, named_at, files, strays);
  if (files.empty()) {
    throw InputError(named_at, fmt::format("{} holds no monster files, such as Monster.txt or "
                                           "MonsterAIAutomata.xml",
                                           path.string()));
  }
  std::sort(files.begin(), files.end());
  std::sort(strays.begin(), strays.end());
  for (const fs::path& stray : strays)
    warnings.push_back(stray.string() + ": not read, as no table has this file name");

  std::map<std::string, fs::path> sources;
  for (const fs::path& file : files) {
    const Layout& layout = *layout_of(file);
    const Location where = Location::in(file.string());
    const auto [source, first] = sources.try_emplace(layout.section, file);
    if (first) {
      tables.set(layout.section, layout.path.empty() ? Value::array(where) : Value::table(where));
    } else if (layout.section != "waypoint") {  // Waypoints come in a file for each map.
      throw InputError(named_at, fmt::format("{} and {} hold the same table; remove one, or "
                                             "import the files one by one",
                                             source->second.string(), file.string()));
    }
    const std::string text = read_text_file(file, named_at);
    for (Value& row : extension_of(file) == ".xml"
                          ? read_xml_rows(text, where, layout)
                          : read_text_rows(text, where, layout, warnings)) {
      store_row(layout, std::move(row), *tables.find(layout.section), warnings);
    }
  }
}

}  // namespace skirmish::mu
