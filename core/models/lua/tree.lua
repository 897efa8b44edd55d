-- The module "skirmish.tree": behaviour trees. docs/behaviour-trees.md is its guide.
--
-- The constructors only describe nodes, so a description can be used in several places. `build` makes each use into
-- a function that visits the node, and returns true, false or "running".
--
-- A unit's state is one table. It has the path of each running node, with the time at which that began, and a key for
-- each cooldown that is not over. Each thought fills a new table, so a node that is not reached stops running.
local _, host = ...
local enter, leave = host.enter, host.leave
local type, error, ipairs, next = type, error, ipairs, next

local running = "running"
local results = { [true] = "succeeded", [false] = "failed", [running] = running }
local tree = { running = running }

local function blame(node, cause)
  host.blame("the " .. node.kind .. ' "' .. node.name .. '" ' .. cause, node.file, node.line)
end

local function duration(node, params)
  if type(node.ms) == "number" then return node.ms end
  return math.type(params[node.ms]) and params[node.ms]
    or blame(node, 'lasts for params.' .. node.ms .. ", which is no number")
end

local function forget(child, state)
  state[child.path] = nil
  for _, inner in ipairs(child.children) do forget(inner, state) end
end

-- For each kind of node: its arguments after the name, and `step`, which makes the function that gives its result and
-- why. That takes the thought, and the time at which the node began if it was running.
local kinds = {}

kinds.condition = { "test" }
function kinds.condition.step(node)
  local test = node.test
  return function(thought)
    local holds, why = test(thought.me, thought.memory, thought.params)
    if holds then return true end
    return false, why or "it does not hold"
  end
end

kinds.action = { "act" }
function kinds.action.step(node)
  local act = node.act
  return function(thought, since)
    local result, why = act(thought.me, thought.memory, thought.params, thought.now - (since or thought.now))
    if result == false then return false, why or "it returned false" end
    if result == nil or result == true then return true end
    if result == running then return running, why end
    blame(node, "returned " .. tostring(result) .. "; return true or nothing, false, or tree.running")
  end
end

kinds.wait = { "ms" }
function kinds.wait.step(node)
  return function(thought, since)
    return thought.now - (since or thought.now) >= duration(node, thought.params) or running
  end
end

kinds.selector = { "children" }
function kinds.selector.step(_, children)
  local count = #children
  return function(thought, since)
    for i = 1, count do
      local result = children[i].visit(thought)
      if result then
        for j = i + 1, since and count or 0 do
          local later = children[j]
          if thought.before[later.path] then leave(enter(later.number), "interrupted", children[i].came_first) end
        end
        return result
      end
    end
    return false, "each of its children failed"
  end
end

kinds.sequence = { "children" }
function kinds.sequence.step(_, children)
  local count = #children
  return function(thought, since)
    local first = 1
    while since and first < count and not thought.before[children[first].path] do first = first + 1 end
    for i = first, count do
      local child = children[i]
      local result = child.visit(thought)
      if not result then return false, child.failed end
      if result == running then return running end
    end
    return true
  end
end

kinds.parallel = { "children" }
function kinds.parallel.step(_, children)
  return function(thought, since)
    local all = true
    for _, child in ipairs(children) do
      local result = since and not thought.before[child.path] or child.visit(thought)
      if not result then
        for _, other in ipairs(children) do forget(other, thought.state) end
        return false, child.failed
      end
      if result == running then all = running end
    end
    return all
  end
end

kinds.guard = { "test", "child" }
function kinds.guard.step(node, children)
  local check, visit, failed = kinds.condition.step(node), children[1].visit, children[1].failed
  return function(thought)
    local holds, why = check(thought)
    if not holds then return false, why end
    local result = visit(thought)
    return result, not result and failed
  end
end

kinds.cooldown = { "ms", "child" }
function kinds.cooldown.step(node, children, path, cooldowns)
  local key, visit, failed = path .. " is ready at", children[1].visit, children[1].failed
  cooldowns[#cooldowns + 1] = key
  return function(thought)
    local ready_at = thought.state[key]
    if ready_at then return false, "it is ready in " .. ready_at - thought.now .. " ms" end
    local result = visit(thought)
    if result == true then thought.state[key] = thought.now + duration(node, thought.params) end
    return result, not result and failed
  end
end

kinds.invert = { "child" }
function kinds.invert.step(_, children)
  local visit, succeeded = children[1].visit, '"' .. children[1].name .. '" succeeded'
  return function(thought)
    local result = visit(thought)
    if result == running then return running end
    return not result, result and succeeded
  end
end

kinds.optional = { "child" }
function kinds.optional.step(_, children)
  local visit = children[1].visit
  return function(thought) return visit(thought) or true end
end

-- Describing nodes.

local made = {} -- For what each constructor has returned, the node that it describes.

local function is_function(value) return type(value) == "function" end

local function is_list_of_nodes(list)
  if type(list) ~= "table" or not made[list[1]] then return false end
  local count = 0
  for _ in pairs(list) do count = count + 1 end
  for i = 1, count do
    if not made[list[i]] then return false end
  end
  return true
end

local arguments = {
  test = { "a function", is_function },
  act = { "a function", is_function },
  ms = {
    "milliseconds from 0, or the name of a parameter",
    function(ms) return type(ms) == "string" or type(ms) == "number" and ms >= 0 end,
  },
  child = { "a node", function(child) return made[child] end },
  children = { "a list of one or more nodes", is_list_of_nodes },
}

for kind, takes in pairs(kinds) do
  tree[kind] = function(name, ...)
    local node = { kind = kind, name = name, children = {} }
    node.file, node.line = host.place()
    if type(name) ~= "string" or name == "" or name:find("/", 1, true) then
      error("tree." .. kind .. ' takes a name first, which has no "/"', 0)
    end
    if select("#", ...) > #takes then blame(node, "was given too many arguments") end
    for i, argument in ipairs(takes) do
      local value, wanted, fits = select(i, ...), table.unpack(arguments[argument])
      if not fits(value) then blame(node, "needs " .. wanted .. " as argument " .. i + 1) end
      if argument == "child" or argument == "children" then
        for j, child in ipairs(argument == "child" and { value } or value) do node.children[j] = made[child] end
      else
        node[argument] = value
      end
    end
    local handle = { name = name }
    made[handle] = node
    return handle
  end
end

-- Building a tree.

local function build(node, name, path, cooldowns)
  local number, children, uses = host.declare(path, node.file, node.line), {}, {}
  for i, child in ipairs(node.children) do
    local own, count = child.name, 1
    while uses[own] do
      count = count + 1
      own = child.name .. " (" .. count .. ")"
    end
    uses[own] = true
    children[i] = build(child, own, path .. "/" .. own, cooldowns)
  end
  local step = kinds[node.kind].step(node, children, path, cooldowns)

  local function visit(thought)
    local row, since = enter(number), thought.before[path]
    local result, why = step(thought, since)
    if result == running then thought.state[path] = since or thought.now end
    if why and type(why) ~= "string" then why = tostring(why) end
    leave(row, results[result], why)
    return result
  end
  return {
    name = name, path = path, number = number, children = children, visit = visit,
    failed = '"' .. name .. '" failed', came_first = '"' .. name .. '" comes first',
  }
end

local nothing = {}

function tree.build(root, key)
  local file, line = host.place()
  local node, cooldowns = made[root], {}
  key = key or "tree"
  if not node or type(key) ~= "string" then error("tree.build takes a node, and perhaps a key of memory", 0) end
  local visit, count = build(node, node.name, node.name, cooldowns).visit, #cooldowns

  return function(me, memory, params)
    if type(me) ~= "userdata" or type(memory) ~= "table" or type(params) ~= "table" then
      error("a behaviour tree takes me, memory and params, as think does", 0)
    end
    local before, state, now = memory[key], {}, me.now_ms
    if before ~= false and type(before) ~= "table" then
      host.blame("the tree keeps its running nodes in memory." .. key .. "; declare that as false", file, line)
    end
    before = before or nothing
    for i = 1, count do
      local ready_at = before[cooldowns[i]]
      if ready_at and ready_at > now then state[cooldowns[i]] = ready_at end
    end
    local result = visit({ me = me, memory = memory, params = params, now = now, before = before, state = state })
    memory[key] = next(state) ~= nil and state
    return result
  end
end

return tree
