#include "tests/models/lua/desk.hpp"

// What code that was written for another Lua does, and what it is told when it can't.
namespace skirmish::test {

TEST(LuaOrdinaryCode, AWriteThatChangesNothingIsNoError) {
  const std::string shared =
      "local Class = { n = 0 } Class.__index = Class limit = 3 "
      "local one = setmetatable({}, Class) ";
  for (const char* write : {"Class.__index = Class", "Class.n = 0", "Class.none = nil", "limit = 3",
                            "rawset(Class, 'n', 0)", "setmetatable(one, Class)"})
    EXPECT_EQ(lua_out(std::string(write) + " memory.out = true", shared), "true") << write;
  for (const char* write : {"Class.__index = {}", "Class.n = 0.0", "Class.n = nil", "one.n = 0",
                            "limit = 4 limit = 3", "setmetatable(one, nil)"})
    EXPECT_THAT(lua_out(write, shared), AllOf(HasSubstr("s:2: "), HasSubstr("think "))) << write;
}

TEST(LuaOrdinaryCode, AGlobalMayLastForPartOfAThought) {
  EXPECT_EQ(lua_out("local before = lent lent = 1 lent = 2 memory.out = { before == nil, read() }"
                    " lent = nil",
                    "local function read() return lent end", 1),
            "[true, 2]");
  EXPECT_THAT(lua_out("lent = 1\nkept = 2\nlent = nil"),
              HasSubstr(R"(s:3: think wrote to the global "kept")"));
}

TEST(LuaOrdinaryCode, ASharedTablesOwnNewindexIsCalled) {
  EXPECT_EQ(
      lua_out("proxy[memory] = 7",
              "local proxy = setmetatable({}, { __newindex = function(_, m, v) m.out = v end })"),
      "7");
}

TEST(LuaOrdinaryCode, AWeakTableLosesNothing) {
  // Each of the two makes enough garbage to start a collection.
  const std::string litter = "for _ = 1, 30000 do local _ = {} end ";
  EXPECT_EQ(lua_out("if memory.out then memory.out = #weak + #memory.out else memory.out ="
                    " setmetatable({ {}, {} }, { __mode = 'v' }) end " +
                        litter,
                    "local weak = setmetatable({ {} }, { __mode = 'v' }) " + litter, 1),
            "3");
}

TEST(LuaOrdinaryCode, PairsAndPowersHeedAClass) {
  const std::string classes =
      "local V = { __pairs = function(v) return ipairs(v.items) end } local one = setmetatable({"
      " items = { 7 }, x = 2 }, V) function V.__pow(a, b) return type(a) == 'table' and a.x ^"
      " (tonumber(b) or b.x) or -a end";
  EXPECT_EQ(lua_out("for k, v in pairs(one) do memory.out = { k, v } end", classes), "[1, 7]");
  EXPECT_EQ(lua_out("local v = setmetatable({ x = 3 }, V) memory.out = { v ^ 2, v ^ 3, one ^ v,"
                    " 5 ^ v, one ^ 2 ^ 3 }",
                    classes),
            "[9.0, 27.0, 8.0, -5, 256.0]");
}

TEST(LuaOrdinaryCode, AThoughtHasRoomForOrdinaryWork) {
  EXPECT_EQ(lua_out("local q = {} for i = 1, 4000 do table.insert(q, 1, i) end memory.out = 0"
                    " while #q > 0 do memory.out = memory.out + table.remove(q, 1) end"),
            std::to_string(4000 * 4001 / 2));
  EXPECT_EQ(
      lua_out("local t = {} for i = 1, 20000 do t[i] = i * 7919 % 20000 end"
              " table.sort(t, function(x, y) return x > y end) memory.out = { t[1], t[20000] }"),
      "[19999, 0]");
  EXPECT_EQ(lua_out("local t = { 1, 2, 3 } table.move(t, 1, 3, 2) table.insert(t, 2, 9)"
                    " memory.out = { table.remove(t, 3), table.remove(t, 5) == nil, t }"),
            "[1, true, [1, 9, 2, 3]]");
}

TEST(LuaOrdinaryCode, SavingMemoryIsNoPartOfAnyThoughtsWork) {
  // The thought comes within 20,000 steps of the limit, and sorting the keys would take 38,000.
  EXPECT_EQ(lua_out("memory.out = me.now_ms > 0 or list if memory.out == list then"
                    " for _ = 1, 9980000 do end end",
                    "local list = {} for i = 1, 19000 do list[i] = i end", 1),
            "true");
}

TEST(LuaOrdinaryCode, AnInfiniteNumberIsShownAsTomlWritesIt) {
  EXPECT_EQ(lua_value("{ math.huge, -math.huge }"), "[inf, -inf]");
}

TEST(LuaMissing, UsingItSaysWhyAndWhatToWrite) {
  const std::string aliases =
      "local os, _, wrap = os, math.floor, coroutine.wrap local compile = loadstring or load"
      " local dump = string.dump";
  for (const auto& [use, advice] : std::vector<std::pair<std::string, std::string>>{
           {"coroutine.create(print)", "skirmish.tree"},
           {"wrap(print)", "there is no coroutine here"},
           {"os.time()", "me.now_ms"},
           {"io.write('x')", "use print"},
           {"_G.io.write('x')", "use print"},
           {"load('return 1')", "require a module"},
           {"compile('return 1')", "require a module"},
           {"local _ = (loadstring or load)('')", "require a module"},
           {"dofile('x.lua')", "use require"},
           {"package.path = ''", "script's folder"},
           {"debug.traceback()", "there is no debug here"},
           {"collectgarbage()", "leave the call out"},
           {"string.pack('i', 1)", "there is no string.pack here"},
           {"dump(print)", "there is no string.dump here"},
           {"bit.band(1, 2)", "use the operators"},
           {"require('io')", "use print"}})
    EXPECT_THAT(lua_out(use, aliases),
                AllOf(HasSubstr("s:2: there is no "), HasSubstr(advice), Not(HasSubstr("nil"))))
        << use;
  EXPECT_THAT(load_error(pair_toml, with_script("\nmath.randomseed(os.time())")),
              HasSubstr("s:2: there is no os here"));
}

TEST(LuaMissing, ANilOfTheScriptsOwnIsStillCalledNil) {
  for (const char* use : {"local load load()", "local t = {} t.load()", "nothing.x = os"})
    EXPECT_THAT(lua_out(use), HasSubstr("a nil value")) << use;
}

TEST(LuaMissing, ALibraryCanTestForIt) {
  EXPECT_EQ(lua_out("memory.out = { found, clock == nil, unpack({ 4 }), math.atan2(0, 1) }",
                    "local found = 0 if jit or os and os.time or debug or loadstring or load or"
                    " pcall(require, 'bit') then found = 1 end local clock = os.clock"
                    " local unpack = unpack or table.unpack"),
            "[0, true, 4, 0.0]");
}

}  // namespace skirmish::test
