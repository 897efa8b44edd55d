#pragma once

#include "core/models/lua/sandbox.hpp"
#include "core/models/lua/script.hpp"
#include "core/sim/ai/agent.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::lua {

/// A script's call of a unit's method: its arguments, which are taken in order, and its results.
/// A wrong argument throws.
class Call {
 public:
  explicit Call(lua_State* called)
      : state(called), box(Sandbox::of(called)), agent(*box.agent), script(*box.script) {}

  /// Takes the unit before the colon, which must be the one that thinks.
  Agent& me() {
    if (lua_touserdata(state, next_++) != box.me) refuse_as_me();
    return agent;
  }
  [[nodiscard]] bool has_more() const { return !lua_isnoneornil(state, next_); }
  [[nodiscard]] bool is_at_unit() const { return lua_isuserdata(state, next_) != 0; }
  /// Nil and false are the none unit.
  UnitId unit() {
    const UnitId given = unit_at(state, next_);
    if (!given && lua_toboolean(state, next_) != 0) refuse_argument("a unit");
    ++next_;
    return given;
  }
  double number();
  /// Rounded down.
  std::int64_t whole();
  /// A distance in tiles. Looking further counts as more work.
  int range();
  /// Two numbers.
  Tile tile();
  std::string_view text();
  /// One of the type's `skills`, or with `of_anyone`, of the scenario's.
  const SkillDef& skill(bool of_anyone = false);
  Symbol buff();
  /// A word that the script has declared in its list `list`.
  template <class T>
  const T& word(const Script::ByName<T>& declared, const char* list) {
    const std::string_view name = text();
    for (const auto& [known, meaning] : declared) {
      if (known == name) return meaning;
    }
    const std::map<std::string, T> sorted(declared.begin(), declared.end());
    refuse(name, std::string("the script's ") + list,
           names_of(sorted, &std::map<std::string, T>::value_type::first));
  }

  // Each of these pushes one value, and returns 1 for a function to hand to Lua.
  // NOLINTBEGIN(modernize-use-nodiscard)
  int give(bool flag) const;
  int give(std::int64_t number) const;
  int give(int number) const { return give(std::int64_t{number}); }
  int give(std::string_view text) const;
  int give(UnitId unit) const;
  int give(Symbol symbol) const;
  int give(const SkillDef* skill) const { return give(skill != nullptr ? skill->name : Symbol()); }
  /// `push` pushes one item.
  int give_list(const auto& items, auto&& push) const {
    box.charge(4 * std::ssize(items));
    lua_createtable(state, static_cast<int>(items.size()), 0);
    lua_Integer place = 0;
    for (const auto& item : items) {
      push(item);
      lua_rawseti(state, -2, ++place);
    }
    return 1;
  }
  int give(const std::vector<UnitId>& units) const {
    return give_list(units, [&](UnitId unit) { give(unit); });
  }
  /// A table, from names and values in turn.
  int give_record(const auto&... fields) const {
    lua_createtable(state, 0, sizeof...(fields) / 2);
    set_fields(fields...);
    return 1;
  }
  // NOLINTEND(modernize-use-nodiscard)

  [[noreturn]] static void refuse(std::string_view name, const std::string& among,
                                  const std::vector<std::string>& known);

  lua_State* state;
  Sandbox& box;
  Agent& agent;
  const Script& script;

 private:
  /// Returns the argument's index.
  int take(int type, const char* wanted) {
    if (lua_type(state, next_) != type) refuse_argument(wanted);
    return next_++;
  }
  [[noreturn]] void refuse_argument(const char* wanted) const;
  [[noreturn]] void refuse_as_me() const;
  void set_fields() const {}
  void set_fields(const char* name, const auto& value, const auto&... rest) const {
    give(value);
    lua_setfield(state, -2, name);
    set_fields(rest...);
  }

  int next_ = 1;
};

}  // namespace skirmish::lua
