-- Kiting: focus fire, but a unit with a ranged weapon runs from near enemies while it reloads.
local weakest = require("weakest")
local kite = {
  params = { sight = 45, weapon = "", keep_distance = 5 },
  reasons = { "no_enemy", "weakest", "close_in", "run" },
}

local stride = 3
local ways = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }

-- Near enemies count most, and so do walls, or the unit would be driven into a corner.
local function danger_at(me, x, y, enemies)
  local danger = 0
  for i = 1, #enemies do
    local across, down = enemies[i].x - x, enemies[i].y - y
    danger = danger + 1000 // (1 + across * across + down * down)
  end
  for i = 1, #ways do
    if not me:can_walk_to(x + stride * ways[i][1], y + stride * ways[i][2]) then danger = danger + 8 end
  end
  return danger
end

local function run(me, enemies)
  local least, to_x, to_y
  for i = 1, #ways do
    local length = i % 2 == 1 and stride or stride - 1
    local x, y = me.x + length * ways[i][1], me.y + length * ways[i][2]
    local danger = me:can_walk_to(x, y) and danger_at(me, x, y, enemies)
    if danger and (not least or danger < least) then
      least, to_x, to_y = danger, x, y
    end
  end
  if least then me:move_to(to_x, to_y) end
end

function kite.think(me, _, params)
  local enemies = me:enemies(params.sight)
  local is_pressed = enemies[1] and me:distance_to(enemies[1]) < params.keep_distance
  if is_pressed and me:skill(params.weapon).kind == "ranged" and not me:is_ready(params.weapon) then
    me:because("run")
    return run(me, enemies)
  end
  local enemy = weakest(me, params.weapon, enemies)
  me:because(enemy and "weakest" or enemies[1] and "close_in" or "no_enemy")
  me:attack(enemy or enemies[1])
end

return kite
