#include "core/scenario/load/imports.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/terrain.hpp"
#include "core/scenario/load/moving_ai.hpp"
#include "core/scenario/load/scenario_file.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

fs::path path_from(const fs::path& folder, const Input& name) {
  fs::path path = find_path(folder, name.text());
  if (std::error_code error;
      name.text().find_first_of("\b\t\n\f\r") != std::string::npos && !fs::exists(path, error)) {
    name.fail(
        fmt::format("there is no {}: in double quotes a backslash begins an escape; write the "
                    "path in single quotes, or with forward slashes",
                    quote(name.text())));
  }
  return path;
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

/// Puts the source of each Lua type's script into `[lua.scripts]`, unless it is there.
void import_scripts(Value& document, const fs::path& folder, const std::string& encoding) {
  const Value* found = document.find("types");
  const Value types = found != nullptr ? *found : Value();
  for (const Value& type : types.children()) {
    const Value* model = type.find("model");
    const Value* name = type.find("ai") != nullptr ? type.find("ai")->find("script") : nullptr;
    if (model == nullptr || model->as_text() != "lua" || name == nullptr ||
        !name->is(Value::Kind::text))
      continue;
    Value& section = document.table_at("lua", name->where());
    if (!section.is(Value::Kind::table)) Input(section).mismatch("a table");
    Value& scripts = section.table_at("scripts", name->where());
    if (!scripts.is(Value::Kind::table) || scripts.find(name->as_text()) != nullptr) continue;
    scripts.set(name->as_text(), Value::text(read_lua_script(path_from(folder, Input(*name)),
                                                             name->where(), encoding),
                                             name->where()));
  }
}

void lay_under(Value& document, const std::string& section, Value imported) {
  if (const Value* own = document.find(section)) {
    if (!own->is(Value::Kind::table)) Input(*own).mismatch("a table");
    overlay(imported, *own);
  }
  document.set(section, std::move(imported));
}

/// Empty if it states none.
std::string stated_encoding(const Value& document) {
  const Value* key = document.find("encoding");
  if (key == nullptr) return "";
  require_encoding(Input(*key).text(), key->where());
  return key->as_text();
}

Value read_scenario_file(const fs::path& path, const std::vector<std::string>& overrides) {
  Value given = Value::table();
  for (const std::string& assignment : overrides) {
    if (trim(split(assignment, '=')[0]) == "encoding") apply_override(given, assignment);
  }
  const Location file = Location::in(path_text(path));
  const std::string bytes = read_bytes(path);
  return parse_toml(
      decode_text(bytes, scenario_encoding(bytes, stated_encoding(given), file), file), *file.file);
}

}  // namespace

void resolve_imports(Value& document, const fs::path& folder, Warnings& warnings) {
  const std::string encoding = stated_encoding(document);
  document.erase("encoding");
  if (Value* map = document.find("map")) import_map(*map, folder, warnings);
  import_scripts(document, folder, encoding);
  if (document.find("import") == nullptr) return;
  const Value sources = *document.find("import");
  document.erase("import");

  TableReader import(Input(sources), "in [import]");
  const Input monsters = import["mu"];
  const Input spawns = import["mu_spawns"];
  const Input diablo = import["d2"];
  import.finish();
  for (const auto& [folders, section, import_folder] :
       {std::tuple(monsters, "mu", &mu::import_folder),
        std::tuple(diablo, "d2", &d2::import_folder)}) {
    if (!folders) continue;
    Value tables = Value::table(folders.where());
    for (const Input& name : folders.one_or_more()) {
      import_folder(path_from(folder, name), name.where(), tables, warnings, encoding);
    }
    lay_under(document, section, std::move(tables));
  }
  if (!spawns) return;
  std::vector<std::pair<fs::path, Location>> lists;
  for (const Input& name : spawns.one_or_more())
    lists.emplace_back(path_from(folder, name), name.where());
  Value tables = Value::table(spawns.where());
  mu::import_spawn_lists(lists, tables, warnings, encoding);
  lay_under(document, "mu", std::move(tables));
}

Value load_document(const fs::path& path, const std::vector<std::string>& overrides,
                    Warnings& warnings) {
  Value document = read_scenario_file(path, overrides);
  if (document.find("name") == nullptr) {
    document.set("name", Value::text(path.stem().string(), Location::in(path_text(path))));
  }
  for (const std::string& assignment : overrides) apply_override(document, assignment);
  resolve_imports(document, path.parent_path(), warnings);
  return document;
}

}  // namespace skirmish
