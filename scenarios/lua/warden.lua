-- A boss that is a behaviour tree. It duels whoever hurts it most, charges at healers, shakes the ground when it is
-- surrounded, and once in a fight falls back to its post to mend.
local tree = require("skirmish.tree")

local warden = {
  params = { sight = 20, crowd = 3, mend_below = 35, wind_up_ms = 1200, quake_ms = 9000, charge_ms = 14000 },
  memory = { tree = false, post = false, threat = {}, prey = false, has_mended = false },
  reasons = { "keep_watch", "duel", "wind_up", "quake", "charge", "fall_back", "mend" },
}

local function sees_enemies(me, _, params)
  return me:enemies(params.sight)[1], "nobody is in sight"
end

local function must_mend(me, memory, params)
  if memory.has_mended then return false, "it has mended once already" end
  return me.life < params.mend_below, "its life is " .. me.life .. "%"
end

local function is_surrounded(me, _, params)
  local near = #me:enemies(2)
  return near >= params.crowd, "only " .. near .. " enemies are near"
end

local function pick_healer(me, memory, params)
  for _, enemy in ipairs(me:enemies(params.sight)) do
    if enemy.casting == "heal" then
      memory.prey = enemy
      return
    end
  end
  return false, "nobody is healing"
end

local function run_down_prey(me, memory, _, elapsed_ms)
  if not memory.prey.alive then return false, "the healer is dead" end
  if elapsed_ms > 5000 then return false, "the healer has got away" end
  me:because("charge")
  me:set_target(memory.prey)
  if me:use("gore", memory.prey) then return end
  me:follow(memory.prey)
  return tree.running
end

local function walk_to_post(reason)
  return function(me, memory, _, elapsed_ms)
    me:because(reason)
    me:walk_to(memory.post.x, memory.post.y)
    -- It gives up in the end, since enemies may block its way.
    return me:distance_to(memory.post.x, memory.post.y) <= 1 or elapsed_ms > 4000 or tree.running
  end
end

local function mend(me, memory)
  me:because("mend")
  memory.has_mended = me:use("mend", me)
  return memory.has_mended or tree.running
end

local function wind_up(me)
  me:because("wind_up")
  me:halt()
end

local function quake(me)
  me:because("quake")
  return me:use_at("quake", me.x, me.y) or tree.running
end

local function duel(me, memory, params)
  me:because("duel")
  local foe = me:best_of(me:enemies(params.sight), function(enemy)
    return { threat = memory.threat[enemy] or 0, loyalty = enemy == me.target and 100 or 0 }
  end)
  me:set_target(foe)
  if not me:use("maul", foe) then me:follow(foe) end
end

local decide = tree.build(tree.selector("warden", {
  tree.guard("recover", must_mend, tree.sequence("at its post", {
    tree.action("fall back", walk_to_post("fall_back")),
    tree.action("mend", mend),
  })),
  tree.guard("fight", sees_enemies, tree.selector("moves", {
    tree.cooldown("quake", "quake_ms", tree.sequence("shake the ground", {
      tree.condition("surrounded", is_surrounded),
      tree.action("raise its arms", wind_up),
      tree.wait("wind up", "wind_up_ms"),
      tree.action("stamp", quake),
    })),
    tree.cooldown("charge", "charge_ms", tree.sequence("hunt a healer", {
      tree.action("pick a healer", pick_healer),
      tree.action("run it down", run_down_prey),
    })),
    tree.action("duel", duel),
  })),
  tree.action("keep watch", walk_to_post("keep_watch")),
}))

function warden.think(me, memory, params)
  memory.post = memory.post or { x = me.x, y = me.y }
  for _, attack in ipairs(me:attackers()) do
    memory.threat[attack.by] = (memory.threat[attack.by] or 0) + attack.damage
  end
  decide(me, memory, params)
end

return warden
