-- Attacks the closest enemy, and keeps to it while it is in range.
local closest = { params = { sight = 45, weapon = "" }, reasons = { "no_enemy", "keep_target", "closest" } }

function closest.think(me, _, params)
  if me.target and me:in_range(params.weapon, me.target) then
    me:because("keep_target")
    return me:attack(me.target)
  end
  local enemy = me:enemies(params.sight)[1]
  me:because(enemy and "closest" or "no_enemy")
  me:attack(enemy)
end

return closest
