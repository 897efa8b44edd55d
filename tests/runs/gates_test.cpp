#include "core/base/dice.hpp"
#include "tests/runs/batch_fixture.hpp"

namespace skirmish::test {

class Gates : public Batches {
 protected:
  /// Pairs of wins: so many that only the first batch won, only the second, and neither.
  static Gate wins_gate(int lost, int gained, int alike) {
    Gate gate{Tolerance::parse("wins.red:0.05", ""), "", {}};
    for (const auto& [difference, pairs] : {std::pair(-1, lost), {1, gained}, {0, alike}}) {
      for (int i = 0; i < pairs; ++i) gate.shift.differences.add(difference);
    }
    return gate;
  }
  static Gate judged(std::vector<Gate> gates, bool fail_unsure = CompareOptions().fail_unsure) {
    judge_gates(gates, 0.05, fail_unsure);
    return gates[0];
  }

  const Sets gate{"--fail-on", "wins.red:-0.05"};
};

TEST_F(Gates, EveryMetricAndPatternMustMatchSomething) {
  run(duel("a", "1..20") + no_replays);
  run(duel("b", "1..20") + no_replays);
  for (const auto& [outcome, words] : std::vector<std::pair<Outcome, std::string>>{
           {compare({"--fail-on", "wins.a:-0.05"}), "that is a spawn, so write wins.red"},
           {compare({"--fail-on", "wins.all:-0.05"}), "has no faction \"all\""},
           {compare({"--fail-on", "wins.red:-5"}), "write 0.05"},
           {compare({"--metric", "red.*", "--metric", "bleu.*"}), "fits \"bleu.*\""},
           {command(duel("c", "1") + Sets{"--until-error", "wins.a:0.05"}), "that is a spawn"},
           {command(duel("c", "1") + Sets{"--sweep", "ticks=5,6", "--rank", "wins.rde"}),
            "did you mean \"red\"?"}}) {
    EXPECT_EQ(outcome.code, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(Gates, RunsThatOnlyOneBatchHasFailAGateAndAreNamed) {
  const Sets sweep{"--sweep", "types.a.hp=100,101"};
  run(duel("a", "1..20") + no_replays + sweep);
  for (const auto& [second, words] : std::vector<std::pair<Sets, std::string>>{
           {duel("b", "1..20") + Sets{"--sweep", "types.a.hp=100,102"},
            "pair (types.a.hp=101): 20 runs were not compared: only in " + at("a")},
           {duel("b", "1..25") + sweep, "5 runs were not compared: only in " + at("b")}}) {
    run(second + no_replays);
    EXPECT_EQ(compare(gate).code, 1);
    EXPECT_THAT(compare(gate).out, HasSubstr(words));
    EXPECT_EQ(json::parse(compare(gate + Sets{"--json"}).out)["passed"], false);
    EXPECT_EQ(compare(gate + Sets{"--allow-unpaired"}).code, 0);
    EXPECT_THAT(compare({}).err, HasSubstr(words));
  }
}

TEST_F(Gates, VariantsPairInAnyOrderOfValuesAndOfKeys) {
  run(duel("a", "1..2") + Sets{"--sweep", "types.a.hp=1..4", "--sweep", "types.b.hp=5,6"});
  run(duel("b", "1..2") + Sets{"--sweep", "types.b.hp=6,5", "--sweep", "types.a.hp=4,2,3,1"});
  EXPECT_EQ(command({"diff", at("a"), at("b"), "--strict"}).out, "identical over 16 runs\n");
  const json result = json::parse(compare({"--json"}).out);
  EXPECT_EQ(result["scenarios"].size(), 8U);
  EXPECT_EQ(result["tests"], 0);
}

TEST_F(Gates, LosingEveryVariantFailsWithAnyNumberOfSeeds) {
  for (int seeds = 1; seeds <= 13; ++seeds) {
    const Sets sweep = no_replays + Sets{"--sweep", "types.b.hp=100..129"};
    run(duel("a", fmt::format("1..{}", seeds)) + sweep + Sets{"--set", "types.a.hp=500"});
    run(duel("b", fmt::format("1..{}", seeds)) + sweep + Sets{"--set", "types.a.hp=1"});
    EXPECT_EQ(compare(gate).code, 1) << seeds;
  }
}

TEST_F(Gates, OneThatCouldNeverBeSureGoesByTheSizeAndSaysWhatItWouldTake) {
  // Ten of ten go one way once in 512, and each of 30 gates gets 1 in 600. Eleven would do.
  std::vector<Gate> gates(30, wins_gate(1, 1, 8));
  gates[0] = wins_gate(10, 0, 0);
  EXPECT_EQ(judged(gates).verdict, Gate::Verdict::too_few_seeds);
  EXPECT_TRUE(judged(gates).failed);
  EXPECT_EQ(judged(gates).seeds_needed, 11);
  // Gates that are each nearly sure bear each other out.
  EXPECT_EQ(judged(std::vector(30, wins_gate(9, 0, 11))).verdict, Gate::Verdict::failed);
}

TEST_F(Gates, AChangeThatIsNotSureYetFailsUnlessAskedToPass) {
  // Four of twenty were lost, and none gained. It takes six, so thirty seeds; 28 rounds to six too.
  const Gate doubtful = judged({wins_gate(4, 0, 16)});
  EXPECT_EQ(doubtful.verdict, Gate::Verdict::unsure);
  EXPECT_TRUE(doubtful.failed);
  EXPECT_EQ(doubtful.seeds_needed, 28);
  EXPECT_FALSE(judged({wins_gate(4, 0, 16)}, false).failed);

  run(duel("a", "1..20") + no_replays);
  run(duel("b", "1..20") + no_replays + Sets{"--set", "spawn.0.name=c"});
  const Sets exact{"--fail-on", "all.damage_dealt:0"};
  EXPECT_THAT(compare(exact + Sets{"--no-fail-unsure"}).out,
              ContainsRegex("UNSURE pair: .* it would take about [0-9]+ seeds, and there are 20"));
  EXPECT_EQ(compare(exact).code, 1);
  EXPECT_EQ(compare(exact + Sets{"--no-fail-unsure"}).code, 0);
  EXPECT_EQ(compare(exact + Sets{"--fail-unsure", "--no-fail-unsure"}).code, 2);
  EXPECT_EQ(compare(exact + Sets{"--fail-unsure"}).code, 1);
}

// With no tolerance and both directions guarded, which is the worst case.
TEST_F(Gates, FalseAlarmsBetweenEqualBatchesStayWithinTheStatedRate) {
  constexpr int trials = 4000;
  Dice dice(1);
  for (const auto& [count, seeds, sides] :
       {std::tuple(1U, 12, 2), {1U, 200, 2}, {30U, 20, 2}, {1U, 30, 100}, {8U, 30, 100}}) {
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial) {
      std::vector<Gate> gates(count);
      for (Gate& one : gates) {
        for (int seed = 0; seed < seeds; ++seed) {
          const std::int64_t before = dice.below(sides);
          one.shift.differences.add(dice.below(sides) - before);
        }
      }
      judge_gates(gates, 0.05, false);
      alarms += std::ranges::any_of(gates, &Gate::failed) ? 1 : 0;
    }
    // 5% of the trials, and three standard errors of that count.
    EXPECT_LE(alarms, 200 + 3 * 14) << count << " gates, " << seeds << " seeds";
  }
}

TEST_F(Gates, AShareOfWinsHasWilsonsIntervalAndUntilErrorGoesByItsLongerSide) {
  const Sets strong{"--set", "types.a.hp=500"};
  // For n of n the lower end is n / (n + 1.96^2).
  EXPECT_THAT(command(duel("a", "1..5") + strong + Sets{"--sweep", "types.b.hp=1,2"}).out,
              HasSubstr(" 1  0.5655 to 1 "));
  EXPECT_THAT(
      command(duel("a", "1..1000") + strong + no_replays + Sets{"--until-error", "wins.red:0.02"})
          .out,
      HasSubstr("wins.red is 1 (0.9812 to 1) after 200 seeds"));
}

TEST_F(Gates, AnExpectationOnWinsIsJudgedOverAllSeedsAndByMerge) {
  const int won = json::parse(command(duel("a", "1..100") + no_replays + Sets{"--json"})
                                  .out)["scenarios"][0]["wins"]["red"];
  const auto expect = [&](const char* bound, int percent) {
    return no_replays + Sets{"--set", fmt::format("expect=[{{metric='wins.red', {}={}}}]", bound,
                                                  percent / 100.0)};
  };
  EXPECT_EQ(command(duel("a", "1..100") + expect("min", won)).code, 0);
  EXPECT_EQ(command(duel("a", "1..100") + expect("max", won)).code, 0);
  EXPECT_EQ(command(duel("a", "1..100") + expect("max", won - 1)).code, 1);
  const Outcome low = command(duel("a", "1..100") + expect("min", won + 1));
  EXPECT_EQ(low.code, 1);
  EXPECT_THAT(low.out, HasSubstr(fmt::format("or {} of 100 seeds; expected at least", won)));
  for (const std::string shard : {"0", "1"})
    run(duel(shard, "1..100") + expect("min", won + 1) + Sets{"--shard", shard + "/2"});
  EXPECT_EQ(command({"merge", at("0"), at("1"), "--out", at("m")}).code, 1);
  EXPECT_TRUE(contents("m") == contents("a"));
  EXPECT_THAT(load_error(pair_toml, {"expect=[{metric='wins.a', min=0.5}]"}),
              HasSubstr("unknown faction \"a\""));
  EXPECT_THAT(load_error(pair_toml, {"expect=[{metric='wins.red', min=60}]"}),
              HasSubstr("a share from 0 to 1"));
}

TEST_F(Gates, DiffCountsAChangeOfSidesOrOfWinnerButNoNewNameForAFaction) {
  const Sets swapped{"--set", "spawn.a.faction=blue", "--set", "spawn.b.faction=red"};
  const Sets undecided{"--ticks", "5"};
  for (const Sets& more : {Sets{}, no_replays, undecided, undecided + no_replays}) {
    run(duel("a", "1") + more);
    run(duel("b", "1") + more + swapped);
    const Outcome outcome = command({"diff", at("a"), at("b")});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("a faction: red -> blue"));
  }
  const Sets renamed{"--set", "factions={x={y='aggressive'}, y={x='aggressive'}}",
                     "--set", "spawn.a.faction=x",
                     "--set", "spawn.b.faction=y"};
  for (const Sets& more : {undecided, Sets{"--set", "types.a.hp=500"}}) {
    run(duel("a", "1") + more);
    run(duel("b", "1") + more + renamed);
    EXPECT_EQ(command({"diff", at("a/replays/pair/1.skr"), at("b/replays/pair/1.skr")}).code, 0);
    EXPECT_EQ(command({"diff", at("a"), at("b")}).code, 0);
  }
  // An idle bystander is among the winners only if its faction takes part.
  write_file(pair,
             read_file(pair) +
                 "\n[[spawn]]\nname = 'c'\ntype = 'idler'\nfaction = 'green'\nat = [20, 15]\n");
  const Sets third{"--set", "types.a.hp=500",
                   "--set", "factions.green={}",
                   "--set", "types.idler={model='script', hp=1}",
                   "--set", "stop=never"};
  run(duel("a", "1") + third);
  run(duel("b", "1") + third + Sets{"--set", "factions.green.blue=aggressive"});
  EXPECT_THAT(command({"diff", at("a"), at("b")}).out, HasSubstr("the winner differs"));
}

TEST_F(Gates, DiffAndExplainSayWhereAWalkWasHeaded) {
  const auto walk = [&](const char* out, const char* to) {
    run({"run", pair, "--out", at(out), "--set",
         fmt::format("script=[{{tick=0, unit='a', do='move', to={}}}]", to)});
    return at(std::string(out) + "/replays/pair/1.skr");
  };
  const std::string first = walk("a", "[5, 15]");
  EXPECT_THAT(command({"diff", first, walk("b", "[1, 5]")}).out,
              AllOf(HasSubstr("before: move: walking to [5, 15]"),
                    HasSubstr("after:  move: walking to [1, 5]")));
  EXPECT_EQ(
      json::parse(
          command({"explain", first, "--tick", "2", "--unit", "a", "--json"}).out)["heading"]["to"],
      json({5, 15}));
  EXPECT_THAT(command({"explain", run_pair("c", {"--set", "spawn.b.at=[20, 5]"}), "--tick", "3",
                       "--unit", "a"})
                  .out,
              HasSubstr("walking after b"));
}

TEST_F(Gates, IntegersThatJavaScriptWouldRoundAreGivenAsTextToo) {
  const auto summary = [&](const char* seed) {
    run(duel("a", seed));
    return json::parse(
        command({"inspect", at(fmt::format("a/replays/pair/{}.skr", seed)), "--json"}).out);
  };
  EXPECT_FALSE(summary("9007199254740991").contains("seed_text"));
  const json large = summary("9007199254740993");
  EXPECT_EQ(large["seed"], 9007199254740993);
  EXPECT_EQ(large["seed_text"], "9007199254740993");
}

TEST_F(Gates, OneShardIsNotJudgedForTheWholeBatch) {
  for (const char* side : {"a", "b"})
    run(duel(side, "1..20") + no_replays + Sets{"--shard", "0/2"});
  EXPECT_EQ(compare(gate).code, 2);
  EXPECT_THAT(compare(gate).err, HasSubstr("`merge` the shards first"));
  EXPECT_EQ(compare(gate + Sets{"--allow-unpaired"}).code, 0);
}

// After n runs without an event, up to 1.96^2 / (n + 1.96^2) of all runs may have it.
TEST_F(Gates, UntilErrorNeverCallsAnUnseenEventASureZero) {
  const Sets safe{"run", pair, "--ticks", "1", "--until-error"};
  for (const auto& [until, seeds] : {std::pair("red.deaths:0.0005", 7700),
                                     {"red.deaths:1%", 3900},
                                     {"red.damage_taken:5", 3900}}) {
    const json result = json::parse(command(safe + Sets{until, "--json"}).out);
    EXPECT_EQ(result["runs"], seeds) << until;
    EXPECT_EQ(result["precision"][0]["sure"], false);
  }
  EXPECT_THAT(command(safe + Sets{"red.deaths:0.01", "--seeds", "1..100"}).out,
              HasSubstr("is unknown (no run had any, but up to 3.699% of runs may) after 100 "
                        "seeds, which ran out"));
  // Nor is a death that was never seen ruled out by counting survivors.
  EXPECT_THAT(command(safe + Sets{"red.survivors:0.01"}).out,
              HasSubstr("is 1 (+-0.009512) after 400 seeds"));
}

}  // namespace skirmish::test
