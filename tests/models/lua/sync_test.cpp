#include <clocale>

#include <cmath>

#include "core/base/portable_math.hpp"
#include "tests/models/lua/desk.hpp"

// Each way in which a game that scripts in Lua loses sync, and each way to do harm.
namespace skirmish::test {

TEST(LuaSync, KeysComeInOneOrderHoweverTheTableWasBuilt) {
  const std::string walk =
      " local all = {} for k in pairs(t) do all[#all + 1] = tostring(k) end"
      " for k in next, t do all[#all + 1] = tostring(k) end memory.out = table.concat(all, ' ')";
  const std::string wanted = R"("-1 2.5 10 B aa z false true a b -1 2.5 10 B aa z false true a b")";
  EXPECT_EQ(lua_out("local t = { z = 1, [true] = 1, [me:enemies(3)[1]] = 1, [10] = 1, aa = 1, [me] "
                    "= 1, B = 1, [-1] = 1, [false] = 1, [2.5] = 1 }" +
                    walk),
            wanted);
  EXPECT_THAT(lua_out("for _ in pairs({ [type] = 1 }) do end"), HasSubstr("s:2:"));
}

TEST(LuaSync, SortKeepsEqualsInTheirOrder) {
  EXPECT_EQ(lua_out("local t = {} for i = 1, 300 do t[i] = i end"
                    " table.sort(t, function(x, y) return x % 2 < y % 2 end)"
                    " memory.out = { t[1], t[2], t[150], t[151], t[300] }"),
            "[2, 4, 300, 1, 299]");
}

TEST(LuaSync, StateOutsideMemoryIsAnErrorWithItsLine) {
  const std::string shared =
      "local count, seen = 0, { inner = {} } local words = ('a b'):gmatch('%a')";
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"total = 1", R"(the global "total")"},
           {"_G.math = nil", R"(the global "math")"},
           {"count = count + 1", R"(the upvalue "count")"},
           {"seen.x = 1", "all units share"},
           {"seen.inner[1] = 1", "all units share"},
           {"table.insert(params.list, 2)", "all units share"},
           {"rawset(seen, 'x', 1)", "all units share"},
           {"setmetatable(seen, {})", "all units share"},
           {"s.memory.out = 1", "all units share"},
           {"math.pi = 3", "all units share"},
           {"pcall(function() seen.x = 1 end)", "all units share"},
           {"pcall(function() count = 5 end)", R"(the upvalue "count")"},
           {"words()", "an iterator"},
           {"memory.outt = 1", R"(did you mean "out"?)"}})
    EXPECT_THAT(lua_out(body, shared), AllOf(HasSubstr("s:2:"), HasSubstr(cause))) << body;
}

TEST(LuaSync, SharedTablesCanStillBeReadAndCopiedIntoMemory) {
  const std::string shared =
      "local Base = { hi = function(self) return self.n end } Base.__index = Base"
      " local one, list = setmetatable({ n = 7 }, Base), { 4, 5, 6 }";
  EXPECT_EQ(lua_out("memory.out = { one:hi(), #list, select(2, table.unpack(list)) }", shared),
            "[7, 3, 5, 6]");
  EXPECT_EQ(lua_out("if memory.out then memory.out[1] = 9 else memory.out = list end", shared, 1),
            "[9, 5, 6]");
}

TEST(LuaSync, RandomNumbersComeFromTheSeed) {
  const auto draws = [](std::uint64_t seed) {
    return Fight(pair_toml, thinking("memory.out = { math.random(), math.random(1 << 40) }"), seed)
        .run(0)
        .field("a", "lua.out");
  };
  EXPECT_EQ(draws(1), draws(1));
  EXPECT_NE(draws(1), draws(2));
  EXPECT_EQ(lua_out("local n = {} for _ = 1, 200 do n[math.random(3, 5)] = true end"
                    " memory.out = {} for k in pairs(n) do table.insert(memory.out, k) end"),
            "[3, 4, 5]");
  EXPECT_THAT(lua_out("math.randomseed(1)"), HasSubstr("the run's seed decides"));
}

TEST(LuaSync, NoAddressAndNoCollectorShows) {
  EXPECT_EQ(
      lua_value("tostring({}) .. tostring(print) .. ('%s %s'):format({}, me) .. tostring(0/0)"),
      R"("tablefunctiontable anan")");
  EXPECT_THAT(lua_value("('%-5p'):format({})"), HasSubstr("no %p"));
  EXPECT_THAT(lua_value("setmetatable({}, { __gc = print })"), HasSubstr("can't have __gc"));
  EXPECT_THAT(lua_value("0/0"), HasSubstr("holds nan"));
}

TEST(LuaSync, ThePowerOperatorAndTheMathsLibraryAreThePortableOnes) {
  const auto bits = [](const std::string& expression) {
    return std::bit_cast<double>(
        Fight(pair_toml, thinking("memory.out = " + expression)).run(0).field("a", "lua.out")[2]);
  };
  for (const double x : {0.3, 1.7, 12.9, 77.1}) {
    const std::string text = std::to_string(x);
    EXPECT_EQ(bits(text + " ^ 1.37"), portable::pow(x, 1.37));
    EXPECT_EQ(bits("math.sin(" + text + ")"), portable::sin(x));
    EXPECT_EQ(bits("math.exp(" + text + ")"), portable::exp(x));
  }
  EXPECT_EQ(lua_value("{ -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, ('^'):len() --[[ ^ ]] }"),
            "[-4.0, 512.0, 0.5, 1]");
}

TEST(LuaLibrary, AWholePowerIsExact) {
  EXPECT_EQ(lua_out("memory.out = 0 for i = 1, 1000 do if (i * i) ^ 1.5 ~= i * i * i or (i * i * "
                    "i) ^ (1 / 3) ~= i then memory.out = i end end"),
            "0");
}

TEST(LuaLibrary, AnErrorInATailCallHasItsLine) {
  for (const char* call : {"string.format('%d', 0.5)", "table.concat(nil)", "table.insert(nil, 1)"})
    EXPECT_THAT(lua_out(std::string("return ") + call), HasSubstr("s:2:")) << call;
}

TEST(PortableMath, IsRightToThirteenDigits) {
  for (int i = -400; i <= 400; ++i) {
    const double x = i * 0.173;
    EXPECT_NEAR(portable::sin(x), std::sin(x), 1e-13);
    EXPECT_NEAR(portable::cos(x), std::cos(x), 1e-13);
    EXPECT_NEAR(portable::atan2(x, 3 - x), std::atan2(x, 3 - x), 1e-13);
    EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-13);
    EXPECT_NEAR(portable::log(std::exp(x)), x, 1e-13);
    EXPECT_NEAR(portable::pow(1.5, x) / std::pow(1.5, x), 1, 1e-13);
  }
}

TEST(LuaSync, JobsAndThreadsDoNotMatter) {
  const auto scenario = load_file(source_path("scenarios/lua/wolves.toml"),
                                  {"spawn.wolves.count=3000", "spawn.wolves.radius=60",
                                   "map.size=[130, 130]", "spawn.wolves.at=[60, 60]", "ticks=12"});
  EXPECT_EQ(Fight(scenario, 1, 1).run().hashes, Fight(scenario, 1, 2).run().hashes);
}

TEST(LuaSafety, NothingLeadsOutside) {
  EXPECT_EQ(lua_value("{ io, os, debug, package, load, loadfile, dofile, collectgarbage,"
                      " coroutine, string.dump, ('').dump, getmetatable(''), getmetatable(me) }"),
            "[]");
  EXPECT_THAT(load_error(pair_toml, with_script("\x1bLua")), HasSubstr("binary chunk"));
}

TEST(LuaSafety, EndlessWorkEndsWhereverItHides) {
  for (const char* body :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "me:best_of({ me }, function() while true do end end)", "table.move({}, 1, 1 << 60, 2)",
        "local x <close> = setmetatable({}, { __close = function() while true do end end })",
        "local function f() return f() end f()", "while true do me:flee_from(me, 4096) end"})
    EXPECT_THAT(lua_out(body), AllOf(HasSubstr("s:2:"), HasSubstr("10000000 instructions")))
        << body;
  EXPECT_THAT(load_error(pair_toml, with_script("\nwhile true do end")), HasSubstr("s:2:"));
}

TEST(LuaSafety, MemoryIsBounded) {
  EXPECT_THAT(lua_out("local t = 'x' while true do t = t .. t end"), HasSubstr("over 64 KB"));
  EXPECT_THAT(lua_out("local t, all = ('x'):rep(60000), {} for i = 1, 999 do all[i] = t .. i end"),
              HasSubstr("over 16 MB"));
  EXPECT_THAT(lua_out("while true do me:enemies(4096) end"), HasSubstr("over 16 MB"));
  EXPECT_THAT(lua_out("pcall(string.rep, 'x', 1 << 40)"), HasSubstr("s:2:"));
  EXPECT_THAT(lua_out("local function f() return 1 + f() end f()"), HasSubstr("s:2:"));
  EXPECT_THAT(lua_out("for _ = 1, 17 do memory.out = { memory.out } end"),
              HasSubstr("tables over 16 deep"));
  EXPECT_THAT(lua_out("memory.out = {} for i = 1, 30000 do memory.out[i] = i end"),
              HasSubstr("over 20000 values"));
  EXPECT_THAT(lua_value("{ pairs({}) }"), HasSubstr("holds an iterator"));
}

// The expected values follow from the Lua manual's section on patterns.
TEST(LuaLibrary, PatternsMatchAsLuasOwn) {
  for (const auto& [call, result] : std::vector<std::pair<std::string, std::string>>{
           {"('hello world'):find('o w')", "[5, 7]"},
           {"('a.b'):find('.', 1, true)", "[2, 2]"},
           {"('key = 12'):match('^(%w+)%s*=%s*(%d+)$')", R"(["key", "12"])"},
           {"('<a><b>'):match('<(.-)>')", R"(["a"])"},
           {"('f(a(b))c'):match('%b()')", R"~(["(a(b))"])~"},
           {"('THE (quick) fox'):find('%f[%a]%l+')", "[6, 10]"},
           {"('abab'):match('()(ab)%2()')", R"([1, "ab", 5])"},
           {"('x-y]'):gsub('[%]-]', '%0%0')", R"(["x--y]]", 2])"},
           {"('abc'):gsub('', '-')", R"(["-a-b-c-", 4])"},
           {"('a b'):gsub('%a', { a = 1 })", R"(["1 b", 2])"},
           {"('a b c'):gsub('%a', string.upper, 2)", R"(["A B c", 2])"}})
    EXPECT_EQ(lua_value("{ " + call + " }"), result) << call;
}

TEST(LuaLimits, AllMemoriesTogetherHaveALimitThatNoNumberOfThreadsMoves) {
  // A list of 19,000 numbers takes 608 KB, so 300 units fit in 256 MB with one each, but not with
  // two.
  const Sets hoarders = with_script(R"(local list = {} for i = 1, 19000 do list[i] = i end
 return { memory = { a = false, b = false }, think = function(me, memory)
    if me.now_ms == 0 then memory.a = list elseif me.now_ms == 200 then memory.b = list end end })") +
                        Sets{"spawn.a.count=300"};
  for (const int threads : {1, 3}) {
    Fight fight(load(pair_toml, hoarders), 1, threads);
    EXPECT_THAT(
        [&] { fight.run(); },
        testing::ThrowsMessage<InputError>(
            "tick 2: the memories of all Lua units together have passed the limit of 256 MB"));
  }
}

#ifndef _WIN32
TEST(LuaLocale, AScriptIgnoresThatOfItsProgram) {
  const TemporaryFolder folder;
  const std::string make = "localedef -i de_DE -f ISO-8859-1 " +
                           shell_quote(path_text(folder.path() / "commas")) + " 2>/dev/null";
  if (std::system(make.c_str()) != 0) GTEST_SKIP() << "needs localedef and the sources of locales";
  setenv("LOCPATH", folder.path().c_str(), 1);
  const bool is_german = std::setlocale(LC_ALL, "commas") != nullptr;
  const std::string found = lua_value(
      R"({ 'a' < 'B', 1.5 .. '', ('%.1f'):format(2), tonumber('1,5') == nil, ('\228'):upper():byte() })");
  const std::string point = std::localeconv()->decimal_point;
  std::setlocale(LC_ALL, "C");
  unsetenv("LOCPATH");
  ASSERT_TRUE(is_german);
  EXPECT_EQ(found, R"([false, "1.5", "2.0", true, 228])");
  EXPECT_EQ(point, ",");
}
#endif

}  // namespace skirmish::test
