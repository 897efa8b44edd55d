#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

struct GlueLanguage {
  const char* name;
  const char* program;  // That must be installed.
  const char* build;
  const char* command;

  friend std::ostream& operator<<(std::ostream& out, const GlueLanguage& one) {
    return out << one.name;
  }
};

/// One game in each language. A live player takes a step of 1 in tick 2, and steps of 3 and 0.1 in
/// tick 5. Each moves the hero by so many times `speed`, and by 1 more in tick 5 if PLANT is set.
/// The hero's position is rounded down, and its luck is the seed's last three bits. The game ends
/// after 10 ticks, or at its `goal`.
class Glue : public Cli, public testing::WithParamInterface<GlueLanguage> {
 protected:
  void SetUp() override {
    REQUIRE_UNIX();
    if (shell(std::string("command -v ") + GetParam().program).code != 0)
      GTEST_SKIP() << "needs " << GetParam().program;
    const Outcome built =
        shell(fmt::format("R={}; cp \"$R\"/include/skirmish_trace.* \"$R\"/tests/fixtures/glue/* "
                          "\"$R\"/examples/godot/*.godot \"$R\"/examples/godot/*.tscn . && {}",
                          shell_quote(source_path("")), GetParam().build));
    ASSERT_EQ(built.code, 0) << built.out << built.err;
    write_file(at("walk.toml"), "[game]\nspeed = 2\n");
  }

  /// `$G` is the game's command.
  [[nodiscard]] Outcome with_game(const std::string& line) const {
    return shell(fmt::format("export HOME=$PWD; G={}; {}", shell_quote(GetParam().command), line));
  }

  void record() const {
    const Outcome outcome = with_game("SKIRMISH_RECORD=$PWD/plays/one.jsonl $G");
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }
};

TEST_P(Glue, ARecordingHoldsTheInputsAndTheStateAndReplacesNoOther) {
  record();
  record();
  for (const char* name : {"plays/one.jsonl", "plays/one-2.jsonl"}) {
    ASSERT_EQ(command({"import", at(name), "--out", at("one.skr")}).err, "");
    const json summary = json::parse(command({"inspect", at("one.skr"), "--json"}).out);
    EXPECT_EQ(summary["ticks"], 10);
    EXPECT_EQ(summary["metrics"]["party.far"], 8.2);
    EXPECT_EQ(summary["metrics"]["party.damage_dealt"], 3);
    const json hero =
        json::parse(command({"inspect", at("one.skr"), "--state", "--tick", "4"}).out);
    EXPECT_EQ(hero["position"], json({2, 0.5}));
    EXPECT_EQ(hero["says"], "é\"\n");
    EXPECT_EQ(hero["luck"], summary["seed"].get<int>() % 8);
    const std::string inputs = command({"inspect", at("one.skr"), "--inputs"}).out;
    EXPECT_EQ(
        json::parse(split(inputs, '\n').at(2)),
        json::parse(R"({"tick": 5, "input": {"step": 0.1, "by the way": ["é\"\n", null, true]}})"));
  }
}

TEST_P(Glue, APlaythroughPlaysTheSameAndAPlantedChangeIsNamed) {
  record();
  const Outcome same = with_game(R"($S verify plays/one.jsonl --strict --engine "$G")");
  EXPECT_EQ(same.code, 0) << same.out << same.err;
  const Outcome changed = with_game(R"(PLANT=1 $S verify plays/one.jsonl --json --engine "$G")");
  EXPECT_EQ(changed.code, 1);
  const json first = json::parse(changed.out)["first"];
  EXPECT_EQ(json({first["tick"], first["unit"], first["field"], first["a"], first["b"]}),
            json::parse(R"([5, "hero", "position", [8, 0.5], [10, 0.5]])"));
}

TEST_P(Glue, AGameThatIsKeptAliveTakesEachRunsSeedSettingsInputsAndTicks) {
  const std::string run =
      R"($S run walk.toml --engine "$G" --seeds 1..3 --sweep game.speed=1,200 --set ticks=7 )"
      R"(--set 'inputs=[{tick=3, input={step=1}}]' --jobs 1 --json )";
  const Outcome kept = with_game(run + "--keep-alive --out kept");
  ASSERT_EQ(kept.code, 0) << kept.out << kept.err;
  const json variants = json::parse(kept.out)["scenarios"];
  EXPECT_EQ(variants[0]["metrics"]["party.far"]["mean"], 1);
  EXPECT_EQ(variants[0]["ticks"]["mean"], 7);
  EXPECT_EQ(variants[1]["wins"], json({{"party", 3}}));
  EXPECT_EQ(variants[1]["ticks"]["mean"], 4);
  EXPECT_EQ(with_game(run + "--out fresh && $S diff --strict kept fresh").code, 0);
}

TEST_P(Glue, ASeedKeepsItsLastBits) {
  const Outcome outcome = with_game(
      R"($S run walk.toml --engine "$G" --set 'game_seed="4611686018427387909"' --out out >&2 && )"
      "$S inspect out/replays/walk/1.skr --state");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(json::parse(outcome.out)["luck"], 5);  // The seed is 2^62 + 5.
}

TEST_P(Glue, ASettingThatTheGameLacksIsRefused) {
  const Outcome outcome = with_game(R"($S run walk.toml --engine "$G" --set game.colour=1)");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("the game has no setting"), HasSubstr("colour")));
}

INSTANTIATE_TEST_SUITE_P(
    In, Glue,
    testing::Values(
        GlueLanguage{"Python", "python3", "true", "python3 walk.py"},
        GlueLanguage{"CSharp", "mcs",
                     "mcs -warnaserror -r:System.Runtime.Serialization walk.cs skirmish_trace.cs",
                     "mono walk.exe"},
        GlueLanguage{"Godot", "godot3-server", "mv walk.gd arena.gd",
                     "godot3-server --path . --fixed-fps 60"}),
    testing::PrintToStringParamName());

}  // namespace skirmish::test
