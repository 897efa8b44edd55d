#include "core/scenario/load/imports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/importer.hpp"
#include "core/scenario/load/scenario_file.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

/// What `import` gives, with its warnings. If `source`, the table that names the files, is frozen,
/// they are read only once.
Value import_once(const Value& source, const std::string& key, const Importing& into,
                  const auto& import) {
  if (source.memos() == nullptr) return import();
  const auto earlier = std::ssize(into.warnings);
  auto [imported, warnings] =
      remembered(source, join({key, into.encoding, into.folder.string()}, "\n"), [&] {
        Value value = import();
        value.freeze();
        return std::pair(value, Warnings(into.warnings.begin() + earlier, into.warnings.end()));
      });
  into.warnings.erase(into.warnings.begin() + earlier, into.warnings.end());
  std::ranges::move(warnings, std::back_inserter(into.warnings));
  return std::move(imported);
}

/// What the document says itself in that section lies over what is imported.
void lay_under(Value& document, const std::string& section, Value imported) {
  if (const Value* own = document.find(section)) {
    if (!own->is(Value::Kind::table)) Input(*own).mismatch("a table");
    overlay(imported, *own);
  }
  document.set(section, std::move(imported));
}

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
  const Value* file = std::as_const(map).find("file");
  if (file == nullptr) return;
  if (map.find("rows") != nullptr || map.find("size") != nullptr) {
    throw InputError(file->key_where(), R"(a map takes only one of "size", "rows" and "file")");
  }
  map = import_once(map, "file", into, [&] {
    Value whole = map;
    whole.set("rows", read_map_file(Input(*file), into, registry));
    whole.erase("file");
    return whole;
  });
}

/// Empty if it states none.
std::string stated_encoding(const Value& document) {
  const Value* key = document.find("encoding");
  if (key == nullptr) return "";
  require_encoding(Input(*key).text(), key->where());
  return key->as_text();
}

/// Those that set this key of the top level, or anything within it.
std::vector<std::string> overrides_of(std::string_view key,
                                      const std::vector<std::string>& overrides) {
  std::vector<std::string> found;
  for (const std::string& assignment : overrides) {
    const std::string_view path =
        trim(std::string_view(assignment).substr(0, assignment.find('=')));
    if (path.substr(0, path.find('.')) == key) found.push_back(assignment);
  }
  return found;
}

/// Of the overrides, it heeds only the encoding.
Value read_scenario_file(const fs::path& path, const std::vector<std::string>& overrides) {
  Value given = Value::table();
  for (const std::string& assignment : overrides) {
    if (trim(split(assignment, '=')[0]) == "encoding") apply_override(given, assignment);
  }
  const Location file = Location::in(path_text(path));
  const std::string bytes = read_bytes(path);
  Value document = parse_toml(
      decode_text(bytes, scenario_encoding(bytes, stated_encoding(given), file), file), *file.file);
  if (document.find("name") == nullptr)
    document.set("name", Value::text(path.stem().string(), Location::in(path_text(path))));
  return document;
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

void resolve_imports(Value& document, const fs::path& folder, const Registry& registry,
                     Warnings& warnings) {
  const Importing into{folder, stated_encoding(document), warnings};
  document.erase("encoding");
  if (Value* map = document.find("map")) import_map(*map, into, registry);
  for (const ModelKind& kind : registry) {
    if (kind.importer) kind.importer->import_for_types(document, into);
  }
  if (document.find("import") == nullptr) return;
  const Value sources = *document.find("import");
  document.erase("import");

  TableReader table(Input(sources), "in [import]");
  std::vector<std::tuple<const ModelKind*, std::string, Input>> wanted;
  for (const ModelKind& kind : registry) {
    if (!kind.importer) continue;
    for (const std::string& key : kind.importer->keys()) {
      if (const Input names = table[key]) wanted.emplace_back(&kind, key, names);
    }
  }
  table.finish();
  for (const auto& [kind, key, names] : wanted) {
    const auto import = [&, &kind = kind, &key = key, &names = names] {
      return kind->importer->import(key, names, into);
    };
    lay_under(document, kind->section, import_once(sources, key, into, import));
  }
}

Value load_document(const fs::path& path, const std::vector<std::string>& overrides,
                    const Registry& registry, Warnings& warnings) {
  Value document = read_scenario_file(path, overrides);
  for (const std::string& assignment : overrides) apply_override(document, assignment);
  resolve_imports(document, path.parent_path(), registry, warnings);
  return document;
}

Value VariantDocuments::load(const fs::path& path, const std::vector<std::string>& overrides,
                             const Registry& registry, Warnings& warnings) {
  Value document = with_overrides(path, overrides);
  resolve_imports(document, path.parent_path(), registry, warnings);
  return document;
}

Value VariantDocuments::with_overrides(const fs::path& path,
                                       const std::vector<std::string>& overrides) {
  constexpr std::size_t most_sections = 8;
  const std::scoped_lock lock(mutex_);
  if (std::vector<std::string> encoding = overrides_of("encoding", overrides);
      path.native() != path_.native() || encoding != encoding_ || parsed_.is(Value::Kind::none)) {
    parsed_ = read_scenario_file(path, overrides);
    parsed_.freeze();
    path_ = path;
    encoding_ = std::move(encoding);
    sections_.clear();
  }
  Value document = parsed_;
  for (const std::string& assignment : overrides) apply_override(document, assignment);

  for (const char* key : {"import", "map"}) {
    std::vector<std::string> changes = overrides_of(key, overrides);
    if (changes.empty()) continue;
    Value& section = *document.find(key);
    if (const auto known = std::ranges::find(sections_, changes, &Section::overrides);
        known != sections_.end()) {
      section = known->value;
      std::rotate(known, known + 1, sections_.end());
      continue;
    }
    if (sections_.size() == most_sections) sections_.erase(sections_.begin());
    section.freeze();
    sections_.push_back({std::move(changes), section});
  }
  return document;
}

}  // namespace skirmish
