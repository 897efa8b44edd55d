#include <fmt/core.h>

#include <map>

#include "core/commands/init.hpp"

namespace skirmish::commands {
namespace {

constexpr const char* frame =
    R"(# A starter for the `{model}` model. docs/{page}.md describes its keys.
# Run it with: skirmish run THIS_FILE --seeds 1..20 --out out
ticks = 3000  # at 25 a second
stop = "one_side_left"

[map]
size = [40, 24]  # in tiles; or draw `rows`, or name a `file`
walls = [[19, 4, 2, 5]]  # x, y, width, height

[factions]
heroes = {{ raiders = "aggressive" }}
raiders = {{ heroes = "aggressive" }}

{body}
[[spawn]]
name = "pair"
type = "hero"
faction = "heroes"
count = 2
at = [15, 12]

[[spawn]]
name = "pack"
type = "raider"
faction = "raiders"
count = 3
at = [24, 12]
radius = 2

# A run that breaks an expectation exits with 1.
[[expect]]
metric = "pack.hits"
min = 1
)";

constexpr const char* scripted_hero = R"([skills.sword]
kind = "melee"
damage = [18, 26]
cooldown_ms = 1000

# The `script` model stands in for players.
[types.hero]
model = "script"
hp = 400
skills = ["sword"]
ai.fight = true

)";

const std::map<std::string_view, const char*> raiders{{"script", R"([types.raider]
model = "script"
hp = 200
skills = ["sword"]
ai = { fight = true, sight_range = 12 }
)"},
                                                      {"automata", R"([types.raider]
model = "automata"
hp = 300
damage = [15, 25]
ai = { unit = 1, attack_range = 1 }

# A server's files can fill these tables instead: see `skirmish init --from`.
[mu]
evaluator = "spec"  # or "muemu" or "webzen"
element.1 = { Type = 11 }  # chase, or patrol
element.2 = { Type = 21 }  # attack
unit.1 = { Automata = 1, ElementMove = 1, ElementAttack = 2 }

# Rules by state and priority. Type 1 is a target in range, 2 one out of range, and 0 none.
[mu.automata.1.state]
0.priority.0 = { TransitionType = 6, NextState = 1 }
1.priority.0 = { TransitionType = 1, NextState = 2, DelayTime = 1000 }
1.priority.1 = { TransitionType = 2, NextState = 1 }
1.priority.2 = { TransitionType = 0, NextState = 1 }
2.priority.0 = { TransitionType = 1, NextState = 2, DelayTime = 1000 }
2.priority.1 = { TransitionType = 6, NextState = 1 }
)"},
                                                      {"hate", R"([types.raider]
model = "hate"
hp = 250
damage = [10, 16]

[types.raider.ai]
kind = "humanoid"  # runs for help when badly hurt; a "beast" fights to the death
alert_range = 6
chase_range = 25
)"},
                                                      {"pet", R"([skills.bite]
kind = "melee"
damage = [10, 16]

# A mod's tables can give all of this instead: see `skirmish init --from`.
[types.raider]
model = "pet"
hp = 250
speed = 7
skills = ["bite"]

[types.raider.ai]
boss = "master"
leash_distance = 30  # aip1
swarm_cutoff = 1  # aip2(N): it prefers targets that have no more pets on them than this

[types.master]
model = "script"
hp = 200

[[spawn]]
name = "master"
type = "master"
faction = "raiders"
at = [30, 12]
)"},
                                                      {"tactics", R"([tactics]
turn_ms = 400

[skills.spear]
kind = "melee"
range = 1
damage = [20, 30]

[types.raider]
model = "tactics"
hp = 300
skills = ["spear"]
ai = { move_range = 5, stance = "offensive" }  # or "defensive" or "cowardly"
)"},
                                                      {"lua", R"toml([skills.bite]
kind = "melee"
damage = [10, 16]

[types.raider]
model = "lua"
hp = 200
skills = ["bite"]
ai = { script = "raider", courage = 30 }  # or the name of a file, such as "raider.lua"

[lua.scripts]
raider = """
local raider = {
  params = { sight = 12, courage = 20 }, -- the type's `ai` overrides these
  memory = { flights = 0 }, -- all that one unit remembers
  reasons = { "wait", "hunt", "flee" },
}

function raider.think(me, memory, params)
  local prey = me:best_of(me:enemies(params.sight), function(enemy)
    return { wounds = 100 - enemy.life, distance = -5 * me:distance_to(enemy) }
  end)
  if not prey then
    me:because("wait")
    me:stand()
  elseif me.life < params.courage and memory.flights < 5 then
    memory.flights = memory.flights + 1
    me:because("flee")
    me:flee_from(prey)
  else
    me:because("hunt")
    me:attack(prey)
  end
end

return raider
"""
)toml"},
                                                      {"bot", R"([bot.items]
vest = { kind = "armour", at = [20, 18] }

[types.hero]
model = "bot"
ai.memory = "single"  # the classic bot: one destination, one enemy, one missile

[types.raider]
model = "bot"
ai.memory = "lists"
)"}};

}  // namespace

std::string starter_for(std::string_view model) {
  return fmt::format(
      fmt::runtime(frame), fmt::arg("model", model),
      fmt::arg("page", model == "script" ? "scenarios" : model),
      fmt::arg("body", std::string(model == "bot" ? "" : scripted_hero) + raiders.at(model)));
}

}  // namespace skirmish::commands
