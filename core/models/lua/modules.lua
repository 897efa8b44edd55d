-- Gives a script `require`. Returns the table of the modules that have loaded, by their labels.
local globals, host = ...

local loaded = {}
local loading = {} -- The labels of those that have begun and not ended, the outermost first.
local leave = { __close = function() loading[#loading] = nil end }
local standard = { _G = globals, math = globals.math, string = globals.string, table = globals.table }

local function refuse_circle(label)
  for i = 1, #loading do
    if loading[i] == label then
      error("these modules require each other: " .. table.concat(loading, " -> ", i) .. " -> " .. label
        .. "; move what they share into another module", 0)
    end
  end
end

function globals.require(name)
  if type(name) ~= "string" then error("require expects a module's name, not " .. type(name), 0) end
  if standard[name] then return standard[name] end
  local label = host.find_module(name)
  if loaded[label] ~= nil then return loaded[label] end

  refuse_circle(label)
  local chunk, needs = host.compile_module(name)
  loading[#loading + 1] = label
  local _ <close> = setmetatable({}, leave)
  local value = chunk(name, needs or label)
  loaded[label] = value == nil or value
  return loaded[label]
end

return loaded
