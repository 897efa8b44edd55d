#include "core/models/lua/best_of.hpp"

#include "core/base/encoding.hpp"
#include "core/models/lua/keys.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::lua {
namespace {

enum : int { list_argument = 2, rate_argument };

/// Nothing if the value on top of the stack can't be a term.
std::optional<std::int64_t> term_on_top(lua_State* state) {
  constexpr lua_Integer largest = 1'000'000'000'000;
  int is_whole = 0;
  const lua_Integer value = lua_tointegerx(state, -1, &is_whole);
  if (lua_type(state, -1) != LUA_TNUMBER || is_whole == 0 || value > largest || value < -largest)
    return std::nullopt;
  return value;
}

/// Pushes what the script's function gives: a number, or a table of named numbers.
void push_rating(const Call& call, UnitId unit) {
  lua_pushvalue(call.state, rate_argument);
  push_unit(call.state, unit);
  call.box.call_back(1, 1);
  if (lua_istable(call.state, -1)) call.box.thaw_top();
}

/// Pops a rating. The terms are in the order of their names, as are the faults that it looks for.
std::vector<Term> take_terms(const Call& call) {
  lua_State* const state = call.state;
  std::vector<Term> terms;
  const auto take = [&](std::string name) {
    const std::optional<std::int64_t> value = term_on_top(state);
    if (!value)
      throw std::runtime_error(
          "each term for best_of must be a whole number; scale it up and use math.floor");
    terms.push_back({std::move(name), *value});
    lua_pop(state, 1);
  };
  if (!lua_istable(state, -1)) {
    take("rating");
    return terms;
  }
  for (const Key& key : sorted_keys(state)) {
    call.box.charge(std::ssize(key.text));
    key.push(state);
    if (lua_type(state, -1) != LUA_TSTRING)
      throw std::runtime_error("each term for best_of needs a name");
    lua_rawget(state, -2);
    take(to_utf8(key.text));
  }
  lua_pop(state, 1);
  return terms;
}

/// The sum of the rating on top of the stack, at the charge of `take_terms`. Nothing if that would
/// throw. It may leave more on the stack.
std::optional<std::int64_t> total_on_top(const Call& call) {
  lua_State* const state = call.state;
  if (!lua_istable(state, -1)) return term_on_top(state);
  std::int64_t total = 0;
  std::int64_t steps = 0;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
    const std::optional<std::int64_t> value = term_on_top(state);
    if (!value || lua_type(state, -2) != LUA_TSTRING) return std::nullopt;
    total += *value;
    steps += steps_to_sort_a_key + static_cast<std::int64_t>(lua_rawlen(state, -2));
  }
  call.box.charge(steps);
  return total;
}

/// As `Agent::best_of`, but without the names of candidates and terms, which only a trace shows.
UnitId best_by_total(const Call& call, const std::vector<UnitId>& units) {
  const int top = lua_gettop(call.state);
  UnitId best;
  std::int64_t most = 0;
  for (const UnitId unit : units) {
    push_rating(call, unit);
    const std::optional<std::int64_t> total = total_on_top(call);
    if (!total) {
      lua_settop(call.state, top + 1);
      (void)take_terms(call);  // It throws.
    } else if (!best || *total > most) {
      best = unit;
      most = *total;
    }
    lua_settop(call.state, top);
  }
  return best;
}

}  // namespace

int best_of(Call& call) {
  constexpr std::int64_t steps_for_a_unit = 20;
  constexpr std::size_t usual_most = 32;
  Agent& me = call.me();
  lua_State* const state = call.state;
  if (!lua_istable(state, list_argument) || !lua_isfunction(state, rate_argument))
    throw std::runtime_error("best_of takes a list of units and a function");
  std::vector<UnitId> units;
  for (; lua_rawgeti(state, list_argument, std::ssize(units) + 1) != LUA_TNIL; lua_pop(state, 1)) {
    if (units.empty()) units.reserve(usual_most);
    units.push_back(unit_at(state, -1));
    if (!units.back()) throw std::runtime_error("the list for best_of must hold only units");
  }
  call.box.charge(steps_for_a_unit * std::ssize(units));
  if (call.box.turn->trace() == nullptr) return call.give(best_by_total(call, units));
  return call.give(me.best_of(units, [&](UnitId unit) {
    push_rating(call, unit);
    return take_terms(call);
  }));
}

}  // namespace skirmish::lua
