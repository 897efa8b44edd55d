#include "core/models/lua/host.hpp"

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/portable_math.hpp"
#include "core/models/lua/keys.hpp"
#include "core/models/lua/modules.hpp"
#include "core/sim/ai/agent.hpp"

namespace skirmish::lua {
namespace {

int charge(lua_State* state) {
  constexpr double more_than_any_limit = 1e12;
  const double steps = lua_tonumber(state, 1);
  Sandbox::of(state).charge(
      steps > 0 ? static_cast<std::int64_t>(std::min(steps, more_than_any_limit)) : 0);
  return 0;
}

int halt(lua_State* state) {
  Sandbox::of(state).halt(std::string(text_at(state, 1)));
  return 0;
}

/// Takes a global's name, its value, and the value to be written. Returns whether that may be.
int set_global(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  box.charge(20 + std::ssize(box.passing_writes.globals()));
  const bool may =
      box.passing_writes.set_global({std::string(text_at(state, 1)), box.files.place_at(state, 0)},
                                    lua_isnil(state, 2), lua_isnil(state, 3));
  lua_pushboolean(state, may ? 1 : 0);
  return 1;
}

int index_class(lua_State* state) {
  Sandbox::of(state).passing_writes.index_class(state);
  return 0;
}

int roll(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  if (box.agent == nullptr)
    throw std::runtime_error("math.random works only in think, where it draws the unit's own dice");
  box.charge(++box.rolls / 16);
  lua_pushinteger(state, box.agent->roll("math.random", lua_tointeger(state, 1)));
  return 1;
}

int note(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  box.charge(100 + std::ssize(text_at(state, 1)));
  if (box.agent != nullptr) box.agent->remark(to_utf8(text_at(state, 1)));
  return 0;
}

template <double (*function)(double)>
int of_one(lua_State* state) {
  lua_pushnumber(state, function(luaL_checknumber(state, 1)));
  return 1;
}

template <double (*function)(double, double)>
int of_two(lua_State* state) {
  lua_pushnumber(state, function(luaL_checknumber(state, 1), luaL_checknumber(state, 2)));
  return 1;
}

/// `false ^ b` keeps the number b and gives true, and then `a ^ true` gives the power. This is also
/// the `__pow` of each class that has one, whose own function has moved to `__own_pow`.
int power(lua_State* state) {
  double& exponent = Sandbox::of(state).exponent;
  lua_settop(state, 2);
  const bool keeps = lua_isboolean(state, 1);
  if (keeps && lua_istable(state, 2)) return 1;
  if (keeps && lua_isnumber(state, 2) != 0) {
    exponent = lua_tonumber(state, 2);
    lua_pushboolean(state, 1);
  } else if (lua_isnumber(state, 1) != 0 && lua_isboolean(state, 2)) {
    lua_pushnumber(state, portable::pow(lua_tonumber(state, 1), exponent));
  } else if (luaL_getmetafield(state, 1, "__own_pow") != LUA_TNIL ||
             luaL_getmetafield(state, 2, "__own_pow") != LUA_TNIL) {
    lua_pushvalue(state, 1);
    lua_isboolean(state, 2) ? lua_pushnumber(state, exponent) : lua_pushvalue(state, 2);
    lua_call(state, 2, 1);
  } else {
    luaL_error(state, "attempt to perform arithmetic on a %s value",
               luaL_typename(state, keeps ? 2 : 1));
  }
  return 1;
}

int call_upvalue(lua_State* state) {
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

int as_built_in(lua_State* state) {
  lua_pushcclosure(state, call_upvalue, 1);
  return 1;
}

}  // namespace

void push_host(lua_State* state) {
  for (const auto& [name, open] : {std::pair("_G", &luaopen_base),
                                   {"string", &luaopen_string},
                                   {"table", &luaopen_table},
                                   {"math", &luaopen_math},
                                   {"debug", &luaopen_debug}}) {
    luaL_requiref(state, name, open, 1);
    lua_pop(state, 1);
  }
  lua_pushboolean(state, 0);
  lua_newtable(state);
  lua_pushcfunction(state, power);
  lua_setfield(state, -2, "__pow");
  lua_setmetatable(state, -2);
  lua_pop(state, 1);

  static constexpr std::array<luaL_Reg, 19> functions{{{"as_built_in", as_built_in},
                                                       {"pairs", guarded<start_pairs>},
                                                       {"next", guarded<pair_after>},
                                                       {"charge", guarded<charge>},
                                                       {"halt", guarded<halt>},
                                                       {"set_global", guarded<set_global>},
                                                       {"index_class", guarded<index_class>},
                                                       {"find_module", guarded<find_module>},
                                                       {"compile_module", guarded<compile_module>},
                                                       {"power", power},
                                                       {"roll", guarded<roll>},
                                                       {"note", guarded<note>},
                                                       {"exp", of_one<portable::exp>},
                                                       {"log", of_one<portable::log>},
                                                       {"sin", of_one<portable::sin>},
                                                       {"cos", of_one<portable::cos>},
                                                       {"pow", of_two<portable::pow>},
                                                       {"atan2", of_two<portable::atan2>},
                                                       {nullptr, nullptr}}};
  lua_newtable(state);
  luaL_setfuncs(state, functions.data(), 0);
}

}  // namespace skirmish::lua
