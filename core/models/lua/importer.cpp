#include "core/models/lua/importer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/models/lua/sandbox.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/scenario_file.hpp"

namespace skirmish::lua {
namespace {

namespace fs = std::filesystem;

/// The file at a path such as "lib/class.lua" below a folder, if there is one. It goes by the
/// folders' lists, so that every system finds the same file, and none that is a device.
std::optional<fs::path> file_below(const fs::path& folder, const std::string& relative) {
  std::error_code error;
  fs::path path = folder;
  std::vector<std::string> spelling;
  for (const std::string_view part : split(relative, '/')) {
    std::set<std::string> alike;
    for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, error)) {
      std::string name = entry.path().filename().string();
      if (lowercase(name) == lowercase(part)) alike.insert(std::move(name));
    }
    if (alike.empty()) return std::nullopt;
    path /= spelling.emplace_back(alike.contains(std::string(part)) ? part : *alike.begin());
  }
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  if (join(spelling, "/") != relative)
    throw std::runtime_error(
        fmt::format("there is no {}, but there is {}; require needs the same capitals on every "
                    "system",
                    relative, join(spelling, "/")));
  const fs::path home = fs::canonical(folder.empty() ? "." : folder);
  const fs::path real = fs::canonical(path);
  if (std::ranges::mismatch(home, real).in1 != home.end())
    throw std::runtime_error(fmt::format(
        "a link leads {} out of the script's folder, where require may not go; copy the file in",
        relative));
  return path;
}

/// Imports one script's file. Libraries work out the names of their other files, so the only way
/// to learn what a script requires is to load it.
class ScriptImport {
 public:
  ScriptImport(const Value& name, Value& scripts, const Importing& into)
      : name_(name), path_(into.path_of(Input(name))), scripts_(scripts), into_(into) {}

  void run() {
    if (scripts_.find(name_.as_text()) == nullptr) add(name_.as_text(), path_);
    const std::string text = scripts_.find(name_.as_text())->as_text();
    if (text.find("require") == std::string::npos) return;
    const Source script = read_source(name_.as_text(), text);
    try {
      const Sandbox box(
          script, [this](const std::string& key) { return find(key); }, Counting::from_the_start);
    } catch (const Fault& fault) {
      throw InputError(fault.where, fault.what());
    }
  }

 private:
  void add(const std::string& key, const fs::path& file) {
    scripts_.set(key, Value::text(read_lua_script(file, name_.where(), into_.encoding),
                                  Location::in(path_text(file))));
  }

  const Source* find(const std::string& key) {
    const auto [known, is_new] = found_.try_emplace(key);
    if (is_new) known->second = read(key);
    return known->second ? &*known->second : nullptr;
  }

  std::optional<Source> read(const std::string& key) {
    const std::string relative = key.substr(folder_of_script(name_.as_text()).size());
    if (scripts_.find(key) == nullptr && key.ends_with(".lua")) {
      if (const auto file = file_below(path_.parent_path(), relative)) add(key, *file);
    }
    const Value* text = scripts_.find(key);
    return text != nullptr ? std::optional(read_source(key, Input(*text).text())) : std::nullopt;
  }

  const Value& name_;
  fs::path path_;
  Value& scripts_;
  const Importing& into_;
  std::map<std::string, std::optional<Source>> found_;
};

/// Each Lua type's `ai.script`.
std::vector<Value> script_names(const Value& document) {
  std::vector<Value> names;
  const Value* types = document.find("types");
  const auto is_lua = [](const Value& type) {
    return type.find("model") != nullptr && type.find("model")->as_text() == "lua";
  };
  if (types == nullptr || std::ranges::none_of(types->children(), is_lua)) return names;
  for (const Value& written : types->children()) {
    const Value type = with_inherited(*types, written);
    const Value* name = type.find("ai") != nullptr ? type.find("ai")->find("script") : nullptr;
    if (is_lua(type) && name != nullptr && name->is(Value::Kind::text)) names.push_back(*name);
  }
  return names;
}

class ScriptImporter final : public Importer {
 public:
  void import_for_types(Value& document, const Importing& into) const override {
    const std::vector<Value> names = script_names(document);
    if (names.empty()) return;
    Value& section = document.table_at("lua", names[0].where());
    if (!section.is(Value::Kind::table)) Input(section).mismatch("a table");
    Value& scripts = section.table_at("scripts", names[0].where());
    if (!scripts.is(Value::Kind::table)) return;
    std::set<std::string> done;
    for (const Value& given : std::as_const(scripts).children()) done.insert(given.key());
    std::map<std::string, fs::path> files;
    for (const Value& name : names) {
      if (done.contains(name.as_text())) continue;
      const fs::path file = into.path_of(Input(name));
      const auto [known, is_new] = files.try_emplace(name.as_text(), file);
      if (is_new) ScriptImport(name, scripts, into).run();
      if (known->second != file && !engine::is_same_file(known->second, file))
        Input(name).fail(fmt::format("{} and {} would both be called {}; rename one of them",
                                     path_text(known->second), path_text(file),
                                     quote(name.as_text())));
    }
  }
};

}  // namespace

std::shared_ptr<const Importer> script_importer() { return std::make_shared<ScriptImporter>(); }

}  // namespace skirmish::lua
