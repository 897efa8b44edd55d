#pragma once

#include <fmt/core.h>

#include "tests/support/context.hpp"

namespace skirmish::test::yard {

/// A pet `p` at [50, 50] with 100 life, a 10-point A1 and no skills; its boss `b` 5 squares west;
/// and room for the enemies `e1` to `e8`, which stand still. A tick is a frame, and an action takes
/// 5 frames plus an `aidel` of 5. At its 75%, the pet walks 3/8 of a square a frame.
inline const std::string toml = R"toml(ticks = 1000
map.size = [130, 100]
factions = { good = { evil = "aggressive" }, evil = { good = "aggressive" } }
skills.hit = { kind = "ranged", range = 60, damage = 1 }
spawn = [
  { name = "b", type = "hero", faction = "good", at = [45, 50] },
  { name = "p", type = "pet", faction = "good", at = [50, 50] },
  { name = "q", type = "pet", faction = "good", at = [50, 53], wait = true },
  { name = "r", type = "pet", faction = "good", at = [50, 47], wait = true },
  { name = "ally", type = "hero", faction = "good", at = [48, 48], wait = true },
  { name = "e1", type = "foe", faction = "evil", at = [0, 1], wait = true },
  { name = "e2", type = "foe", faction = "evil", at = [0, 2], wait = true },
  { name = "e3", type = "foe", faction = "evil", at = [0, 3], wait = true },
  { name = "e4", type = "foe", faction = "evil", at = [0, 4], wait = true },
  { name = "e5", type = "foe", faction = "evil", at = [0, 5], wait = true },
  { name = "e6", type = "foe", faction = "evil", at = [0, 6], wait = true },
  { name = "e7", type = "foe", faction = "evil", at = [0, 7], wait = true },
  { name = "e8", type = "foe", faction = "evil", at = [0, 8], wait = true },
]
[types]
hero = { model = "script", hp = 100, speed = 5, skills = ["hit"] }
foe = { model = "script", hp = 100000 }
elite = { model = "script", hp = 100000 }
pet = { model = "pet", ai = { monster = "dog", boss = "b" } }
[d2]
animation_ms = 200
targets = { foe = { elite = "normal", threat = 10 }, elite = { elite = "champion", threat = 10 } }
monstats2.dog = { MeleeRng = 0 }
monlvl = { 1 = {}, 35 = {} }
monstats.pup = { AI = "GenericPet", noRatio = 1, minHP = 5, maxHP = 5, Velocity = 8, aip1 = 99, "aip1(N)" = 99 }
skills.Attack = { SrcDam = 128 }
states = { glow = { group = 1 }, gleam = { group = 1 }, shine = {} }
[d2.monstats.dog]
AI = "GenericPet"
noRatio = 1
minHP = 100
maxHP = 100
Velocity = 8
Run = 12
aidel = 5
A1MinD = 10
A1MaxD = 10
aip1 = 30
"aip1(N)" = 40
"aip5(N)" = 14
"aip6(N)" = 25
)toml";

inline std::string cell(const std::string& column, int value) {
  return fmt::format("d2.monstats.dog.{}={}", column, value);
}

/// Gives the pet the skill `s<slot>`, at level 1.
inline Sets skill(int slot, int aitype, const std::string& cells = "SrcDam=128") {
  return {fmt::format("d2.skills.s{}={{aitype={}, {}}}", slot, aitype, cells),
          fmt::format("d2.monstats.dog.Skill{0}='s{0}'", slot),
          cell(fmt::format("Sk{}lvl", slot), 1)};
}

/// Brings in a unit at an offset from the pet.
inline Sets at(const std::string& unit, int dx, int dy = 0) {
  return {fmt::format("spawn.{}.at=[{}, {}]", unit, 50 + dx, 50 + dy),
          fmt::format("spawn.{}.wait=false", unit)};
}

/// Enemies from `e1` on.
inline Sets foes(const std::vector<Tile>& offsets) {
  Sets sets;
  for (std::size_t i = 0; i < offsets.size(); ++i)
    sets = sets + at(fmt::format("e{}", i + 1), offsets[i].x, offsets[i].y);
  return sets;
}

inline Sets life(int hp, const std::string& unit = "p") {
  return {fmt::format("script=[{{tick=0, unit='{}', do='set', hp={}}}]", unit, hp)};
}

inline const Sets bossless{"types.pet.ai={monster='dog'}"};

enum AiTypeCell {
  none,
  buff,
  debuff,
  summon,
  melee,
  ranged,
  aura,
  teleport,
  heal,
  resurrect,
  passive,
  area,
  steal,
  move_attack
};

/// How the pet weighs a skill in its last update up to `tick`.
inline Candidate rated(const Sets& sets, const std::string& name = "s1", Tick tick = 0) {
  return candidate(Fight(toml, sets).trace("p", tick), "skill", name);
}
inline std::int64_t rating(const Sets& sets, const std::string& name = "s1", Tick tick = 0) {
  return rated(sets, name, tick).total.value_or(-9999);
}
inline bool skipped(const Sets& sets, const std::string& name = "s1", Tick tick = 0) {
  return rated(sets, name, tick).verdict.starts_with("skipped");
}
inline std::string reason(const Sets& sets, Tick tick = 0) {
  return Fight(toml, sets).run(tick).reason("p");
}
inline std::string target(const Sets& sets, Tick tick = 0) {
  return Fight(toml, sets).run(tick).target("p");
}

inline std::vector<std::string> casts(const Sets& sets, Tick tick, std::uint64_t seed = 1) {
  std::vector<std::string> names;
  for (const Seen& cast : Fight(toml, sets, seed).run(tick).events("cast", "p"))
    names.push_back(cast.detail);
  return names;
}

}  // namespace skirmish::test::yard
