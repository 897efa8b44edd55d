#include "tests/models/lua/desk.hpp"

#include "core/document/datum_value.hpp"
#include "core/document/toml.hpp"

namespace skirmish::test {

std::string lua_memory(const Fight& fight, const std::string& key, const std::string& unit) {
  return print_inline(datum::value_of(fight.field(unit, "lua." + key),
                                      [&](UnitId named) { return fight.world().name(named); }));
}

std::string lua_out_of(const std::function<std::shared_ptr<const Scenario>()>& load, Tick tick) {
  try {
    return lua_memory(Fight(load()).run(tick));
  } catch (const std::exception& error) {
    return error.what();
  }
}

std::string lua_out(const std::string& body, const std::string& before, Tick tick) {
  return lua_out_of([&] { return load(pair_toml, thinking(body, before)); }, tick);
}

}  // namespace skirmish::test
