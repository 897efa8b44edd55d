#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// The game is a shell script. Its one unit has the seed times `game.force` as its life, and
/// `game.force` plus the seed is its gold. It notes each start and each run in a file.
class LongLivedGame : public Cli {
 protected:
  /// `twist` runs in each run, after the trace's header. `$runs` counts those of the process.
  Sets game(const std::string& twist = ":") {
    write_file(at("game.sh"), R"~(cd "$(dirname "$0")" && echo >>starts && runs=0
echo 'Engine 1.0'
while read -r input; do
  seed=${input#*\"seed\":} && seed=${seed%%,*} && force=${input#*\"force\":} && force=${force%%[,\}]*}
  echo >>runs && runs=$((runs + 1)) && hp=$((seed * force))
  echo "{\"seed\": $seed}"
  )~" + twist + R"~(
  echo "{\"tick\": 1, \"unit\": \"elf\", \"faction\": \"elves\", \"hp\": $hp}"
  echo "{\"end\": 2, \"metrics\": {\"elves.gold\": $((force + seed % 2))}}"
  echo 'unloading'
done
echo >>farewells
)~");
    return {fight, "--engine", "sh " + shell_quote(at("game.sh"))};
  }

  /// The lines of one of the game's files, which is then emptied.
  std::int64_t take_count(const std::string& name) {
    if (!std::filesystem::exists(at(name))) return 0;
    const std::int64_t count = std::ranges::count(read_file(at(name)), '\n');
    std::filesystem::remove(at(name));
    return count;
  }

  std::string fight = write_file(at("fight.toml"), "seeds = '1..8'\n[game]\nforce = 10\nodd = 3\n");
  Sets kept{"--keep-alive", "--jobs", "1"};
};

TEST_F(LongLivedGame, ItIsStartedOnceAndItsSecondRunAndThenOneInAHundredAreTriedAfresh) {
  REQUIRE_UNIX();
  const Sets run = Sets{"run"} + game() + Sets{"--seeds", "1..110", "--out"};
  EXPECT_EQ(command(run + Sets{at("kept")} + kept).code, 0);
  EXPECT_EQ(take_count("starts"), 1 + 2);
  EXPECT_EQ(take_count("runs"), 110 + 2);
  EXPECT_EQ(take_count("farewells"), 1 + 2);
  EXPECT_EQ(command(run + Sets{at("jobs"), "--keep-alive", "--jobs", "3"}).code, 0);
  EXPECT_EQ(command(run + Sets{at("fresh")}).code, 0);
  EXPECT_TRUE(contents("kept") == contents("fresh"));
  EXPECT_TRUE(contents("jobs") == contents("fresh"));
}

TEST_F(LongLivedGame, StateThatLeaksStopsTheCommandWithTheFirstDifference) {
  REQUIRE_UNIX();
  for (const auto& [leak, said] :
       {std::pair("hp=$((hp + runs - 1))", "tick 1: elf hp is 20 when fresh, but 21"),
        {"hp=$((hp + runs / 50))", "tick 1: elf hp is 1020 when fresh, but 1022"}}) {
    const Outcome outcome = command(Sets{"run"} + game(leak) + kept + Sets{"--seeds", "1..300"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(said));
    EXPECT_LT(take_count("runs"), 110);
  }
}

TEST_F(LongLivedGame, ALeakLeavesNoRunToResumeWith) {
  REQUIRE_UNIX();
  const Sets leaky = game("hp=$((hp + runs / 50))") + Sets{"--seeds", "1..110", "--out"};
  EXPECT_EQ(command(Sets{"run"} + leaky + Sets{at("out")} + kept).code, 2);
  command(Sets{"run"} + leaky + Sets{at("out"), "--resume"});
  EXPECT_EQ(command(Sets{"run"} + leaky + Sets{at("fresh")}).code, 0);
  EXPECT_TRUE(!std::filesystem::exists(at("out/runs.csv")) ||
              read_file(at("out/runs.csv")) == read_file(at("fresh/runs.csv")));
}

TEST_F(LongLivedGame, ACrashOrAHangCostsOneRun) {
  REQUIRE_UNIX();
  for (const auto& [fault, cause] : {std::pair("kill -SEGV $$", "the game crashed"),
                                     {"exit 0", "the trace is cut off"},
                                     {"sleep 100", "did not end within 2 s"}}) {
    const Outcome outcome = command(
        Sets{"run"} + game(fmt::format("[ $seed != 4 ] || {{ echo 'no mesh'; {}; }}", fault)) +
        kept + Sets{"--engine-timeout", "2", "--json"});
    const json errors = json::parse(outcome.out)["scenarios"][0]["errors"];
    EXPECT_EQ(errors["runs"], 1);
    EXPECT_THAT(errors["message"].get<std::string>(),
                AllOf(HasSubstr(cause), HasSubstr("no mesh")));
    EXPECT_EQ(take_count("starts"), 2 + 2);
  }
}

TEST_F(LongLivedGame, AGameThatPlaysOnlyOnceIsToldSo) {
  REQUIRE_UNIX();
  const Outcome outcome =
      command(Sets{"run", fight, "--engine", R"(read -r _; printf '{}\n{"end": 1}\n')"} + kept);
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the game ended after its first run"));
}

TEST_F(LongLivedGame, ItMayWriteEachTraceToTheFileThatItsRequestNames) {
  REQUIRE_UNIX();
  const Sets run{"run", "--out"};
  command(run + Sets{at("printed")} + game());
  const Sets filing = game(
      R"(echo '{no JSON}' >&1; file=${input#*\"trace\":\"}; exec 3>&1 >"${file%%\"*}"; echo "{\"seed\": $seed}")");
  EXPECT_EQ(command(run + Sets{at("fresh")} + filing).code, 0);
  EXPECT_EQ(command(run + Sets{at("kept")} + filing + kept).code, 0);
  EXPECT_EQ(read_file(at("fresh/runs.csv")), read_file(at("printed/runs.csv")));
  EXPECT_EQ(read_file(at("kept/runs.csv")), read_file(at("printed/runs.csv")));
}

TEST_F(LongLivedGame, ASearchThatItsBudgetStopsIsResumedToTheSameAnswer) {
  REQUIRE_UNIX();
  for (const Sets& search :
       {Sets{"tune", "--vary", "game.force=0..1000", "--target", "elves.gold=333.5:0.2"},
        Sets{"sensitivity", "--metric", "elves.gold", "--keys", "game.*"}}) {
    const Sets asked = search + game() + Sets{"--json", "--jobs", "1"};
    json whole = json::parse(command(asked + Sets{"--keep-alive"}).out);
    const std::int64_t runs = whole["runs"];
    take_count("runs");
    EXPECT_EQ(whole["stopped"], nullptr);

    const Outcome stopped =
        command(asked + Sets{"--keep-alive", "--budget", std::to_string(runs * 3 / 4)});
    EXPECT_EQ(stopped.code, 1);
    EXPECT_EQ(json::parse(stopped.out)["stopped"], "budget");
    take_count("runs");

    json resumed = json::parse(command(asked + Sets{"--keep-alive", "--resume"}).out);
    EXPECT_LT(take_count("runs"), runs / 2);
    for (json* one : {&whole, &resumed}) one->erase("runs");
    EXPECT_EQ(resumed, whole);
    EXPECT_NE(shell("ls *.resume").code, 0);
  }
}

TEST_F(LongLivedGame, ASearchPrintsItsBestOnCtrlCAndIsNotResumedWithAnotherGame) {
  REQUIRE_UNIX();
  const std::string tune =
      "$S tune fight.toml --engine 'sh game.sh' --vary game.force=0..1000 --jobs 1 "
      "--target elves.gold=333.5:0.2";
  (void)game(R"([ $(wc -l <runs) != 100 ] || { kill -INT "$SEARCH"; sleep 100; })");
  const Outcome stopped = shell("S=$S sh -c " + shell_quote("export SEARCH=$$; exec " + tune));
  EXPECT_EQ(stopped.code, 130);
  EXPECT_THAT(stopped.out + stopped.err,
              AllOf(HasSubstr("The best so far is game.force"), HasSubstr("--resume")));
  (void)game("force=$((force + 1))");
  const Outcome other = shell(tune + " --resume");
  EXPECT_EQ(other.code, 2);
  EXPECT_THAT(other.err, HasSubstr("another build of the game"));
}

}  // namespace skirmish::test
