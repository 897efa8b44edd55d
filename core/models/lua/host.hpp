#pragma once

#include "core/models/lua/sandbox.hpp"

namespace skirmish::lua {

/// Pushes the table of functions on which library.lua builds.
void push_host(lua_State* state);

/// Gives units their properties, and the methods that `Agent` has. skirmish.d.lua lists them.
/// Makes `Sandbox::me`, and leaves it on the stack.
void bind_units(lua_State* state);

}  // namespace skirmish::lua
