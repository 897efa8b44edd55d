#include "core/models/lua/modules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/assets.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/models/lua/missing.hpp"
#include "core/models/lua/sandbox.hpp"
#include "core/models/lua/tree_nodes.hpp"

namespace skirmish::lua {
namespace {

constexpr const char* tree_module = "skirmish.tree";

/// "a/b" for "a.b" and "a/b". As in any Lua, a separator at the start counts for nothing, since
/// libraries put a prefix that may be empty before the names of their other files.
std::string path_of_module(std::string_view name) {
  constexpr std::size_t longest = 200;
  const auto refuse = [&](std::string_view why) {
    return std::runtime_error(
        fmt::format("{} can't name a module: {}", quote(to_utf8(name.substr(0, longest))), why));
  };
  if (name.find("..") != std::string_view::npos)
    throw refuse("require finds only files in the script's folder and below");
  const auto is_unfit = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view(R"(\:*?"<>|)").find(c) != std::string_view::npos;
  };
  std::string slashed(name);
  std::ranges::replace(slashed, '.', '/');
  std::vector<std::string> parts;
  for (const std::string_view part : split(slashed, '/')) {
    if (!part.empty()) parts.emplace_back(part);
  }
  if (parts.empty() || name.size() > longest || !is_utf8(name) ||
      std::ranges::any_of(name, is_unfit))
    throw refuse(R"(write its path from the script's folder, as "lib.class" for lib/class.lua)");
  return join(parts, "/");
}

std::string lack_of_module(const Sandbox& box, const std::string& name, const std::string& path) {
  if (is_missing(name)) return why_missing(name);
  if (!box.is_loading())
    return fmt::format(
        "the module {} was not required while the script loaded, and a thought can't load it; "
        "require it at the top of the file",
        quote(name));
  if (path.starts_with("skirmish/"))
    return fmt::format("there is no module {}; the one built in is {}", quote(name),
                       quote(tree_module));
  if (name.ends_with(".lua"))
    return fmt::format(R"(there is no module {}; leave out ".lua")", quote(name));
  return fmt::format(
      "there is no module {0}: found neither {1}.lua nor {1}/init.lua; a script file can require "
      "files in its own folder and below, and an entry of [lua.scripts] other entries",
      quote(name), path);
}

const Source* find_or_halt(Sandbox& box, const std::string& key) {
  try {
    return box.find_source(key);
  } catch (const std::runtime_error& error) {
    box.halt(error.what());
    throw;
  }
}

/// The one that the first argument names.
LoadedFiles::File& file_of_module(lua_State* state) {
  constexpr std::int64_t steps_to_look = 1000;
  Sandbox& box = Sandbox::of(state);
  box.charge(steps_to_look);
  const std::string name(text_at(state, 1));
  const std::string path = path_of_module(name);
  if (path == "skirmish/tree" && (box.is_loading() || box.files.has_built_in())) {
    static const Source tree = read_source(tree_module, assets::of_lua("tree.lua"));
    return box.files.add_module(tree, tree_module, true);
  }
  const std::string folder = folder_of_script(box.files.script().source->name);
  // The last two are for entries of [lua.scripts] that are not named as files are.
  for (const std::string& label : {path + ".lua", path + "/init.lua", path, name}) {
    if (label == name && name.ends_with(".lua")) break;
    if (const Source* source = find_or_halt(box, folder + label))
      return box.files.add_module(*source, label, false);
  }
  throw std::runtime_error(lack_of_module(box, name, path));
}

}  // namespace

std::string folder_of_script(std::string script) {
  std::ranges::replace(script, '\\', '/');
  return script.substr(0, script.rfind('/') + 1);
}

int find_module(lua_State* state) {
  push_text(state, file_of_module(state).label);
  return 1;
}

int compile_module(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  LoadedFiles::File& file = file_of_module(state);
  if (!box.is_loading())
    throw std::runtime_error(lack_of_module(box, std::string(text_at(state, 1)), file.label));
  box.push_module(file);
  if (!file.is_built_in) return 1;
  push_tree_host(state);
  return 2;
}

}  // namespace skirmish::lua
