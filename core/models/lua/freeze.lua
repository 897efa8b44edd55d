-- Makes all that a script has built while loading read-only.
--
-- A frozen table stays the same object, but is emptied, so that every write meets its __newindex.
-- Its contents move to a table that the script can't reach. `frozen` and `owners` link the two.
local shared, host, text_of, reroute_power = ...
local globals, frozen, owners, classes = shared.globals, shared.frozen, shared.owners, shared.classes

local seen = {} -- Tables, functions and upvalues.

local function for_upvalues(body, visit)
  for index = 1, debug.getinfo(body, "u").nups do
    local id = debug.upvalueid(body, index)
    if not seen[id] then
      seen[id] = true
      visit((select(2, debug.getupvalue(body, index))), index)
    end
  end
end

-- What the library's functions hold is not the script's.
local function trust(value)
  if type(value) ~= "function" or seen[value] then return end
  seen[value] = true
  for_upvalues(value, trust)
end
for _, library in next, { globals, globals.string, globals.table, globals.math } do
  for _, value in next, library do trust(value) end
end

local function is_same(a, b)
  if type(a) ~= "number" or type(b) ~= "number" then return rawequal(a, b) end
  return a == b and math.type(a) == math.type(b) and 1 / a == 1 / b
end

-- As `rawset`. passing_writes.hpp tells of the two writes that may change something.
local function write(t, key, value)
  local contents = frozen[t]
  local old = rawget(contents, key)
  if is_same(old, value) then return end
  if key == "__index" and old == nil and rawequal(value, t) then return host.index_class(t) end
  if rawequal(t, globals) and type(key) == "string" and host.set_global(key, old, value) then
    return rawset(contents, key, value)
  end
  local what = rawequal(t, globals) and 'the global "' .. text_of(key) .. '"; make it local, or'
    or '"' .. text_of(key) .. '" in a table that all units share; copy the table, or'
  host.halt("think wrote to " .. what .. " keep such state in memory")
end

-- As `t[key] = value`, which heeds a __newindex of the script's.
local function assign(t, key, value)
  local own = classes[t] and rawget(frozen[t], key) == nil and rawget(frozen[classes[t]], "__newindex")
  if type(own) == "function" then
    own(t, key, value)
  elseif own then
    own[key] = value
  else
    write(t, key, value)
  end
end

local function empty(t)
  reroute_power(t)
  local contents = table.move(t, 1, rawlen(t), 1, {})
  for key, value in next, t do
    contents[key] = value
    rawset(t, key, nil)
  end
  frozen[t], owners[contents] = contents, t
end

local function guard(t, class)
  local contents, methods = frozen[t], {}
  for key, value in next, frozen[class] or {} do methods[key] = value end
  local inherited, length = methods.__index, rawlen(contents)
  if type(inherited) == "function" then
    setmetatable(contents, { __index = function(_, key) return inherited(t, key) end })
  elseif inherited ~= nil then
    setmetatable(contents, { __index = inherited })
  end
  methods.__index, methods.__newindex, methods.__gc, methods.__mode = contents, assign, nil, nil
  methods.__len = methods.__len or function() return length end
  methods.__metatable = methods.__metatable or class or false
  debug.setmetatable(t, methods)
end

-- Returns the upvalues that it met, as a function and an index in turn.
local function freeze(root)
  local waiting, upvalues = { globals, shared.modules, root }, {}
  local function meet(value)
    if type(value) == "table" or type(value) == "function" then waiting[#waiting + 1] = value end
  end
  while #waiting > 0 do
    local value = table.remove(waiting)
    if not seen[value] and type(value) == "table" then
      classes[value] = debug.getmetatable(value) or false
      meet(classes[value])
      for key, item in next, value do
        meet(key)
        meet(item)
      end
    elseif not seen[value] then
      for_upvalues(value, function(held, index)
        table.move({ value, index }, 1, 2, #upvalues + 1, upvalues)
        meet(held)
      end)
    end
    seen[value] = true
  end
  for t in next, classes do debug.setmetatable(t, nil) end
  for t in next, classes do empty(t) end
  for t, class in next, classes do guard(t, class) end
  return upvalues
end

return freeze, write
