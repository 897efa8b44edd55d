#include "core/scenario/load/imports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/document/reader.hpp"
#include "core/scenario/load/importer.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/layers.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"
#include "core/scenario/load/scenario_file.hpp"
#include "core/scenario/load/tiled/tiled.hpp"
#include "core/scenario/scenario.hpp"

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

Value read_map_rows(const fs::path& path, const Input& name, const Importing& into,
                    const Registry& registry) {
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
    const Input name(*file);
    const fs::path path = into.path_of(name);
    Value whole = map;
    whole.erase("file");
    if (!tiled::is_map_file(path)) {
      whole.set("rows", read_map_rows(path, name, into, registry));
      return whole;
    }
    tiled::Imported imported = tiled::import_map(path, name.where(), into.warnings);
    whole.set("rows", std::move(imported.rows));
    if (!imported.places.children().empty()) lay_under(whole, "places", std::move(imported.places));
    return whole;
  });
}

// A match is seated only when it is loaded, so that its armies can still be changed until then.
void import_for_types(Value& document, const Importing& into, const Registry& registry) {
  std::optional<Value> match;
  if (document.find("tournament") != nullptr) seat_entrants(match.emplace(document));
  for (const ModelKind& kind : registry) {
    if (!kind.importer) continue;
    kind.importer->import_for_types(match ? *match : document, into);
    if (const Value* section = match ? match->find(kind.section) : nullptr)
      document.set(kind.section, *section);
  }
}

std::vector<Override> those_that(const std::vector<Override>& changes, const auto& count) {
  std::vector<Override> found;
  std::ranges::copy_if(changes, std::back_inserter(found), count);
  return found;
}

/// `layers_for` gives the document of the files that some changes choose. `changes` gets all that
/// are made, those of variants too.
Value changed_document(const std::vector<std::string>& overrides, const auto& layers_for,
                       std::vector<Override>& changes) {
  std::vector<Override> given;
  std::ranges::transform(overrides, std::back_inserter(given), Override::parse);
  const std::vector<Override> choices = those_that(given, chooses_layers);
  Value document = layers_for(choices);
  changes = with_variants_spelt_out(document, given);
  if (const auto all = those_that(changes, chooses_layers); all != choices)
    document = layers_for(all);
  for (const Override& change : changes) {
    if (!chooses_layers(change)) change_scenario(document, change);
  }
  return document;
}

}  // namespace

fs::path path_named(const Input& name, const fs::path& folder) {
  const Location& where = name.where();
  fs::path path =
      find_path(where.is_shared ? fs::path(*where.file).parent_path() : folder, name.text());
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
  import_for_types(document, into, registry);
  if (document.find("import") == nullptr) return;
  const Value sources = *document.find("import");
  document.erase("import");

  TableReader table(Input(sources), "in [import]");
  for (const char* key : {"types", "skills", "decimal"}) {
    if (table[key]) table[key].fail(fmt::format("set this by itself, as import.{}", key));
  }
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

Value read_document(const fs::path& path, const std::vector<std::string>& overrides) {
  std::vector<Override> made;
  return changed_document(
      overrides, [&](const auto& choices) { return read_layers(path, choices).document; }, made);
}

Value read_document(const Value& own, const std::vector<std::string>& overrides) {
  std::vector<Override> made;
  return changed_document(
      overrides, [&](const auto& choices) { return with_layers(own, choices); }, made);
}

Value load_document(const fs::path& path, const std::vector<std::string>& overrides,
                    const Registry& registry, Warnings& warnings) {
  Value document = read_document(path, overrides);
  resolve_imports(document, path.parent_path(), registry, warnings);
  return document;
}

Value VariantDocuments::load(const fs::path& path, const std::vector<std::string>& overrides,
                             const Registry& registry, Warnings& warnings) {
  Value document = read(path, overrides);
  resolve_imports(document, path.parent_path(), registry, warnings);
  return document;
}

const Value& VariantDocuments::kept(std::vector<Part>& parts, std::vector<Override> changes,
                                    const std::function<Value()>& make) {
  constexpr std::size_t most_parts = 8;
  if (const auto known = std::ranges::find(parts, changes, &Part::changes); known != parts.end()) {
    std::rotate(known, known + 1, parts.end());
  } else {
    parts.push_back({std::move(changes), make()});
    parts.back().value.freeze();
    if (parts.size() > most_parts) parts.erase(parts.begin());
  }
  return parts.back().value;
}

Value VariantDocuments::read(const fs::path& path, const std::vector<std::string>& overrides) {
  const std::scoped_lock lock(mutex_);
  if (path.native() != path_.native()) {
    path_ = path;
    layers_.clear();
    sections_.clear();
  }
  const auto layers_for = [&](const std::vector<Override>& choices) {
    return kept(layers_, choices, [&] { return read_layers(path, choices).document; });
  };
  std::vector<Override> made;
  Value document = changed_document(overrides, layers_for, made);
  for (const char* key : {"import", "map"}) {
    const auto is_within = [&](const Override& change) {
      return change.path[0] == key && !chooses_layers(change);
    };
    if (std::ranges::none_of(made, is_within)) continue;
    const auto bears_on_it = [&](const Override& change) {
      return is_within(change) || chooses_layers(change);
    };
    Value& section = *document.find(key);
    section = kept(sections_, those_that(made, bears_on_it), [&] { return section; });
  }
  return document;
}

}  // namespace skirmish
