#include <sstream>

#include "cli/cli.hpp"
#include "core/base/text.hpp"
#include "core/commands/registry.hpp"
#include "core/runs/timing.hpp"
#include "core/scenario/load/setup.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

namespace {

std::vector<json> json_lines(const std::string& text) {
  std::vector<json> lines;
  for (const std::string_view line : split(trim(text), '\n')) lines.push_back(json::parse(line));
  return lines;
}

}  // namespace

TEST_F(Cli, RunWritesTheDocumentedFiles) {
  run_pair("out", {"--seeds", "1,7..8", "--set", "stop=one_side_left"});
  auto files = contents("out");
  EXPECT_EQ(files.size(), 8U);
  EXPECT_TRUE(files.contains("replays/pair/8.skr"));
  EXPECT_THAT(files["runs.csv"], MatchesRegex("scenario,variant,seed,ticks,winner,hash,ending\n("
                                              "pair,,[178],91,red,[0-9a-f]{16},win\n){3}"));
  EXPECT_THAT(files["metrics.csv"],
              testing::StartsWith(
                  "scenario,variant,seed,subject,metric,value\npair,,1,all,damage_dealt,100\n"));
  const json summary = json::parse(files["summary.json"])["scenarios"][0];
  EXPECT_EQ(summary["wins"]["red"], 3);
  EXPECT_EQ(summary["metrics"]["a.hits"]["mean"], 10);
}

TEST_F(Cli, EveryOutputIsTheSameAtAnyNumberOfJobs) {
  for (const char* jobs : {"1", "2", "7"}) {
    ASSERT_EQ(
        command({"run", scenarios, "--seeds", "1..8", "--jobs", jobs, "--out", at(jobs)}).code, 0);
  }
  EXPECT_TRUE(contents("1") == contents("2"));
  EXPECT_TRUE(contents("1") == contents("7"));
}

TEST_F(Cli, ASeedAloneEqualsThatSeedInABatchAndEachBundledScenarioVerifies) {
  ASSERT_EQ(command({"run", scenarios, "--seeds", "1..6", "--out", at("batch")}).code, 0);
  ASSERT_EQ(command({"run", scenarios, "--seed", "5", "--out", at("alone")}).code, 0);
  auto batch = contents("batch");
  for (const auto& [name, bytes] : contents("alone")) {
    if (name.ends_with(".csv")) {
      for (const std::string_view line : split(bytes, '\n'))
        ASSERT_NE(batch[name].find(line), std::string::npos) << line;
    } else if (name.ends_with(".skr")) {
      EXPECT_TRUE(bytes == batch[name]) << name;
      EXPECT_EQ(command({"verify", "--strict", at("alone/" + name)}).code, 0) << name;
    }
  }
}

TEST_F(Cli, AFailedExpectationIsExitOneAndKeepsItsReplayOnRequest) {
  const std::string path = write_file(
      at("pair.toml"), std::string(pair_toml) + "[[expect]]\nmetric = 'a.hits'\nmin = 1\n");
  const Outcome outcome =
      command({"run", path, "--seeds", "1..30", "--ticks", "1", "--replays", "failed", "--out",
               at("out"), "--set", "types.a.ai.fight=true", "--set", "types.a.hit=50"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("pair.toml:29:1: failed in"),
                                 HasSubstr("a.hits is 0; expected at least 1")));
  auto files = contents("out");
  const std::size_t failed = json::parse(files["summary.json"])["failed_runs"];
  EXPECT_THAT(failed, AllOf(Ge(5U), Le(25U)));
  EXPECT_EQ(files.size(), failed + 5);
}

TEST_F(Cli, BadInputAnywhereIsExitTwoBeforeAnythingIsWritten) {
  const std::string bad = write_file(at("z.toml"), "ticks = 'long'");
  const std::vector<Sets> cases{{pair, bad},
                                {pair, pair},
                                {at("missing.toml")},
                                {pair, "--seeds", "3..1"},
                                {pair, "--jobs", "0"},
                                {pair, "--seed", "1", "--seeds", "2"},
                                {pair, "--replays", "some"},
                                {pair, "--set", "x"},
                                {pair, "--frobnicate"},
                                {}};
  for (const Sets& arguments : cases) {
    const Outcome outcome = command(Sets{"run", "--out", at("out")} + arguments);
    EXPECT_EQ(outcome.code, 2) << join(arguments, " ");
    EXPECT_NE(outcome.err, "");
    EXPECT_EQ(outcome.out, "");
    EXPECT_FALSE(std::filesystem::exists(at("out")));
  }
  EXPECT_THAT(command({"rnu"}).err, HasSubstr("did you mean \"run\"?"));
  EXPECT_EQ(command({}).code, 2);
  EXPECT_EQ(command({"diff", "--help"}).code, 0);
}

TEST_F(Cli, AnUnwritableFolderOrADamagedReplayIsExitThree) {
  EXPECT_EQ(command({"run", pair, "--out", pair + "/out"}).code, 3);
  const std::string cut = write_file(at("cut.skr"), read_file(run_pair("out")).substr(0, 900));
  for (const Sets& arguments :
       {Sets{"diff", cut, cut}, Sets{"verify", cut}, Sets{"inspect", cut}}) {
    EXPECT_EQ(command(arguments).code, 3);
  }
}

TEST_F(Cli, DiffSaysWhatDiffersAsTextAndAsJson) {
  const std::string before = run_pair("before");
  const std::string after = run_pair("after", {"--set", "skills.hit.cooldown_ms=2000"});
  const Outcome text = command({"diff", before, after});
  EXPECT_EQ(text.code, 1);
  for (const char* line :
       {"pair, seed 1: behaviour differs from tick 10 (1 s)\n  b  hp 80 -> 90\n    before: "
        "no_order",
        "a hit b (hit, 10)",
        "the mind of a differed first, at tick 0: cooldowns[hit].ready_at 10 -> 20\n",
        "the scenarios differ: skills.hit.cooldown_ms (not set) -> 2000\n",
        "winner red -> timeout"}) {
    EXPECT_THAT(text.out, HasSubstr(line));
  }
  const json result = json::parse(command({"diff", before, after, "--json"}).out);
  EXPECT_EQ(result["identical"], false);
  EXPECT_EQ(result["first"],
            json::parse(R"({"tick": 10, "unit": "b", "field": "hp", "a": 80, "b": 90})"));
  const Outcome same = command({"diff", before, before, "--json"});
  EXPECT_EQ(same.code, 0);
  EXPECT_EQ(json::parse(same.out)["identical"], true);
}

TEST_F(Cli, VerifyFindsAReplayThatThisBuildNoLongerReproduces) {
  const std::string path = run_pair("out");
  Registry changed = builtin_models();
  changed[0].make = [make = changed[0].make](facade::Setup& setup, const Input& section) {
    behind(setup).scenario().skills[0].cooldown += 1;
    return make(setup, section);
  };
  std::ostringstream out;
  EXPECT_EQ(cli::run({"verify", path}, changed, {out, out}), 1);
  EXPECT_THAT(out.str(), HasSubstr("behaviour differs from tick 10"));
}

TEST_F(Cli, InspectGivesEventsStateSummaryAndAScenarioThatRunsTheSame) {
  const std::string path = run_pair("out");
  EXPECT_THAT(
      json_lines(command({"inspect", path, "--events"}).out),
      testing::Contains(json::parse(
          R"({"tick": 0, "unit": "a", "event": "target", "target": "b", "reason": "in_range"})")));
  EXPECT_EQ(
      json_lines(command({"inspect", path, "--events", "--tick", "10", "--unit", "b"}).out).size(),
      2U);  // A cast and a hit.

  const std::vector<json> state =
      json_lines(command({"inspect", path, "--state", "--tick", "20"}).out);
  ASSERT_EQ(state.size(), 2U);
  EXPECT_EQ(state[1]["hp"], 70);
  EXPECT_EQ(state[1]["position"], json::parse("[6, 5]"));
  EXPECT_EQ(command({"inspect", path, "--state", "--tick", "100"}).code, 2);
  EXPECT_EQ(command({"inspect", path, "--state", "--unit", "zed"}).code, 2);

  const json summary = json::parse(command({"inspect", path, "--json"}).out);
  EXPECT_EQ(summary["winner"], "red");
  EXPECT_THAT(command({"inspect", path}).out, HasSubstr(summary["hash"]));
  ASSERT_EQ(
      command({"run", write_file(at("again.toml"), command({"inspect", path, "--scenario"}).out),
               "--out", at("again")})
          .code,
      0);
  for (const char* out : {"again", "out"})
    std::filesystem::remove(at(out) + "/runs.ledger");  // It has line numbers.
  EXPECT_TRUE(contents("again") == contents("out"));
}

TEST_F(Cli, ColourAndProgressAppearOnlyOnATerminal) {
  const Outcome piped = command({"run", pair});
  EXPECT_EQ((piped.out + piped.err).find('\x1b'), std::string::npos);
  std::ostringstream out;
  std::ostringstream err;
  cli::run({"run", pair}, builtin_models(), {out, err, true, true});
  EXPECT_THAT(out.str(), HasSubstr("\x1b[1m"));
  EXPECT_THAT(err.str(), HasSubstr("0/1 runs"));
}

TEST_F(Cli, BenchRecordsAReplayWithItsHash) {
  const Outcome bench = command(
      {"bench", "brawl", "--units", "200", "--ticks", "60", "--record", at("b.skr"), "--json"});
  EXPECT_EQ(json::parse(bench.out)["hash"],
            json::parse(command({"inspect", at("b.skr"), "--json"}).out)["hash"]);
  EXPECT_EQ(command({"verify", at("b.skr")}).code, 0);
  EXPECT_EQ(command({"bench", "brawl", "--model", "script"}).code, 2);
  EXPECT_EQ(command({"bench", "brawl", "--set", "ticks=5"}).code, 2);
  EXPECT_EQ(json::parse(command({"bench", pair, "--set", "ticks=7", "--json"}).out)["ticks"], 7);
}

TEST_F(Cli, BenchTakesAScenarioAndGivesItsHashAndItsPhases) {
  const json result = json::parse(command({"bench", pair, "--json"}).out);
  EXPECT_EQ(result["hash"], hash_text(Fight(load_file(pair)).run().simulation.hash()));
  double sum = -result["phase_seconds"]["set_up"].get<double>();
  for (const json& seconds : result["phase_seconds"]) sum += seconds.get<double>();
  EXPECT_NEAR(sum, result["seconds"].get<double>(), 1e-9);
  EXPECT_TRUE(result["model_seconds"].contains("script"));

  const std::string baseline = write_file(at("speed.json"), result.dump());
  EXPECT_THAT(command({"bench", pair, "--seed", "2", "--baseline", baseline}).err,
              HasSubstr(R"(of other work: its "seed" is 1, not 2)"));
  EXPECT_EQ(command({"bench", pair, "--baseline", pair}).code, 2);
}

// Student's t for 99% with two degrees of freedom is 9.925.
TEST(Slowdown, ItsNoiseComesFromBothSidesRounds) {
  const Slowdown change = slowdown({99, 100, 101}, {79, 80, 81});
  EXPECT_DOUBLE_EQ(change.share, 0.2);
  EXPECT_NEAR(change.noise, 9.925 * std::sqrt(2.0 / 3) / 100, 1e-5);
  EXPECT_NEAR(slowdown({100}, {79, 80, 81}).noise, 9.925 * std::sqrt(1 + 1.0 / 3) / 100, 1e-5);
}

}  // namespace skirmish::test
