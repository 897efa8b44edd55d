#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// The game is a shell script. Its one unit is hit for the seed times `game.force`.
class OwnEngine : public Cli {
 protected:
  /// `twist` runs after the trace's second line.
  Sets game(const std::string& twist = ":") {
    write_file(at("game.sh"), R"~(read -r input
value() { echo "$input" | sed "s/.*\"$1\":\([0-9]*\).*/\1/"; }
seed=$(value seed) && harm=$((seed * $(value force))) && x=1.5
echo "$seed" >>"$(dirname "$0")/started"
echo "{\"seed\": $seed}"
echo '{"tick": 0, "unit": "elf#1", "faction": "elves", "hp": 100, "reason": "wait"}'
echo '{"tick": 1, "unit": "orc", "faction": "orcs"}'
)~" + twist + R"~(
echo "{\"tick\": 2, \"unit\": \"orc\", \"event\": \"hit\", \"target\": \"elf#1\", \"value\": $harm}"
echo "{\"tick\": 2, \"unit\": \"elf#1\", \"hp\": $((100 - harm)), \"x\": $x}"
[ "$harm" -lt 25 ] && winner=elves || winner=orcs
echo "{\"end\": 3, \"winner\": \"$winner\", \"metrics\": {\"elves.gold\": $seed.25$more}}"
)~");
    return {fight, "--engine", "sh " + shell_quote(at("game.sh"))};
  }

  std::string fight = write_file(at("fight.toml"), "seeds = '1..4'\n[game]\nforce = 10\n");
};

TEST_F(OwnEngine, ASweepStartsTheGameOnceForEachRunAndGivesOneResultAtAnyJobs) {
  REQUIRE_UNIX();
  const Sets sweep = Sets{"run"} + game() + Sets{"--sweep", "game.force=5,10", "--json"};
  const Outcome outcome = command(sweep + Sets{"--out", at("one"), "--jobs", "1"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(std::ranges::count(read_file(at("started")), '\n'), 8);
  const json variants = json::parse(outcome.out)["scenarios"];
  EXPECT_EQ(variants[0]["wins"], json::parse(R"({"elves": 4})"));
  EXPECT_EQ(variants[1]["wins"], json::parse(R"({"elves": 2, "orcs": 2})"));
  EXPECT_EQ(variants[1]["metrics"]["elves.damage_taken"]["mean"], 25);
  EXPECT_EQ(variants[1]["metrics"]["elves.gold"]["mean"], 2.75);
  command(sweep + Sets{"--out", at("four"), "--jobs", "4"});
  EXPECT_TRUE(contents("one") == contents("four"));
}

TEST_F(OwnEngine, ShardsMergeAndFoldersAreComparedAndReported) {
  REQUIRE_UNIX();
  const Sets run = Sets{"run"} + game();
  for (const char* shard : {"0", "1"})
    command(run + Sets{"--shard", std::string(shard) + "/2", "--out", at(shard)});
  EXPECT_EQ(
      command({"merge", at("0"), at("1"), "--out", at("merged"), "--engine", run.back()}).code, 0);
  command(run + Sets{"--out", at("whole")});
  EXPECT_TRUE(contents("merged") == contents("whole"));
  EXPECT_EQ(command(run + Sets{"--out", at("whole"), "--resume"}).code, 0);
  command(run + Sets{"--out", at("hard"), "--set", "game.force=20"});
  EXPECT_THAT(command({"diff", at("whole"), at("hard")}).out, HasSubstr("elf hp: wait"));
  EXPECT_EQ(command({"compare", at("whole"), at("hard"), "--fail-on", "all.damage_dealt:1%"}).code,
            1);
  EXPECT_EQ(command({"report", at("whole"), at("hard"), "--out", at("report.html")}).code, 0);
  EXPECT_EQ(command({"verify", at("hard/replays/fight/2.skr"), "--engine", run.back()}).code, 0);
}

TEST_F(OwnEngine, AGoldenSaysWhetherTheScenarioOrTheGameChanged) {
  REQUIRE_UNIX();
  const Sets check{"check", "--golden", at("golden")};
  EXPECT_EQ(command(check + game() + Sets{"--update"}).code, 0);
  EXPECT_EQ(command(check + game()).code, 0);
  EXPECT_THAT(command(check + game() + Sets{"--set", "game.force=11"}).out,
              AllOf(HasSubstr("hp 90 -> 89"), HasSubstr("The scenario was changed")));
  EXPECT_THAT(command(check + game("x=1.5001")).out,
              AllOf(HasSubstr("x 1.5 -> 1.5001"), HasSubstr("The game changed")));
  EXPECT_EQ(command(check + game("x=1.5001") + Sets{"--set", "tolerance=0.001"}).code, 0);
  EXPECT_EQ(command(check + game("x=1.6") + Sets{"--set", "tolerance=0.001"}).code, 1);
}

TEST_F(OwnEngine, ACrashAHangOrGarbageCostsOneRunAndShowsItsErrors) {
  REQUIRE_UNIX();
  for (const auto& [fault, cause] : std::vector<std::pair<std::string, std::string>>{
           {"kill -SEGV $$", "the game crashed (Segmentation fault)"},
           {"exit 3", "the game exited with 3"},
           {"trap 'exit 4' EXIT", "the game exited with 4"},
           {"exit 0", "trace:3: the trace is cut off"},
           {"echo '{hello'; sleep 100", "trace:4: this is not JSON"},
           {"sleep 100", "did not end within 2 s"}}) {
    const Outcome outcome =
        command(Sets{"run"} + game("[ $seed != 1 ] || { echo 'no mesh' >&2; " + fault + "; }") +
                Sets{"--engine-timeout", "2", "--json", "--out", at("out"), "--replays", "failed"});
    const json result = json::parse(outcome.out)["scenarios"][0];
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(result["errors"]["runs"], 1);
    EXPECT_EQ(result["metrics"]["elves.gold"]["mean"], 3.25);
    EXPECT_THAT(result["errors"]["message"].get<std::string>(),
                AllOf(HasSubstr(cause), HasSubstr("no mesh")));
    EXPECT_THAT(files_at(at("out/replays/fight"), {}), ElementsAre(at("out/replays/fight/1.skr")));
    EXPECT_THAT(command({"inspect", at("out/replays/fight/1.skr")}).out, HasSubstr(cause));
  }
  EXPECT_THAT(command({"run", fight, "--engine", at("none"), "--out", at("out")}).out,
              HasSubstr("not found"));
}

TEST_F(OwnEngine, NoFileCanNameACommand) {
  REQUIRE_UNIX();
  const std::string touch = "touch " + shell_quote(at("touched"));
  EXPECT_THAT(command({"run", fight, "--set", "game.engine=" + quote(touch)}).err,
              HasSubstr("give --engine"));
  EXPECT_THAT(command(Sets{"run"} + game() + Sets{"--set", "engine=" + quote(touch)}).err,
              HasSubstr("unknown key"));
  EXPECT_EQ(command(Sets{"run"} + game() + Sets{"--out", at("out")}).code, 0);
  std::filesystem::remove(at("started"));
  EXPECT_EQ(command({"verify", at("out/replays/fight/1.skr")}).code, 2);
  EXPECT_EQ(
      command({"explain", at("out/replays/fight/1.skr"), "--tick", "2", "--unit", "orc"}).code, 0);
  EXPECT_FALSE(std::filesystem::exists(at("started")) || std::filesystem::exists(at("touched")));
  for (const auto& [name, bytes] : contents("out"))
    EXPECT_THAT(bytes, Not(HasSubstr("game.sh"))) << name;
}

TEST_F(OwnEngine, ExpectationsAreJudgedOnTheTrace) {
  REQUIRE_UNIX();
  for (const auto& [expect, failures] : std::vector<std::pair<std::string, int>>{
           {"metric = 'elves.gold', max = 2.25", 2},
           {"metric = 'elves.silver', max = 9", 4},
           {"metric = 'wins.elves', min = 0.5", 0},
           {"metric = 'wins.elves', min = 0.6", 1},
           {"event = 'hit', target = 'elf'", 0},
           {"event = 'hit', value = 30", 3},
           {"event = 'hit', by_tick = 1", 4},
           {"field = 'hp', unit = 'elf', min = 70", 1},
           {"field = 'hp', unit = 'elf', by_tick = 1, equals = 100", 0},
           {"field = 'hp', unit = 'elf', ever = true, max = 60", 3},
           {"field = 'hp', unit = 'dwarf', min = 0", 4}}) {
    const Outcome outcome =
        command(Sets{"run"} + game() + Sets{"--json", "--set", "expect=[{" + expect + "}]"});
    EXPECT_EQ(json::parse(outcome.out)["scenarios"][0]["expectations"][0]["failures"], failures)
        << expect;
  }
}

TEST_F(OwnEngine, AFieldIsCheckedInEachTickForUnitsThatChangeOrCome) {
  REQUIRE_UNIX();
  // elf#1 has 100 life from tick 0, and 90 from tick 2, which is the last.
  const std::string dips = R"(echo '{"tick": 1, "unit": "elf#1", "hp": 5}')";
  const std::string comes = R"(echo '{"tick": 1, "unit": "orc", "target": "elf#2"}')";
  for (const auto& [twist, expect, said] : std::vector<std::array<std::string, 3>>{
           {dips, "from_tick = 0, min = 50", "is 5 for elf#1 at tick 1"},
           {comes, "from_tick = 0, min = 50", "for elf#2 at tick 1"},
           {dips, "ever = true, max = 5", R"("failures": 0)"},
           {comes, "ever = true, min = 50", "for elf#2 at tick 2"}}) {
    const Outcome outcome =
        command(Sets{"run"} + game(twist) +
                Sets{"--seed", "1", "--json", "--set",
                     "expect=[{ field = 'hp', unit = 'elf', " + expect + " }]"});
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(said)) << expect;
  }
}

TEST_F(OwnEngine, AMisspeltKeyAndAnIgnoredSeedAreErrors) {
  REQUIRE_UNIX();
  EXPECT_EQ(command(Sets{"run"} + game() + Sets{"--set", "game.forse=1"}).code, 2);
  EXPECT_THAT(command(Sets{"run"} + game() + Sets{"--set", "game.forse=1"}).err,
              HasSubstr("did you mean \"force\"?"));
  write_file(fight, "game = { force = 1, forge = 1 }");
  EXPECT_EQ(command(Sets{"run"} + game() + Sets{"--set", "game.force=2"}).err, "");
  const Outcome deaf = command({"run", fight, "--engine", R"(printf '{"seed": 7}\n{"end": 1}')"});
  EXPECT_EQ(deaf.code, 2);
  EXPECT_THAT(deaf.out, HasSubstr("has the seed 7, but the game was given 1"));
}

TEST_F(OwnEngine, RunsOfTwoGamesAreNotMixedThoughNeitherTheCommandNorTheFirstSeedChanges) {
  REQUIRE_UNIX();
  const Sets engine = game(". " + shell_quote(at("rules")));
  const Sets run = Sets{"run"} + engine;
  const Sets merge{"merge", at("0"), at("1"), "--out", at("merged")};
  for (const char* change : {"x=2", R"(more=', "orcs.rage": 1')"}) {
    write_file(at("rules"), "");
    command(run + Sets{"--shard", "0/2", "--out", at("0")});
    command(run + Sets{"--out", at("whole")});
    write_file(at("rules"), std::string("[ $seed != 3 ] || ") + change);
    command(run + Sets{"--shard", "1/2", "--out", at("1")});
    for (const auto& [arguments, words] : std::vector<std::pair<Sets, std::string>>{
             {merge, "Give --engine COMMAND"},
             {merge + Sets{"--engine", engine.back()}, "seed 3, comes out otherwise"},
             {run + Sets{"--out", at("whole"), "--resume"}, "seed 3, now comes out otherwise"}}) {
      const Outcome outcome = command(arguments);
      EXPECT_EQ(outcome.code, 2) << words;
      EXPECT_THAT(outcome.err, HasSubstr(words));
    }
  }
  EXPECT_EQ(command(merge + Sets{"--recheck", "0"}).code, 0);
}

TEST_F(OwnEngine, ResumingTriesAFailedRunAgain) {
  REQUIRE_UNIX();
  const Sets run = Sets{"run", "--out", at("out")} +
                   game("[ $seed != 3 ] || [ -e " + shell_quote(at("mended")) + " ] || exit 1");
  EXPECT_EQ(command(run).code, 2);
  write_file(at("mended"), "");
  EXPECT_EQ(command(run + Sets{"--resume"}).code, 0);
}

TEST_F(OwnEngine, AnExpectationThatCanNeverFailIsAnError) {
  REQUIRE_UNIX();
  const Sets engine = game(R"([ $seed != 3 ] || echo '{"tick": 1, "unit": "imp"}')");
  const auto expecting = [&](const std::string& expect) {
    return engine + Sets{"--set", "ticks=9", "--set", "expect=[{" + expect + "}]"};
  };
  for (const auto& [expect, why] : std::vector<std::pair<std::string, std::string>>{
           {"event = 'death', unit = 'ipm', max = 0", "no run has the unit \"ipm\""},
           {"event = 'hit', target = 'elves', max = 0", "no run has the unit \"elves\""},
           {"event = 'hits', max = 0", "no run has the event \"hits\""},
           {"anomaly = 'any', unit = 'ipm'", "no run has the unit \"ipm\""},
           {"field = 'tagret', unit = 'elf', equals = 'none'", "no run has the field \"tagret\""},
           {"metric = 'wins.ocrs', max = 0.1", "no run has the faction \"ocrs\""},
           {"metric = 'elves.deaths', min = 0", "elves.deaths is never below 0"},
           {"event = 'hit', from_tick = 9, max = 0", "it looks at no tick"}}) {
    const Outcome outcome = command(Sets{"run"} + expecting(expect));
    EXPECT_EQ(outcome.code, 2) << expect;
    EXPECT_THAT(outcome.err, HasSubstr("can never fail: " + why));
  }
  EXPECT_EQ(command(Sets{"run"} + expecting("event = 'cheat', max = 0") +
                    Sets{"--set", "names=['cheat']"})
                .code,
            0);
  // One run is enough, in whichever shard it is.
  for (const auto& [unit, code] : {std::pair("imp", 0), {"ipm", 2}}) {
    const Sets run =
        Sets{"run"} + expecting(fmt::format("event = 'death', unit = '{}', max = 0", unit));
    EXPECT_EQ(command(run).code, code);
    for (const std::string shard : {"0", "1"})
      EXPECT_EQ(command(run + Sets{"--shard", shard + "/2", "--out", at(shard)}).code, 0);
    EXPECT_EQ(
        command({"merge", at("0"), at("1"), "--out", at("all"), "--engine", engine.back()}).code,
        code);
  }
  write_file(fight, "expect = [{ event = 'hit', unit = 'ipm', max = 0 }]\ngame.force = 1");
  EXPECT_EQ(command(Sets{"check", "--golden", at("golden"), "--update"} + engine).code, 2);
  EXPECT_FALSE(std::filesystem::exists(at("golden/fight.golden")));
}

TEST_F(OwnEngine, AMetricThatOnlySomeRunsHaveIsOfThoseAlone) {
  REQUIRE_UNIX();
  // The first run has the metric, or lacks it.
  for (const int odd : {1, 0}) {
    const Sets engine =
        game(fmt::format(R"([ $((seed % 2)) != {} ] || more=", \"orcs.rage\": $seed")", odd));
    const Sets run = Sets{"run"} + engine;
    const Outcome outcome =
        command(run + Sets{"--json", "--out", at("whole"), "--table", at("t.csv")});
    const json rage = json::parse(outcome.out)["scenarios"][0]["metrics"]["orcs.rage"];
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(rage["mean"], 3 - odd);
    EXPECT_EQ(rage["runs"], 2);
    const std::string rows = read_file(at("whole/metrics.csv"));
    const std::string table = read_file(at("t.csv"));
    EXPECT_THAT(table, HasSubstr(",elves.gold,orcs.rage,failed,ending\n"));
    for (int seed = 1; seed <= 4; ++seed) {
      const bool has_it = seed % 2 == odd;
      EXPECT_EQ(rows.find(fmt::format(",{},orcs,rage,", seed)) != std::string::npos, has_it);
      EXPECT_THAT(table, HasSubstr(fmt::format(",{}.25,{},0,win\n", seed,
                                               has_it ? std::to_string(seed) : "")));
    }
    EXPECT_EQ(command({"table", at("whole")}).out, table);
    for (const std::string shard : {"0", "1"})
      command(run + Sets{"--shard", shard + "/2", "--out", at(shard)});
    command({"merge", at("0"), at("1"), "--out", at("merged"), "--engine", engine.back()});
    EXPECT_TRUE(contents("merged") == contents("whole"));
    EXPECT_EQ(command({"report", at("whole"), "--out", at("report.html")}).code, 0);

    command(Sets{"run", "--out", at("always")} + game(R"(more=", \"orcs.rage\": $seed")"));
    const Sets compare{"compare", at("whole"), at("always"), "--metric", "orcs.rage", "--json"};
    const json shift = json::parse(command(compare).out)["scenarios"][0]["metrics"][0];
    EXPECT_EQ(shift["a"], 3 - odd);
    EXPECT_EQ(shift["difference"], 0);
    EXPECT_EQ(command(compare + Sets{"--fail-on", "orcs.rage:1"}).code, 1);
  }
}

TEST_F(OwnEngine, AGamesMetricsAreGuardedWithAndWithoutReplays) {
  REQUIRE_UNIX();
  const auto with_loot = [&](const std::string& loot) {
    return game(loot.empty() ? ":" : R"([ $seed != 2 ] || more=', "orcs.loot": )" + loot + "'");
  };
  for (const bool records : {true, false}) {
    const Sets check{"check", "--golden", at(records ? "golden" : "bare")};
    const Sets run{"run", "--replays", records ? "all" : "none", "--out"};
    command(check + with_loot("100") + Sets{"--update", "--replay-seeds", records ? "4" : "0"});
    command(run + Sets{at("a")} + with_loot("100"));
    EXPECT_EQ(command(check + with_loot("100")).code, 0);
    for (const std::string loot : {"0.5", ""}) {
      const std::string change = "orcs.loot 100 -> " + (loot.empty() ? "none" : loot);
      command(run + Sets{at("b")} + with_loot(loot));
      const Outcome checked = command(check + with_loot(loot));
      const Outcome diffed = command({"diff", at("a"), at("b")});
      EXPECT_THAT((std::array{checked.code, diffed.code}), Each(1));
      EXPECT_THAT(checked.out, HasSubstr(change));
      EXPECT_THAT(diffed.out,
                  HasSubstr(records || !loot.empty() ? change : "which metrics it has"));
    }
    EXPECT_EQ(command(check + with_loot("0.5") + Sets{"--update"}).code, 0);
    EXPECT_EQ(command(check + with_loot("0.5")).code, 0);
    EXPECT_EQ(command(check + with_loot("0.51") + Sets{"--set", "tolerance=0.01"}).code, 0);
    EXPECT_EQ(command(check + with_loot("0.52") + Sets{"--set", "tolerance=0.01"}).code, 1);
  }
}

TEST_F(OwnEngine, WhoSurvivesIsGuardedThoughAsManyDo) {
  REQUIRE_UNIX();
  const auto killing = [&](const char* dead, const char* living) {
    return game(fmt::format(
        R"(printf '{{"tick": 1, "unit": "%s", "event": "%s"}}\n' {0} spawn {0} death {1} death {1} spawn)",
        dead, living));
  };
  const Sets check{"check", "--golden", at("golden")};
  command(check + killing("x", "y") + Sets{"--update", "--replay-seeds", "0"});
  command(Sets{"run", "--out", at("a")} + killing("x", "y"));
  command(Sets{"run", "--out", at("b")} + killing("y", "x"));
  EXPECT_THAT(command(check + killing("y", "x")).out, HasSubstr("who survives differs"));
  EXPECT_THAT(command({"diff", at("a"), at("b")}).out, HasSubstr("x survives on one side only"));
  const Outcome outcome =
      command({"diff", at("a/replays/fight/1.skr"), at("b/replays/fight/1.skr")});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("x  survives false -> true"));
}

// Its runs differ in which metrics they have, and only its first two seeds have golden replays.
TEST_F(OwnEngine, AGamesGoldenAndResultsOfFormatTwoGiveNoFalseDifference) {
  REQUIRE_UNIX();
  std::filesystem::copy(source_path("tests/fixtures/v2/game"), folder.path(),
                        std::filesystem::copy_options::recursive);
  for (const auto& [line, code] : std::vector<std::pair<std::string, int>>{
           {"$S check loot.toml --engine 'sh loot.sh' --golden golden", 0},
           {"$S check loot.toml --engine 'GOLD=9 sh loot.sh' --golden golden", 1},
           {"$S merge 0 1 --engine 'GOLD=9 sh loot.sh' --out old", 2},
           {"$S merge 0 1 --engine 'sh loot.sh' --out old", 0},
           {"$S verify old/replays/loot/2.skr --engine 'sh loot.sh'", 0},
           {"$S run loot.toml --engine 'sh loot.sh' --out new && $S diff old new && $S diff new "
            "old",
            0},
           {"$S compare old new --fail-on party.gold:0 && $S report old new && $S table old", 0},
           {"$S run loot.toml --engine 'GOLD=9 sh loot.sh' --out rich && $S diff old rich", 1},
           {"$S run loot.toml --engine 'sh loot.sh' --out old --resume && diff -r -x replays -x "
            "runs.ledger old new && $S diff old new",
            0},
           {"$S check loot.toml --engine 'sh loot.sh' --golden golden --update", 0}}) {
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.code, code) << line << outcome.out << outcome.err;
  }
  EXPECT_THAT(read_file(at("golden/loot.golden")), HasSubstr("format = 3"));
}

// The pipe `held` stays open while any of them lives, so `cat` ends only when all have.
TEST_F(OwnEngine, NeitherTheGameNorItsChildrenOutliveSkirmish) {
  REQUIRE_UNIX();
  write_file(at("hang.sh"),
             "exec 4>held; sleep 600 & timeout 600 sh -c 'echo >ready; sleep 600'; exit");
  for (const std::string signal : {"HUP", "KILL", "TERM"}) {
    const Outcome outcome = shell(
        "rm -f held ready; mkfifo held ready; timeout 100 cat held & reader=$!; "
        "TMPDIR=$PWD $S run fight.toml --seed 1 --engine 'sh hang.sh' & own=$!; cat ready; kill -" +
        signal + " $own; wait $reader");
    EXPECT_EQ(outcome.code, 0) << signal;
  }
}

TEST_F(OwnEngine, TheSelfCheckFindsAGameThatDoesNotRepeat) {
  REQUIRE_UNIX();
  EXPECT_EQ(command(Sets{"run"} + game() + Sets{"--self-check"}).code, 0);
  EXPECT_THAT(command(Sets{"run"} + game("x=$$") + Sets{"--self-check"}).out,
              HasSubstr("differs from tick 2: elf#1 x is "));
}

TEST_F(OwnEngine, TheCHeaderKeepsEveryByteAndDigit) {
  REQUIRE_UNIX();
  write_file(at("odd.c"), R"(#include <skirmish_trace.h>
int main(int count, char** words) {
  struct SkirmishTrace trace = skirmish_begin(stdout, "odd", 1, 16);
  skirmish_unit(&trace, 0, "a");
  skirmish_text(&trace, "says", "\"\\\n\xc3\xa9");
  skirmish_pair(&trace, "position", 0.1 + 0.2, 1.0 / (count - 1));
  skirmish_under(&trace, "mind");
  skirmish_flag(&trace, "calm", !words[1]);
  skirmish_end(&trace, 1, NULL);
  return skirmish_close(&trace);
})");
  const Outcome outcome =
      shell(fmt::format("c++ -x c++ -Wall -Wextra -Werror -I{} odd.c -o odd && ./odd | $S import - "
                        "--out odd.skr >&2 && $S inspect odd.skr --state",
                        shell_quote(source_path("include"))));
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const json state = json::parse(outcome.out);
  EXPECT_EQ(state["says"], "\"\\\né");
  EXPECT_EQ(state["position"], json({0.1 + 0.2, "inf"}));
  EXPECT_EQ(state["mind"]["calm"], true);
}

}  // namespace skirmish::test
