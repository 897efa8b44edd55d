#include "tests/models/lua/desk.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class LuaModules : public Cli {
 protected:
  /// Makes ai/main.lua a script whose first line is `before`, and which keeps `value` in memory.
  void write_main(const std::string& before, const std::string& value) const {
    write_file(at("ai/main.lua"), before +
                                      "\nreturn { memory = { out = false }, think = function(me, "
                                      "memory) memory.out = " +
                                      value + " end }\n");
  }

  /// That value as TOML, or else what went wrong.
  [[nodiscard]] std::string out_of(const std::string& before,
                                   const std::string& value = "m") const {
    write_main(before, value);
    return lua_out_of([&] { return load_file(pair, uses_main); });
  }

  std::string record_main(const std::string& out) {
    EXPECT_EQ(command({"run", pair, "--out", at(out), "--set", uses_main[0], "--set", uses_main[1],
                       "--self-check"})
                  .code,
              0);
    return at(out + "/replays/pair/1.skr");
  }

  Sets uses_main{"types.a.model='lua'", "types.a.ai={ script = 'ai/main.lua' }"};
};

TEST_F(LuaModules, OrdinaryScriptsPassAsTheyWereWritten) {
  const Outcome outcome = command({"run", source_path("tests/fixtures/lua"), "--self-check"});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  for (const char* name : {"lua-object-memory", "lua-queue", "lua-require", "lua-weak-table"})
    EXPECT_THAT(outcome.out, HasSubstr(name));
}

TEST_F(LuaModules, AModuleLoadsOnceUnderAllOfItsNames) {
  write_file(at("ai/lib/count.lua"), "loads = (loads or 0) + 1 return {}");
  write_file(at("ai/lib/quiet.lua"), "");
  EXPECT_EQ(out_of("local a, b, c = require 'lib.count', require 'lib/count', require '.lib.count'",
                   "{ a == b, b == c, loads, require 'lib.count' == a, require 'math' == math }"),
            "[true, true, 1, true, true]");
  EXPECT_EQ(out_of("local m = require 'lib.quiet'"), "true");
}

TEST_F(LuaModules, ALibraryFindsItsOtherFilesByItsOwnName) {
  write_file(at("ai/vendor/kit/init.lua"), "return { ..., (require(... .. '.parts.gear')) }");
  write_file(at("ai/vendor/kit/parts/gear.lua"),
             "return require((...):match('(.-)[^.]+$') .. 'tooth') + 1");
  write_file(at("ai/vendor/kit/parts/tooth.lua"), "return 41");
  EXPECT_EQ(out_of("local m = require 'vendor.kit'"), R"(["vendor.kit", 42])");
  write_file(at("ai/vendor/kit.lua"), "return 'the file comes before the folder'");
  EXPECT_EQ(out_of("local m = require 'vendor.kit'"), R"("the file comes before the folder")");
}

TEST_F(LuaModules, NoNameLeadsOutOfTheScriptsFolder) {
  write_file(at("outside.lua"), "return 'leaked'");
  for (const auto& [name, cause] : std::vector<std::pair<std::string, std::string>>{
           {"outside", "found neither outside.lua nor outside/init.lua"},
           {"../outside", "only files in the script's folder and below"},
           {"lib/../../outside", "only files in the script's folder and below"},
           {"..\\outside", "only files in the script's folder and below"},
           {"lib\\x", "can't name a module"},
           {"C:/outside", "can't name a module"},
           {"", "can't name a module"},
           {"main.lua", R"(leave out ".lua")"},
           {at("outside"), "module"}})
    EXPECT_THAT(out_of("local m = require [[" + name + "]]"),
                AllOf(HasSubstr("ai/main.lua:1: "), HasSubstr(cause)))
        << name;
}

TEST_F(LuaModules, ALinkMayNotLeadOut) {
  REQUIRE_UNIX();
  write_file(at("ai/own.lua"), "return 1");
  write_file(at("ai2/outside.lua"), "return 2");
  std::filesystem::create_symlink("own.lua", at("ai/inner.lua"));
  std::filesystem::create_symlink("../ai2/outside.lua", at("ai/outer.lua"));
  std::filesystem::create_directory_symlink("../ai2", at("ai/folder"));
  EXPECT_EQ(out_of("local m = require 'inner'"), "1");
  for (const std::string name : {"outer", "folder.outside"})
    EXPECT_THAT(out_of("local m = pcall(require, '" + name + "')"),
                AllOf(HasSubstr("ai/main.lua:1: "), HasSubstr("out of the script's folder")));
}

TEST_F(LuaModules, CapitalsCountOnEverySystem) {
  write_file(at("ai/lib/class.lua"), "return 1");
  for (const std::string name : {"lib.Class", "Lib.class"})
    EXPECT_THAT(out_of("local m = require '" + name + "'"),
                AllOf(HasSubstr("ai/main.lua:1: "), HasSubstr("but there is lib/class.lua")));
}

TEST_F(LuaModules, ACircleIsNamed) {
  write_file(at("ai/a.lua"), "return require 'b'");
  write_file(at("ai/b.lua"), "\nlocal a = require 'a'");
  EXPECT_THAT(out_of("local m = require 'a'"),
              HasSubstr("ai/b.lua:2: these modules require each other: a.lua -> b.lua -> a.lua"));
}

TEST_F(LuaModules, AFailureCanBeCaughtAndTriedAgain) {
  write_file(at("ai/broken.lua"), "end, function() ");
  write_file(at("ai/moody.lua"), "assert(ready, 'not yet') return 5");
  EXPECT_EQ(out_of("local m = { (pcall(require, 'ffi')), (pcall(require, 'none')), (pcall(require,"
                   " 'broken')), (pcall(require, 'moody')) } ready = true m[5] = require 'moody'"),
            "[false, false, false, false, 5]");
}

TEST_F(LuaModules, AnErrorNamesTheModulesOwnFileAndLine) {
  const std::string deep = "a_folder_with_quite_a_long_name/and_another_one_below_it/module";
  for (const std::string& name : {std::string("part"), deep}) {
    for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
             {"return x.y", "attempt to index a nil value"},
             {"error('own')", "own"},
             {"error({})", "error was given a table"},
             {"me:best_of({ me }, function() error('own') end)", "own"},
             {"return = 1", "unexpected symbol"},
             {"while true do end", "it ran for over"},
             {"count = count + 1", R"(think changed the upvalue "count")"},
             {"shared.x = 1", R"(think wrote to "x" in a table that all units share)"},
             {"return os.time()", "there is no os here"}}) {
      write_file(at("ai/" + name + ".lua"),
                 "local count, shared = 0, {}\nreturn function(me)\n" + body + "\nend");
      EXPECT_THAT(out_of("local f = require '" + name + "'", "f(me)"),
                  HasSubstr(fmt::format("ai/{}.lua:3: {}", name, cause)));
    }
  }
}

TEST_F(LuaModules, AModuleIsFrozenEvenIfNoVariableHoldsIt) {
  write_file(at("ai/list.lua"), "return {}");
  EXPECT_THAT(out_of("require 'list'", "table.insert(require 'list', 1)"),
              HasSubstr("all units share"));
  EXPECT_THAT(out_of("", "require 'list'"),
              AllOf(HasSubstr("ai/main.lua:2: "), HasSubstr("require it at the top of the file")));
}

TEST_F(LuaModules, AScriptInTheScenarioRequiresOtherEntriesAndNoFile) {
  write_file(at("beside.lua"), "return 3");
  const auto with = [&](const std::string& value) {
    return lua_out_of([&] {
      return load_file(pair, Sets{"lua.scripts={ one = 'return 1', 'lib/two.lua' = 'return 2' }"} +
                                 thinking("memory.out = m", "local m = " + value));
    });
  };
  EXPECT_EQ(with("{ require 'one', require 'lib.two' }"), "[1, 2]");
  EXPECT_THAT(with("require 'beside'"), HasSubstr(R"(s:1: there is no module "beside")"));
}

TEST_F(LuaModules, AReplayHoldsThemAndADiffShowsTheirLines) {
  write_main("local m = require 'lib.numbers'", "m.bonus");
  write_file(at("ai/unused.lua"), "return 'never required'");
  write_file(at("ai/lib/numbers.lua"), "return {\n  bonus = 3,\n}\n");
  const std::string before = record_main("a");
  write_file(at("ai/lib/numbers.lua"), "\xEF\xBB\xBFreturn {\r\n  bonus = 3,\r\n}\r\n");
  EXPECT_TRUE(read_file(record_main("windows")) == read_file(before));
  write_file(at("ai/lib/numbers.lua"), "return {\n  bonus = 4,\n}\n");
  const std::string after = record_main("b");
  std::filesystem::remove_all(at("ai"));

  EXPECT_EQ(command({"verify", before, "--strict"}).code, 0);
  EXPECT_THAT(command({"diff", before, after, "--strict"}).out,
              AllOf(HasSubstr("ai/lib/numbers.lua"), HasSubstr("-2  bonus = 3"),
                    HasSubstr("+2  bonus = 4")));
  const std::string stored = command({"inspect", before, "--scenario"}).out;
  EXPECT_THAT(stored, Not(HasSubstr("never required")));
  ASSERT_EQ(command({"run", write_file(at("again.toml"), stored), "--out", at("c")}).code, 0);
  EXPECT_EQ(command({"diff", before, at("c/replays/pair/1.skr"), "--strict"}).code, 0);
}

}  // namespace skirmish::test
