#include "tests/models/lua/desk.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {
namespace {

/// A script that is this tree, on line 2, and thinks every 100 ms. `act(name, results)` is an
/// action that adds its name to `memory.out`, and returns the result for the tick, or the last.
std::string tree_script(const std::string& root) {
  return "local tree = require 'skirmish.tree' local R = tree.running local function at(results) "
         "return function(me) return results[math.min(me.now_ms // 100 + 1, #results)] end end "
         "local function act(name, results) return tree.action(name, function(me, memory) "
         "memory.out = memory.out .. name return at(results or { true })(me) end) end\n"
         "local run = tree.build(" +
         root +
         ")\nreturn { params = { pause = 200 }, memory = { tree = false, out = '' }, think = "
         "function(me, memory, params) local result = run(me, memory, params) memory.out = "
         "memory.out .. (result == R and '~' or result and '+' or '-') end }";
}

/// For each thought, the actions that ran, and then "+", "-" or "~" if the tree succeeded, failed
/// or is running.
std::string story_of(const std::string& root, Tick ticks) {
  const std::string out =
      lua_out_of([&] { return load(pair_toml, with_script(tree_script(root))); }, ticks - 1);
  return out.starts_with('"') ? out.substr(1, out.size() - 2) : out;
}

}  // namespace

TEST(LuaTree, ASelectorTakesTheFirstChildThatDoesNotFail) {
  EXPECT_EQ(story_of("tree.selector('s', { act('a', { false, true, false }), act('b', { R, R, false"
                     " }), act('c', { false }) })",
                     3),
            "ab~a+abc-");
}

TEST(LuaTree, ASequenceGoesOnFromItsRunningChild) {
  EXPECT_EQ(
      story_of("tree.sequence('s', { act('a'), act('b', { R, R, true, false }), act('c') })", 4),
      "ab~b~bc+ab-");
}

TEST(LuaTree, AnInterruptedSequenceStartsAgain) {
  EXPECT_EQ(story_of("tree.selector('s', { act('x', { false, true, false }), tree.sequence('q', {"
                     " act('a'), act('b', { R }) }) })",
                     4),
            "xab~x+xab~xb~");
}

TEST(LuaTree, AGuardIsTestedInEveryThoughtAndAConditionOnlyOnTheWayIn) {
  EXPECT_EQ(story_of("tree.guard('g', at({ true, false }), act('a', { R }))", 2), "a~-");
  EXPECT_EQ(
      story_of("tree.sequence('s', { tree.condition('c', at({ 1, false })), act('a', { R }) })", 2),
      "a~a~");
}

TEST(LuaTree, AParallelRunsEachChildUntilThatEndsAndFailsWithAny) {
  EXPECT_EQ(
      story_of("tree.parallel('p', { act('a', { R, true }), act('b'), act('c', { R, R, true })"
               " })",
               3),
      "abc~ac~c+");
  EXPECT_EQ(story_of("tree.parallel('p', { tree.sequence('s', { act('a'), act('b', { R }) }),"
                     " act('c', { R, false, R }) })",
                     3),
            "abc~bc-abc~");
}

TEST(LuaTree, AWaitAndACooldownCountMilliseconds) {
  EXPECT_EQ(story_of("tree.sequence('s', { tree.wait('w', 'pause'), act('a') })", 4), "~~a+~");
  EXPECT_EQ(story_of("tree.cooldown('c', 300, act('a', { false, R, true }))", 6), "a-a~a+--a+");
}

TEST(LuaTree, InvertAndOptionalChangeOnlyAnEnding) {
  EXPECT_EQ(story_of("tree.invert('i', act('a', { true, false, R }))", 3), "a-a+a~");
  EXPECT_EQ(story_of("tree.optional('o', act('a', { true, false, R }))", 3), "a+a+a~");
}

TEST(LuaTree, ANodeCanBeUsedTwice) {
  EXPECT_EQ(story_of("(function(w) return tree.sequence('s', { w, act('a'), w, act('b') }) end)("
                     "tree.wait('w', 100))",
                     3),
            "~a~b+");
}

TEST(LuaTree, MemoryHasTheRunningNodesAndAnActionIsToldHowLongItHasRun) {
  Fight fight(pair_toml,
              with_script(tree_script("tree.sequence('s', { tree.cooldown('c', 900, tree.wait('w', "
                                      "100)), tree.action('a', function(_, _, _, ms) return ms >= "
                                      "200 or R end) })")));
  EXPECT_EQ(lua_memory(fight.run(2), "tree"),
            R"({ s = 0, "s/a" = 100, "s/c is ready at" = 1000 })");
  EXPECT_EQ(lua_memory(fight.run(3)), R"("~~~+")");
}

TEST(LuaTree, AMistakeIsBlamedOnItsNode) {
  for (const auto& [root, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tree.action(print)", "tree.action takes a name first"},
           {"tree.wait('a/b', 1)", "tree.wait takes a name first"},
           {"tree.action('a')", R"(the action "a" needs a function as argument 2)"},
           {"tree.invert('i', act('a'), act('b'))", R"(the invert "i" was given too many)"},
           {"tree.selector('s', {})", R"(the selector "s" needs a list of one or more nodes)"},
           {"tree.selector('s', { act('a'), nil, act('b') })", R"(the selector "s" needs a list)"},
           {"tree.wait('w', -1)", R"(the wait "w" needs milliseconds)"},
           {"tree.wait('w', 'paus')", R"(the wait "w" lasts for params.paus, which is no number)"},
           {"tree.action('a', function() return 'done' end)", R"(the action "a" returned done)"},
           {"tree.action('a', function() tree.wait('w', 1) end)", "a thought can't build"},
           {"act('a'), 'other'", "the tree keeps its running nodes in memory.other"},
           {"{}", "tree.build takes a node"}})
    EXPECT_THAT(story_of(root, 1), HasSubstr("s:2: " + cause));
}

class LuaTreeCommands : public Cli {
 protected:
  Outcome run_tree(const Sets& more) {
    write_file(at("boss.lua"), R"(local tree = require "skirmish.tree"
      return { memory = { tree = false }, reasons = { "go" }, think = tree.build(tree.selector("boss", {
        tree.sequence("flee", {
          tree.condition("hurt", function(me) return me.life < 50, "life is " .. me.life end),
          tree.action("run", print),
        }),
        tree.guard("late", function(me) return me.now_ms >= 200 end, tree.action("roar", print)),
        tree.action("idle", function(me) me:because("go") return tree.running end),
        tree.action("never", print),
      })) })");
    return command(Sets{"run", pair, "--set", "types.a.model='lua'", "--set",
                        "types.a.ai={ script = 'boss.lua', period_ms = 100 }"} +
                   more);
  }
};

TEST_F(LuaTreeCommands, ExplainShowsThePathAndWhyEachSiblingFailed) {
  ASSERT_EQ(run_tree({"--out", at("out"), "--self-check"}).code, 0);
  const auto explain = [&](const char* tick) {
    return command({"explain", at("out/replays/pair/1.skr"), "--tick", tick, "--unit", "a"});
  };
  EXPECT_THAT(explain("1").out, HasSubstr(R"(
  > boss            running
      flee          failed: "hurt" failed
        hurt        failed: life is 100
      late          failed: it does not hold
    > idle          running
)"));
  // This thought gives no reason, after one that did.
  const Outcome later = explain("2");
  EXPECT_EQ(later.code, 0);
  EXPECT_THAT(later.out, AllOf(HasSubstr("gives no reason"), HasSubstr(R"(
    > late          succeeded
      > roar        succeeded
      idle          interrupted: "late" comes first
)")));
}

TEST_F(LuaTreeCommands, CoverageListsTheNodesThatNeverRan) {
  const json said = json::parse(run_tree({"--coverage", "--json", "--seeds", "1..3"}).out);
  std::vector<std::string> nodes;
  for (const json& probe : said["coverage"]["never_fired"]) {
    if (probe["kind"] != "node") continue;
    EXPECT_EQ(probe["file"], at("boss.lua"));
    nodes.push_back(
        fmt::format("{} {}", probe["line"].get<int>(), probe["name"].get<std::string>()));
  }
  EXPECT_THAT(nodes, ElementsAre("5 boss/flee/run", "9 boss/never"));
  EXPECT_THAT(run_tree({"--coverage"}).out,
              HasSubstr(R"(boss.lua:9: the node "boss/never" never ran)"));
}

TEST_F(LuaTreeCommands, TheBundledBossRunsEveryNode) {
  EXPECT_THAT(command({"run", scenarios + "/lua/warden.toml", "--coverage"}).out,
              AllOf(HasSubstr("reasons and nodes fired"), Not(HasSubstr("never ran"))));
}

}  // namespace skirmish::test
