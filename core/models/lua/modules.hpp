#pragma once

#include <functional>
#include <lua.hpp>
#include <string>

#include "core/models/lua/source.hpp"

// How `require` finds a module. modules.lua has the rest of it.
namespace skirmish::lua {

/// Gives the source with this key in `[lua.scripts]`, or null. It must outlive the sandbox. What
/// this throws ends the loading, whatever the script would catch.
using FindSource = std::function<const Source*(const std::string& key)>;

/// What the keys of a script's modules begin with: "ai/" for the script "ai/boss.lua".
[[nodiscard]] std::string folder_of_script(std::string script);

/// For Lua to call with a module's name. Returns the module's label, which is the same for all of
/// its names.
int find_module(lua_State* state);
/// Likewise. Returns the module's chunk, and for a built-in module the functions that it needs.
int compile_module(lua_State* state);

}  // namespace skirmish::lua
