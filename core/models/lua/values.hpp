#pragma once

#include <cmath>

#include "core/document/value.hpp"
#include "core/models/lua/sandbox.hpp"
#include "core/state/datum.hpp"

// Lua's values to and from Skirmish's. core/state/datum.hpp has the form of the words.
namespace skirmish::lua {

/// The value on top of the stack, which is of this type, if it is a flag, a number or a unit that
/// can be kept.
[[nodiscard]] inline std::optional<datum::Scalar> scalar_on_top(lua_State* state, int type) {
  if (type == LUA_TBOOLEAN) return datum::scalar(datum::Kind::flag, lua_toboolean(state, -1));
  if (type == LUA_TLIGHTUSERDATA || type == LUA_TUSERDATA) return datum::scalar(unit_at(state, -1));
  if (type != LUA_TNUMBER) return std::nullopt;
  if (lua_isinteger(state, -1) != 0)
    return datum::scalar(datum::Kind::integer, lua_tointeger(state, -1));
  const double number = lua_tonumber(state, -1);
  return std::isnan(number) ? std::nullopt : std::optional(datum::scalar(number));
}

/// The reverse. Returns false, and pushes nothing, for any other entry.
[[nodiscard, gnu::always_inline]] inline bool push_scalar(lua_State* state,
                                                          const datum::Entry& entry) {
  if (entry.kind == datum::Kind::flag) {
    lua_pushboolean(state, entry.number != 0 ? 1 : 0);
  } else if (entry.kind == datum::Kind::integer) {
    lua_pushinteger(state, entry.number);
  } else if (entry.kind == datum::Kind::unit) {
    push_unit(state, entry.unit);
  } else if (entry.kind == datum::Kind::decimal) {
    lua_pushnumber(state, std::isnan(entry.decimal) ? 0 : entry.decimal);
  } else {
    return false;
  }
  return true;
}

/// Appends the value on top of the stack, if it is plain data: flags, numbers, text, units, and
/// tables of those. Returns false, with the words half written, if it holds a function, an instance
/// or itself. Throws if it can't be kept in any way, with the end of a sentence about it.
[[nodiscard]] bool put_data(lua_State* state, Words& out, int depth = 0);
/// Throws likewise if one key of memory has too many values.
void require_room(const Words& out);
/// Whether the metatable on top of the stack has `__gc`.
[[nodiscard]] bool has_finalizer(lua_State* state);
/// Pushes the plain data at the front of the words, and takes it off them.
void take_data(lua_State* state, WordSpan& words);
void push_value(lua_State* state, const Value& value);

}  // namespace skirmish::lua
