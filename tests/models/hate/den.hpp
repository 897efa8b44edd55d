#pragma once

#include <fmt/core.h>

#include <map>

#include "tests/support/context.hpp"

namespace skirmish::test::den {

/// A passive monster `m` at [30, 30] with 1000 life and a 1-point normal attack each second, and
/// the players `a`, `b` and `c` beside it. Ticks are 100 ms, and the monster looks round in each.
/// `n` is a second monster, which waits. Players' skills have no cooldown, and reach 60 tiles.
inline const std::string toml = R"(tick_ms = 100
ticks = 3000
map.size = [100, 60]
factions = { men = { mobs = "aggressive" }, mobs = { men = "aggressive" } }
states = { blessed = { defence = 0 }, cursed = { defence = 0 } }
spawn = [
  { name = "m", type = "mob", faction = "mobs", at = [30, 30] },
  { name = "n", type = "mob", faction = "mobs", at = [30, 40], wait = true },
  { name = "a", type = "player", faction = "men", at = [31, 30] },
  { name = "b", type = "player", faction = "men", at = [29, 30] },
  { name = "c", type = "player", faction = "men", at = [30, 29] },
]
[skills]
x = { kind = "ranged", range = 60, damage = 100, cooldown_ms = 0 }
y = { kind = "ranged", range = 60, damage = 100, cooldown_ms = 0 }
heal = { kind = "heal", range = 60, heal = 100, cooldown_ms = 0 }
bless = { kind = "buff", range = 60, state = "blessed", cooldown_ms = 0 }
curse = { kind = "debuff", range = 60, state = "cursed", cooldown_ms = 0 }
taunt = { kind = "hate", range = 60, taunt_ms = 2000, cooldown_ms = 0 }
shout = { kind = "hate", range = 60, hate = 500, cooldown_ms = 0 }
fade = { kind = "hate", all_haters = true, hate_percent = 25, cooldown_ms = 0 }
[types]
player = { model = "script", hp = 100000, level = 5, skills = ["x", "y", "heal", "bless", "curse", "taunt", "shout", "fade"] }
novice = { model = "script", hp = 100000, level = 4, skills = ["x"] }
mob = { model = "hate", hp = 1000, damage = 1, speed = 5, ai = { active = false, look_ms = 100 } }
)";

inline std::string cast(Tick tick, const std::string& unit, const std::string& skill,
                        const std::string& target = "m") {
  return fmt::format("{{tick={}, unit='{}', do='cast', skill='{}'{}}}", tick, unit, skill,
                     target.empty() ? "" : ", target='" + target + "'");
}
inline std::string order(Tick tick, const std::string& unit, const std::string& rest) {
  return fmt::format("{{tick={}, unit='{}', {}}}", tick, unit, rest);
}
inline Sets script(const std::vector<std::string>& orders) {
  std::string text;
  for (const std::string& one : orders) text += one + ",";
  return {"script=[" + text + "]"};
}
inline Sets ai(const std::string& assignment) { return {"types.mob.ai." + assignment}; }
inline Sets at(const std::string& unit, int x, int y) {
  return {fmt::format("spawn.{}.at=[{}, {}]", unit, x, y), "spawn." + unit + ".wait=false"};
}

using Hates = std::map<std::string, std::int64_t>;
inline Hates hates(const Fight& fight, const std::string& monster = "m") {
  Hates list;
  const Words words = fight.field(monster, "hate.list");
  for (std::size_t i = 0; i < words.size(); i += 2)
    list[fight.world().name(UnitId::from_raw(static_cast<std::size_t>(words[i])))] = words[i + 1];
  return list;
}
inline Hates hates(const Sets& sets, Tick tick) { return hates(Fight(toml, sets).run(tick)); }

}  // namespace skirmish::test::den
