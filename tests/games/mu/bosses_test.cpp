#include "tests/support/cli_fixture.hpp"

// The fights that `init` makes of a real server's bosses.
namespace skirmish::test {

class MuBosses : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    REQUIRE_SHARED("data/mu-servers/muemu-s6");
  }

  std::string scenario_for(const std::string& monster, const Sets& more = {}) {
    const std::string file = at(monster + ".toml");
    const Outcome made =
        command(Sets{"init", "--from", shared_path("data/mu-servers/muemu-s6/Data/Monster"),
                     "--monster", monster, "--out", file} +
                more);
    EXPECT_EQ(made.code, 0) << made.err;
    return file;
  }
};

TEST_F(MuBosses, EachUsesItsServerCodeAndVerifiesFromItsReplay) {
  for (const auto& [monster, metric] : {std::pair("275", "monsters.skill.mu.area_attack"),
                                        {"561", "monsters.skill.mu.spell.decay"},
                                        {"459", "monsters.reason.event_code"},
                                        {"362", "maya.skill.mu.skill_unit.26"},
                                        {"363", "wave.deaths"},
                                        {"361", "guards.hits"},
                                        {"295", "monsters.skill.mu.area_attack"},
                                        {"309", "monsters.skill.mu.skill_unit.2"}}) {
    const std::string file = scenario_for(monster);
    Fight fight(load_file(file));
    EXPECT_EQ(fight.run().simulation.winner(), "party") << monster;
    EXPECT_GT(fight.metric(metric), 0) << monster;
    const Outcome run = command({"run", file, "--out", at(monster), "--self-check"});
    EXPECT_EQ(run.code, 0) << run.err;
    EXPECT_THAT(run.err, Not(HasSubstr("server code"))) << monster;
    EXPECT_EQ(
        command({"verify", "--strict", Path(at(monster)) / "replays" / monster / "1.skr"}).code, 0)
        << monster;
  }
}

TEST_F(MuBosses, ThePartyThatBeatsNightmareLosesToThreeTimesHisLife) {
  const auto tougher = load_file(scenario_for("361"), {"mu.monster.361.HP=4500000"});
  for (std::uint64_t seed = 1; seed <= 3; ++seed)
    EXPECT_EQ(Fight(tougher, seed).run().simulation.winner(), "horde");
}

TEST_F(MuBosses, CrywolfIsLostWithTheLastAltarAndWonWithBalgass) {
  const std::string file = scenario_for("349", {"--level", "3000"});
  Fight lost(load_file(file, {"types.priestess.hp=1"}));
  EXPECT_EQ(lost.run().simulation.winner(), "horde");
  EXPECT_EQ(lost.metric("altars.deaths"), 5);
  EXPECT_EQ(lost.metric("knight.deaths"), 0);
  Fight won(load_file(file));
  EXPECT_EQ(won.run().simulation.winner(), "party");
  EXPECT_THAT(won.ticks_of("spawn", "monsters"), ElementsAre(600 * 25));
  EXPECT_EQ(won.metric("altars.distance"), 0);
}

TEST_F(MuBosses, MayaIsFoughtThroughHerHands) {
  EXPECT_THAT(read_file(scenario_for("364", {"--level", "300"})),
              HasSubstr(R"(monster = 364, hands = "monsters")"));
}

}  // namespace skirmish::test
