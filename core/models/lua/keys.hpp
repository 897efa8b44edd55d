#pragma once

#include <vector>

#include "core/models/lua/sandbox.hpp"

// The one order of a table's keys, and `pairs` and `next`, which follow it.
namespace skirmish::lua {

/// Numbers come first, then text, flags, units, and last tables and functions by their age.
struct Key {
  enum Rank : int { number_rank, text_rank, flag_rank, unit_rank, object_rank };

  int rank = 0;
  double number = 0;
  lua_Integer whole = 0;  ///< Or a flag, a unit's number, or a number from `Births`.
  std::string_view text = {};
  bool is_whole = false;

  [[nodiscard]] bool operator<(const Key& other) const;
  void push(lua_State* state) const;
};

inline constexpr std::int64_t steps_to_sort_a_key = 2;

/// What to do with a key that has no place in the order, as a built-in function has none.
enum class Unordered : std::uint8_t { refuse, skip };

/// Of the table on top of the stack.
[[nodiscard]] std::vector<Key> sorted_keys(lua_State* state,
                                           Unordered unordered = Unordered::refuse);
/// Whether they are 1, 2, 3 and so on.
[[nodiscard]] bool are_keys_of_a_list(const std::vector<Key>& sorted);

// For Lua to call, as `pairs` and `next`.
int start_pairs(lua_State* state);
int pair_after(lua_State* state);

}  // namespace skirmish::lua
