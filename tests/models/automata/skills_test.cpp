#include "tests/models/automata/lab.hpp"

namespace skirmish::test {
namespace {

/// `m` uses a skill with this one element on `p` at tick 0.
Sets cast_once(const std::string& element, const std::string& unit = "TargetType=1") {
  return once("Type=23") + skill(2, element, unit);
}

const Sets monster_strikes = always("Type=21") + Sets{"types.player.hp=2000000000"};
const Sets player_strikes{"types.player.ai.fight=true", "mu.monster.1.HP=2000000000"};

std::pair<std::int64_t, std::int64_t> damage_span(const Sets& sets) {
  const auto values = Fight(lab_toml, sets).run().values_of("hit");
  return {*std::min_element(values.begin(), values.end()),
          *std::max_element(values.begin(), values.end())};
}

}  // namespace

TEST(MuFormula, ABlowLandsWithOneLessDefenceRateOverAttackRate) {
  const auto hits = [](int attack, int defence) {
    return Fight(lab_toml,
                 monster_strikes + Sets{fmt::format("mu.monster.1.AttackRate={}", attack),
                                        fmt::format("types.player.defence_rate={}", defence)})
        .run()
        .count("hit");
  };
  EXPECT_NEAR(hits(400, 100), 1500, 65);
  EXPECT_EQ(hits(100, 100), 0);
  EXPECT_NEAR(hits(99, 100), 100, 35);
  EXPECT_EQ(hits(0, 0), 2000);
}

TEST(MuFormula, TheMaximumDamageIsNeverRolledAndAPlayersDefenceIsHalved) {
  EXPECT_THAT(
      damage_span(monster_strikes + Sets{"mu.monster.1.DamageMin=50", "mu.monster.1.DamageMax=54",
                                         "types.player.defence=21"}),
      testing::Pair(40, 43));
  EXPECT_THAT(
      damage_span(player_strikes + Sets{"mu.monster.1.Defense=21", "mu.monster.1.MagicDefense=50",
                                        "skills.hit.element=fire"}),
      testing::Pair(79, 79));
}

TEST(MuFormula, AnOutclassedAttackerDealsThirtyPercent) {
  EXPECT_THAT(
      damage_span(player_strikes + Sets{"mu.monster.1.DefenseRate=1", "mu.monster.1.Defense=5"}),
      testing::Pair(28, 28));
}

TEST(MuFormula, DamageIsAtLeastATenthOfTheAttackersLevel) {
  EXPECT_THAT(
      damage_span(monster_strikes + Sets{"mu.monster.1.Level=139", "types.player.defence=999"}),
      testing::Pair(13, 13));
  EXPECT_THAT(damage_span(monster_strikes + Sets{"types.player.defence=999"}), testing::Pair(1, 1));
}

TEST(MuFormula, OnlyPlayersHaveTheTwoPercentages) {
  EXPECT_THAT(damage_span(player_strikes +
                          Sets{"mu.player_damage_percent=150", "types.player.damage_percent=50"}),
              testing::Pair(75, 75));
  EXPECT_THAT(damage_span(monster_strikes + Sets{"mu.player_damage_percent=150"}),
              testing::Pair(10, 10));
}

TEST(MuFormula, GivesWayToTheStandardRulesOnRequest) {
  EXPECT_THAT(damage_span(monster_strikes + Sets{"combat=standard", "types.player.defence=4",
                                                 "types.player.defence_rate=9"}),
              testing::Pair(6, 6));
}

TEST(MuFormula, AnAttackerWithNoRateIsWarnedOf) {
  Warnings warnings;
  (void)load(lab_toml, {"mu.monster.1.DefenseRate=5"}, &warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(test.toml:6:16: "player" has no "attack_rate")")));
}

TEST(MonsterSkill, HasNoHitOfItsOwnExceptForTheListedClasses) {
  EXPECT_EQ(Fight(lab_toml, cast_once("Type=1")).run(20).count("hit"), 0);
  std::string text = lab_toml;
  text +=
      "[mu.monster.454]\nLevel=1\nHP=9\nDamageMin=7\nDamageMax=7\nDefense=0\nAttackRate="
      "0\nDefenseRate=0\nMoveRange=0\nAttackRange=1\nMoveSpeed=400\n";
  Fight fight(text, cast_once("Type=1") +
                        Sets{"types.mob.ai.monster=454", "mu.skill.454={Type1=2, Unit1=1}"});
  EXPECT_THAT(fight.run(20).values_of("hit"), ElementsAre(7));
}

TEST(MonsterSkill, IsChosenEvenlyAmongSlotsAndItsElementsRollTheirRatePlusOne) {
  Fight fight(lab_toml, always("Type=23") + skill(2, "Type=20, SuccessRate=49") +
                            Sets{"mu.skill.1={Type1=2, Unit1=1, Type7=2, Unit7=2}",
                                 "mu.skill_unit.2={TargetType=1}"});
  EXPECT_NEAR(static_cast<double>(fight.run().metric("m.skill.mu.skill_unit.2")), 1000, 75);
  EXPECT_NEAR(fight.count("hit"), 500, 65);
}

TEST(MonsterSkill, ScopeIsACircleOrABoxTowardTheTarget) {
  const auto reaches_q = [](int scope, const std::string& place) {
    const std::string unit = fmt::format("TargetType=1, ScopeType={}, ScopeValue=5", scope);
    return Fight(lab_toml,
                 cast_once("Type=20", unit) + Sets{"spawn.q.wait=false", "spawn.q.at=" + place})
               .run(0)
               .hp("q") < 100'000;
  };
  EXPECT_FALSE(reaches_q(-1, "[22,20]"));
  EXPECT_TRUE(reaches_q(0, "[16,22]"));
  EXPECT_FALSE(reaches_q(0, "[16,23]"));
  EXPECT_TRUE(reaches_q(1, "[25,21]"));
  EXPECT_FALSE(reaches_q(1, "[26,20]"));
  EXPECT_FALSE(reaches_q(1, "[23,22]"));
  EXPECT_FALSE(reaches_q(1, "[18,20]"));
}

TEST(SkillEffect, StunLastsItsSecondsOrForEver) {
  EXPECT_THAT(
      Fight(lab_toml, cast_once("Type=0, ContinuanceTime=3")).run().ticks_of("state_off", "p"),
      ElementsAre(30));
  Fight fight(lab_toml, cast_once("Type=0, ContinuanceTime=-1"));
  EXPECT_TRUE(fight.run().world().stunned(fight.id("p")));
}

TEST(SkillEffect, LifeChangesByAPercentageOrAConstantAndNeverKills) {
  const auto life_after = [](int type, int value) {
    return Fight(lab_toml, cast_once(fmt::format(
                               "Type=2, ContinuanceTime=3, IncAndDecType={}, IncAndDecValue={}",
                               type, value)) +
                               Sets{"script=[{tick=0, unit='p', do='set', hp=1000}]"})
        .run(99)
        .hp("p");
  };
  EXPECT_THAT((std::array{life_after(1, 10), life_after(2, 10), life_after(11, 7),
                          life_after(12, 7), life_after(0, 7)}),
              ElementsAre(1100, 900, 1007, 993, 1000));
  EXPECT_THAT((std::array{life_after(102, 10), life_after(111, 7)}), ElementsAre(729, 1021));
  EXPECT_EQ(life_after(12, 5000), 1);
  EXPECT_EQ(life_after(11, 500'000), 100'000);
}

TEST(SkillEffect, ManaChangesLikewise) {
  EXPECT_EQ(
      Fight(lab_toml, cast_once("Type=3, IncAndDecType=2, IncAndDecValue=30")).run(0).mana("p"),
      700);
}

TEST(SkillEffect, DefenceAndDamageModifiersLastTheirSeconds) {
  Fight cursed(lab_toml,
               cast_once("Type=5, ContinuanceTime=2, IncAndDecType=2, IncAndDecValue=25") +
                   Sets{"types.player.defence=80"});
  EXPECT_EQ(cursed.run(19).stat("p", Stat::defence), 60);
  EXPECT_EQ(cursed.run(20).stat("p", Stat::defence), 80);
  const std::string rage = "Type=6, IncAndDecType=1, IncAndDecValue=150, ContinuanceTime=";
  EXPECT_EQ(Fight(lab_toml, cast_once(rage + "2", "TargetType=2")).run(0).stat("m", Stat::attack),
            15);
  EXPECT_EQ(Fight(lab_toml, cast_once(rage + "-1", "TargetType=2")).run(0).stat("m", Stat::attack),
            0);
}

TEST(SkillEffect, APercentageModifierDoesNotCompoundWhenCastAgain) {
  Fight fight(lab_toml,
              always("Type=23") +
                  skill(2, "Type=5, ContinuanceTime=9, IncAndDecType=1, IncAndDecValue=150") +
                  Sets{"types.player.defence=100"});
  EXPECT_EQ(fight.run(9).stat("p", Stat::defence), 250);
}

TEST(SkillEffect, ADelayedKillSparesAVictimWhoReachedSafetyOrIsInANewLife) {
  const Sets doom = cast_once("Type=20, IncAndDecType=13, IncAndDecValue=38, NullifiedMagic=900") +
                    Sets{"map.safe=[[0,0,2,2]]"};
  EXPECT_THAT(Fight(lab_toml, doom).run(20).ticks_of("death"), ElementsAre(9));
  for (const char* escape :
       {"script=[{tick=3, unit='p', do='set', at=[0,0]}]",
        "script=[{tick=3, unit='p', do='leave'}, {tick=3, unit='p', do='spawn'}]"}) {
    EXPECT_EQ(Fight(lab_toml, doom + Sets{escape}).run(20).hp("p"), 100'000) << escape;
  }
}

TEST(SkillEffect, PushGoesAwayFromTheCasterAndTurnsAtAWall) {
  EXPECT_EQ(Fight(lab_toml, cast_once("Type=9")).run(0).tile("p"), (Tile{24, 20}));
  EXPECT_EQ(Fight(lab_toml, cast_once("Type=9, IncAndDecValue=5") + Sets{"map.walls=[[25,20,1,1]]"})
                .run(0)
                .tile("p"),
            (Tile{23, 20}));
  EXPECT_THAT(Fight(lab_toml, cast_once("Type=9, NullifiedMagic=250")).run(9).ticks_of("push"),
              ElementsAre(3));
}

TEST(SkillEffect, StripsTheNamedKindOfBuff) {
  const Sets buffed{"states={d={defence=5}, a={attack=5}}",
                    "skills.d={kind='buff', state='d'}",
                    "skills.a={kind='buff', state='a'}",
                    "types.player.skills=['d','a']",
                    "spawn.m.wait=true",
                    "script=[{tick=0, unit='p', do='cast', skill='d'}, {tick=0, unit='p', "
                    "do='cast', skill='a'}, {tick=5, unit='m', do='spawn'}]"};
  for (const auto& [magic, state] : {std::pair("27", "d"), std::pair("28", "a")}) {
    Fight fight(lab_toml, cast_once(std::string("Type=14, NullifiedMagic=") + magic) + buffed);
    EXPECT_THAT(fight.run(9).events("state_off"),
                ElementsAre(testing::Field(&Seen::detail, state)));
  }
}

TEST(SkillEffect, SkillImmunityStopsPlainHitsAndTheNumberedSkill) {
  const auto stopped = [](const Sets& numbers) {
    return Fight(lab_toml, cast_once("Type=16, ContinuanceTime=1, NullifiedMagic=41") +
                               player_strikes + numbers)
        .run(30)
        .count("immune");
  };
  EXPECT_EQ(stopped({}), 10);
  EXPECT_EQ(stopped({"skills.hit.element=fire"}), 0);
  EXPECT_EQ(stopped({"skills.hit.cost=1"}), 0);
  EXPECT_EQ(stopped({"mu.skill_numbers.hit=41"}), 10);
  EXPECT_EQ(stopped({"mu.skill_numbers.hit=42"}), 0);
}

TEST(SkillEffect, FullImmunityShieldsMonstersOnly) {
  EXPECT_EQ(Fight(lab_toml, cast_once("Type=21, ContinuanceTime=1", "TargetType=2") +
                                player_strikes + Sets{"skills.hit.element=cold"})
                .run(30)
                .count("immune"),
            10);
  EXPECT_EQ(Fight(lab_toml, cast_once("Type=21, ContinuanceTime=1")).run(0).count("state_on"), 0);
}

TEST(SkillEffect, BlinkMovesTheCasterWithinFiveTilesAndDropsItsTarget) {
  Fight fight(lab_toml, cast_once("Type=17"));
  EXPECT_THAT(axis_distance(fight.run(0).tile("m"), {20, 20}), AllOf(Ge(1), Le(5)));
  EXPECT_EQ(fight.target("m"), "");
}

TEST(SkillEffect, DoubleHitLandsAfter400And1000MsUnlessTheCasterDies) {
  EXPECT_THAT(Fight(lab_toml, cast_once("Type=18")).run(30).ticks_of("hit"), ElementsAre(4, 10));
  EXPECT_THAT(
      Fight(lab_toml, cast_once("Type=18") + Sets{"script=[{tick=6, unit='m', do='set', hp=0}]"})
          .run(30)
          .ticks_of("hit"),
      ElementsAre(4));
}

TEST(SkillEffect, PoisonTakesThreePercentEveryTwoSeconds) {
  Fight fight(lab_toml, cast_once("Type=19, IncAndDecValue=5"));
  EXPECT_THAT(fight.run().ticks_of("drain"), ElementsAre(20, 40));
  EXPECT_THAT(fight.values_of("drain"), ElementsAre(3000, 2910));
}

TEST(SkillEffect, PoisonTakesOneTimeInResistancePlusOne) {
  Fight fight(lab_toml, always("Type=23") + skill(2, "Type=19, IncAndDecValue=1") +
                            Sets{"types.player.resist_poison=3"});
  EXPECT_NEAR(fight.run().count("state_on"), 500, 65);
}

TEST(SkillEffect, AHitThatNamesAnItemKillsWhoeverLacksIt) {
  const Sets deadly = cast_once("Type=20, IncAndDecType=13, IncAndDecValue=38");
  EXPECT_EQ(Fight(lab_toml, deadly + Sets{"mu.items.player=[[13,39]]"}).run(0).status("p"),
            Status::dead);
  EXPECT_EQ(Fight(lab_toml, deadly + Sets{"mu.items.player=[[13,38]]"}).run(0).hp("p"), 99'990);
}

TEST(SkillEffect, AnUnknownTypeWarnsOnceAndDoesNothing) {
  Warnings warnings;
  Fight fight(
      load(lab_toml,
           cast_once("Type=43") + Sets{"mu.skill_element.2={Type=43}", "mu.skill_unit.1.Slot2=2"},
           &warnings));
  EXPECT_EQ(fight.run().hp("p"), 100'000);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("skill element type 43 has no known effect")));
}

}  // namespace skirmish::test
