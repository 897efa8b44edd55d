#include "core/models/lua/passing_writes.hpp"

#include <algorithm>

#include "core/models/lua/sandbox.hpp"

namespace skirmish::lua {

bool PassingWrites::set_global(const Global& global, bool was_nil, bool is_nil) {
  const auto earlier = std::ranges::find(globals_, global.name, &Global::name);
  if (earlier == globals_.end()) {
    if (was_nil && !is_nil) globals_.push_back(global);
    return was_nil;
  }
  if (is_nil) globals_.erase(earlier);
  return true;
}

void PassingWrites::index_class(lua_State* state) {
  const int frozen_class = lua_gettop(state);
  lua_pushvalue(state, frozen_class);
  Sandbox::of(state).thaw_top();
  const int contents = lua_gettop(state);
  lua_pushliteral(state, "__index");
  if (lua_rawget(state, contents) == LUA_TNIL && lua_rawequal(state, frozen_class, contents) == 0) {
    lua_pushliteral(state, "__index");
    lua_pushvalue(state, frozen_class);
    lua_rawset(state, contents);
    lua_pushvalue(state, contents);
    lua_rawsetp(state, LUA_REGISTRYINDEX,
                classes_.emplace_back(lua_topointer(state, frozen_class)));
  }
  lua_settop(state, frozen_class);
}

bool PassingWrites::has_indexed(const void* frozen_class) const {
  return std::ranges::count(classes_, frozen_class) > 0;
}

void PassingWrites::unindex_classes(lua_State* state) {
  for (const void* const frozen_class : classes_) {
    lua_rawgetp(state, LUA_REGISTRYINDEX, frozen_class);
    lua_pushliteral(state, "__index");
    lua_pushnil(state);
    lua_rawset(state, -3);
    lua_pop(state, 1);
  }
  classes_.clear();
}

}  // namespace skirmish::lua
