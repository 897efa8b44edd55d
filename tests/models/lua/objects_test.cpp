#include "core/replay/cursor.hpp"
#include "tests/models/lua/desk.hpp"
#include "tests/support/cli_fixture.hpp"

// Memory that holds instances and functions.
namespace skirmish::test {
namespace {

const std::string counter_class =
    "local Count = {} Count.__index = Count function Count:up() self.n = self.n + 1 end "
    "local function count() return setmetatable({ n = 0 }, Count) end ";

/// Classes that are called to make an instance, and keep their methods apart from themselves. A
/// method that is declared late reaches the subclasses, which are weak keys.
const char* const class_library = R"lua(
local function spread(class, name, method)
  class.__methods[name] = method
  for child in pairs(class.children) do spread(child, name, method) end
end
return function(parent)
  local class = { __methods = {}, children = setmetatable({}, { __mode = "k" }) }
  for name, method in pairs(parent and parent.__methods or {}) do class.__methods[name] = method end
  class.__methods.__index = class.__methods
  if parent then parent.children[class] = true end
  return setmetatable(class, { __newindex = spread, __call = function(_, fields)
    fields.class = class
    return setmetatable(fields, class.__methods)
  end })
end)lua";

/// A state machine whose events are closures. One that is asked twice to leave keeps its goal in an
/// upvalue between the two.
const char* const machine_library = R"lua(
local Machine = {}
Machine.__index = Machine
local function event(moves)
  local goal
  return function(self)
    if not goal then goal = moves[self.state] return end
    self.state, goal = goal, nil
    self.on_change(self.state)
  end
end
function Machine.new(state, events, on_change)
  local self = setmetatable({ state = state, on_change = on_change }, Machine)
  for name, moves in pairs(events) do self[name] = event(moves) end
  return self
end
return Machine)lua";

const char* const script_with_libraries = R"lua(
local class, Machine = require "class", require "machine"
local Animal = class()
local Dog = class(Animal)
function Animal:walk() self.steps = self.steps + math.random(3) end
local lights = { step = { green = "amber", amber = "red", red = "green" } }
return { memory = { dog = Dog({ steps = 0 }), light = false, log = {}, out = false },
  reasons = { "go" },
  think = function(me, memory)
    local log = memory.log
    memory.light = memory.light or Machine.new("green", lights, function(state)
      log[#log + 1] = state .. " " .. me.now_ms
      me:because("go")
      me:walk_to(memory.dog.steps % 30, 3)
    end)
    memory.light:step()
    memory.dog:walk()
    memory.out = memory.dog.class == Dog
  end })lua";

Sets with_libraries() {
  return with_script(script_with_libraries) + Sets{"lua.scripts.class=" + quote(class_library),
                                                   "lua.scripts.machine=" + quote(machine_library)};
}

}  // namespace

TEST(LuaObjects, AnInstanceKeepsItsClassAndShowsItByName) {
  EXPECT_EQ(lua_out("memory.out = memory.out or count() memory.out:up()", counter_class, 2),
            R"({ "@class" = "@Count", n = 3 })");
}

TEST(LuaObjects, AnEditElsewhereChangesNoName) {
  const std::string body = "memory.out = memory.out or { count(), function() return Count end }";
  EXPECT_EQ(
      Fight(pair_toml, thinking(body, counter_class)).run(2).hashes,
      Fight(pair_toml, thinking("local _ = other() " + body,
                                "local Other = {}\n\nlocal function other() return Other end " +
                                    counter_class))
          .run(2)
          .hashes);
}

TEST(LuaObjects, WhatWasMadeAtLoadStaysTheSameThing) {
  const std::string states = "local states = { idle = { run = function() end }, plain = { 1 } } ";
  EXPECT_EQ(
      lua_out("memory.out = { states.idle, states.idle.run, math.floor, states.plain }", states),
      R"(["@states.idle", "@states.idle.run", "@math.floor", [1]])");
  EXPECT_EQ(
      lua_out("local old = memory.out memory.out = old and { old.a == states.idle, old.b.list"
              " == states.plain, old.c == params, old.d == '@states' } or { a = states.idle,"
              " b = setmetatable({ list = states.plain }, states), c = params, d = '@states' }",
              states, 1),
      "[true, true, false, true]");
}

TEST(LuaObjects, ThingsOfOneNameAreToldApart) {
  EXPECT_EQ(lua_out("local old = memory.out memory.out = old and { old[1](), old[2](), old[3](),"
                    " old[4]() } or { a(), b(), c(), d() }",
                    "local function wrap(f) return function() return f end end local a, b = "
                    "wrap(function() return 1 end), wrap(function() return 2 end) local function "
                    "lazy(n) return function() return function() return n end end end local c, d = "
                    "lazy(3), lazy(4)",
                    1),
            "[1, 2, 3, 4]");
}

TEST(LuaObjects, ATableThatIsHeldTwiceOrHoldsItselfIsStillOne) {
  EXPECT_EQ(lua_out("if not memory.out then local one = count() memory.out = { one, one } one.all ="
                    " memory.out end memory.out[1]:up() memory.out[2].all[2]:up()",
                    counter_class, 1),
            R"([{ "@class" = "@Count", all = "@memory.out", n = 4 }, "@memory.out#2"])");
}

TEST(LuaObjects, AnObjectCanHoldWhatAnotherKeyHolds) {
  Fight fight(pair_toml, with_script(counter_class + R"(
    return { memory = { a = false, b = false, data = { {}, {} }, z = false }, think = function(_, memory)
      if not memory.a then
        memory.a = count()
        memory.a.log, memory.b, memory.z = memory.data[2], memory.a, memory.data
      end
      memory.b:up()
      table.insert(memory.a.log, memory.a.n)
    end })"));
  fight.run(2);
  EXPECT_EQ(lua_memory(fight, "data"), "[[], [1, 2, 3]]");
  EXPECT_EQ(lua_memory(fight, "z"), "[[], [1]]") << "plain data is saved by value";
}

TEST(LuaObjects, ClosuresKeepTheirUpvaluesAndShareThem) {
  EXPECT_EQ(
      lua_out("if not memory.out then local n, none = 0, nil memory.out = { function() n = n + step"
              " end, function() return none or n end } end memory.out[1]()"
              " if me.now_ms == 300 then memory.out = memory.out[2]() end",
              "local step = 5", 3),
      "20");
}

TEST(LuaObjects, AClosureFromMemoryIsHeldToEveryRule) {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"shared = 2", R"(think changed the upvalue "shared")"},
           {"while true do end", "it ran for over"},
           {"return debug.getinfo(1)", "there is no debug here"},
           {"total = 1", R"(think wrote to the global "total")"}})
    EXPECT_THAT(
        lua_out("if memory.out then memory.out() end memory.out = function() " + body + " end",
                "local shared = 1", 1),
        HasSubstr("s:2: " + cause));
}

TEST(LuaObjects, AMetatableMadeInAThoughtIsKeptToo) {
  EXPECT_EQ(lua_out("memory.out = memory.out and memory.out.missing or setmetatable({}, { __index ="
                    " function(_, key) return key .. me.name end })",
                    "", 1),
            R"("missinga")");
  EXPECT_THAT(lua_out("local class = {} memory.out = setmetatable({}, class) class.__gc = print"),
              HasSubstr("has __gc"));
}

TEST(LuaObjects, TablesAreKeysInTheOrderOfTheirMaking) {
  EXPECT_EQ(
      lua_out("if not memory.out then local made = {} for i = 1, 5 do made[i] = { i } end"
              " memory.out = { [early] = 0 } for _, i in ipairs({ 3, 5, 1, 4, 2 }) do"
              " memory.out[made[i]] = i end else local order = {} for key, i in"
              " pairs(memory.out) do order[#order + 1] = key[1] + i end memory.out = order end",
              "local early = { 0 }", 1),
      "[0, 2, 4, 6, 8, 10]");
}

TEST(LuaObjects, EachUnitStartsWithItsOwnCopyOfTheFirstMemory) {
  Fight fight(pair_toml, with_script(counter_class + R"(
    local idle = { run = print }
    local function ticker() local n = 0 return function() n = n + 1 return n end end
    return { memory = { own = count(), tick = ticker(), state = idle, out = false },
      think = function(_, memory)
        memory.own:up()
        memory.out = { memory.own.n, memory.tick(), memory.state == idle }
      end })") + Sets{"spawn.a.count=2"});
  fight.run(2);
  for (const char* unit : {"a#0", "a#1"}) EXPECT_EQ(lua_memory(fight, "out", unit), "[3, 3, true]");
}

TEST(LuaObjects, AClassMayBecomeItsOwnIndexInItsConstructor) {
  const std::string classes =
      "local A = { n = 0 } function A:new() local o = setmetatable({}, self) self.__index = self "
      "return o end function A:up() self.n = self.n + 1 end ";
  const std::string body = "memory.out = memory.out or B:new() memory.out:up()";
  for (const char* b : {"local B = A", "local B = A:new()", "local B = A A:new()"})
    EXPECT_THAT(lua_out(body, classes + b, 2), HasSubstr("n = 3")) << b;

  // No other thought can tell that the constructor has run.
  EXPECT_EQ(lua_out("memory.out = rawget(A, '__index') == nil A:new()", classes, 2), "true");
}

TEST(LuaObjects, LibrariesKeepTheirStateInMemory) {
  Fight fight(pair_toml, with_libraries());
  fight.run(5);
  EXPECT_EQ(lua_memory(fight, "log"), R"(["amber 100", "red 300", "green 500"])");
  EXPECT_EQ(lua_memory(fight), "true");
}

TEST(LuaObjects, NoNumberOfThreadsMatters) {
  const auto scenario = load(
      pair_toml, with_libraries() + Sets{"spawn.a.count=3000", "ticks=4", "map.size=[130, 130]"});
  EXPECT_EQ(Fight(scenario, 1, 1).run().hashes, Fight(scenario, 1, 3).run().hashes);
}

TEST(LuaObjects, AKeyframeGoesOnInAScriptThatIsLoadedAfresh) {
  const TemporaryFolder folder;
  const Sets sets = with_libraries() + Sets{"ticks=12"};
  const replay::Replay recorded(record(load(pair_toml, sets), folder.path() / "1.skr", 1, 5));
  Fight resumed(pair_toml, sets);
  resumed.simulation.restore(replay::Cursor(recorded, 5).state());
  Fight whole(pair_toml, sets);
  resumed.run();
  whole.run();
  for (const char* key : {"dog", "light", "log"})
    EXPECT_EQ(resumed.field("a", std::string("lua.") + key),
              whole.field("a", std::string("lua.") + key));
}

TEST(LuaObjects, MemoryOfAnotherScriptIsRefused) {
  const TemporaryFolder folder;
  const replay::Replay recorded(
      record(load(pair_toml, thinking("memory.out = count()", counter_class) + Sets{"ticks=12"}),
             folder.path() / "1.skr", 1, 5));
  Fight other(pair_toml, thinking("") + Sets{"ticks=12"});
  other.simulation.restore(replay::Cursor(recorded, 5).state());
  EXPECT_THAT([&] { other.run(); }, testing::ThrowsMessage<InputError>(HasSubstr(
                                        R"(memory.out holds "Count", which this script)")));
}

}  // namespace skirmish::test
