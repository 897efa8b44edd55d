#include "core/models/lua/values.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/models/lua/host.hpp"
#include "core/state/datum.hpp"

namespace skirmish::lua {
namespace {

using datum::Kind;

constexpr std::size_t most_entries = 20'000;

void put_any(lua_State* state, Words& out, int depth);

void put_table(lua_State* state, Words& out, int depth) {
  if (depth == datum::deepest)
    throw std::runtime_error(fmt::format("holds itself, or tables {} deep", datum::deepest));
  if (lua_getmetatable(state, -1) != 0) {
    // A frozen table has a metatable of ours, which holds false if it had none of its own.
    lua_pushliteral(state, "__metatable");
    if (lua_rawget(state, -2) != LUA_TBOOLEAN)
      throw std::runtime_error("holds a table with a metatable, which would be lost");
    lua_pop(state, 2);
  }
  lua_pushvalue(state, -1);
  Sandbox::of(state).thaw_top();
  const std::vector<Key> keys = sorted_keys(state);
  lua_Integer place = 0;
  const bool is_list = std::ranges::all_of(
      keys, [&](const Key& key) { return key.is_whole && key.whole == ++place; });
  datum::put(out, is_list ? Kind::list : Kind::map, std::ssize(keys));
  for (const Key& key : keys) {
    key.push(state);
    if (!is_list) put_any(state, out, depth + 1);
    lua_rawget(state, -2);
    put_any(state, out, depth + 1);
    lua_pop(state, 1);
  }
  lua_pop(state, 1);
}

void put_any(lua_State* state, Words& out, int depth) {
  if (out.size() > most_entries * datum::entry_words)
    throw std::runtime_error(fmt::format("holds over {} values", most_entries));
  const int type = lua_type(state, -1);
  if (const auto scalar = scalar_on_top(state, type)) return datum::put(out, *scalar);
  switch (type) {
    case LUA_TNIL:
      return;
    case LUA_TNUMBER:
      throw std::runtime_error("holds nan, whose bits differ between machines");
    case LUA_TSTRING:
      return datum::put_text(out, text_at(state, -1));
    case LUA_TTABLE:
      return put_table(state, out, depth);
    default:
      throw std::runtime_error(
          "holds a function; it can keep numbers, flags, text, units, and tables of those");
  }
}

void push_long(lua_State* state, const datum::Entry& entry, WordSpan& in, int depth);

/// The words may be a replay's, so they are trusted no further than their length.
inline void push_next(lua_State* state, WordSpan& in, int depth) {
  const datum::Entry entry = datum::take(in);
  switch (entry.kind) {
    case Kind::flag:
      return lua_pushboolean(state, entry.number != 0 ? 1 : 0);
    case Kind::integer:
      return lua_pushinteger(state, entry.number);
    case Kind::decimal:
      return lua_pushnumber(state, std::isnan(entry.decimal) ? 0 : entry.decimal);
    case Kind::unit:
      return push_unit(state, entry.unit);
    case Kind::text:
    case Kind::list:
    case Kind::map:
      return push_long(state, entry, in, depth);
    default:
      return lua_pushnil(state);
  }
}

/// A text, list or map, whose first entry has been taken.
void push_long(lua_State* state, const datum::Entry& entry, WordSpan& in, int depth) {
  if (entry.kind == Kind::text) return push_text(state, datum::take_text(in, entry.number));
  const auto count =
      static_cast<int>(depth < datum::deepest
                           ? std::clamp<std::int64_t>(
                                 entry.number, 0, std::ssize(in) / std::int64_t{datum::entry_words})
                           : 0);
  lua_createtable(state, entry.kind == Kind::list ? count : 0,
                  entry.kind == Kind::list ? 0 : count);
  for (int i = 1; i <= count; ++i) {
    entry.kind == Kind::list ? lua_pushinteger(state, i) : push_next(state, in, depth + 1);
    push_next(state, in, depth + 1);
    lua_isnil(state, -2) ? lua_pop(state, 2) : lua_rawset(state, -3);
  }
}

}  // namespace

void put_datum(lua_State* state, Words& out) { put_any(state, out, 0); }

void push_datum(lua_State* state, WordSpan words) { push_next(state, words, 0); }

void push_value(lua_State* state, const Value& value) {
  if (lua_checkstack(state, 4) == 0) throw std::bad_alloc();
  switch (value.kind()) {
    case Value::Kind::boolean:
      return lua_pushboolean(state, value.as_boolean() ? 1 : 0);
    case Value::Kind::integer:
      return lua_pushinteger(state, value.as_integer());
    case Value::Kind::decimal:
      return lua_pushnumber(state, value.as_decimal());
    case Value::Kind::text:
      return push_text(state, value.as_text());
    default:
      break;
  }
  lua_newtable(state);
  lua_Integer place = 0;
  for (const Value& child : value.children()) {
    value.is(Value::Kind::array) ? lua_pushinteger(state, ++place)
                                 : push_value(state, Value::text(child.key()));
    push_value(state, child);
    lua_rawset(state, -3);
  }
}

}  // namespace skirmish::lua
