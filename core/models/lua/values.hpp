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

/// Appends the value on top of the stack. Throws if it holds what can't be kept, with the end of a
/// sentence about it.
void put_datum(lua_State* state, Words& out);
void push_datum(lua_State* state, WordSpan words);
void push_value(lua_State* state, const Value& value);

}  // namespace skirmish::lua
