#pragma once

#include <fmt/core.h>

#include "tests/support/context.hpp"

namespace skirmish::test {

/// A monster `m` of class 1 at [20, 20], with 1000 life, 10 damage, range 2 and no rules, and a
/// player `p` beside it. Ticks are 100 ms, so each is an AI tick. `q` and `group` 1 wait unspawned.
inline const std::string lab_toml = R"(tick_ms = 100
ticks = 2000
map.size = [60, 40]
factions = { men = { mobs = "aggressive" }, mobs = { men = "aggressive" } }
skills.hit = { kind = "ranged", range = 30, damage = 100, cooldown_ms = 0 }
types.player = { model = "script", hp = 100000, mana = 1000, skills = ["hit"] }
types.mob = { model = "automata", ai = { monster = 1, unit = 1 } }
spawn = [
  { name = "m", type = "mob", faction = "mobs", at = [20, 20] },
  { name = "p", type = "player", faction = "men", at = [21, 20] },
  { name = "q", type = "player", faction = "men", at = [20, 22], wait = true },
  { name = "g", model = "automata", group = 1, faction = "mobs", wait = true },
]
[mu]
automata.1 = {}
unit.1 = { Automata = 1 }
unit.2 = { Automata = 1 }
unit.3 = { Automata = -1 }
[mu.monster.1]
Level = 1
HP = 1000
DamageMin = 10
DamageMax = 10
Defense = 0
AttackRate = 0
DefenseRate = 0
MoveRange = 3
AttackRange = 2
MoveSpeed = 100
RegenTime = 3
[mu.group.1.member]
0 = { Monster = 1, Rank = 0, StartAI = 1, AI1 = 2, X = 40, Y = 20 }
1 = { Monster = 1, StartAI = 3, AI1 = 1, X = 42, Y = 20, RegenType = 1 }
2 = { Monster = 1, StartAI = 3, AI1 = 2, X = 44, Y = 20, RegenType = 1 }
)";

/// Brings in the group instead of `m`. Only its leader `g#0` has an automaton.
inline const Sets with_group{"spawn.g.wait=false", "spawn.m.wait=true"};

inline std::string rule(int state, int priority, const std::string& cells) {
  return fmt::format("mu.automata.1.state.{}.priority.{}={{{}}}", state, priority, cells);
}

/// The monster performs the element at tick 0, by a rule with these cells, and never again.
inline Sets once(const std::string& element, const std::string& cells = "TransitionType=6") {
  return {rule(0, 0, "NextState=2, " + cells), "mu.unit.1.ElementAttack=1",
          "mu.element.1={" + element + "}"};
}

/// As `once`, but at every AI tick.
inline Sets always(const std::string& element, const std::string& cells = "TransitionType=6") {
  return {rule(0, 0, "NextState=0, " + cells), "mu.unit.1.ElementNormal=1",
          "mu.element.1={" + element + "}"};
}

/// Gives class 1 a skill of this type, which has one element.
inline Sets skill(int type, const std::string& element, const std::string& unit = "TargetType=1") {
  return {fmt::format("mu.skill.1={{Type1={}, Unit1=1}}", type),
          "mu.skill_unit.1={Slot1=1, " + unit + "}", "mu.skill_element.1={" + element + "}"};
}

inline bool fires(int type, int value, const Sets& sets, const std::string& unit = "m") {
  const std::string cells =
      fmt::format("NextState=1, TransitionType={}, TransitionValue={}", type, value);
  return Fight(lab_toml, Sets{rule(0, 0, cells)} + sets).run(0).ai_state(unit) == "move";
}

inline std::string life(const std::string& unit, int hp) {
  return fmt::format("script=[{{tick=0, unit='{}', do='set', hp={}}}]", unit, hp);
}

/// A class with 1000 life and 10 damage, which can't miss, stands still and reaches 2 tiles.
inline std::string plain_class(int number) {
  return fmt::format(
      "mu.monster.{}={{Level=1, HP=1000, DamageMin=10, DamageMax=10, Defense=0, AttackRate=0, "
      "DefenseRate=0, MoveRange=0, AttackRange=2, MoveSpeed=500}}",
      number);
}

/// Makes `m` such a class.
inline Sets of_class(int number) {
  return {plain_class(number), fmt::format("types.mob.ai.monster={}", number)};
}

/// The messages of the findings of code `approximated`.
inline std::vector<std::string> approximations(const Sets& sets) {
  Warnings warnings;
  (void)load(lab_toml, sets, &warnings);
  std::vector<std::string> messages;
  for (const Finding& finding : warnings) {
    if (finding.code == "approximated") messages.push_back(finding.message);
  }
  return messages;
}

/// The aggro in each slot of `m`.
inline Words aggro_of(const Fight& fight) {
  const Words words = fight.field("m", "automata.aggro");
  Words values;
  for (std::size_t i = 1; i < words.size(); i += 3) values.push_back(words[i]);
  return values;
}

}  // namespace skirmish::test
