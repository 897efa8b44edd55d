#include <fmt/core.h>

#include <csignal>
#include <thread>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/sweep.hpp"
#include "tests/runs/batch_fixture.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace skirmish::test {

namespace fs = std::filesystem;

TEST(Sweep, TakesListsRangesAndEveryCombination) {
  EXPECT_THAT(
      expand_sweeps({"a=1..5:2,9", "b=[1, 2],'x,y'"}),
      ElementsAre(Variant{{"a", "1"}, {"b", "[1, 2]"}}, Variant{{"a", "1"}, {"b", "'x,y'"}},
                  Variant{{"a", "3"}, {"b", "[1, 2]"}}, Variant{{"a", "3"}, {"b", "'x,y'"}},
                  Variant{{"a", "5"}, {"b", "[1, 2]"}}, Variant{{"a", "5"}, {"b", "'x,y'"}},
                  Variant{{"a", "9"}, {"b", "[1, 2]"}}, Variant{{"a", "9"}, {"b", "'x,y'"}}));
  EXPECT_THAT(expand_sweeps({"a=0..0.3:0.1"}),
              ElementsAre(Variant{{"a", "0"}}, Variant{{"a", "0.1"}}, Variant{{"a", "0.2"}},
                          Variant{{"a", "0.3"}}));
  for (const Sets& bad : {Sets{"a"},
                          {"a="},
                          {"a=5..1"},
                          {"a=1..2:0"},
                          {"a=1,1"},
                          {"a=1", "a=2"},
                          {"a=1..999999999"},
                          {"a=1..101", "b=1..100"}}) {
    EXPECT_THROW((void)expand_sweeps(bad), InputError) << bad[0];
  }
}

TEST(Sweep, ALedgerReadsTheKeysAndValuesBackFromAVariantsName) {
  for (const Variant& variant : expand_sweeps({"a='x;y=1',u;v=2,w;z", "b={c = 1}"}))
    EXPECT_EQ(variant_named(join(assignments_of(variant), ";")), variant);
}

TEST_F(Batches, AReportIsTheSameAtAnyJobs) {
  run_pair("out", {"--seeds", "1..9", "--replays", "none"});
  for (const char* jobs : {"1", "3"})
    EXPECT_EQ(command({"report", at("out"), "--jobs", jobs, "--out", at(jobs)}).code, 0);
  EXPECT_THAT(read_file(at("1")), HasSubstr(R"("heat":{"runs":9,)"));
  EXPECT_TRUE(read_file(at("1")) == read_file(at("3")));
}

TEST_F(Batches, ASweepIsRankedAndEachVariantEqualsThatSetAlone) {
  const Outcome swept = command(duel("swept", "1..20") + Sets{"--sweep", "types.a.hp=10..400:10"});
  EXPECT_THAT(swept.out, ContainsRegex("wins.red.*\n +1  types.a.hp=1[0-9]0 +20 +0 +1 "));
  EXPECT_THAT(
      command(duel("low", "1..5") + Sets{"--sweep", "types.a.hp=10,400", "--rank=-ticks"}).out,
      HasSubstr("1  types.a.hp=10 "));
  run(duel("alone", "7") + Sets{"--set", "types.a.hp=390"});
  EXPECT_EQ(read_file(at("swept/replays/pair/types.a.hp=390/7.skr")),
            read_file(at("alone/replays/pair/7.skr")));
  EXPECT_THAT(read_file(at("swept/runs.csv")), HasSubstr("\npair,types.a.hp=390,7,"));
}

TEST_F(Batches, AVariantsNameCannotLeadOutOfTheFolder) {
  run(duel("out/in", "1") + Sets{"--sweep", "states.s.group=../../../../x,y"});
  for (const auto& [path, bytes] : contents("out")) EXPECT_THAT(path, testing::StartsWith("in/"));
}

TEST_F(Batches, UntilErrorStopsAtTheFirstBlockThatIsSureEnough) {
  const auto ticks = [&](const Sets& more) {
    return json::parse(
        command(duel("out", "1..100000") + no_replays + more + Sets{"--json"}).out)["scenarios"][0];
  };
  const json sure = ticks({"--until-error", "ticks:1%"});
  const auto margin = [](const json& of) {
    return 1.97 * of["ticks"]["deviation"].get<double>() / std::sqrt(of["runs"].get<double>()) /
           of["ticks"]["mean"].get<double>();
  };
  const int runs = sure["runs"];
  ASSERT_EQ(runs % 100, 0);
  ASSERT_GT(runs, 100);
  EXPECT_LE(margin(sure), 0.01001);
  EXPECT_GT(margin(json::parse(command(duel("less", fmt::format("1..{}", runs - 100)) + no_replays +
                                       Sets{"--json"})
                                   .out)["scenarios"][0]),
            0.00999);
  EXPECT_EQ(ticks({"--until-error", "ticks:1%", "--jobs", "7"}), sure);
  EXPECT_THAT(command(duel("out", "1") + Sets{"--until-error", "all.daeths:1"}).err,
              HasSubstr("did you mean \"all.deaths\"?"));
}

TEST_F(Batches, MergedShardsAreTheBytesOfOneRun) {
  const Sets more{"--sweep",   "types.a.hp=50,100",
                  "--set",     "expect=[{metric='a.deaths', max=0}]",
                  "--replays", "failed"};
  ASSERT_EQ(command(duel("whole", "1..9") + more).code, 1);
  for (int i = 0; i < 4; ++i)
    (void)command(duel(fmt::format("s{}", i), "1..9") + more +
                  Sets{"--shard", fmt::format("{}/4", i)});
  EXPECT_EQ(command({"merge", at("s2"), at("s0"), at("s3"), at("s1"), "--out", at("merged")}).code,
            1);
  EXPECT_TRUE(contents("merged") == contents("whole"));

  (void)command(duel("foreign", "1..10") + more + Sets{"--shard", "3/4"});
  for (const auto& [last, words] : {std::pair("", "missing shards: 3/4"),
                                    {"s0", "are both shard 0/4"},
                                    {"foreign", "not of one batch"},
                                    {"nothing", "no finished batch"}}) {
    const Outcome refused =
        command(Sets{"merge", at("s0"), at("s1"), at("s2")} +
                (*last != 0 ? Sets{at(last)} : Sets{}) + Sets{"--out", at("bad")});
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.err, HasSubstr(words));
    EXPECT_FALSE(fs::exists(at("bad")));
  }
}

// tests/scripts/wine.sh does the like for Windows.
#ifndef _WIN32
namespace {

/// Runs the real program, and signals it once its ledger has grown past `bytes`.
[[nodiscard]] int run_until(const Sets& arguments, const fs::path& out, std::uintmax_t bytes,
                            int signal) {
  std::vector<char*> argv{const_cast<char*>(SKIRMISH_PROGRAM)};
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  const pid_t child = fork();
  if (child == 0) _exit(execv(argv[0], argv.data()));
  int status = 0;
  for (std::error_code error; waitpid(child, &status, WNOHANG) == 0; std::this_thread::yield()) {
    if (fs::file_size(out / ".incomplete/runs.ledger", error) <= bytes || error) continue;
    kill(child, signal);
    waitpid(child, &status, 0);
    break;
  }
  return status;
}

}  // namespace

TEST_F(Batches, AKilledBatchHarmsNoEarlierResultAndResumesToTheSameBytes) {
  run(duel("whole", "1..1500"));
  run(duel("out", "1..3") + Sets{"--set", "types.a.hp=7"});
  const auto earlier = contents("out");
  ASSERT_TRUE(WIFSIGNALED(run_until(duel("out", "1..1500"), at("out"), 30'000, SIGKILL)));
  for (const auto& [path, bytes] : earlier) EXPECT_EQ(read_file(at("out/" + path)), bytes) << path;
  EXPECT_THAT(command(duel("out", "1..1499") + Sets{"--resume"}).err,
              HasSubstr("holds another batch"));
  EXPECT_EQ(
      WEXITSTATUS(run_until(duel("out", "1..1500") + Sets{"--resume"}, at("out"), 120'000, SIGINT)),
      130);

  const auto written = fs::last_write_time(at("out/.incomplete/replays/pair/100.skr"));
  run(duel("out", "1..1500") + Sets{"--resume"});
  EXPECT_EQ(fs::last_write_time(at("out/replays/pair/100.skr")), written);
  EXPECT_TRUE(contents("out") == contents("whole"));
  EXPECT_THAT(command(duel("out", "1..1500") + Sets{"--resume"}).out, HasSubstr("1500"));
  EXPECT_EQ(fs::last_write_time(at("out/replays/pair/100.skr")), written);
}
#endif

TEST_F(Batches, ALedgerCutAnywhereResumes) {
  run(duel("whole", "1..3") + no_replays);
  const std::string ledger = read_file(at("whole/runs.ledger"));
  for (std::size_t size = ledger.find('\n') + 1; size <= ledger.size();
       size += size + 40 < ledger.size() ? 37U : 1U) {
    fs::remove_all(at("out"));
    write_file(at("out/.incomplete/runs.ledger"), ledger.substr(0, size));
    write_file(at("out/.incomplete/resolved/pair.toml"), read_file(at("whole/resolved/pair.toml")));
    run(duel("out", "1..3") + no_replays + Sets{"--resume"});
    ASSERT_TRUE(contents("out") == contents("whole")) << size;
  }
}

TEST_F(Batches, TwoCannotShareAFolder) {
  const FolderLock first(at("out"));
  const Outcome second = command(duel("out", "1"));
  EXPECT_EQ(second.code, 3);
  EXPECT_THAT(second.err, HasSubstr("being written by another process"));
}

TEST_F(Batches, AResultFolderAmongTheScenariosIsNotRun) {
  run({"run", folder.path(), "--out", at("out")});
  run({"run", folder.path(), "--out", at("out")});
}

TEST_F(Batches, DiffOfFoldersGroupsRunsByTheirFirstCauseEvenWithoutReplays) {
  run(duel("a", "1..6"));
  EXPECT_EQ(command({"diff", at("a"), at("a")}).out, "identical over 6 runs\n");
  run(duel("b", "1..7") + no_replays + Sets{"--set", "types.a.attack=1"});
  const Outcome outcome = command({"diff", at("a"), at("b"), "--json"});
  EXPECT_EQ(outcome.code, 1);
  const json groups = json::parse(outcome.out)["groups"];
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0]["cause"], "b hp: in_range");
  EXPECT_EQ(groups[0]["runs"], 6);
  EXPECT_EQ(groups[1]["cause"], "only in " + at("b"));
}

TEST_F(Batches, ABatchComparedWithItselfShowsExactlyZero) {
  run(duel("a", "1..50") + no_replays);
  const json result =
      json::parse(command({"compare", at("a"), at("a"), "--json", "--fail-on", "ticks:0"}).out);
  EXPECT_EQ(result["passed"], true);
  ASSERT_GT(result["scenarios"][0]["metrics"].size(), 50U);
  for (const json& metric : result["scenarios"][0]["metrics"]) {
    EXPECT_EQ(metric["difference"], 0);
    EXPECT_EQ(metric["interval"], json({0, 0}));
  }
}

// Renaming a unit gives it other dice, and changes nothing else.
TEST_F(Batches, FalseAlarmsStayWithinTheStatedRate) {
  constexpr int trials = 200;
  int alarms = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string seeds = fmt::format("{}..{}", 40 * trial, 40 * trial + 39);
    run(duel("a", seeds) + no_replays + Sets{"--jobs", "1"});
    run(duel("b", seeds) + no_replays + Sets{"--jobs", "1", "--set", "spawn.0.name=c"});
    const ScenarioComparison scenario = compared({.alpha = 0.2});
    ASSERT_GT(scenario.changed_runs, 30);
    alarms += std::ranges::any_of(scenario.shifts, &MetricShift::moved) ||
                      std::ranges::any_of(scenario.wins, &MetricShift::moved)
                  ? 1
                  : 0;
  }
  EXPECT_LE(alarms, trials / 5);
}

TEST_F(Batches, APlantedFivePercentEffectIsFoundAndFailsItsGate) {
  // Ten blows each, which nobody dies of; afterwards with other dice, and 5% harder.
  const Sets long_lived = no_replays + Sets{"--set",   "types.b.hp=99999",
                                            "--set",   "skills.hit.damage=[500, 1500]",
                                            "--set",   "types.b.ai.fight=false",
                                            "--ticks", "100"};
  run(duel("a", "1..200") + long_lived);
  run(duel("b", "1..200") + long_lived +
      Sets{"--set", "spawn.0.name=c", "--set", "types.a.damage_percent=105"});
  const ScenarioComparison scenario = compared();
  const MetricShift& damage =
      *std::ranges::find(scenario.shifts, "b.damage_taken", &MetricShift::name);
  EXPECT_TRUE(damage.moved());
  EXPECT_TRUE(damage.interval.holds(500));
  for (const auto& [gate, code] : {std::pair("b.damage_taken:2%", 1),
                                   {"b.damage_taken:+200", 1},
                                   {"b.damage_taken:-2%", 0},
                                   {"b.damage_taken:9%", 0},
                                   {"b.nonsense:1", 2},
                                   {"a.hits:1", 2}}) {
    EXPECT_EQ(command({"compare", at("a"), at("b"), "--fail-on", gate}).code, code) << gate;
  }
  EXPECT_THAT(
      command({"compare", at("a"), at("b")}).out,
      HasSubstr(fmt::format("resolved/pair.toml --seed {} ", scenario.shifts[0].outliers[0].seed)));
}

TEST(Statistics, MatchPublishedValues) {
  RunningStats spread;
  for (const int value : {2, 4, 4, 4, 5, 5, 7, 9}) spread.add(value);
  EXPECT_NEAR(spread.deviation(), std::sqrt(32.0 / 7), 1e-12);
  EXPECT_NEAR(spread.margin(0.05), 2.365 * std::sqrt(32.0 / 7 / 8),
              1e-3);  // Student's t for 7 degrees.
  EXPECT_FALSE(difference_interval(spread, 0.05).holds(0));
  EXPECT_TRUE(
      difference_interval(spread, 0.005).holds(0));  // Eight of eight go one way once in 128.
  EXPECT_NEAR(share_interval(0, 10, 0.05).high, 0.2775, 1e-4);
  EXPECT_NEAR(share_interval(50, 100, 0.05).low, 0.4038, 1e-4);
}

}  // namespace skirmish::test
