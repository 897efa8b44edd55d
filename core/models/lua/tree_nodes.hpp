#pragma once

#include <lua.hpp>

namespace skirmish::lua {

/// Pushes the table of functions on which tree.lua builds. Through them a node becomes known to
/// `--coverage`, and each visit to it is shown by `explain`.
void push_tree_host(lua_State* state);

}  // namespace skirmish::lua
