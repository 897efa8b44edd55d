#include "core/scenario/load/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/importer.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/scenario_file.hpp"
#include "core/scenario/load/spreadsheet.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

constexpr std::array<std::string_view, 3> sheet_keys{"skills", "types", "decimal"};

/// An entry lies over the lower one that has its value of `key`, and others are added. An empty
/// list takes the lower one away.
void lay_list(Value& base, const Value& top, std::string_view key, bool merges) {
  if (top.children().empty()) base = top;
  const auto lower = std::ssize(base.children());
  std::set<std::size_t> taken;
  for (const Value& entry : top.children()) {
    const std::vector<Value>& items = base.children();
    const auto twin = std::find_if(items.begin(), items.begin() + lower, [&](const Value& other) {
      return entry.find(key) != nullptr && other.find(key) != nullptr &&
             *entry.find(key) == *other.find(key);
    });
    const auto place = static_cast<std::size_t>(twin - items.begin());
    if (twin == items.begin() + lower || !taken.insert(place).second) {
      base.append(entry);
    } else if (merges) {
      overlay(base.child(place), entry);
    } else {
      base.child(place) = entry;
    }
  }
}

void lay_section(Value& base, const Value& top) {
  const std::string& key = top.key();
  if (top.is(Value::Kind::array))
    return lay_list(base, top, key == "spawn" ? "name" : "metric", key == "spawn");
  constexpr std::array grounds{"size", "rows", "file"};
  if (key == "map" &&
      std::ranges::any_of(grounds, [&](const char* one) { return top.find(one) != nullptr; })) {
    for (const char* ground : grounds) base.erase(ground);
  }
  if (key != "types") return overlay(base, top);
  for (const Value& type : top.children()) {
    Value* under = base.find(type.key());
    if (under != nullptr && under->is(Value::Kind::table) && type.is(Value::Kind::table)) {
      lay_definition(*under, type);
    } else {
      base.set(type.key(), type);
    }
  }
}

void lay_over(Value& base, const Value& top) {
  for (const Value& section : top.children()) {
    const std::string& key = section.key();
    const bool is_list = key == "spawn" || key == "script" || key == "expect";
    Value* under = base.find(key);
    if (under != nullptr && under->kind() == section.kind() &&
        section.is(is_list ? Value::Kind::array : Value::Kind::table)) {
      lay_section(*under, section);
    } else {
      base.set(key, section);
    }
  }
}

/// Takes a key out of a table. It is of kind `none` if there was no such key.
Value take_key(Value* table, std::string_view key) {
  const Value* found = table != nullptr ? table->find(key) : nullptr;
  if (found == nullptr) return {};
  Value taken = *found;
  table->erase(key);
  return taken;
}

std::vector<Input> names_in(const Value& value) {
  return value.is(Value::Kind::none) ? std::vector<Input>() : Input(value).one_or_more();
}

class LayerReader {
 public:
  LayerReader(fs::path folder, const std::vector<Override>& changes) : folder_(std::move(folder)) {
    for (const Override& change : changes) {
      if (chooses_layers(change)) given_.set(change.path.back(), change.value);
    }
  }

  /// `encoding` is that of the file that includes it.
  Value parse(const fs::path& path, const Location& named_at, const std::string& encoding,
              std::string& used) const {
    Location file = Location::in(path_text(path));
    file.is_shared = named_at.file != nullptr;
    const std::string bytes = read_bytes(path, named_at);
    used = scenario_encoding(bytes, stated_encoding(given_), file);
    if (used.empty()) used = encoding_beside_scenario(bytes, encoding);
    return parse_toml_at(decode_text(bytes, used, file), file);
  }

  LayeredScenario read(Value own, const Layer& layer) {
    for (const char* key : {"encoding", "include"}) {
      if (const Value* given = given_.find(key)) own.set(key, *given);
    }
    whole_.document = Value::table(own.where());
    open_ = {layer.path};
    add(std::move(own), layer, "");
    return std::move(whole_);
  }

 private:
  void add(Value own, const Layer& layer, std::string encoding) {
    if (own.find("encoding") != nullptr)
      encoding = stated_encoding(given_.find("encoding") != nullptr ? given_ : own);
    const Value included = take_key(&own, "include");
    for (const Input& name : names_in(included)) include(name, encoding);
    add_sheets(own, encoding);
    if (whole_.layers.empty() && open_.size() == 1) {
      whole_.document = std::move(own);
    } else {
      lay_over(whole_.document, own);
    }
    whole_.layers.push_back(layer);
  }

  void include(const Input& name, const std::string& encoding) {
    Layer layer{path_named(name, folder_), ""};
    const auto is_it = [&](const fs::path& other) {
      return engine::is_same_file(other, layer.path);
    };
    if (const auto again = std::ranges::find_if(open_, is_it); again != open_.end()) {
      std::string cycle;
      for (auto file = again; file != open_.end(); ++file) cycle += path_text(*file) + " includes ";
      name.fail("this makes a cycle: " + cycle + path_text(*again));
    }
    // A second time, it would undo what the files in between have changed.
    if (std::ranges::any_of(whole_.layers, is_it, &Layer::path)) return;
    if (std::ssize(open_) > limits::nesting)
      name.fail(fmt::format("files can include each other at most {} deep", limits::nesting));
    if (lowercase(layer.path.extension().string()) == ".csv")
      name.fail("a spreadsheet goes in `import.types` or `import.skills`");
    Value own = parse(layer.path, name.where(), encoding, layer.encoding);
    own.erase("name");
    open_.push_back(layer.path);
    add(std::move(own), layer, encoding);
    open_.pop_back();
  }

  // What is given for a key takes the place of the first file's that has it, and the others' go.
  void add_sheets(Value& own, const std::string& encoding) {
    Value* imports = own.find("import");
    Value keys = Value::table();
    for (const std::string_view name : sheet_keys) {
      const std::string key(name);
      Value value = take_key(imports, key);
      if (const Value* given = given_.find(key)) {
        const bool is_due = !value.is(Value::Kind::none) || open_.size() == 1;
        value = key == "decimal" || (is_due && replaced_.insert(key).second) ? *given : Value();
      }
      keys.set(key, std::move(value));
    }
    if (imports != nullptr && imports->is(Value::Kind::table) && imports->children().empty())
      own.erase("import");
    const Value& mark = *keys.find("decimal");
    const char decimal =
        mark.is(Value::Kind::none) ? '\0' : ".,"[Input(mark).one_of({".", ","}, "decimal mark")];
    const std::size_t earlier = whole_.layers.size();
    for (const char* section : {"skills", "types"}) {
      for (const Input& name : names_in(*keys.find(section)))
        add_sheet({path_named(name, folder_), encoding, section, decimal}, name.where());
    }
    if (decimal != 0 && whole_.layers.size() == earlier && given_.find("decimal") == nullptr)
      Input(mark).fail("`import.decimal` is for the spreadsheets that this same file imports");
  }

  void add_sheet(Layer layer, const Location& named_at) {
    Location file = Location::in(path_text(layer.path));
    file.is_shared = true;
    const std::string bytes = read_bytes(layer.path, named_at);
    layer.encoding = encoding_beside_scenario(bytes, layer.encoding);
    Value part = Value::table();
    part.set(
        layer.sheet_of,
        Spreadsheet(decode_text(bytes, layer.encoding, file), file, layer.decimal).definitions());
    lay_over(whole_.document, part);
    whole_.layers.push_back(std::move(layer));
  }

  fs::path folder_;
  Value given_ = Value::table();  // By the last parts of their keys.
  std::set<std::string> replaced_;
  std::vector<fs::path> open_;  // The file that is being read, after those that include it.
  LayeredScenario whole_;
};

}  // namespace

bool chooses_layers(const Override& change) {
  const std::vector<std::string>& path = change.path;
  if (path.size() == 1) return path[0] == "encoding" || path[0] == "include";
  return path.size() == 2 && path[0] == "import" && std::ranges::count(sheet_keys, path[1]) > 0;
}

LayeredScenario read_layers(const fs::path& path, const std::vector<Override>& changes) {
  LayerReader reader(path.parent_path(), changes);
  Layer layer{path, ""};
  Value own = reader.parse(path, {}, "", layer.encoding);
  if (own.find("name") == nullptr)
    own.set("name", Value::text(path.stem().string(), Location::in(path_text(path))));
  return reader.read(std::move(own), layer);
}

Value with_layers(Value own, const std::vector<Override>& changes) {
  return LayerReader({}, changes).read(std::move(own), {}).document;
}

NamedFiles files_named_by(const fs::path& path) try {
  NamedFiles files;
  // Most files need no parsing.
  const std::string text = lowercase(read_text_file(path));
  if (text.find("include") == std::string::npos && text.find(".csv") == std::string::npos)
    return files;
  std::string encoding;
  Value own = LayerReader({}, {}).parse(path, {}, "", encoding);
  const auto add = [&](const Value& names, std::vector<fs::path>& list) {
    for (const Input& name : names_in(names)) list.push_back(path_named(name, path.parent_path()));
  };
  add(take_key(&own, "include"), files.included);
  for (const char* key : {"skills", "types"}) add(take_key(own.find("import"), key), files.sheets);
  return files;
} catch (const InputError& /*which reading its layers will give*/) {
  return {};
}

bool is_whole_scenario(const Value& document) {
  const auto has = [&](const char* key) { return document.find(key) != nullptr; };
  return has("ticks") &&
         (has("game") || (has("map") && has("factions") && (has("spawn") || has("tournament"))));
}

}  // namespace skirmish
