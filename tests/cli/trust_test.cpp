#include <fmt/core.h>

#include <sstream>

#include "cli/cli.hpp"
#include "core/base/text.hpp"
#include "core/commands/registry.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/replay.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class Trust : public Cli {
 protected:
  /// A sanitizer needs far more address space than the cap.
  [[nodiscard]] Outcome within_a_gigabyte(const std::string& arguments) const {
#ifdef __SANITIZE_ADDRESS__
    return shell("$S " + arguments);
#else
    return shell("ulimit -v 1000000; $S " + arguments);
#endif
  }
};

TEST_F(Trust, RecoverSavesEveryWholeChunkAndVerifyChecksJustThose) {
  const std::string whole = run_pair("out", {"--ticks", "30", "--keyframes", "10"});
  const std::string bytes = read_file(whole);
  std::vector<Tick> saved;
  for (std::size_t size = 0; size < bytes.size(); size += 7) {
    std::filesystem::remove(at("saved.skr"));
    const Outcome outcome = command({"recover", write_file(at("cut.skr"), bytes.substr(0, size)),
                                     "--out", at("saved.skr"), "--json"});
    const Tick ticks = outcome.code == 0 ? json::parse(outcome.out)["ticks"].get<Tick>() : 0;
    ASSERT_EQ(std::filesystem::exists(at("saved.skr")), outcome.code == 0);
    if (!saved.empty() && saved.back() == ticks) continue;
    saved.push_back(ticks);
    if (ticks == 0) continue;
    EXPECT_THAT(command({"verify", at("cut.skr")}).err,
                HasSubstr(fmt::format("the last good tick is {}", ticks - 1)));
    EXPECT_EQ(command({"verify", "--strict", at("saved.skr")}).code, 0);
    EXPECT_EQ(command({"diff", whole, at("saved.skr")}).code, ticks < 30 ? 1 : 0);
    EXPECT_EQ(json::parse(command({"inspect", at("saved.skr"), "--json"}).out)["recovered"], true);
  }
  EXPECT_THAT(saved, ElementsAre(0, 10, 20, 30));
  EXPECT_EQ(command({"recover", at("cut.skr"), "--out", whole}).code, 2);
}

TEST_F(Trust, AReplayOfReasonsIsSmallerAndIsDiffedAndExplainedAlike) {
  const std::string whole = run_pair("whole", {"--ticks", "30", "--keyframes", "10"});
  const std::string bare =
      run_pair("bare", {"--ticks", "30", "--keyframes", "10", "--detail", "reasons"});
  EXPECT_LT(std::filesystem::file_size(bare), std::filesystem::file_size(whole));
  EXPECT_EQ(command({"diff", whole, bare}).code, 0);
  EXPECT_EQ(command({"verify", bare}).code, 0);
  EXPECT_THAT(command({"diff", "--strict", whole, bare}).err, HasSubstr("--detail reasons"));
  const replay::Replay full(whole);
  const replay::Cursor start(full);
  for (const UnitRecord& unit : start.state().units) {
    for (const char* tick : {"0", "11", "29"}) {
      const Outcome told = command({"explain", bare, "--tick", tick, "--unit", unit.name});
      EXPECT_EQ(told.code, 0) << told.err;
      EXPECT_EQ(told.out, command({"explain", whole, "--tick", tick, "--unit", unit.name}).out);
    }
  }
  EXPECT_EQ(
      command({"run", pair, "--out", at("bare"), "--ticks", "30", "--keyframes", "10", "--resume"})
          .code,
      2);
  EXPECT_THAT(command({"run", pair, "--detail", "reasons"}).err, HasSubstr("records no replays"));
  EXPECT_THAT(command({"bench", pair, "--detail", "reasons"}).err, HasSubstr("needs --record"));
}

TEST_F(Trust, AFullDiskLeavesEarlierResultsAndGoldensAsTheyWere) {
  REQUIRE_UNIX();
  run_pair("out");
  ASSERT_EQ(command({"check", pair, "--golden", at("golden"), "--update"}).code, 0);
  const auto results = contents("out");
  const auto goldens = contents("golden");
  write_file(pair, "seeds = '1..3'\n" + std::string(pair_toml));
  for (const char* arguments :
       {"run pair.toml --out out", "check pair.toml --golden golden --update"}) {
    const Outcome outcome = shell(std::string("ulimit -f 1; $S ") + arguments);
    EXPECT_EQ(outcome.code, 3) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
  }
  std::filesystem::remove_all(at("out/.incomplete"));
  EXPECT_TRUE(contents("out") == results);
  EXPECT_TRUE(contents("golden") == goldens);
}

TEST_F(Trust, AClosedPipeOrAFullOutputIsAFailureAndNotACrash) {
  REQUIRE_UNIX();
  const std::string replay = run_pair("out", {"--set", "types.b.hp=100000", "--ticks", "50000"});
  EXPECT_THAT(
      shell("($S inspect " + shell_quote(replay) + " --events; echo exit $? >&2) | true").err,
      HasSubstr("exit 3"));
  EXPECT_EQ(shell("$S run pair.toml >/dev/full").code, 3);
}

TEST_F(Trust, RunReplacesOnlyItsOwnOutputsAndNoNameLeadsOutside) {
  for (const char* file : {"out/notes.txt", "out/replays/pair/mine.skr"})
    write_file(at(file), "mine");
  run_pair("out");
  run_pair("out");
  EXPECT_EQ(read_file(at("out/notes.txt")) + read_file(at("out/replays/pair/mine.skr")),
            "minemine");
  for (const char* name : {"..", "../x", "/tmp/x", "a/b", "a\\b", "."})
    EXPECT_EQ(
        command({"run", pair, "--out", at("out"), "--set", fmt::format("name='{}'", name)}).code, 2)
        << name;
  EXPECT_THAT(command({"run", pair, write_file(at("other/PAIR.toml"), pair_toml)}).err,
              HasSubstr("are both named"));
}

TEST_F(Trust, PastALimitTheRefusalIsClearWithinAGigabyte) {
  REQUIRE_UNIX();
  std::string dotted;
  for (int i = 0; i < 500'000; ++i) dotted += "a.";
  write_file(at("dotted.toml"), "\n" + dotted + "a = 1");
  write_file(at("nested.toml"), "a = " + std::string(100, '[') + std::string(100, ']'));
  std::filesystem::resize_file(write_file(at("huge.toml"), ""), limits::input_bytes + 1);
  const std::string breeders =
      "run pair.toml --jobs 1 --ticks 100000 --set map.size=[200,200] --set "
      "'types.a={model=\"script\", hp=1, solid=false, skills=[\"breed\"], ai={role=\"healer\"}}' "
      "--set 'skills.breed={kind=\"summon\", summon=\"a\"}' --set skills.breed.count=";
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"run dotted.toml", "dotted.toml:2: this is nested deeper"},
           {"run nested.toml", "nested deeper"},
           {"run huge.toml", "over the limit of 256 MiB"},
           {"run pair.toml --set map.size=[4097,9]", "from 1 to 4096"},
           {"run pair.toml --set spawn.a.count=4000001", "from 0 to 4000000"},
           {"run pair.toml --set ticks=1000000001", "from 1 to 1000000000"},
           {"run pair.toml --sweep ticks=1..100000000", "10000"},
           {breeders + "1", "summons have passed the limit"},
           {breeders + "30", "summons have passed the limit"}}) {
    const Outcome outcome = within_a_gigabyte(arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(words));
  }
}

TEST_F(Trust, ASizeThatAReplayOnlyDeclaresIsDamage) {
  REQUIRE_UNIX();
  const replay::Replay sound(run_pair("out"));
  replay::FrameReader reader(sound.path());
  std::ostringstream bytes;
  replay::FrameWriter writer(bytes);
  for (replay::Frame frame; frame.kind != replay::FrameKind::ending;) {
    reader.read(frame);
    // It claims ten million ticks, and so more checkpoints than it has bytes for.
    if (frame.kind == replay::FrameKind::chunk) frame.payload.replace(1, 1, "\x80\xad\xe2\x04");
    writer.write(frame.kind, frame.payload);
  }
  write_file(at("boastful.skr"), bytes.str());
  EXPECT_THAT(within_a_gigabyte("inspect boastful.skr").err, HasSubstr("a record is incomplete"));
}

TEST_F(Trust, OneRunThatHitsALimitLosesNoOther) {
  const Sets chain{
      "--set", "types.a={model='script', hp=1, solid=false, skills=['breed'], ai={role='healer'}}",
      "--set", "skills.breed={kind='summon', summon='a'}"};
  EXPECT_EQ(
      command(Sets{"run", pair, "--out", at("out"), "--sweep", "ticks=5,5000,6"} + chain).code, 2);
  EXPECT_THAT(read_file(at("out/runs.csv")),
              AllOf(HasSubstr("ticks=5,1,5,"), HasSubstr("ticks=6,1,6,"), Not(HasSubstr("5000"))));
}

TEST(Limits, TwoBillionLifeAndTheMostHateDoNotOverflow) {
  Fight fight(
      pair_toml,
      {"ticks=3000",
       "types.b={model='hate', hp=2000000000, hp_regen=2000000000, ai={damage_hate=100000}}",
       "types.a.hp=2000000000", "types.a.ai.fight=true",
       "skills.hit={kind='melee', damage=1999999999, hate_percent=100000, cooldown_ms=1000}"});
  // Each blow adds 2e15, so by the 500th the hate would be past its cap of 1e18.
  EXPECT_EQ(fight.run().field("b", "hate.list")[1] / 1'000'000'000'000'000,
            300 * 1'999'999'999LL / 1'000'000'000);
  Fight longer(fight.world().scenario().resolved, {"ticks=60000"});
  EXPECT_EQ(longer.run().field("b", "hate.list")[1], 1'000'000'000'000'000'000);
  EXPECT_EQ(longer.metric("a.damage_dealt"), 6000 * 1'999'999'999LL);
}

// The fixtures stand for what users have stored, so they are never made again.
TEST_F(Trust, GoldensAndResultFoldersOfEveryFormatOpenWhole) {
  for (const std::string format : {"v1", "v2"}) {
    const std::string stored = source_path("tests/fixtures/" + format);
    const json verdict = json::parse(
        command({"check", stored + "/still.toml", "--golden", stored + "/golden", "--json"}).out);
    EXPECT_EQ(verdict["scenarios"][0]["verdict"], "same");
    EXPECT_THAT(command({"check", stored + "/still.toml", "--golden", stored + "/golden", "--set",
                         "skills.hit.damage=9"})
                    .out,
                HasSubstr("hp 90 -> 91"));
    ASSERT_EQ(command({"run", stored + "/still.toml", "--out", at("now")}).code, 0);
    EXPECT_EQ(command({"diff", stored + "/results", at("now")}).code, 0);
    EXPECT_EQ(json::parse(command({"compare", stored + "/results", at("now"), "--json"})
                              .out)["scenarios"][0]["pairs"],
              2);
    EXPECT_EQ(command({"report", stored + "/results", "--out", at("r.html")}).code, 0);
  }
}

namespace {

enum class Flaw { none, unlisted, shared, peeks };

template <Flaw Kind>
class Flawed {
 public:
  struct Mind {
    std::int64_t seen = 0;
    std::int64_t thoughts = 0;

    static void fields(auto& self, auto&& field) {
      field("seen", self.seen);
      if constexpr (Kind != Flaw::unlisted) field("thoughts", self.thoughts);
    }
  };

  Flawed(facade::Setup& /*setup*/, TableReader& /*ai*/) {}

  void think(Agent& agent, Mind& mind) const {
    static std::int64_t all_thoughts = 0;
    static std::pair<const facade::World*, UnitId> latest;
    agent.think_again_in(1);
    mind.seen = ++mind.thoughts;
    if (Kind == Flaw::shared) mind.seen = ++all_thoughts;
    if (Kind == Flaw::peeks) mind.seen = latest.first == &agent.world() ? latest.second.raw() : 0;
    latest = {&agent.world(), agent.self()};
  }
};

template <Flaw Kind>
std::string self_checked(const std::string& scenario) {
  Registry registry = builtin_models();
  registry.push_back(simple_model<Flawed<Kind>>("own"));
  std::ostringstream out;
  const int code = cli::run({"run", scenario, "--self-check", "--ticks", "99", "--set",
                             "types.a.model=own", "--set", "types.b.model=own"},
                            registry, {out, out});
  return fmt::format("{}exit {}", out.str(), code);
}

}  // namespace

TEST_F(Trust, SelfCheckNamesTheFieldAndTheKindOfFlaw) {
  EXPECT_THAT(self_checked<Flaw::none>(pair),
              AllOf(HasSubstr("passed its self-check"), HasSubstr("exit 0")));
  EXPECT_THAT(self_checked<Flaw::unlisted>(pair),
              HasSubstr("\"own.seen\" of a differs at tick 23 after a restore at tick 22: the "
                        "member after \"own.seen\" is left out of its list of fields\nexit 1"));
  EXPECT_THAT(self_checked<Flaw::shared>(pair),
              HasSubstr("\"own.seen\" of a differs at tick 0 in a second run"));
  EXPECT_THAT(self_checked<Flaw::peeks>(pair),
              HasSubstr("\"own.seen\" of a differs at tick 0 when units think in another order"));
}

TEST_F(Trust, EveryBundledScenarioPassesItsSelfCheck) {
  const Outcome outcome = command({"run", scenarios, "--self-check", "--seed", "2"});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

namespace {

/// Throws what `trouble` says, in its constructor or from tick 5 on.
struct Troubled {
  struct Mind {
    static void fields(auto& /*self*/, auto&& /*field*/) {}
  };
  static inline std::string_view trouble;

  Troubled(facade::Setup& /*setup*/, TableReader& /*ai*/) {
    if (trouble == "constructor") throw 3;  // NOLINT(hicpp-exception-baseclass)
  }
  static void think(Agent& agent, Mind& /*mind*/) {
    if (trouble == "think" && agent.world().now() >= 5) throw IoError("its own file is gone");
  }
};

}  // namespace

TEST_F(Trust, ARunThatFailedIsNotIdenticalToOneThatGoesOnOrJustEnds) {
  const auto own = [&](std::string_view trouble, const Sets& arguments) {
    Troubled::trouble = trouble;
    return command(arguments, simple_model<Troubled>("own"));
  };
  const Sets run{"run", pair, "--set", "types.a.model=own"};
  EXPECT_THAT(own("constructor", run).err, HasSubstr(R"(the model "own" threw)"));
  const Outcome failed = own("think", run + Sets{"--out", at("a")});
  EXPECT_THAT(failed.out + failed.err, HasSubstr(R"(unit a: the model "own" threw: its own file)"));
  const std::string replay = at("a/replays/pair/1.skr");
  EXPECT_EQ(own("think", {"verify", replay}).code, 0);
  EXPECT_EQ(own("", {"verify", replay}).code, 1);

  const std::string ticks = std::to_string(replay::Replay(replay).ending().ticks);
  ASSERT_EQ(own("", run + Sets{"--ticks", ticks, "--out", at("b")}).code, 0);
  EXPECT_THAT(command({"diff", replay, at("b/replays/pair/1.skr")}).out, HasSubstr("failure"));
}

TEST_F(Trust, ABatchWritesOverNoScenarioOfTheUsersInAResultFolder) {
  REQUIRE_UNIX();
  run_pair("out");
  write_file(at("other.toml"), pair_toml);
  for (const char* file : {"out/resolved/other.toml", "out/.incomplete/notes.txt"}) {
    write_file(at(file), "# Mine\n");
    EXPECT_EQ(shell("$S run other.toml --out out").code, 2);
    EXPECT_EQ(read_file(at(file)), "# Mine\n");
    std::filesystem::remove(at(file));
  }
  EXPECT_EQ(shell("$S run out/resolved/pair.toml --out out").code, 0);
  EXPECT_EQ(
      shell("echo '# Edited' >>out/resolved/pair.toml; $S run out/resolved/pair.toml --out out")
          .code,
      2);
}

TEST_F(Trust, ALedgerThatIsCutIsSaidToBeAndCostsOnlyItsRuns) {
  REQUIRE_UNIX();
  run_pair("out");
  const auto whole = contents("out");
  std::filesystem::resize_file(at("out/runs.ledger"), 0);
  run_pair("out", {"--resume"});
  EXPECT_TRUE(contents("out") == whole);
  std::filesystem::resize_file(at("out/runs.ledger"), 200);
  EXPECT_THAT(shell("$S run pair.toml --seed 2 --out out").err, HasSubstr("replays may be left"));
}

TEST_F(Trust, AGateThatCannotFailIsRefusedOrWarnedOf) {
  REQUIRE_UNIX();
  run_pair("a");
  EXPECT_EQ(shell("$S compare a a --fail-on wins.red:-100%").code, 2);
  EXPECT_THAT(shell("$S compare a a --fail-on wins.blue:0.1").err, HasSubstr("is 0 in every run"));
  EXPECT_EQ(shell("$S compare a a --fail-on wins.red:-99%").err, "");
}

TEST_F(Trust, BotsInAFreeForAllAreNotSaidNeverToFight) {
  const std::string peace = read_file(scenarios + "/bot/squatter.toml");
  EXPECT_THAT(command({"lint", write_file(pair, peace)}).out, HasSubstr("never-fights"));
  EXPECT_THAT(command({"lint", write_file(pair, peace + "\n[bot]\nfree_for_all = true\n")}).out,
              HasSubstr("warnings 0"));
}

}  // namespace skirmish::test
