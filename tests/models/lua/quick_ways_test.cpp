#include <fmt/core.h>

#include "tests/models/lua/desk.hpp"

// Each shortcut of the Lua model gives what the plain way gives.
namespace skirmish::test {

// A script that may assign to an upvalue has no checkpoints, and is counted from its start.
const char* const without_checkpoints =
    "local n = 0 local function unused() n = 1 end _G.f = unused";

TEST(LuaCheckpoints, TheLimitFallsWithinAPercentOfThePlainCount) {
  // Each loop, with the number of Lua's instructions in one turn.
  for (const auto& [loop, steps] : std::vector<std::pair<std::string, int>>{
           {"for _ = 1, N do end", 1},
           {"for _ = N, 1, -1 do end", 1},
           {"local i = 0 while i ~= N do i = i + 1 end", 3},
           {"local i = 0 repeat i = i + 1 until i == N", 2},
           {"local function f() end for _ = 1, N do f() end", 4}}) {
    for (const char* before : {"", without_checkpoints}) {
      const auto after = [&, &body = loop, turn = steps](int all) {
        return lua_out(fmt::format("local N = {} {} memory.out = true", all / turn, body), before);
      };
      EXPECT_EQ(after(9'950'000), "true") << loop;
      EXPECT_THAT(after(10'100'000), HasSubstr("10000000 instructions")) << loop;
    }
  }
}

TEST(LuaCheckpoints, NoWayOfRepeatingEscapesThem) {
  for (const char* body :
       {"repeat until false", "::again:: goto again", "for _ = 1, math.huge do end",
        "for _ = 0, '1e18' do end", "for _ = 1, -1e18, -1 do end", "for _ = 1, 1, 1e-300 do end",
        "for _ = 1 - 1e18, 1 do end",
        "for _ = 1, 70 do for _ = 1, 70 do for _ = 1, 70 do for _ = 1, 70 do end end end end",
        "for _ in math.abs, 1 do end",
        "local function f(n) return n > 0 and f(n - 1) == f(n - 1) end f(60)",
        "local t = {} function t:f() return self:f() end t:f()",
        "local checkpoint, checkpoint_, checkpointx = type, type, type while true do end",
        "local _ENV = {} while true do end", R"(local _ = '\'', "--[[" while true do end)",
        "local _ = [==[ ]] end ]==] --[[ do ]] while true do end",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)"})
    EXPECT_THAT(lua_out(body), AllOf(HasSubstr("s:2:"), HasSubstr("10000000 instructions")))
        << body;
  // Each turn makes a function, so a short one would reach the limit on memory first.
  const std::string long_turn = join(std::vector<std::string>(60, "n = 1"), " ");
  EXPECT_THAT(lua_out("local n while (function() return true end)() do " + long_turn + " end"),
              HasSubstr("10000000 instructions"));
}

TEST(LuaCheckpoints, ChangeNoResultAndNoError) {
  for (const auto& [body, result] : std::vector<std::pair<std::string, std::string>>{
           {"memory.out = 0 for i = 1, 4 do if i == 2 then goto skip end local j = i"
            " memory.out = memory.out + j ::skip:: end",
            "8"},
           {"memory.out = 'do repeat function() goto'", R"("do repeat function() goto")"},
           {"for _ = 1, 1 do (rawset)(memory, 'out', select('#', table.unpack(given))) end", "0"},
           {"memory.out = checkpoint == nil", "true"},
           {"for i = 1, table.unpack({ 3, 2 }) --[[ , ]] do memory.out = i end", "3"},
           {"for _ = 1, given.none do end", "'for' limit"},
           {"for _ = 1, 2 do\nlocal t\nt.x = 1 end", "s:4: "}}) {
    const std::string given = "local given = { ... } ";
    EXPECT_THAT(lua_out(body, given), HasSubstr(result));
    EXPECT_EQ(lua_out(body, given), lua_out(body, given + without_checkpoints));
  }
}

TEST(LuaCheckpoints, AFunctionWithNoRoomForThemStillRuns) {
  // With `memory`, it has the 255 upvalues that Lua allows.
  std::array<std::string, 2> declared;
  std::string sum = "0";
  for (std::size_t i = 0; i < 254; ++i) {
    declared[i % 2] += fmt::format("local v{} = 1 ", i);
    sum += fmt::format(" + v{}", i);
  }
  EXPECT_EQ(
      lua_out(fmt::format("{} local function f() {} (function() memory.out = {} end)() end f()",
                          declared[0], declared[1] + ";", sum)),
      "254");
}

TEST(LuaCheckpoints, SetNoLimitOnFreezingWhatAScriptHasLoaded) {
  EXPECT_EQ(lua_out("memory.out = #all", "local all = {} for i = 1, 20000 do all[i] = {} end"),
            "20000");
}

TEST(LuaBestOf, ChoosesAndRefusesAlikeWithAndWithoutATrace) {
  for (const auto& [rating, result] : std::vector<std::pair<std::string, std::string>>{
           {"u == me and 1 or 2", "b"},
           {"-7", "a"},
           {"{}", "a"},
           {"{ x = u.x, y = -1.0, z = u == me and 1 or 0 }", "a"},
           {"u == me and { x = 4 } or shared", "b"},
           {"{ x = 0.5 }", "must be a whole number"},
           {"'1'", "must be a whole number"},
           {"{ 1, x = 0.5 }", "needs a name"},
           {"{ x = 0.5, [true] = 1 }", "must be a whole number"},
           {"{ x = 0.5, [type] = 1 }", "no place in any order"}}) {
    const Sets script = thinking(
        "me:because('go') me:set_target(me:best_of({ me, me:enemies(3)[1] }, function(u) return " +
            rating + " end))",
        "local shared = { p = 2, q = 3 }");
    const auto choice = [&](bool is_traced) -> std::string {
      try {
        Fight fight(pair_toml, script);
        is_traced ? (void)fight.trace("a") : (void)fight.run(0);
        return fight.target("a");
      } catch (const InputError& error) {
        return error.what();
      }
    };
    EXPECT_EQ(choice(false), choice(true)) << rating;
    EXPECT_THAT(choice(false),
                result.size() == 1 ? testing::Matcher<std::string>(result) : HasSubstr(result))
        << rating;
  }
}

TEST(LuaUnits, TheOneThatThinksIsTheSameUnitHoweverItIsFound) {
  EXPECT_EQ(lua_out("local b = me:enemies(3)[1] if memory.out then me:set_target(me)"
                    " memory.out = { memory.out.who == me, memory.out[me], me.target == me,"
                    " rawequal(next({ [me] = 1 }), me), me < b, b <= me, type(me) == type(b) }"
                    " else memory.out = { who = me, [me] = 7 } end",
                    "", 1),
            "[true, 7, true, true, true, false, true]");
}

TEST(LuaMemory, NothingPassesFromOneUnitToTheNext) {
  // All three begin alike, and each then finds what the one before it has just left.
  const Sets script = with_script(R"(local shared = { 1 }
    return { memory = { own = 1, first = false, list = {}, gone = 0, sound = true },
      think = function(me, memory)
        local first, even = me:friends(30)[1], me.name == 'a#1'
        for _, unit in ipairs({ me, table.unpack(me:friends(30)) }) do
          if unit < first then first = unit end
        end
        local sound = #memory.list == 0 and memory.own == 1 and memory.gone == 0
        if me.now_ms > 0 then
          sound = memory.first == first and #memory.list == 1 and memory.gone == (even and 0 or nil)
            and math.type(memory.own) == (even and 'float' or 'integer')
          memory.list[2] = 2
        end
        memory.sound = memory.sound and sound
        memory.own, memory.gone, memory.first, memory.list = even and 1.0 or 1, even and 0 or nil, first, shared
      end })");
  Fight fight(pair_toml, script + Sets{"spawn.a.count=3"});
  fight.run(3);
  for (const char* unit : {"a#0", "a#1", "a#2"})
    EXPECT_EQ(fight.field(unit, "lua.sound")[1], 1) << unit;
}

TEST(LuaLibrary, PairsSkipsWhatIsRemovedOnTheWay) {
  EXPECT_EQ(
      lua_out("local t = { 1, 2, 3, 4 } memory.out = {} for k, v in pairs(t) do t[k + 1] = nil"
              " table.insert(memory.out, v) end"),
      "[1, 3]");
  EXPECT_THAT(lua_out("pairs(me)"),
              AllOf(HasSubstr("s:2:"), HasSubstr("pairs expects a table, not userdata")));
  EXPECT_THAT(lua_out("next()"), HasSubstr("next expects a table, not nil"));
  EXPECT_THAT(lua_out("walk()", "local walk = pairs({ 1 })"),
              AllOf(HasSubstr("s:2:"), HasSubstr("an iterator")));
}

}  // namespace skirmish::test
