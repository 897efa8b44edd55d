#include <regex>

#include "core/sim/ai/simple_model.hpp"
#include "tests/models/lua/desk.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// examples/lua/sentry.lua, line for line.
class SentryTwin {
 public:
  struct Mind {
    bool posted = false;
    Tile post;
    int fear = 0;

    static void fields(auto& self, auto&& field) {
      field("posted", self.posted);
      field("post", self.post);
      field("fear", self.fear);
    }
  };

  SentryTwin(facade::Setup& setup, TableReader& ai)
      : courage_(ai["courage"].small({0, 1000}, 20)),
        guard_(setup.reason("guard")),
        engage_(setup.reason("engage")),
        flee_(setup.reason("flee")) {}

  void think(Agent& agent, Mind& mind) const {
    if (!mind.posted) mind = {true, agent.tile(agent.self())};
    const std::vector<UnitId> enemies = agent.enemies(8);
    if (enemies.empty()) {
      mind.fear = 0;
      agent.because(guard_);
      return agent.walk_to(mind.post);
    }
    mind.fear = mind.fear * 9 / 10 + (100 - agent.life(agent.self())) / 10;
    if (mind.fear > courage_ && agent.roll("panic", 100) < 30) {
      agent.because(flee_);
      agent.flee_from(enemies[0], 8);
      return;
    }
    agent.because(engage_);
    agent.attack(enemies[0]);
  }

 private:
  int courage_;
  Symbol guard_;
  Symbol engage_;
  Symbol flee_;
};

class Lua : public Cli {
 protected:
  // One by one, as MinGW's `copy` takes two folders of one drive for the same.
  void SetUp() override {
    for (const auto& file : std::filesystem::directory_iterator(source_path("examples/lua")))
      std::filesystem::copy_file(file, folder.path() / file.path().filename());
  }

  std::string run_gate(const std::string& out, const Sets& more = {}) {
    EXPECT_EQ(command(Sets{"run", gate, "--out", at(out)} + more).code, 0);
    return at(out + "/replays/gate/1.skr");
  }

  std::string gate = at("gate.toml");
};

TEST_F(Lua, TheSentryAndItsTwinInCppHaveOneBehaviourHash) {
  const Sets check{"check", gate, "--seeds", "1..20", "--golden", at("golden")};
  ASSERT_EQ(command(check + Sets{"--update"}).code, 0);
  edit_file(gate, R"(model = "lua")", R"(model = "twin")");
  edit_file(gate, R"(script = "sentry.lua", )", "");
  const ModelKind twin = simple_model<SentryTwin>("twin");
  const Outcome same = command(check, twin);
  EXPECT_EQ(same.code, 0) << same.out << same.err;
  EXPECT_EQ(command(check + Sets{"--set", "types.sentry.ai.courage=10"}, twin).code, 1);
}

TEST_F(Lua, AReplayNeedsNoScriptBesideItAndADiffShowsTheLines) {
  const std::string before = run_gate("a");
  edit_file(at("sentry.lua"), "* 9 // 10", "* 8 // 10");
  const std::string after = run_gate("b");
  std::filesystem::remove(at("sentry.lua"));
  EXPECT_EQ(command({"verify", before, "--strict"}).code, 0);
  EXPECT_THAT(command({"diff", before, after}).out,
              AllOf(HasSubstr("lua.fear"), HasSubstr("-20  memory.fear = memory.fear * 9"),
                    HasSubstr("+20  memory.fear = memory.fear * 8")));
}

TEST_F(Lua, ExplainShowsTermsRollsAndWhatWasPrinted) {
  Sets arguments{"run", pair, "--out", at("out")};
  for (const std::string& set :
       thinking("print('mood', 3) me:because('go') me:roll('luck', 6) me:attack(me:best_of(me:"
                "enemies(3), function(e) return { wounds = 101 - e.life, grudge = 4 } end))"))
    arguments = arguments + Sets{"--set", set};
  ASSERT_EQ(command(arguments).code, 0);
  EXPECT_THAT(
      command({"explain", at("out/replays/pair/1.skr"), "--tick", "0", "--unit", "a"}).out,
      AllOf(HasSubstr("mood 3"), HasSubstr("luck"), HasSubstr("grudge"), HasSubstr("wounds")));
}

TEST_F(Lua, AnErrorCostsOneRunAndSaysWhere) {
  edit_file(at("sentry.lua"), "  if not memory.posted",
            "  if me.now_ms < 200 and me:roll('bug', 8) == 0 then me.target:halt() end\n"
            "  if not memory.posted");
  const Outcome outcome = command({"run", gate, "--seeds", "1..12", "--out", at("out")});
  const std::string said = outcome.out + outcome.err;
  EXPECT_NE(outcome.code, 0);
  for (const char* part : {"sentry.lua:9", "seed", "tick", "sentries#", "attempt to index a nil"})
    EXPECT_THAT(said, HasSubstr(part));
  const auto whole =
      std::ranges::count_if(files_at(at("out/replays/gate"), {}), [](const Path& file) {
        return command({"inspect", file}).out.find("attempt to index") == std::string::npos;
      });
  EXPECT_THAT(whole, AllOf(Ge(1), Le(11)));
}

TEST_F(Lua, ParamsAreKeysOfTheType) {
  const auto error = [&](const std::string& set) {
    return command({"run", gate, "--set", set}).err;
  };
  EXPECT_THAT(error("types.sentry.ai.curage=1"), HasSubstr(R"(did you mean "courage"?)"));
  EXPECT_THAT(error("types.sentry.ai.sight='far'"), HasSubstr("a number"));
  EXPECT_EQ(
      Fight(load_file(gate, {"types.sentry.ai.courage=1000"})).run().metric("sentries.reason.flee"),
      0);
  EXPECT_GT(
      Fight(load_file(gate, {"types.sentry.ai.courage=0"})).run().metric("sentries.reason.flee"),
      0);
}

TEST_F(Lua, AScriptSavedOnWindowsIsTheSameScript) {
  const std::string clean = read_file(run_gate("a"));
  write_file(at("sentry.lua"), "\xEF\xBB\xBF" + std::regex_replace(read_file(at("sentry.lua")),
                                                                   std::regex("\n"), "\r\n"));
  EXPECT_TRUE(read_file(run_gate("b")) == clean);
}

TEST_F(Lua, TheDefinitionsFileNamesOnlyWhatAUnitHas) {
  const std::string text = read_file(at("skirmish.d.lua"));
  const std::string of_units = text.substr(text.find("---@class Unit"));
  const std::regex name(R"((?:@field |function \w+:)(\w+))");
  std::string body = "local _ = {";
  int names = 0;
  for (std::sregex_iterator found(of_units.begin(), of_units.end(), name);
       found != std::sregex_iterator(); ++found, ++names)
    body += " me." + found->str(1) + ",";
  EXPECT_EQ(lua_out(body + " } memory.out = true"), "true");
  EXPECT_EQ(names, 27 + 43);
  EXPECT_THAT(lua_value("me.lfie"), HasSubstr(R"(did you mean "life"?)"));
}

TEST(LuaMemory, KeepsEveryKindOfValueBetweenThoughts) {
  EXPECT_EQ(
      lua_out("memory.out = memory.out or { n = 0, big = math.mininteger, half = 0.5, who = me,"
              " by = { [me] = { true, 'héllo wörld' } } } memory.out.n = memory.out.n + 1",
              "", 4),
      R"({ big = -9223372036854775808, by = { a = [true, "héllo wörld"] }, half = 0.5, n = 5, who = "a" })");
}

TEST(LuaParams, ATableMergesWithItsDefault) {
  const Sets script = with_script(
      "#!/usr/bin/lua\nreturn { params = { weights = { x = 1, y = 2 } }, memory = { sum = 0 },"
      " think = function(_, memory, params) memory.sum = params.weights.x + params.weights.y end "
      "}");
  EXPECT_EQ(
      Fight(pair_toml, script + Sets{"types.a.ai.weights.x=9"}).run(0).field("a", "lua.sum")[1],
      11);
  Warnings warnings;
  (void)load(pair_toml, script + Sets{"types.a.ai.weights.z=9"}, &warnings);
  EXPECT_THAT(std::string(warnings.at(0)), HasSubstr(R"("weights" has no "z")"));
}

TEST(LuaMemory, IsMindAndNotBehaviour) {
  const TickHash one = Fight(pair_toml, thinking("memory.out = 1")).run(0).hashes[0];
  const TickHash two = Fight(pair_toml, thinking("memory.out = 2")).run(0).hashes[0];
  EXPECT_EQ(one.behaviour, two.behaviour);
  EXPECT_NE(one.mind, two.mind);
}

TEST(LuaUnits, SeeAndAct) {
  EXPECT_EQ(lua_out("local b = me:enemies(1)[1] me:attack(b) memory.out = { b.name, b.x, b.y, b.hp,"
                    " me:distance_to(b), me:distance_to(5, 9), me:is_ready('hit'), me.target == b,"
                    " me:skill('hit').cooldown_ms, me.now_ms }",
                    "", 2),
            R"(["b", 6, 5, 90, 1, 4, false, true, 1000, 200])");
  EXPECT_THAT(lua_out("me.stand()"), HasSubstr("with a colon"));
  EXPECT_THAT(lua_out("me:enemies(1)[1]:stand()"), HasSubstr("only the unit that thinks"));
  EXPECT_THAT(lua_out("me:because('og')"), HasSubstr("is not among"));
  EXPECT_THAT(lua_out("me:walk_to(me)"), HasSubstr("argument 1 of walk_to must be a number"));
  EXPECT_THAT(lua_out("me.hp = 5"), HasSubstr("can't be set"));
}

TEST(LuaUnits, SeeShieldsTagsAndWhatHoldsAUnit) {
  const auto seen = [](const std::string& expression) {
    return Fight(pair_toml,
                 thinking("local b = me:enemies(9)[1] memory.out = " + expression) +
                     Sets{"types.b.shield=30", "types.b.tags='big'", "types.b.reflect_percent=5",
                          "skills.hit={kind='melee', damage=1, bonus.big=4, hits=2, knockback=3, "
                          "cast_ms=200, channel_ms=1000}",
                          "states.nap={stun=true, breaks_on_damage=true, absorb=6}",
                          "script=[{tick=0, unit='b', do='set', shield=20}, {tick=0, unit='b', "
                          "do='apply', state='nap'}]"})
        .run(1)
        .field("a", "lua.out")
        .at(1);
  };
  for (const auto& [expression, value] :
       {std::pair("b.shield", 20),
        {"b.max_shield", 30},
        {"b.absorb_left", 6},
        {"b.reflect_percent", 5},
        {"b:bonus_damage('hit')", 4},
        {"me:skill('hit').hits", 2},
        {"me:skill('hit').knockback", 3},
        {"me:skill('hit').cast_ms", 200},
        {"me:skill('hit').channel_ms", 1000},
        {"b.stunned and b.asleep and b:has_tag('big') and 7 or 8", 7},
        {"(b.afraid or b.silenced or b.channelling or me:has_tag('big')) and 7 or 8", 8}})
    EXPECT_EQ(seen(expression), value) << expression;
  EXPECT_THAT(lua_out("me:has_tag('bog')"), HasSubstr(R"(no type has the tag "bog")"));
}

TEST(LuaScenarios, InSmacKitingWinsWhereAttackingTheClosestLoses) {
  for (const auto& [script, winner] : {std::pair("kite", "allies"), {"closest", "enemies"}}) {
    const auto scenario = load_file(source_path("scenarios/smac/3s_vs_5z.toml"),
                                    {fmt::format("types.stalker.ai.script={}.lua", script)});
    for (std::uint64_t seed = 1; seed <= 3; ++seed)
      EXPECT_EQ(Fight(scenario, seed).run().simulation.winner(), winner)
          << script << ", seed " << seed;
  }
}

TEST(LuaScenarios, GiveEveryReasonThatTheyDeclare) {
  for (const auto& [name, reasons] :
       {std::pair("wolves", "roam howl gather strike limp_away"),
        {"lich", "wait duel new_phase plague doom"},
        {"warden", "keep_watch duel wind_up quake charge fall_back mend"}}) {
    Fight fight(load_file(source_path(fmt::format("scenarios/lua/{}.toml", name))));
    for (const std::string& reason : words(reasons))
      EXPECT_GT(fight.run().metric(fmt::format("{}.reason.{}", name, reason)), 0) << reason;
  }
}

}  // namespace skirmish::test
