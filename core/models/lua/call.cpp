#include "core/models/lua/call.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.hpp"

namespace skirmish::lua {

void Call::refuse_as_me() const {
  throw std::runtime_error(lua_isuserdata(state, 1) != 0
                               ? "only the unit that thinks has this method"
                               : "call a method with a colon, as in me:stand()");
}

void Call::refuse_argument(const char* wanted) const {
  lua_Debug called;
  lua_getstack(state, 0, &called);
  lua_getinfo(state, "n", &called);
  throw std::runtime_error(fmt::format("argument {} of {} must be {}, not {}", next_ - 1,
                                       called.name != nullptr ? called.name : "the method", wanted,
                                       is_at_unit() ? "a unit" : luaL_typename(state, next_)));
}

double Call::number() {
  constexpr double largest = 9e15;
  const double value = lua_tonumber(state, take(LUA_TNUMBER, "a number"));
  if (std::isnan(value)) throw std::runtime_error("a number is nan");
  return std::clamp(value, -largest, largest);
}

std::int64_t Call::whole() { return static_cast<std::int64_t>(std::floor(number())); }

int Call::range() {
  const auto tiles = static_cast<int>(std::clamp<std::int64_t>(whole(), 0, limits::map_side));
  const Map& map = behind(agent.world()).map();
  const int seen = std::min(tiles, std::max(map.width(), map.height()));
  box.charge(10 + seen * seen / 256);
  return tiles;
}

Tile Call::tile() {
  const auto axis = [&] {
    return static_cast<int>(
        std::clamp<std::int64_t>(whole(), -limits::map_side, std::int64_t{2} * limits::map_side));
  };
  const int x = axis();
  return {x, axis()};
}

std::string_view Call::text() { return text_at(state, take(LUA_TSTRING, "a text")); }

const SkillDef& Call::skill(bool of_anyone) {
  const Scenario& scenario = behind(agent.world()).scenario();
  const std::string_view name = text();
  const std::vector<Symbol>& own = behind(agent.world()).type(agent.self()).skills;
  std::vector<std::string> names;
  for (const SkillDef& skill : scenario.skills) {
    if (scenario.symbols.name(skill.name) == name &&
        (of_anyone || std::ranges::count(own, skill.name) > 0))
      return skill;
  }
  for (const SkillDef& skill : scenario.skills) {
    if (of_anyone || std::ranges::count(own, skill.name) > 0)
      names.push_back(scenario.symbols.name(skill.name));
  }
  refuse(name, of_anyone ? "the scenario's skills" : "the type's skills", names);
}

Symbol Call::buff() {
  const Scenario& scenario = behind(agent.world()).scenario();
  const std::string_view name = text();
  for (const StateDef& known : scenario.states) {
    if (scenario.symbols.name(known.name) == name) return known.name;
  }
  refuse(name, "the scenario's states", scenario.state_names());
}

void Call::refuse(std::string_view name, const std::string& among,
                  const std::vector<std::string>& known) {
  constexpr std::size_t longest = 60;
  name = name.substr(0, longest);
  throw std::runtime_error(fmt::format("{} is not among {}{}", quote(name), among,
                                       known.empty() ? "" : suggestion(name, known)));
}

int Call::give(bool flag) const {
  lua_pushboolean(state, flag ? 1 : 0);
  return 1;
}

int Call::give(std::int64_t number) const {
  lua_pushinteger(state, number);
  return 1;
}

int Call::give(std::string_view text) const {
  push_text(state, text);
  return 1;
}

int Call::give(UnitId unit) const {
  push_unit(state, unit);
  return 1;
}

int Call::give(Symbol symbol) const {
  if (symbol) return give(std::string_view(agent.world().scenario().symbols.name(symbol)));
  lua_pushnil(state);
  return 1;
}

}  // namespace skirmish::lua
