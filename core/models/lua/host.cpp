#include "core/models/lua/host.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/base/encoding.hpp"
#include "core/base/portable_math.hpp"
#include "core/sim/ai/agent.hpp"

namespace skirmish::lua {
namespace {

enum Rank : int { number_rank, text_rank, flag_rank, unit_rank };

Key key_at(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNUMBER:
      return {number_rank,
              lua_tonumber(state, index),
              lua_tointeger(state, index),
              {},
              lua_isinteger(state, index) != 0};
    case LUA_TSTRING:
      return {text_rank, 0, 0, text_at(state, index)};
    case LUA_TBOOLEAN:
      return {flag_rank, 0, lua_toboolean(state, index)};
    case LUA_TLIGHTUSERDATA:
    case LUA_TUSERDATA:
      return {unit_rank, 0, unit_at(state, index).raw()};
    default:
      throw std::runtime_error(
          fmt::format("a key that is a {} has no place in any order; use numbers, text or units",
                      luaL_typename(state, index)));
  }
}

/// For `pairs` and `next`: pushes the table that has the contents of the first argument.
void push_contents(lua_State* state, const char* function) {
  lua_settop(state, 2);
  if (!lua_istable(state, 1))
    throw std::runtime_error(
        fmt::format("{} expects a table, not {}", function, luaL_typename(state, 1)));
  lua_pushvalue(state, 1);
  Sandbox::of(state).thaw_top();
}

constexpr std::int64_t steps_for_a_key = 10;

/// Its upvalues are the table, a list of its keys, and how many of those it has passed.
int next_pair(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  lua_pushvalue(state, lua_upvalueindex(1));
  box.thaw_top();
  lua_Integer place = lua_tointeger(state, lua_upvalueindex(3));
  int results = 1;
  while (lua_geti(state, lua_upvalueindex(2), ++place) != LUA_TNIL) {
    box.charge(steps_for_a_key);
    lua_pushvalue(state, -1);
    if (lua_rawget(state, -3) != LUA_TNIL) {
      results = 2;
      break;
    }
    lua_pop(state, 2);
  }
  lua_pushinteger(state, place);
  lua_replace(state, lua_upvalueindex(3));
  return results;
}

int start_pairs(lua_State* state) {
  push_contents(state, "pairs");
  const std::vector<Key> keys = sorted_keys(state);
  lua_pushvalue(state, 1);
  lua_createtable(state, static_cast<int>(keys.size()), 0);
  lua_Integer place = 0;
  for (const Key& key : keys) {
    key.push(state);
    lua_rawseti(state, -2, ++place);
  }
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, next_pair, 3);
  return 1;
}

/// The least key of a table that comes after the given one, which may be nil, and its value.
int pair_after(lua_State* state) {
  push_contents(state, "next");
  const std::optional<Key> last =
      lua_isnil(state, 2) ? std::nullopt : std::optional(key_at(state, 2));
  std::optional<Key> least;
  std::int64_t count = 0;
  for (lua_pushnil(state); lua_next(state, 3) != 0; lua_pop(state, 1), ++count) {
    const Key key = key_at(state, -2);
    if ((!last || *last < key) && (!least || key < *least)) least = key;
  }
  Sandbox::of(state).charge(steps_for_a_key + count / 4);
  if (!least) {
    lua_pushnil(state);
    return 1;
  }
  least->push(state);
  lua_pushvalue(state, -1);
  lua_rawget(state, 3);
  return 2;
}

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

/// `false ^ b` keeps b and gives true, and then `a ^ true` gives the power.
int power(lua_State* state) {
  if (lua_type(state, 1) == LUA_TBOOLEAN && lua_isnumber(state, 2) != 0) {
    lua_copy(state, 2, lua_upvalueindex(1));
    lua_pushboolean(state, 1);
  } else if (lua_isnumber(state, 1) != 0 && lua_type(state, 2) == LUA_TBOOLEAN) {
    lua_pushnumber(state,
                   portable::pow(lua_tonumber(state, 1), lua_tonumber(state, lua_upvalueindex(1))));
  } else {
    luaL_error(state, "attempt to perform arithmetic on a %s value",
               luaL_typename(state, lua_type(state, 1) == LUA_TBOOLEAN ? 2 : 1));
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

bool Key::operator<(const Key& other) const {
  return std::tie(rank, number, whole, text) <
         std::tie(other.rank, other.number, other.whole, other.text);
}

void Key::push(lua_State* state) const {
  if (rank == text_rank) return push_text(state, text);
  if (rank == flag_rank) return lua_pushboolean(state, static_cast<int>(whole));
  if (rank == unit_rank) return push_unit(state, UnitId::from_raw(static_cast<std::size_t>(whole)));
  is_whole ? lua_pushinteger(state, whole) : lua_pushnumber(state, number);
}

std::vector<Key> sorted_keys(lua_State* state) {
  constexpr std::size_t usual_most = 16;
  std::vector<Key> keys;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
    if (keys.empty()) keys.reserve(usual_most);
    keys.push_back(key_at(state, -2));
  }
  Sandbox::of(state).charge(steps_to_sort_a_key * std::ssize(keys));
  std::sort(keys.begin(), keys.end());
  return keys;
}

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
  lua_pushnumber(state, 0);
  lua_pushcclosure(state, power, 1);
  lua_setfield(state, -2, "__pow");
  lua_setmetatable(state, -2);
  lua_pop(state, 1);

  static constexpr std::array<luaL_Reg, 14> functions{{{"as_built_in", as_built_in},
                                                       {"pairs", guarded<start_pairs>},
                                                       {"next", guarded<pair_after>},
                                                       {"charge", guarded<charge>},
                                                       {"halt", guarded<halt>},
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
