#pragma once

#include "core/base/text.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

/// Makes the pair's `a` think once a tick with this source.
inline Sets with_script(const std::string& source) {
  return {"types.a.model=\"lua\"", "types.a.ai={ script = 's', period_ms = 100 }",
          "lua.scripts.s=" + quote(source)};
}

/// A script whose `think` has this body, on line 2. What comes `before` is on line 1.
inline Sets thinking(const std::string& body, const std::string& before = "") {
  return with_script(before +
                     " local s = { params = { list = { 1 } }, memory = { out = false }, reasons = "
                     "{ 'go' } } function s.think(me, memory, params)\n" +
                     body + "\nend return s");
}

/// One key of a unit's memory, as TOML.
std::string lua_memory(const Fight& fight, const std::string& key = "out",
                       const std::string& unit = "a");

/// What `memory.out` holds after that tick, as TOML. Or else what went wrong.
std::string lua_out(const std::string& body, const std::string& before = "", Tick tick = 0);
/// Likewise, for any scenario with a unit `a`.
std::string lua_out_of(const std::function<std::shared_ptr<const Scenario>()>& load, Tick tick = 0);

inline std::string lua_value(const std::string& expression) {
  return lua_out("memory.out = " + expression);
}

}  // namespace skirmish::test
