-- The globals that a script sees: those of Lua's that are safe, and stand-ins for those that could
-- differ between runs or work without end. Loops are written in Lua, so that their instructions count.
local add_patterns, make_freezer, add_require, host = ...

local type, select, rawget, rawset, rawlen = type, select, rawget, rawset, rawlen
local setmetatable, getmetatable, error, tostring, pcall = setmetatable, getmetatable, error, tostring, pcall
local string, table, math = string, table, math
local charge = host.charge

local frozen = {} -- For each frozen table, a table with its contents.
local owners = {} -- The reverse.
local classes = {} -- For each frozen table, the metatable that the script gave it, or false.
local write_to_frozen

local globals = { string = {}, table = {}, math = {}, _VERSION = _VERSION }
globals._G = globals

local function pass_on(from, to, names)
  for name in names:gmatch("%S+") do to[name] = from[name] end
end
pass_on(_G, globals, "assert error ipairs pcall rawequal select tonumber type")
pass_on(string, globals.string, "char len lower reverse sub upper")
pass_on(table, globals.table, "pack")
pass_on(math, globals.math,
  "abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type ult")

local function expect(value, wanted, name)
  if type(value) ~= wanted then error(name .. " expects a " .. wanted .. ", not " .. type(value), 0) end
  return value
end

local function whole(value, name)
  return math.tointeger(tonumber(value)) or error(name .. " expects a whole number", 0)
end

-- Tables.

pass_on(host, globals, "next pairs")

function globals.rawget(t, key) return rawget(frozen[t] or t, key) end
function globals.rawlen(t) return rawlen(frozen[t] or t) end

function globals.rawset(t, key, value)
  if frozen[t] then
    write_to_frozen(t, key, value)
  elseif getmetatable(t) == false then
    t[key] = value
  else
    rawset(t, key, value)
  end
  return t
end

function globals.getmetatable(t)
  local class = type(t) == "table" and getmetatable(t) or nil
  return owners[class] or class
end

-- `a ^ b` is compiled as `a ^ false ^ b`, which only the host's function can make sense of.
local function reroute_power(class)
  local own = rawget(class, "__pow")
  if type(own) ~= "function" or own == host.power then return end
  rawset(class, "__own_pow", own)
  rawset(class, "__pow", host.power)
end

function globals.setmetatable(t, class)
  if frozen[t] then
    if classes[t] ~= (class or false) then
      host.halt("think set the metatable of a table that all units share; do that once, outside any function")
    end
    return t
  end
  class = frozen[class] or class
  if type(class) == "table" then
    if rawget(class, "__gc") ~= nil then
      error("a metatable can't have __gc here, as the collector's timing differs between runs; clean up in a method", 0)
    end
    if rawget(class, "__pow") then reroute_power(class) end
  end
  return setmetatable(t, class)
end

-- Lua's own moves several values in the time of one instruction.
local function move(from, first, last, place, to)
  charge((last + 0.0 - first) / 4)
  return table.move(from, first, last, place, to)
end

function globals.table.insert(list, ...)
  local last = #expect(list, "table", "table.insert")
  local count, place, value = select("#", ...), ...
  if count == 1 then
    list[last + 1] = place
    return
  end
  if count ~= 2 then error("table.insert expects a list, perhaps a position, and a value", 0) end
  place = whole(place, "table.insert")
  if place < 1 or place > last + 1 then error("table.insert was given a position out of bounds", 0) end
  move(list, place, last, place + 1)
  list[place] = value
end

function globals.table.remove(list, place)
  local last = #expect(list, "table", "table.remove")
  place = whole(place or last, "table.remove")
  if place ~= last and (place < 1 or place > last + 1) then
    error("table.remove was given a position out of bounds", 0)
  end
  local value = list[place]
  if place < last then move(list, place + 1, last, place) end
  list[math.max(place, last)] = nil
  return value
end

function globals.table.move(from, first, last, place, to)
  return move(expect(from, "table", "table.move"), whole(first, "table.move"), whole(last, "table.move"),
    whole(place, "table.move"), expect(to or from, "table", "table.move"))
end

function globals.table.unpack(list, first, last)
  first, last = whole(first or 1, "table.unpack"), whole(last or #list, "table.unpack")
  charge((last + 0.0 - first) * 4)
  return table.unpack(list, first, last)
end

function globals.table.concat(list, between, first, last)
  local items, size = {}, 0
  expect(list, "table", "table.concat")
  for i = first or 1, last or #list do
    items[#items + 1] = list[i] or false
    size = size + #tostring(items[#items]) + #tostring(between or "")
  end
  charge(size)
  return table.concat(items, between)
end

-- Lua's own picks its pivots by the clock. This one merges, and keeps equals in their order.
function globals.table.sort(list, before)
  before = before or function(a, b) return a < b end
  local count = #expect(list, "table", "table.sort")
  local from, to, width = move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if left < middle and (right == stop or not before(from[right], from[left])) then
          to[i], left = from[left], left + 1
        else
          to[i], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

-- Text. No address ever shows.

local function text_of(value)
  local kind = type(value)
  if kind == "function" then return kind end
  if kind == "table" and not rawget(debug.getmetatable(value) or {}, "__tostring") then return kind end
  return kind == "number" and value ~= value and "nan" or tostring(value)
end
globals.tostring = text_of

function globals.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = text_of(words[i]) end
  host.note(globals.table.concat(words, " "))
end

local plain_nan = math.abs(0 / 0)

function globals.string.format(form, ...)
  local values = table.pack(...)
  form = type(form) == "number" and text_of(form) or expect(form, "string", "string.format")
  charge(#form)
  if string.find(string.gsub(form, "%%%%", ""), "%%[^%a%%]*p") then error("string.format has no %p here", 0) end
  for i = 1, values.n do
    local kind = type(values[i])
    if kind == "number" then
      values[i] = values[i] == values[i] and values[i] or plain_nan
    elseif kind ~= "nil" and kind ~= "boolean" then
      values[i] = text_of(values[i])
      charge(#values[i])
    end
  end
  return string.format(form, table.unpack(values, 1, values.n))
end

function globals.string.rep(text, count, between)
  charge((#tostring(text) + #tostring(between or "") + 16.0) * whole(count, "string.rep") / 16)
  return string.rep(text, count, between)
end

function globals.string.byte(text, first, last)
  if last then charge(#string.sub(text, first or 1, last)) end
  return string.byte(text, first, last)
end

add_patterns(globals.string, charge)

-- A handler runs after the failed call has unwound, where its instructions count.
function globals.xpcall(body, handler, ...)
  local results = table.pack(pcall(body, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, (select(2, pcall(handler, results[2])))
end

-- Mathematics that gives the same bits on every machine.

local own = globals.math
pass_on(host, own, "cos exp pow sin")
function own.tan(x) return host.sin(x) / host.cos(x) end
function own.atan(y, x) return host.atan2(y, x or 1) end
own.atan2 = own.atan
function own.asin(x) return host.atan2(x, math.sqrt((1 - x) * (1 + x))) end
function own.acos(x) return host.atan2(math.sqrt((1 - x) * (1 + x)), x) end

function own.log(x, base)
  if not base then return host.log(x) end
  local result = host.log(x) / host.log(base)
  local nearest = (result + 0.5) // 1
  return host.pow(base, nearest) == x and nearest or result
end

function own.random(low, high)
  if not low then return host.roll(1 << 53) / (1 << 53) end
  if low == 0 and not high then return host.roll(1 << 32) << 32 | host.roll(1 << 32) end
  if not high then low, high = 1, low end
  low, high = whole(low, "math.random"), whole(high, "math.random")
  if high < low or high - low + 1 <= 0 then error("math.random was given an empty or too wide range", 0) end
  return low + host.roll(high - low + 1)
end

function own.randomseed() error("there is no math.randomseed, as the run's seed decides every roll", 0) end

local modules = add_require(globals, host)

-- A tail call of a Lua function would drop the script's frame, and with it an error's line.
for _, library in next, { globals, globals.string, globals.table, globals.math } do
  for name, body in next, library do
    if type(body) == "function" and debug.getinfo(body, "S").what == "Lua" then
      library[name] = host.as_built_in(body)
    end
  end
end

globals.unpack = globals.table.unpack -- Code for Lua 5.1 and LuaJIT expects this, and math.atan2.

local library = { globals = globals, modules = modules, frozen = frozen, owners = owners, classes = classes }
library.freeze, write_to_frozen = make_freezer(library, host, text_of, reroute_power)

-- From here on, the methods of strings are the script's.
getmetatable("").__index = globals.string

return library
