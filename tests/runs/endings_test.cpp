#include "core/replay/endings.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/games/trial.hpp"
#include "tests/runs/batch_fixture.hpp"

namespace skirmish::test {

/// Both of the pair strike once a second for a tenth of the other's life, from tick 0. So both fall
/// in tick 90.
class Endings : public Batches {
 protected:
  struct Case {
    const char* name;
    Sets sets;
    const char* ending;
    /// What its scenario and metrics alone can tell.
    const char* worked_out = ending;
  };

  [[nodiscard]] std::vector<Case> cases() const {
    const auto spawns = [](const std::string& both, const std::string& third = "") {
      return fmt::format(
          "spawn=[{{name='a', type='a', faction='red', at=[5, 5]{0}}}, "
          "{{name='b', type='b', faction='blue', at=[6, 5]{0}}}{1}]",
          both, third);
    };
    const Sets bystander{"factions.cows={}",
                         spawns("", ", {name='cow', type='a', faction='cows', at=[20, 9]}")};
    const Sets peace{"factions.red.blue=neutral", "factions.blue.red=neutral"};
    const std::string wave_of_a = "{tick=200, unit='a', do='spawn'}";
    return {
        {"both fall", mutual + stop, "draw"},
        {"both fall, and the run goes on", mutual, "draw"},
        {"both fall in the last tick", mutual + stop + Sets{"ticks=91"}, "draw"},
        {"one tick too few", mutual + stop + Sets{"ticks=90"}, "timeout"},
        {"nobody strikes", {}, "timeout"},
        {"only a bystander is left", mutual + bystander, "draw"},
        {"both are due to respawn", mutual + stop + Sets{spawns(", respawn_ms=60000")}, "timeout",
         "undecided"},
        {"both have a wave to come",
         mutual + stop + Sets{"script=[" + wave_of_a + ", {tick=200, unit='b', do='spawn'}]"},
         "timeout", "undecided"},
        {"a wave would find no foe", mutual + stop + Sets{"script=[" + wave_of_a + "]"}, "draw"},
        {"no conflict", peace, "undecided"},
        {"no conflict, so it stops at once", peace + stop, "undecided"},
        {"no side ever enters", stop + Sets{spawns(", wait=true")}, "undecided"}};
  }

  [[nodiscard]] Sets fight(const std::string& out, const Sets& sets) const {
    Sets line{"run", pair, "--out", at(out)};
    for (const std::string& set : sets) line = line + Sets{"--set", set};
    return line;
  }
  [[nodiscard]] json summary_in(const std::string& out) const {
    return json::parse(read_file(at(out + "/summary.json")))["scenarios"][0];
  }
  /// The ending of a trace in which a knight and an orc meet, and then these lines follow.
  [[nodiscard]] Outcome traced(const std::string& lines) const {
    write_file(at("trace.jsonl"), R"({}
{"tick": 0, "unit": "knight", "faction": "men"}
{"tick": 0, "unit": "orc", "faction": "orcs"}
)" + lines + "\n");
    const Outcome imported = command({"import", at("trace.jsonl"), "--out", at("trace.skr")});
    return imported.code != 0 ? imported : command({"inspect", at("trace.skr")});
  }

  const Sets mutual{"types.a.ai.fight=true", "types.b.ai.fight=true"};
  const Sets stop{"stop=one_side_left"};
};

TEST_F(Endings, EveryOutputTellsADrawFromATimeout) {
  for (const auto& [name, sets, text, worked_out] : cases()) {
    SCOPED_TRACE(name);
    const std::string ending = text;
    const Outcome outcome = command(fight("out", sets) + Sets{"--table", at("wide.csv")});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(ending + " 100%"));
    const json summary = summary_in("out");
    EXPECT_EQ(summary["undecided"], 1);
    EXPECT_EQ(summary["draws"], ending == "draw" ? 1 : 0);
    EXPECT_EQ(summary["timeouts"], ending == "timeout" ? 1 : 0);
    EXPECT_THAT(read_file(at("out/runs.csv")), ContainsRegex(",,[0-9a-f]{16}," + ending + "\n"));
    const std::string wide = read_file(at("wide.csv"));
    EXPECT_THAT(wide, AllOf(HasSubstr("pair,1,undecided,"), testing::EndsWith(ending + "\n")));
    EXPECT_EQ(command({"table", at("out")}).out, wide);
    const json replay =
        json::parse(command({"inspect", at("out/replays/pair/1.skr"), "--json"}).out);
    EXPECT_EQ(replay["ending"], ending);
    EXPECT_TRUE(replay["winner"].is_null());
  }
}

TEST_F(Endings, WhatIsWorkedOutIsRightOrUndecidedWhicheverMetricsAreKept) {
  for (const auto& [name, sets, ending, worked_out] : cases()) {
    SCOPED_TRACE(name);
    run(fight("out", sets));
    const replay::Replay replay(at("out/replays/pair/1.skr"));
    const replay::EndingClues clues(parse_toml(replay.header().scenario, ""), false);
    const auto from = [&](const std::string& pattern, bool is_whole) {
      std::vector<replay::Metric> kept = replay.ending().metrics;
      std::erase_if(kept,
                    [&](const replay::Metric& one) { return !fits_pattern(one.name, pattern); });
      return word_for(clues.end_of(replay.ending().ticks, kept, is_whole));
    };
    EXPECT_EQ(from("*", true), worked_out);
    for (const char* pattern : {"*", "all.*", "red.*", "*.deaths", "*.survivors", "none"}) {
      for (const bool is_whole : {true, false})
        EXPECT_THAT(from(pattern, is_whole), testing::AnyOf(ending, "undecided")) << pattern;
    }
  }
}

TEST_F(Endings, AFightIsUndecidedWhileItGoesOn) {
  Fight fight(pair_toml, mutual);
  EXPECT_EQ(fight.run(50).simulation.ending(), FightEnd::undecided);
  EXPECT_EQ(fight.run().simulation.ending(), FightEnd::draw);
  EXPECT_EQ(Fight(pair_toml, {mutual[0]}).run().simulation.ending(), FightEnd::win);
}

TEST_F(Endings, ATrialCountsThemApartAndExplainsOnlyATimeout) {
  const Registry registry = builtin_models();
  const init::Trial trial(pair_toml, {}, registry);
  const init::Trial::Outcome drawn = trial.run("red", 2, mutual);
  EXPECT_EQ(std::tie(drawn.draws, drawn.timeouts, drawn.stalemate), std::tuple(2, 0, ""));
  const init::Trial::Outcome late = trial.run("red", 2, mutual + Sets{"ticks=90"});
  EXPECT_EQ(std::tie(late.draws, late.timeouts, late.stalemate),
            std::tuple(0, 2, "time runs out while b has 10% of its life"));
}

TEST_F(Endings, AFactionNamedDrawIsNotTakenForOne) {
  EXPECT_EQ(replay::ending_words("draw", FightEnd::win), "faction draw");
}

TEST_F(Endings, ExpectationsOnThemAreJudgedOverAllSeedsAndByMerge) {
  const Sets sets = mutual + Sets{"expect=[{metric='draws', max=0.5}, {metric='timeouts', max=0}]"};
  const Sets seeds{"--seeds", "1..4"};
  const Outcome whole = command(fight("whole", sets) + seeds);
  EXPECT_EQ(whole.code, 1);
  EXPECT_THAT(whole.out, AllOf(HasSubstr("draws is 1, or 4 of 4 seeds; expected at most 0.5"),
                               Not(HasSubstr("timeouts is"))));
  run(fight("0", sets) + seeds + Sets{"--shard", "0/2"});
  run(fight("1", sets) + seeds + Sets{"--shard", "1/2"});
  EXPECT_EQ(command({"merge", at("0"), at("1"), "--out", at("merged")}).code, 1);
  EXPECT_TRUE(contents("merged") == contents("whole"));
  EXPECT_EQ(command(fight("merged", sets) + seeds + Sets{"--resume"}).code, 1);
  EXPECT_TRUE(contents("merged") == contents("whole"));

  EXPECT_THAT(load_error(pair_toml, {"expect=[{metric='draws', max=5}]"}),
              HasSubstr("a share from 0 to 1"));
  EXPECT_THAT(command(fight("out", {"factions.red.blue=neutral", "factions.blue.red=neutral",
                                    "expect=[{metric='draws', max=0}]"}))
                  .err,
              HasSubstr("can never fail: no faction is in a conflict"));
}

TEST_F(Endings, VariantsAreRankedAndTunedByThem) {
  const Outcome ranked = command(fight("out", mutual) + Sets{"--sweep", "ticks=95,50", "--rank",
                                                             "timeouts", "--metrics", "red.*"});
  EXPECT_THAT(ranked.out, ContainsRegex("1 +ticks=50 +1 +0 +1 [^\n]*timeout 100%\n"));
  // Only with 91 to 100 life does `b` fall to the tenth blow, as `a` does.
  const Outcome tuned = command({"tune", pair, "--set", mutual[0], "--set", mutual[1], "--vary",
                                 "types.b.hp=60..100:10", "--target", "draws=100%:5%"});
  EXPECT_THAT(tuned.out, ContainsRegex("types.b.hp ?= ?100")) << tuned.err;
}

TEST_F(Endings, CompareAndDiffShowDrawsThatBecameTimeouts) {
  const Sets seeds{"--seeds", "1..20"};
  run(fight("a", mutual) + seeds);
  run(fight("b", mutual + Sets{"skills.hit.damage=1"}) + seeds);
  EXPECT_THAT(compare({}).out, AllOf(ContainsRegex("draws: 100.0% [^\n]* -> 0.0% [^\n]*, moved"),
                                     ContainsRegex("timeouts: 0.0% [^\n]* -> 100.0%")));
  const json scenario = json::parse(compare({"--json"}).out)["scenarios"][0];
  EXPECT_THAT(scenario["wins"], IsEmpty());
  EXPECT_EQ(scenario["endings"][1]["difference"], 1);
  EXPECT_EQ(compare({"--fail-on", "timeouts:+0.1"}).code, 1);
  EXPECT_EQ(compare({"--fail-on", "draws:+0.1"}).code, 0);
  EXPECT_EQ(compare({"--fail-on", "draws:5"}).code, 2);
  EXPECT_THAT(command({"diff", at("a/replays/pair/1.skr"), at("b/replays/pair/1.skr")}).out,
              HasSubstr("in the end:\n    draw -> timeout\n"));
}

// In the fixtures, both units are alive after the last of 25 ticks.
TEST_F(Endings, OldFilesGiveThemWhereTheyCanAndNeverDifferForIt) {
  for (const std::string version : {"v1", "v2"}) {
    SCOPED_TRACE(version);
    const Path old = source_path("tests/fixtures/" + version + "/results");
    EXPECT_THAT(command({"inspect", old / "replays/still/1.skr"}).out,
                ContainsRegex("ending +timeout"));
    run({"merge", old, "--out", at("merged")});
    EXPECT_EQ(summary_in("merged")["timeouts"], 2);
    run({"run", old / "resolved/still.toml", "--out", at("b")});
    EXPECT_EQ(command({"compare", old, at("b"), "--fail-on", "timeouts:0"}).code, 0);

    // Without its scenario, a ledger does not tell who is hostile.
    write_file(at("a/runs.ledger"), read_file(old / "runs.ledger"));
    EXPECT_THAT(command({"table", at("a"), "--ledger-only"}).out, HasSubstr(",0,undecided\n"));
    EXPECT_EQ(command({"diff", at("a"), at("b"), "--ledger-only"}).code, 0);
    const json scenario = json::parse(compare({"--ledger-only", "--json"}).out)["scenarios"][0];
    EXPECT_EQ(scenario["changed_runs"], 0);
    EXPECT_THAT(scenario["endings"], IsEmpty());
    const Outcome gated = compare({"--ledger-only", "--fail-on", "timeouts:0"});
    EXPECT_EQ(gated.code, 2);
    EXPECT_THAT(gated.err, HasSubstr("has undecided runs"));
  }
}

TEST_F(Endings, ATraceStatesItsEndingOrIsADrawIfAllHaveDied) {
  const std::string deaths = R"({"tick": 1, "unit": "knight", "event": "death"}
{"tick": 1, "unit": "orc", "event": "death"}
)";
  for (const auto& [lines, ending] : std::vector<std::pair<std::string, std::string>>{
           {R"({"end": 5})", "undecided"},
           {R"({"end": 5, "winner": "men"})", "win"},
           {R"({"end": 5, "ending": "timeout"})", "timeout"},
           {R"({"end": 5, "ending": "draw"})", "draw"},
           {deaths + R"({"end": 5})", "draw"},
           {deaths + R"({"end": 5, "ending": "timeout"})", "timeout"}})
    EXPECT_THAT(traced(lines).out, ContainsRegex("ending +" + ending)) << lines;
  EXPECT_THAT(traced(R"({"end": 5, "ending": "drew"})").err, HasSubstr("did you mean \"draw\"?"));
  EXPECT_THAT(traced(R"({"end": 5, "ending": "draw", "winner": "men"})").err,
              HasSubstr("takes no \"ending\""));
}

TEST_F(Endings, AGameTimesOutAtItsScenariosTicksAndKeepsItsOwnMetricOfThatName) {
  REQUIRE_UNIX();
  const auto play = [&](const std::string& end, const std::string& expect) {
    (void)traced(end);
    return command({"run", write_file(at("game.toml"), "ticks = 5\nexpect = [" + expect + "]\n"),
                    "--engine", "cat " + shell_quote(at("trace.jsonl"))});
  };
  const std::string never_times_out = "{metric = 'timeouts', max = 0}";
  EXPECT_THAT(play(R"({"end": 5})", never_times_out).out,
              AllOf(HasSubstr("timeout 100%"), HasSubstr("timeouts is 1, or 1 of 1 seeds")));
  const Outcome early = play(R"({"end": 4})", never_times_out);
  EXPECT_THAT(early.out, HasSubstr("undecided 100%"));
  EXPECT_THAT(early.err, HasSubstr("1 runs are undecided, so they don't count as timeouts"));
  const std::string counts_its_own = R"({"end": 4, "metrics": {"timeouts": 3}})";
  EXPECT_THAT(play(counts_its_own, never_times_out).err, HasSubstr("write \"all.timeouts\""));
  EXPECT_THAT(play(counts_its_own, "{metric = 'timeouts', max = 2}").out,
              HasSubstr("all.timeouts is 3"));
}

}  // namespace skirmish::test
