-- Focus fire: all attack the weakest enemy that they have in range.
local weakest = require("weakest")
local focus = { params = { sight = 45, weapon = "" }, reasons = { "no_enemy", "weakest", "close_in" } }

function focus.think(me, _, params)
  local enemies = me:enemies(params.sight)
  local enemy = weakest(me, params.weapon, enemies)
  me:because(enemy and "weakest" or enemies[1] and "close_in" or "no_enemy")
  me:attack(enemy or enemies[1])
end

return focus
