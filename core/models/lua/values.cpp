#include "core/models/lua/values.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/models/lua/keys.hpp"
#include "core/state/datum.hpp"

namespace skirmish::lua {
namespace {

using datum::Kind;

bool put_table(lua_State* state, Words& out, int depth) {
  const Sandbox& box = Sandbox::of(state);
  if (depth == datum::deepest) return false;
  if (box.push_class_of_top()) {
    lua_pop(state, 1);
    return false;
  }
  lua_pushvalue(state, -1);
  box.thaw_top();
  const std::vector<Key> keys = sorted_keys(state);
  const bool is_list = are_keys_of_a_list(keys);
  datum::put(out, is_list ? Kind::list : Kind::map, std::ssize(keys));
  const bool is_data = std::ranges::all_of(keys, [&](const Key& key) {
    if (key.rank == Key::object_rank) return false;
    key.push(state);
    if (!is_list) (void)put_data(state, out, depth + 1);
    lua_rawget(state, -2);
    const bool holds_data = put_data(state, out, depth + 1);
    lua_pop(state, 1);
    return holds_data;
  });
  lua_pop(state, 1);
  return is_data;
}

void push_long(lua_State* state, const datum::Entry& entry, WordSpan& in, int depth);

/// The words may be a replay's, so they are trusted no further than their length.
[[gnu::always_inline]] inline void push_next(lua_State* state, WordSpan& in, int depth) {
  const datum::Entry entry = datum::take(in);
  if (push_scalar(state, entry)) return;
  const bool is_long =
      entry.kind == Kind::text || entry.kind == Kind::list || entry.kind == Kind::map;
  is_long ? push_long(state, entry, in, depth) : lua_pushnil(state);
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

void require_room(const Words& out) {
  constexpr std::size_t most_entries = 20'000;
  if (out.size() > most_entries * datum::entry_words)
    throw std::runtime_error(fmt::format("holds over {} values", most_entries));
}

bool put_data(lua_State* state, Words& out, int depth) {
  require_room(out);
  const int type = lua_type(state, -1);
  if (const auto scalar = scalar_on_top(state, type)) {
    datum::put(out, *scalar);
    return true;
  }
  if (type == LUA_TNUMBER)
    throw std::runtime_error("holds nan, whose bits differ between machines");
  if (type == LUA_TSTRING) datum::put_text(out, text_at(state, -1));
  return type == LUA_TTABLE ? put_table(state, out, depth) : type != LUA_TFUNCTION;
}

bool has_finalizer(lua_State* state) {
  lua_pushliteral(state, "__gc");
  const bool has = lua_rawget(state, -2) != LUA_TNIL;
  lua_pop(state, 1);
  return has;
}

void take_data(lua_State* state, WordSpan& words) { push_next(state, words, 0); }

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
