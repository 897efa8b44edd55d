#pragma once

#include <vector>

#include "core/models/lua/sandbox.hpp"

namespace skirmish::lua {

/// Pushes the table of functions on which library.lua builds.
void push_host(lua_State* state);

/// Gives units their properties, and the methods that `Agent` has. skirmish.d.lua lists them.
/// Makes `Sandbox::me`, and leaves it on the stack.
void bind_units(lua_State* state);

/// A table's key, in the order of `pairs`: numbers, then text, flags and units.
struct Key {
  int rank = 0;
  double number = 0;
  lua_Integer whole = 0;  ///< Or a flag, or a unit's number.
  std::string_view text = {};
  bool is_whole = false;

  [[nodiscard]] bool operator<(const Key& other) const;
  void push(lua_State* state) const;
};

inline constexpr std::int64_t steps_to_sort_a_key = 2;

/// Of the table on top of the stack. Throws if one has no place in the order.
[[nodiscard]] std::vector<Key> sorted_keys(lua_State* state);

}  // namespace skirmish::lua
