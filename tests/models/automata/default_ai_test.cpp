#include "tests/models/automata/lab.hpp"

namespace skirmish::test {
namespace {

/// It stands still until it sees someone, and strikes every 700 ms.
const Sets wild{"types.mob.ai={monster=1}", "mu.monster.1.ViewRange=5",
                "mu.monster.1.AttackSpeed=700", "mu.monster.1.Attribute=2",
                "mu.monster.1.MoveRange=0"};

Sets player_at(int x, int y = 20) { return {fmt::format("spawn.p.at=[{}, {}]", x, y)}; }

const Sets shot_at_once{"types.player.attack_rate=9",
                        "script=[{tick=0, unit='p', do='cast', skill='hit', target='m'}]"};

Sets listed(const std::string& rows) {
  return {"mu.spawn=[" + rows + "]", "spawn.g={name='g', model='automata', map=3, faction='mobs'}",
          "spawn.m.wait=true", "spawn.p.wait=true"};
}

}  // namespace

TEST(DefaultAi, SeesAndThenStrikesAtItsAttackSpeed) {
  EXPECT_THAT(Fight(lab_toml, wild).run(20).ticks_of("hit", "m"), ElementsAre(5, 12, 19));
}

TEST(DefaultAi, SeesOnlyWhatIsNearerThanItsViewRangeAndChasesToItsAttackRange) {
  EXPECT_EQ(Fight(lab_toml, wild + player_at(25)).run(50).tile("m"), (Tile{20, 20}));
  Fight fight(lab_toml, wild + player_at(24));
  EXPECT_EQ(fight.run(50).tile("m"), (Tile{22, 20}));
  EXPECT_GT(fight.count("hit", "m"), 0);
}

TEST(DefaultAi, AnswersAShotFromBeyondItsViewUnlessItIsPassive) {
  EXPECT_GT(Fight(lab_toml, wild + player_at(28) + shot_at_once).run(50).count("hit", "m"), 0);
  EXPECT_EQ(Fight(lab_toml, wild + shot_at_once + Sets{"mu.monster.1.Attribute=0"})
                .run(50)
                .count("hit", "m"),
            0);
}

TEST(DefaultAi, NeverStrikesThroughAWallOrIntoASafeZone) {
  EXPECT_EQ(Fight(lab_toml, wild + player_at(22) + Sets{"map.walls=[[21, 10, 1, 20]]"})
                .run(100)
                .count("cast", "m"),
            0);
  EXPECT_EQ(Fight(lab_toml, wild + Sets{"map.safe=[[21, 20, 1, 1]]"}).run(100).count("cast", "m"),
            0);
}

TEST(DefaultAi, WandersNoFurtherThanItsLeash) {
  Fight fight(lab_toml,
              wild + Sets{"mu.monster.1.MoveRange=3", "types.mob.ai.leash=4", "spawn.p.wait=true"});
  int furthest = 0;
  for (Tick tick = 0; tick < 1500; ++tick)
    furthest = std::max(furthest, axis_distance(fight.run(tick).tile("m"), {20, 20}));
  EXPECT_EQ(furthest, 4);
}

TEST(DefaultAi, ItsAttackTypeAndSkillsDecideTheAttack) {
  const auto share = [](const Sets& sets, const std::string& action) {
    Fight fight(lab_toml, wild + Sets{"mu.monster.1.AttackSpeed=100"} + sets);
    const double used = static_cast<double>(fight.run().metric("m.skill." + action));
    return used / fight.count("cast", "m");
  };
  EXPECT_EQ(share({"mu.monster.1.AttackType=50"}, "mu.area_attack"), 1);
  EXPECT_NEAR(share({"mu.monster.1.AttackType=150"}, "mu.area_attack"), 0.2, 0.04);
  EXPECT_NEAR(share(skill(0, "Type=20"), "mu.skill_unit.1"), 0.75, 0.04);
  // From 100 on, it reaches two tiles further.
  EXPECT_EQ(
      Fight(lab_toml, wild + player_at(24) + Sets{"mu.monster.1.AttackType=150"}).run(50).tile("m"),
      (Tile{20, 20}));
}

TEST(DefaultAi, OnlyAttributeOneFleesWhenBadlyHurtOnTheMove) {
  const auto flights = [](int attribute) {
    return Fight(lab_toml,
                 wild + player_at(29) +
                     Sets{fmt::format("mu.monster.1.Attribute={}", attribute),
                          "mu.monster.1.MoveSpeed=400", "types.player.attack_rate=9",
                          "skills.hit.damage=40", "script=[{tick=0, unit='p', do='fight'}]"})
        .run(30)
        .metric("m.reason.flee");
  };
  EXPECT_GT(flights(1), 0);
  EXPECT_EQ(flights(2), 0);
}

TEST(DefaultAi, ATrapStrikesWhoStandsOnItAndCannotBeHurt) {
  const Sets trap{
      "mu.monster.101={Level=1, HP=9, DamageMin=5, DamageMax=5, Defense=0, AttackRate=0, "
      "DefenseRate=0, MoveRange=3, AttackRange=0, MoveSpeed=500}",
      "types.mob.ai={monster=101}"};
  EXPECT_EQ(Fight(lab_toml, trap + player_at(20)).run(0).hp("p"), 100000 - 5);
  Fight beside(lab_toml, trap + shot_at_once);
  EXPECT_EQ(beside.run(50).hp("p"), 100000);
  EXPECT_EQ(beside.hp("m"), 9);
}

TEST(DefaultAi, AMemberWithoutAnAiUnitRunsIt) {
  const Sets sets = with_group + player_at(45) + Sets{"mu.group.1.member.2.StartAI=0"};
  EXPECT_GT(Fight(lab_toml, sets).run(50).count("hit", "g#2"), 0);
}

TEST(DefaultAi, AnOrderForASlotWithoutAnAiUnitTurnsItOn) {
  Fight fight(lab_toml, {"script=[{tick=20, unit='m', do='order', ai=1}]"});
  EXPECT_EQ(fight.run(19).count("hit", "m"), 0);
  EXPECT_GT(fight.run(80).count("hit", "m"), 0);
}

TEST(DefaultAi, AClassWithCodeOfItsOwnGetsAWarning) {
  Warnings warnings;
  (void)load(lab_toml,
             {"mu.monster.504={Name='Gaion', Level=1, HP=9, DamageMin=5, DamageMax=5, Defense=0, "
              "AttackRate=0, DefenseRate=0, MoveRange=3, AttackRange=1, MoveSpeed=500}",
              "types.mob.ai={monster=504}"},
             &warnings);
  EXPECT_THAT(warnings,
              testing::Contains(HasSubstr("class 504 (\"Gaion\") has server code of its own")));
}

TEST(MuRates, ScaleTheClasssStats) {
  Fight fight(lab_toml,
              wild + Sets{"mu.rates={life=250, damage=300, defence=50}", "mu.monster.1.Defense=9"});
  EXPECT_EQ(fight.run(5).hp("m"), 2500);
  EXPECT_EQ(fight.hp("p"), 100000 - 30);
  EXPECT_EQ(fight.stat("m", Stat::defence), 4);
}

TEST(ListedSpawns, ABoxHoldsItsCountOutsideWallsAndSafeZones) {
  Fight fight(
      lab_toml,
      listed("{Monster=1, Map=3, X=10, Y=10, EndX=14, EndY=12, Count=4}, {Monster=1, Map=4, X=5, "
             "Y=5}, "
             "{Monster=1, Map=3, X=5, Y=5, Event=1}, {Monster=1, Map=3, X=5, Y=5, Stage=0}") +
          Sets{"map.walls=[[10, 10, 1, 2]]", "map.safe=[[11, 10, 1, 2]]"});
  EXPECT_EQ(fight.run(0).metric("g.spawns"), 4);
  for (int i = 0; i < 4; ++i) {
    const Words home = fight.field(fmt::format("g#{}", i), "automata.home");
    EXPECT_THAT(home, ElementsAre(AllOf(Ge(12), Le(13)), AllOf(Ge(10), Le(11))));
  }
}

TEST(ListedSpawns, AMonsterIsBackInPlayTwoToThreeSecondsAfterItsRegenTime) {
  const Sets sets = listed("{Monster=1, Map=3, X=20, Y=20}") +
                    Sets{"spawn.p.wait=false", "mu.monster.1.MoveRange=0", "skills.hit.damage=1",
                         "types.player.ai.fight=true", life("g#0", 0)};
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Fight fight(lab_toml, sets, seed);
    EXPECT_EQ(fight.run(100).ticks_of("spawn", "g#0").at(1), 30 + 10);
    const Tick in_play = fight.ticks_of("state_off", "g#0").at(0);
    EXPECT_THAT(in_play, AllOf(Ge(51), Le(60)));
    EXPECT_GT(fight.ticks_of("hit", "p").at(0), in_play);
    EXPECT_EQ(fight.ticks_of("hit", "g#0").at(0), in_play + 5);  // It looks round first.
  }
}

TEST(ListedSpawns, TheWaitOfFiveSecondsCountsFromTheLastActionBeforeDeath) {
  Fight fight(lab_toml,
              listed("{Monster=1, Map=3, X=20, Y=20}") +
                  Sets{"spawn.p.wait=false", "mu.monster.1.MoveRange=0", "mu.monster.1.RegenTime=0",
                       "script=[{tick=8, unit='g#0', do='set', hp=0}]"});
  EXPECT_THAT(fight.run(65).ticks_of("hit"), ElementsAre(5, 5 + 50 + 5));
}

TEST(ListedSpawns, AttributesSixtyToSixtyTwoNeverRespawn) {
  for (const int attribute : {60, 61, 62}) {
    Fight fight(lab_toml,
                listed("{Monster=1, Map=3, X=20, Y=20}") +
                    Sets{fmt::format("mu.monster.1.Attribute={}", attribute), life("g#0", 0)});
    EXPECT_EQ(fight.run(200).count("spawn", "g#0"), 1);
  }
}

TEST(DefaultAi, AKillEndsItsFightAndItLooksRoundAfter800Ms) {
  Fight fight(lab_toml, wild + Sets{"spawn.q.wait=false", life("p", 10)});
  EXPECT_THAT(fight.run(20).ticks_of("hit", "m"), ElementsAre(5, 5 + 8 + 5));
}

TEST(ListedSpawns, AMapWithoutRowsIsAnError) {
  EXPECT_THAT(load_error(lab_toml, listed("{Monster=1, Map=4, X=5, Y=5}")),
              HasSubstr("no monster to place on map 3"));
}

}  // namespace skirmish::test
