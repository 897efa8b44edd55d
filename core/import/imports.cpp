#include "core/import/imports.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/import/d2/folder.hpp"
#include "core/import/moving_ai.hpp"
#include "core/import/mu/folder.hpp"
#include "core/import/mu/terrain.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

fs::path path_from(const fs::path& folder, const Input& name) {
  return find_path(folder, name.text());
}

void import_map(Value& map, const fs::path& folder, Warnings& warnings) {
  const Value* file = map.find("file");
  if (file == nullptr) return;
  if (map.find("rows") != nullptr || map.find("size") != nullptr) {
    throw InputError(file->key_where(), R"(a map takes only one of "size", "rows" and "file")");
  }
  const fs::path path = path_from(folder, Input(*file));
  map.set("rows", lowercase(path.extension().string()) == ".att"
                      ? mu::import_terrain(path, file->where(), warnings)
                      : import_moving_ai_map(path, file->where()));
  map.erase("file");
}

void lay_under(Value& document, const std::string& section, Value imported) {
  if (const Value* own = document.find(section)) {
    if (!own->is(Value::Kind::table)) Input(*own).mismatch("a table");
    overlay(imported, *own);
  }
  document.set(section, std::move(imported));
}

}  // namespace

void resolve_imports(Value& document, const fs::path& folder, Warnings& warnings) {
  if (Value* map = document.find("map")) import_map(*map, folder, warnings);
  if (document.find("import") == nullptr) return;
  const Value sources = *document.find("import");
  document.erase("import");

  TableReader import(Input(sources), "in [import]");
  const std::array games{std::pair(import["mu"], &mu::import_folder),
                         std::pair(import["d2"], &d2::import_folder)};
  import.finish();
  for (const auto& [folders, import_folder] : games) {
    if (!folders) continue;
    Value tables = Value::table(folders.where());
    for (const Input& name : folders.one_or_more()) {
      import_folder(path_from(folder, name), name.where(), tables, warnings);
    }
    lay_under(document, folders.name(), std::move(tables));
  }
}

Value load_document(const fs::path& path, const std::vector<std::string>& overrides,
                    Warnings& warnings) {
  Value document = parse_toml(to_utf8(read_text_file(path)), path.string());
  if (document.find("name") == nullptr) {
    document.set("name", Value::text(path.stem().string(), document.where()));
  }
  for (const std::string& assignment : overrides) apply_override(document, assignment);
  resolve_imports(document, path.parent_path(), warnings);
  return document;
}

}  // namespace skirmish
