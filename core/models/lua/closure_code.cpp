#include "core/models/lua/closure_code.hpp"

#include <fmt/core.h>

#include <new>

#include "core/models/lua/checkpoints.hpp"

namespace skirmish::lua {
namespace {

/// What the code calls each of its functions, in order: "f" for `function f()` and for
/// `f = function()`. One that it calls nothing has an empty name.
std::vector<std::string> written_names(std::span<const Token> tokens) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "function") continue;
    std::string& name = names.emplace_back();
    for (std::size_t j = i + 1; j < tokens.size() && tokens[j] != "("; ++j) name += tokens[j];
    if (name.empty() && i >= 2 && tokens[i - 1] == "=" && is_word(tokens[i - 2]))
      name = tokens[i - 2];
  }
  return names;
}

}  // namespace

ClosureCode::ClosureCode(const LoadedFiles& files) : files_(files) {
  for (const LoadedFiles::File& file : files.all()) {
    if (!file.prototypes.all().empty()) add(file);
  }
}

void ClosureCode::add(const LoadedFiles::File& file) {
  const std::vector<Prototypes::Prototype>& functions = file.prototypes.all();
  const std::vector<Token> tokens = tokens_of(file.source->code);
  checkpoint_names_[&file] = checkpoint_name(tokens);
  std::vector<std::string> names = written_names(tokens);
  // The chunk comes before them, and so does the function that checkpoints put round it.
  const std::size_t first = functions.size() - names.size();
  std::map<std::string, int> repeats;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Prototypes::Prototype& function = functions[first + i];
    if (names[i].empty())
      names[i] =
          "function" + (function.parent < first ? "" : " in " + names[function.parent - first]);
    std::string name = file.label + ":" + names[i];
    for (const std::string usual = name; by_name_.contains(name);)
      name = fmt::format("{}~{}", usual, ++repeats[usual] + 1);
    by_name_.emplace(name, Code{&file, &function});
    by_lines_[{&file, function.first_line, function.last_line}].push_back(std::move(name));
  }
}

const std::string* ClosureCode::name_on_top(lua_State* state) const {
  lua_Debug closure;
  lua_pushvalue(state, -1);
  lua_getinfo(state, ">S", &closure);
  const auto found =
      by_lines_.find({files_.file_on_top(state), closure.linedefined, closure.lastlinedefined});
  if (found == by_lines_.end()) return nullptr;
  if (found->second.size() == 1) return found->second.data();
  const std::string bytecode = bytecode_on_top(state);
  for (const std::string& name : found->second) {
    if (by_name_.at(name).bytecode() == bytecode) return &name;
  }
  return nullptr;
}

bool ClosureCode::push(lua_State* state, const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return false;
  const std::string bytecode = found->second.bytecode();
  if (luaL_loadbufferx(state, bytecode.data(), bytecode.size(), name.c_str(), "b") != LUA_OK)
    throw std::bad_alloc();
  // Lua has put its own globals there, which no script may have.
  lua_pushnil(state);
  if (lua_setupvalue(state, -2, 1) == nullptr) lua_pop(state, 1);
  return true;
}

}  // namespace skirmish::lua
