#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// A server whose toad, class 7, has 400 life, 30 to 40 damage, and 10 for its defence and rates.
class MuSettings : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    write_file(
        at("Data/Monster/Monster.txt"),
        "7 0 \"Toad\" 12 400 0 30 40 10 0 10 10 3 0 1 5 400 1500 10 2 100 10 5 0 0 0 0 0\nend\n");
    write_file(at("toad.toml"), R"(ticks = 5
map.size = [20, 20]
import.mu = "Data/Monster"
factions.wild = {}
types.toad = { model = "automata", ai.monster = 7 }
spawn = [{ name = "toad", type = "toad", faction = "wild", at = [5, 5] }]
)");
  }

  void settings(const std::string& lines) {
    write_file(at("GameServer/DATA/GameServerInfo - Common.dat"), "[GameServerInfo]\r\n" + lines);
  }

  /// Life, least and most damage, defence, attack rate and defence rate.
  std::vector<std::int64_t> stats(const Sets& sets = {}) {
    const auto scenario = load_file(at("toad.toml"), sets);
    const UnitType& type = scenario->types.at(0);
    return {type.hp,
            type.damage.low,
            type.damage.high,
            type.stats[Stat::defence],
            type.stats[Stat::attack_rate],
            type.stats[Stat::defence_rate]};
  }
};

TEST_F(MuSettings, TheServersRatesCountUnderEitherNameUnlessTheScenarioHasItsOwn) {
  for (const char* lines :
       {"MonsterLifeRate = 120\r\nMonsterDamageRate=150 ; harder\r\n",
        "monstermaxliferate = 120\r\nMonsterPhysiDamageRate = 150 // harder\r\n"}) {
    settings(lines);
    EXPECT_THAT(stats(), ElementsAre(480, 45, 60, 10, 10, 10));
    EXPECT_THAT(stats({"mu.rates.life=50"}), ElementsAre(200, 45, 60, 10, 10, 10));
    EXPECT_THAT(
        command({"init", "--from", at("Data/Monster"), "--monster", "7", "--level", "9"}).out,
        HasSubstr("Common.dat: life, damage.\nrates = { life = 120, damage = 150, defence = 100"));
  }
}

TEST_F(MuSettings, ARateThatIsNoNumberOrIsGivenTwiceIsRefused) {
  settings("MonsterLifeRate = 1,5\n");
  EXPECT_THAT(command({"run", at("toad.toml")}).err,
              HasSubstr("Common.dat:2: MonsterLifeRate must be a whole number"));
  settings("MonsterLifeRate = 120\nMonsterMaxLifeRate = 100\n");
  EXPECT_THAT(command({"run", at("toad.toml")}).err,
              AllOf(HasSubstr("Common.dat:3:"), HasSubstr("as 120")));
}

TEST_F(MuSettings, CustomMonsterScalesAClassAfterTheRates) {
  settings("MonsterLifeRate = 120\n");
  write_file(at("Data/Custom/CustomMonster.txt"),
             "// Index Map ...\n7 * 50 200 300 * 70 80 100 * *\n8 * 1 1 1 1 1 1 1 * *\nend\n");
  EXPECT_THAT(stats(), ElementsAre(240, 60, 120, 10, 7, 8));
  EXPECT_THAT(stats({"import.mu='Data'"}), ElementsAre(240, 60, 120, 10, 7, 8));
  EXPECT_EQ(load(load_file(at("toad.toml"))->resolved)->types.at(0).hp, 240);
}

TEST_F(MuSettings, TheFirstRowThatFitsTheClassAndItsMapCounts) {
  write_file(at("Data/Custom/CustomMonster.txt"),
             "7 2 200 * * * * *\n7 * 50 * * * * *\n7 3 300 * * * * *\nend\n");
  EXPECT_EQ(stats({"types.toad.ai.map=2"})[0], 800);
  EXPECT_EQ(stats({"types.toad.ai.map=3"})[0], 200);
  EXPECT_THAT(command({"run", at("toad.toml")}).err,
              AllOf(HasSubstr("txt:3: a server never gets to this row"), HasSubstr("ai.map")));
  write_file(at("Data/Monster/MonsterSetBase.txt"), "2\n7 2 5 9 9 *\nend\n");
  EXPECT_THAT(command({"init", "--from", at("Data/Monster"), "--monster", "7", "--level", "9"}).out,
              HasSubstr("monster = 7, map = 2"));
}

TEST_F(MuSettings, ApplyWritesACellOfCustomMonster) {
  const Path file = write_file(at("Data/Custom/CustomMonster.txt"), "7 * 50 * * * * * 100\nend\n");
  const Outcome outcome =
      command({"apply", at("toad.toml"), "--set", "mu.custom_monster.7.map.-1.MaxLife=75"});
  EXPECT_EQ(read_file(file), "7 * 75 * * * * * 100\nend\n") << outcome.err;
}

TEST_F(MuSettings, ACustomMonsterFileOfAnotherLayoutIsRefused) {
  write_file(at("Data/Custom/CustomMonster.txt"), "7 * 1200.0 0 9 9 9 9 \"Toad\"\nend\n");
  EXPECT_THAT(command({"run", at("toad.toml")}).err,
              HasSubstr("CustomMonster.txt:1: the row is not laid out as MuEmu's"));
}

TEST_F(MuSettings, ThoseThatNoRuleFollowsAreReportedIfTheFightDependsOnThem) {
  write_file(at("Data/Skill/SkillDamage.xml"),
             R"(<SkillDamage><Skill Index="38" DamageRate="300"/></SkillDamage>)");
  write_file(at("Data/Skill/Skill.txt"), "38 \"Decay\" 95 110 7 6 5 0\nend\n");
  write_file(at("Data/Effect.txt"), "55 27 * \"Poison\" 0 0 1 * * * 9 *\nend\n");
  write_file(at("Data/MapManager.txt"), "2 * 10 100\n34 * 12 100\nend\n");
  write_file(at("GameServer/Data/GameServerInfo - Character.dat"),
             "GeneralDamageRatePvM = 100\nDKDamageRatePvM = 110\n");
  write_file(at("GameServer/Data/GameServerInfo - Event.dat"),
             "CrywolfBenefitSwitch = 1\nCrywolfBenefitMonsterLife = 90\n");
  write_file(at("GameServerCS/Data/GameServerInfo - Common.dat"), "");
  const auto said = [&](const Sets& sets) {
    Sets line{"run", at("toad.toml"), "--out", at("out")};
    for (const std::string& set : sets) line = line + Sets{"--set", set};
    return command(line).err;
  };
  EXPECT_THAT(said({}), Not(HasSubstr("not simulated")));
  EXPECT_THAT(said({"mu.monster.7.AttackType=38"}),
              AllOf(HasSubstr("skill 38 deal 300%"), HasSubstr("a Radio of 5"),
                    HasSubstr("effect 55"), Not(HasSubstr("a Range of"))));
  EXPECT_THAT(said({"types.hero={model='script', hp=9}"}),
              AllOf(HasSubstr("Dark Knight deal 110%"), Not(HasSubstr("players deal"))));
  const auto on_map = [&](int map) {
    const std::string number = std::to_string(map);
    return said({"mu.spawn=[{Monster=7, Map=" + number + ", X=5, Y=5}]",
                 "spawn.toad={name='toad', model='automata', faction='wild', map=" + number + "}"});
  };
  EXPECT_THAT(on_map(2), AllOf(HasSubstr("90% of its life"), Not(HasSubstr("viewport")),
                               Not(HasSubstr("GameServerCS"))));
  EXPECT_THAT(on_map(34), AllOf(HasSubstr("viewport of 12"), HasSubstr("GameServerCS")));
}

}  // namespace skirmish::test
