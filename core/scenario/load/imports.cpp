#include "core/scenario/load/imports.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/importer.hpp"
#include "core/scenario/load/scenario_file.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

Value read_map_file(const Input& name, const Importing& into, const Registry& registry) {
  const fs::path path = into.path_of(name);
  for (const ModelKind& kind : registry) {
    if (!kind.importer) continue;
    if (std::optional<Value> rows = kind.importer->import_map(path, name.where(), into.warnings))
      return std::move(*rows);
  }
  return import_moving_ai_map(path, name.where());
}

void import_map(Value& map, const Importing& into, const Registry& registry) {
  const Value* file = map.find("file");
  if (file == nullptr) return;
  if (map.find("rows") != nullptr || map.find("size") != nullptr) {
    throw InputError(file->key_where(), R"(a map takes only one of "size", "rows" and "file")");
  }
  map.set("rows", read_map_file(Input(*file), into, registry));
  map.erase("file");
}

/// Puts the source of each Lua type's script into `[lua.scripts]`, unless it is there.
void import_scripts(const Importing& into) {
  Value& document = into.document;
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
    scripts.set(name->as_text(), Value::text(read_lua_script(into.path_of(Input(*name)),
                                                             name->where(), into.encoding),
                                             name->where()));
  }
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

fs::path Importing::path_of(const Input& name) const {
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

void Importing::lay_under(const std::string& section, Value imported) const {
  if (const Value* own = document.find(section)) {
    if (!own->is(Value::Kind::table)) Input(*own).mismatch("a table");
    overlay(imported, *own);
  }
  document.set(section, std::move(imported));
}

void resolve_imports(Value& document, const fs::path& folder, const Registry& registry,
                     Warnings& warnings) {
  const Importing into{document, folder, stated_encoding(document), warnings};
  document.erase("encoding");
  if (Value* map = document.find("map")) import_map(*map, into, registry);
  import_scripts(into);
  if (document.find("import") == nullptr) return;
  const Value sources = *document.find("import");
  document.erase("import");

  TableReader table(Input(sources), "in [import]");
  std::vector<std::tuple<const Importer*, std::string, Input>> wanted;
  for (const ModelKind& kind : registry) {
    if (!kind.importer) continue;
    for (const std::string& key : kind.importer->keys()) {
      if (const Input names = table[key]) wanted.emplace_back(kind.importer.get(), key, names);
    }
  }
  table.finish();
  for (const auto& [importer, key, names] : wanted) importer->import(key, names, into);
}

Value load_document(const fs::path& path, const std::vector<std::string>& overrides,
                    const Registry& registry, Warnings& warnings) {
  Value document = read_scenario_file(path, overrides);
  if (document.find("name") == nullptr) {
    document.set("name", Value::text(path.stem().string(), Location::in(path_text(path))));
  }
  for (const std::string& assignment : overrides) apply_override(document, assignment);
  resolve_imports(document, path.parent_path(), registry, warnings);
  return document;
}

}  // namespace skirmish
