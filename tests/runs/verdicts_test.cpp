#include "tests/models/lua/desk.hpp"
#include "tests/runs/batch_fixture.hpp"

namespace skirmish::test {

class Verdicts : public Batches {
 protected:
  /// Each assignment after a `--set`.
  static Sets setting(const Sets& assignments) {
    Sets arguments;
    for (const std::string& one : assignments) arguments = arguments + Sets{"--set", one};
    return arguments;
  }
};

TEST_F(Verdicts, AnExpectationThatCanNeverFailIsAnError) {
  for (const auto& [expect, why] : std::vector<std::pair<std::string, std::string>>{
           {"event = 'hit', from_tick = 100, max = 0", "it looks at no tick, as the last is 99"},
           {"event = 'leave', target = 'a', max = 0", "a leave event has no target"},
           {"event = 'hit', detail = 'death', max = 3", "\"death\" is no skill or state"},
           {"event = 'hit', min = 0", "the number of hit events is always within its bounds"},
           {"anomaly = 'any', min = 0", "the number of anomalies is always within its bounds"},
           {"anomaly = 'stall'", "only a fight with stop"},
           {"metric = 'red.deaths', min = 0", "red.deaths is never below 0"},
           {"metric = 'wins.red', min = 0, max = 1", "wins.red is always within its bounds"},
           {"metric = 'wins.birds', max = 0.5", "\"birds\" is in no conflict"}}) {
    write_file(pair, "expect = [{ " + expect + " }]\n" + pair_toml);
    const Sets birds = setting({"factions.birds={}"});
    for (const Sets& arguments : {Sets{"run", pair}, Sets{"check", pair, "--golden", at("golden")},
                                  Sets{"shrink", pair, "--failing", "--out", at("small.toml")}}) {
      const Outcome outcome = command(arguments + birds);
      EXPECT_EQ(outcome.code, 2) << expect;
      EXPECT_THAT(outcome.err,
                  AllOf(HasSubstr("pair.toml:1:"), HasSubstr("can never fail: " + why)));
    }
    EXPECT_EQ(command(Sets{"view", pair, "--out", at("view.html")} + birds).code, 0) << expect;
  }
  write_file(pair, std::string("expect = [{ event = 'hit', min = 0 }]\n") + pair_toml);
  EXPECT_EQ(command({"lint", pair}).code, 1);
}

TEST_F(Verdicts, AnExpectationThatCanNeverHoldFailsAndASingleUnitMayJustBeNamed) {
  EXPECT_EQ(command(Sets{"run", pair} + setting({"expect=[{event='hit', from_tick=100}]"})).code,
            1);
  EXPECT_EQ(command(Sets{"run", pair} +
                    setting({"spawn.a.count=2", "expect=[{metric='a#1.hits', min=0}]"}))
                .code,
            0);
}

TEST_F(Verdicts, StoredRunsWithAnExpectationThatCanNeverFailOpenWhole) {
  const std::string stored = source_path("tests/fixtures/v2/unfailing");
  const std::string replay = stored + "/0/replays/idle/1.skr";
  for (const Sets& arguments :
       {Sets{"verify", replay}, Sets{"explain", replay, "--tick", "1", "--unit", "a"},
        Sets{"view", replay, "--out", at("view.html")},
        Sets{"merge", stored + "/0", stored + "/1", "--out", at("all")},
        Sets{"view", at("all/resolved/idle.toml"), "--seed", "2", "--out", at("view.html")},
        Sets{"report", at("all"), "--out", at("report.html")},
        Sets{"diff", at("all"), at("all"), "--strict"}}) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 0) << arguments[0] << outcome.out << outcome.err;
  }
}

TEST_F(Verdicts, StoredRunsWithAMonsterThatHasNoLifeOpenWhole) {
  const std::string stored = source_path("tests/fixtures/v2/lifeless");
  const std::string replay = stored + "/replays/rat/1.skr";
  for (const Sets& arguments :
       {Sets{"explain", replay, "--tick", "1", "--unit", "rat"},
        Sets{"view", replay, "--out", at("view.html")},
        Sets{"report", stored, "--out", at("report.html")}, Sets{"diff", stored, stored}}) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 0) << arguments[0] << outcome.out << outcome.err;
  }
  EXPECT_THAT(command({"run", stored + "/resolved/rat.toml"}).err, HasSubstr("has no life"));
}

TEST_F(Verdicts, AnOptionThatDoesNotApplyIsRefused) {
  run_pair("out");
  write_file(at("study.json"),
             R"({"metric": "", "base": 0, "variants": 0, "runs": 0, "effects": []})");
  for (const auto& [arguments, words] : std::vector<std::pair<Sets, std::string>>{
           {{"run", pair, "--keyframes", "5"}, "--keyframes does not apply"},
           {{"run", pair, "--until-error", "ticks:+1"}, "takes no + or -"},
           {{"check", pair, "--golden", at("golden"), "--replay-seeds", "1"}, "needs --update"},
           {{"merge", at("out"), "--engine", "true", "--out", at("all")}, "take no --engine"},
           {{"compare", at("out"), at("out"), "--no-fail-unsure"}, "need --fail-on"},
           {{"report", at("study.json"), "--sample", "1", "--out", at("r.html")},
            "without a result folder"},
           {{"bench", "brawl", "--encoding", "CP949"}, "--encoding is for a scenario's file"}}) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(Verdicts, ARunThatRunsOutOfMemoryCostsThatRunAlone) {
  REQUIRE_UNIX();
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer can't run under a limit on memory";
#endif
  // 900 units keep 120 KB or more each, which is over the 100 MB that the process may have.
  std::string arguments;
  for (const std::string& one :
       with_script("return { params = { n = 0 }, memory = { s = {} }, think = function(_, m, p) "
                   "local s = string.rep('x', p.n) m.s = { s, s } end }"))
    arguments += " --set " + shell_quote(one);
  const Outcome outcome = shell(
      "ulimit -v 100000; $S run pair.toml --jobs 1 --ticks 2 --out out --replays none" + arguments +
      " --set map.size=[60,60] --set spawn.a.count=900 --sweep types.a.ai.n=1,60000,2");
  EXPECT_EQ(outcome.code, 2) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("types.a.ai.n=60000; seed 1: the run ran out of memory"));
  EXPECT_THAT(read_file(at("out/runs.csv")), AllOf(HasSubstr("n=1,1,2,"), HasSubstr("n=2,1,2,")));
}

TEST_F(Verdicts, TheCommandThatAReportPrintsShowsARunThatStoppedInItsFirstTick) {
  EXPECT_EQ(
      command(Sets{"run", pair, "--out", at("out")} + setting(thinking("error('oops')"))).code, 2);
  const std::string replay = at("out/replays/pair/1.skr");
  EXPECT_THAT(command({"report", at("out"), "--out", at("report.html")}).out,
              HasSubstr("skirmish view " + shell_quote(replay)));
  EXPECT_EQ(command({"view", replay, "--out", at("view.html")}).code, 0);
  EXPECT_EQ(command({"view", replay, run_pair("sound"), "--out", at("view.html")}).code, 0);
}

TEST_F(Verdicts, ASweptTextIsOneColumnWhateverItHolds) {
  const Sets run = Sets{"run", pair, "--ticks", "1", "--table", at("t.csv"), "--metrics", "ticks"} +
                   setting(with_script("return { params = { w = '' }, think = function() end }"));
  ASSERT_EQ(command(run + Sets{"--sweep", R"(types.a.ai.w="a;b=c",d;e=f,it's,"\";g=h")", "--sweep",
                               "types.b.hp=7"})
                .code,
            0);
  const std::string table = read_file(at("t.csv"));
  EXPECT_THAT(table, HasSubstr("scenario,seed,types.a.ai.w,types.b.hp,winner,"));
  for (const std::string cell : {"a;b=c", "d;e=f", "it's", R"(""";g=h")"})
    EXPECT_THAT(table, HasSubstr("\npair,1," + cell + ",7,"));
}

TEST_F(Verdicts, ABaselineOfAnotherFightGivesNoVerdict) {
  const Outcome other = command({"bench", pair, "--json", "--set", "types.a.ai.fight=true"});
  const Outcome outcome = command(
      {"bench", pair, "--rounds", "2", "--baseline", write_file(at("speed.json"), other.out)});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("it is of other work: its hash is"));
}

TEST_F(Verdicts, AReaderThatLeavesGetsNoComplaint) {
  REQUIRE_UNIX();
  run_pair("out", {"--set", "types.b.hp=100000", "--ticks", "5000"});
  EXPECT_EQ(shell("$S inspect out/replays/pair/1.skr --state --tick 0..4999 | head -1").err, "");
  EXPECT_THAT(shell("$S run pair.toml >/dev/full").err, HasSubstr("cannot write the result"));
}

TEST_F(Verdicts, TheSlurmScriptTakesJobsAndGivesAnEngineToTheMerge) {
  REQUIRE_UNIX();
  // This sbatch runs the job, or each of the two in an array, at once.
  write_file(at("sbatch"), R"(#!/bin/sh
tasks=0
while [ "${1#--}" != "$1" ]; do case $1 in --array=*) tasks="0 1" ;; esac; shift; done
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task "$@" >&2 || exit; done
)");
  write_file(at("game.toml"), "seeds = '1..4'\n[game]\n");
  for (const char* batch : {"pair.toml --seeds 1..4", "pair.toml --jobs=2 --seeds 1..4",
                            R"(game.toml --jobs 2 --engine "printf '{}\n{\"end\": 1}'")"}) {
    const Outcome outcome =
        shell("chmod +x sbatch; rm -rf all*; PATH=$PWD:$PATH SKIRMISH=$S " +
              shell_quote(source_path("slurm/batch.sbatch")) + " 2 all " + batch);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(std::ranges::count(read_file(at("all/runs.csv")), '\n'), 1 + 4);
  }
}

}  // namespace skirmish::test
