#include "core/models/lua/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace skirmish::lua {
namespace {

Key key_of_object(lua_State* state, int index) {
  Sandbox& box = Sandbox::of(state);
  const std::optional<std::size_t> birth = box.births.find(lua_topointer(state, index));
  if (!birth)
    throw std::runtime_error(
        "a key that is a built-in function has no place in any order; use its name as the key");
  const Key key{Key::object_rank, 0, static_cast<lua_Integer>(*birth)};
  lua_pushvalue(state, index);
  box.push_objects_by_birth();
  lua_insert(state, -2);
  lua_rawseti(state, -2, -key.whole);  // Never a list, whose size would depend on the numbers.
  lua_pop(state, 1);
  return key;
}

bool has_an_order(lua_State* state, int index) {
  return (!lua_istable(state, index) && !lua_isfunction(state, index)) ||
         Sandbox::of(state).births.find(lua_topointer(state, index));
}

Key key_at(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNUMBER:
      return {Key::number_rank,
              lua_tonumber(state, index),
              lua_tointeger(state, index),
              {},
              lua_isinteger(state, index) != 0};
    case LUA_TSTRING:
      return {Key::text_rank, 0, 0, text_at(state, index)};
    case LUA_TBOOLEAN:
      return {Key::flag_rank, 0, lua_toboolean(state, index)};
    case LUA_TLIGHTUSERDATA:
    case LUA_TUSERDATA:
      return {Key::unit_rank, 0, unit_at(state, index).raw()};
    default:
      return key_of_object(state, index);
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

}  // namespace

bool Key::operator<(const Key& other) const {
  return std::tie(rank, number, whole, text) <
         std::tie(other.rank, other.number, other.whole, other.text);
}

void Key::push(lua_State* state) const {
  if (rank == text_rank) return push_text(state, text);
  if (rank == flag_rank) return lua_pushboolean(state, static_cast<int>(whole));
  if (rank == unit_rank) return push_unit(state, UnitId::from_raw(static_cast<std::size_t>(whole)));
  if (rank == object_rank) {
    Sandbox::of(state).push_objects_by_birth();
    lua_rawgeti(state, -1, -whole);
    return lua_remove(state, -2);
  }
  is_whole ? lua_pushinteger(state, whole) : lua_pushnumber(state, number);
}

std::vector<Key> sorted_keys(lua_State* state, Unordered unordered) {
  constexpr std::size_t usual_most = 16;
  std::vector<Key> keys;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
    if (keys.empty()) keys.reserve(usual_most);
    if (unordered == Unordered::refuse || has_an_order(state, -2))
      keys.push_back(key_at(state, -2));
  }
  Sandbox::of(state).charge(steps_to_sort_a_key * std::ssize(keys));
  std::sort(keys.begin(), keys.end());
  return keys;
}

bool are_keys_of_a_list(const std::vector<Key>& sorted) {
  lua_Integer place = 0;
  return std::ranges::all_of(sorted,
                             [&](const Key& key) { return key.is_whole && key.whole == ++place; });
}

int start_pairs(lua_State* state) {
  if (lua_istable(state, 1) && luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(state, 1);
    lua_call(state, 1, 3);
    return 3;
  }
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

}  // namespace skirmish::lua
