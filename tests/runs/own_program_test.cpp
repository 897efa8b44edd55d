#include "core/sim/ai/simple_model.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// Three builds of a user's program: `./one`, `./alike`, and `buggy`, which is lazy in seed 7.
class Builds : public Cli {
 protected:
  Builds() {
    for (const std::string name : {"one", "alike", "buggy"}) {
      write_file(at(name), read_file(SKIRMISH_OWN_PROGRAM) + name);
      std::filesystem::permissions(at(name), std::filesystem::perms::owner_all);
    }
  }

  [[nodiscard]] Outcome run(const std::string& program, const std::string& more) const {
    return shell(program + " run pair.toml --set types.a.model=own --seeds 1..20 " + more);
  }

  const std::string buggy = "LAZY_SEED=7 ./buggy";
};

TEST_F(Builds, ResumeRefusesTheRunsOfAProgramThatBehavesOtherwiseEvenInOneSeed) {
  REQUIRE_UNIX();
  ASSERT_EQ(run("./one", "--out a").code, 0);
  const auto before = contents("a");
  const Outcome refused = run(buggy, "--out a --resume");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("behaves differently: pair, seed 7"));
  EXPECT_TRUE(contents("a") == before);
  // The very same file, but told from outside to behave otherwise, meets the sample.
  EXPECT_EQ(run("LAZY_SEED=1 ./one", "--out a --resume").code, 2);

  EXPECT_EQ(run("./one", "--out a --resume").err, "");
  const Outcome accepted = run("./alike", "--out a --resume");
  EXPECT_EQ(accepted.code, 0);
  EXPECT_THAT(accepted.err, HasSubstr("20 runs are simulated again"));
}

TEST_F(Builds, MergeJoinsBuildsThatBehaveAlikeAndNoOthers) {
  REQUIRE_UNIX();
  for (const auto& [program, shard] : {std::pair(std::string("./one"), "0/2 --out one0"),
                                       {"./one", "1/2 --out one1"},
                                       {"./alike", "0/2 --out alike0"},
                                       {buggy, "0/2 --out buggy0"}})
    ASSERT_EQ(run(program, std::string("--shard ") + shard).code, 0);
  EXPECT_EQ(shell("$S merge one0 one1 --out same").err, "");
  const Outcome mixed = shell("./one merge alike0 one1 --out mixed");
  EXPECT_EQ(mixed.code, 0);
  EXPECT_THAT(mixed.err, HasSubstr("10 of the 10 runs"));
  EXPECT_EQ(read_file(at("mixed/metrics.csv")), read_file(at("same/metrics.csv")));

  for (const auto& [line, words] :
       {std::pair("./one merge buggy0 one1", "buggy0 was made by one that behaves differently"),
        {"$S merge alike0 one1", "can't check that they behave alike"}}) {
    const Outcome refused = shell(std::string(line) + " --out bad");
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.err, HasSubstr(words));
    EXPECT_FALSE(std::filesystem::exists(at("bad")));
  }
  EXPECT_EQ(shell("$S merge alike0 one1 --recheck 0 --out vouched").code, 0);
}

// Slurm is stood in for by a script that runs each job at once.
TEST_F(Builds, TheSlurmScriptMergesNoShardsOfAnEarlierSubmission) {
  REQUIRE_UNIX();
  write_file(at("bin/sbatch"), R"(#!/bin/sh
case "$2" in --array*) tasks="0 1" ;; *) tasks=0 ;; esac
shift 3
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task "$@" >&2; echo "exit $?" >&2; done)");
  std::filesystem::permissions(at("bin/sbatch"), std::filesystem::perms::owner_all);
  const auto submit = [&](const std::string& settings) {
    std::filesystem::remove_all(at("all"));
    return shell(fmt::format(
        "PATH=$PWD/bin:$PATH {} {} 2 all pair.toml --set types.a.model=own --seeds 1..20", settings,
        shell_quote(source_path("slurm/batch.sbatch"))));
  };
  EXPECT_THAT(submit("SKIRMISH=./one").err, HasSubstr("Results are in all.\n"));
  EXPECT_THAT(submit("LAZY_SEED=7 SKIRMISH=./buggy").err,
              HasSubstr("Shard 0 did not finish in this submission"));
  EXPECT_FALSE(std::filesystem::exists(at("all")));
}

namespace {

/// Walks about, and in seed 2 throws at tick 5.
class Thrower {
 public:
  struct Mind {
    std::int64_t thoughts = 0;

    static void fields(auto& self, auto&& field) { field("thoughts", self.thoughts); }
  };

  Thrower(facade::Setup& /*setup*/, TableReader& ai) : odd_(ai["odd"].flag(false)) {
    if (ai["unfit"].flag(false)) throw std::logic_error("unfit");
  }

  void think(Agent& agent, Mind& mind) const {
    ++mind.thoughts;
    agent.think_again_in(1);
    if (agent.world().seed() != 2 || agent.world().now() != 5) return;
    if (odd_) throw 42;  // NOLINT(misc-throw-by-value-catch-by-reference)
    throw std::out_of_range("no such slot");
  }

 private:
  bool odd_;
};

/// Stands, with a reason that has one name or another, and strikes from a tick on.
template <bool Renamed, int FirstBlow>
class Waiter {
 public:
  struct Mind {
    Symbol mood;

    static void fields(auto& self, auto&& field) { field("mood", self.mood); }
  };

  Waiter(facade::Setup& setup, TableReader& /*ai*/)
      : reason_(setup.reason(Renamed ? "hold" : "stay")) {}

  void think(Agent& agent, Mind& mind) const {
    mind.mood = reason_;
    agent.because(reason_);
    agent.think_again_in(1);
    const std::vector<UnitId> enemies = agent.enemies(8);
    if (agent.world().now() >= FirstBlow && !enemies.empty()) agent.attack(enemies[0]);
  }

 private:
  Symbol reason_;
};

}  // namespace

class UsersModel : public Cli {
 protected:
  UsersModel() { edit_file(pair, "\"script\"", "\"own\""); }

  template <class Ai>
  static Outcome with(const Sets& arguments) {
    return command(arguments, simple_model<Ai>("own"));
  }
};

TEST_F(UsersModel, AnExceptionCostsThatRunAloneAndLeavesItsReplayUpToThere) {
  for (const char* replays : {"all", "failed"}) {
    const Outcome outcome =
        with<Thrower>({"run", pair, "--seeds", "1..3", "--out", at("out"), "--replays", replays});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(
        outcome.out,
        HasSubstr("1 of 3 runs; seed 2: tick 5, unit a: the model \"own\" threw: no such slot"));
    EXPECT_THAT(read_file(at("out/runs.csv")), AllOf(HasSubstr("pair,,1,"), HasSubstr("pair,,3,")));
    const json replay =
        json::parse(command({"inspect", at("out/replays/pair/2.skr"), "--json"}).out);
    EXPECT_EQ(replay["ticks"], 5);
    EXPECT_THAT(replay["failure"].get<std::string>(), HasSubstr("no such slot"));
    EXPECT_EQ(with<Thrower>({"verify", at("out/replays/pair/2.skr"), "--strict"}).code, 0);
  }
  EXPECT_EQ(command({"compare", at("out"), at("out"), "--fail-on", "ticks:0"}).code, 1);
  EXPECT_EQ(
      with<Thrower>({"check", pair, "--seeds", "2", "--golden", at("g"), "--out", at("evidence")})
          .code,
      1);
  EXPECT_EQ(command({"inspect", at("evidence/pair.stopped.skr")}).code, 0);
}

TEST_F(UsersModel, AnyExceptionAnywhereIsAnErrorThatNamesItsPlace) {
  const Sets second{"run", pair, "--seed", "2"};
  EXPECT_THAT(with<Thrower>(second + Sets{"--set", "types.a.ai.odd=true"}).out,
              HasSubstr("tick 5, unit a: "));
  EXPECT_THAT(with<Thrower>(second + Sets{"--set", "spawn.a.count=300", "--threads", "4"}).out,
              HasSubstr("tick 5, unit a#0: "));
  EXPECT_THAT(with<Thrower>(second + Sets{"--self-check"}).err,
              HasSubstr("pair, seed 2: tick 5, unit a: "));
  EXPECT_EQ(with<Thrower>({"bench", pair, "--seed", "2"}).code, 2);
  EXPECT_THAT(with<Thrower>(second + Sets{"--set", "types.a.ai.unfit=true"}).err,
              ContainsRegex("pair.toml:[0-9]+.* threw: unfit"));
}

TEST_F(UsersModel, ARenamedReasonIsNotBlamedForALaterChange) {
  const Sets check{"check", pair, "--golden", at("g")};
  ASSERT_EQ((with<Waiter<false, 10>>(check + Sets{"--update"}).code), 0);
  EXPECT_EQ((with<Waiter<true, 10>>(check).code), 0);
  for (const auto& [outcome, blame] :
       {std::pair(with<Waiter<true, 12>>(check), "The program changed"),
        {with<Waiter<true, 10>>(check + Sets{"--set", "skills.hit.damage=9"}),
         "The scenario was changed"}}) {
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("from tick 10"), HasSubstr(blame), Not(HasSubstr("stay -> hold")),
                      Not(HasSubstr("differed first"))));
  }
}

}  // namespace skirmish::test
