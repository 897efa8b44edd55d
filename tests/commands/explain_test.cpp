#include <fmt/core.h>

#include <sstream>

#include "cli/cli.hpp"
#include "core/commands/registry.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class Explain : public Cli {
 protected:
  static json why(const std::string& replay, Tick tick, const std::string& unit) {
    return json::parse(
        command({"explain", replay, "--tick", std::to_string(tick), "--unit", unit, "--json"}).out);
  }

  std::string replay_of(const std::string& name, Tick keyframes) {
    return record(load_file(source_path("scenarios/" + name + ".toml")),
                  at(fmt::format("{}.skr", keyframes)), 1, keyframes);
  }
};

TEST_F(Explain, EachModelGivesItsCandidatesAndTheSameFromAKeyframeAsFromTheStart) {
  for (const auto& [name, unit] : {std::pair("automata/bog-witch", "coven#0"),
                                   {"hate/raid", "drake"},
                                   {"pet/barrow", "lynx"},
                                   {"tactics/healer", "goblins#0"},
                                   {"bot/cloister", "lists#0"},
                                   {"automata/bog-witch", "knights#0"}}) {
    const std::string replay = replay_of(name, 20);
    std::vector<Seen> casts = Fight(load_file(source_path(fmt::format("scenarios/{}.toml", name))))
                                  .run()
                                  .events("cast", unit);
    const Seen& cast = casts.at(1);
    const json answer = why(replay, cast.tick, unit);
    // A tactician decides, walks, and only then strikes.
    EXPECT_THAT(answer["decided_at"].get<Tick>(),
                AllOf(Le(cast.tick), Ge(cast.tick - (unit == std::string("goblins#0") ? 10 : 0))))
        << name;
    EXPECT_EQ(answer["reason"], cast.reason) << name;
    EXPECT_THAT(answer["candidates"].dump(), HasSubstr(R"("verdict":"chosen")")) << name;
    EXPECT_EQ(answer, why(replay_of(name, never), cast.tick, unit)) << name;
  }
}

TEST_F(Explain, ItShowsWhatWasSeenWhyTheLosersLostAndTheRolls) {
  const std::string file = write_file(at("orc.toml"), pair_toml + std::string(R"(
[mu]
unit.1.Automata = 1
automata.1.state.0.priority = { 0 = { TransitionType = 0, NextState = 1 }, 1 = { TransitionType = 1, NextState = 2, TransitionRate = 0 }, 2 = { TransitionType = 6, NextState = 3, DelayTime = 90000 }, 3 = { TransitionType = 6, NextState = 4 } }
)"));
  ASSERT_EQ(command({"run", file, "--out", at("o"), "--keyframes", "10", "--set",
                     "types.a={model='automata', hp=9, ai={unit=1}}"})
                .code,
            0);
  const json answer = why(at("o/replays/orc/1.skr"), 55, "a");
  EXPECT_EQ(answer["decided_at"], 0);
  EXPECT_EQ(answer["seen"], json::parse(R"([{"unit":"b","position":[6,5],"hp":100}])"));
  std::vector<std::string> verdicts;
  for (const json& candidate : answer["candidates"]) verdicts.push_back(candidate["verdict"]);
  EXPECT_THAT(verdicts,
              ElementsAre("chosen", "its condition does not hold",
                          "its roll was not below its rate", "chosen", "an earlier rule fired"));
  EXPECT_EQ(answer["rolls"].size(), 1U);
  EXPECT_THAT(command({"explain", at("o/replays/orc/1.skr"), "--tick", "55", "--unit", "a"}).out,
              AllOf(HasSubstr("Its latest:\nTick 0: a at [5, 5]"), HasSubstr("aggro 1000")));
}

TEST_F(Explain, AnUnknownUnitOrTickIsBadInput) {
  const std::string replay = run_pair("out");
  EXPECT_THAT(command({"explain", replay, "--tick", "0", "--unit", "aa"}).err,
              HasSubstr("did you mean \"a\"?"));
  EXPECT_THAT(command({"explain", replay, "--tick", "99999", "--unit", "a"}).err,
              HasSubstr("past the replay's last tick"));
}

TEST_F(Cli, AControlCharacterFromAFileNeverReachesTheTerminal) {
  REQUIRE_UNIX();  // Windows allows no such name.
  const Outcome outcome = command({"lint", write_file(at("\x1b[2J\xc2\x9b.toml"), "ticks = 0")});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("\\u001b[2J\\u009b.toml"), Not(HasSubstr("\x1b"))));
}

TEST_F(Cli, ANameCannotPassForAFormulaInACsvFile) {
  EXPECT_THAT(command({"run", pair, "--set", "name=-A1"}).err, HasSubstr("can't be a name"));
}

TEST_F(Cli, APageNeverReplacesAReplay) {
  const std::string replay = run_pair("out");
  EXPECT_EQ(command({"view", replay, "--out", replay}).code, 2);
  EXPECT_EQ(command({"view", replay, "--out", at("v.html"), "--ticks", "9..3"}).code, 2);
  EXPECT_EQ(command({"verify", replay}).code, 0);
}

namespace {

/// It attacks once its patience, which halves at each thought, is below a threshold.
template <int Threshold>
class Brooder {
 public:
  struct Mind {
    double lost = 0;

    static void fields(auto& self, auto&& field) { field("lost", self.lost); }
  };

  Brooder(facade::Setup& setup, TableReader& /*ai*/)
      : brood_(setup.reason("brood")),
        snap_(setup.reason("snap")),
        thoughts_(setup.meter("thoughts", Measure::sum)) {}

  void think(Agent& agent, Mind& mind) const {
    mind.lost += (100 - mind.lost) / 2;
    agent.measure(thoughts_.add());
    agent.think_again_in(1000);
    agent.because(100 - mind.lost < Threshold ? snap_ : brood_);
    if (100 - mind.lost >= Threshold) return agent.stand();
    agent.attack(agent.best_of(agent.enemies(5), [&](UnitId enemy) {
      return std::vector<Term>{{"life", agent.life(enemy)}, {"luck", agent.roll("luck", 1)}};
    }));
  }

 private:
  Symbol brood_;
  Symbol snap_;
  Meter thoughts_;
};

template <int Threshold>
Outcome with_brooder(const Sets& arguments) {
  Registry registry = builtin_models();
  registry.push_back(simple_model<Brooder<Threshold>>("brooder"));
  std::ostringstream out;
  std::ostringstream err;
  const int code = cli::run(arguments, registry, {out, err});
  return {code, out.str(), err.str()};
}

}  // namespace

class OwnModel : public Cli {
 protected:
  void SetUp() override {
    ASSERT_EQ(with_brooder<20>({"run", pair, "--set", "types.a.model=brooder", "--ticks", "35",
                                "--keyframes", "15", "--out", at("out")})
                  .err,
              "");
  }

  std::string replay = at("out/replays/pair/1.skr");
};

// Its patience is 50, 25 and 12.5 at ticks 0, 10 and 20.
TEST_F(OwnModel, ItsFloatsAreRecordedAndRestoredAndItsMetricsCounted) {
  EXPECT_EQ(json::parse(command({"inspect", replay, "--state", "--tick", "20", "--unit", "a"})
                            .out)["mind"]["brooder.lost"],
            87.5);
  EXPECT_THAT(read_file(at("out/metrics.csv")),
              AllOf(HasSubstr(",a,thoughts,4\n"), HasSubstr(",a,reason.snap,2\n"),
                    HasSubstr(",a,damage_dealt,20\n")));
  EXPECT_EQ(with_brooder<20>({"verify", "--strict", replay}).code, 0);
  const json answer = json::parse(
      with_brooder<20>({"explain", replay, "--tick", "20", "--unit", "a", "--json"}).out);
  EXPECT_EQ(
      answer["candidates"],
      json::parse(
          R"([{"choice":"target","name":"b","target":"b","terms":{"life":100,"luck":0},"total":100,"verdict":"chosen"}])"));
  EXPECT_THAT(with_brooder<20>({"schema"}).out, HasSubstr("\"const\": \"brooder\""));
}

// The replay's next hash after tick 15 is at tick 30.
TEST_F(OwnModel, ABuildThatDiffersOnlyAfterADecisionStillExplainsIt) {
  EXPECT_EQ(with_brooder<10>({"explain", replay, "--tick", "19", "--unit", "a"}).code, 0);
  EXPECT_THAT(with_brooder<10>({"explain", replay, "--tick", "25", "--unit", "b"}).out,
              HasSubstr("its behaviour differs from tick 20"));
}

TEST_F(OwnModel, ABuildThatNoLongerReproducesItSaysSoAndGivesTheRecordedReason) {
  const Sets explain{"explain", replay, "--tick", "20", "--unit", "a"};
  for (const Outcome& outcome : {with_brooder<10>(explain), command(explain)}) {
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("does not reproduce the replay"),
                                   HasSubstr("the recorded reason of a is snap")));
  }
  EXPECT_THAT(with_brooder<10>({"verify", replay}).out,
              AllOf(HasSubstr("from tick 20"), HasSubstr("before: snap: lost 87.5")));
}

}  // namespace skirmish::test
