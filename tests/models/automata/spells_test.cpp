#include "tests/models/automata/lab.hpp"

// A monster that attacks in each of 2000 ticks. Shares are held to three standard errors.
namespace skirmish::test {
namespace {

Sets casting(int monster_class, int attack_type) {
  return always("Type=21") + of_class(monster_class) +
         Sets{fmt::format("mu.monster.{}.AttackType={}", monster_class, attack_type),
              "types.player.hp=2000000000"};
}

Sets bystander_at(int x, int y) {
  return {"spawn.q.wait=false", fmt::format("spawn.q.at=[{}, {}]", x, y)};
}

double hits_on(const Fight& fight, const std::string& victim) {
  return static_cast<double>(std::ranges::count(fight.targets_of("hit", "m"), victim)) / 2000;
}

double share_of(const Fight& fight, const std::string& action) {
  return static_cast<double>(fight.metric("m.skill." + action)) / 2000;
}

}  // namespace

TEST(Spells, PoisonTakesThreePercentEveryTwoSecondsForTwenty) {
  Fight fight(lab_toml, once("Type=21") + Sets{"mu.monster.1.AttackType=1"});
  std::int64_t hp = 100000 - 10;
  for (int pulse = 0; pulse < 10; ++pulse) hp -= hp * 3 / 100;
  EXPECT_EQ(fight.run(400).hp("p"), hp);
}

TEST(Spells, IceMakesAStepTakeSevenQuartersAsLongForTenSeconds) {
  Fight fight(lab_toml, once("Type=21") + Sets{"mu.monster.1.AttackType=7"});
  EXPECT_NEAR(static_cast<double>(fight.run(99).stat("p", Stat::speed_percent)), 10'000.0 * 4 / 7,
              1);
  EXPECT_EQ(fight.run(100).stat("p", Stat::speed_percent), 10'000);
}

TEST(Spells, AResistanceOfThreeLetsOneInFourThroughAndAMissNone) {
  Fight fight(lab_toml, casting(2, 7) + Sets{"types.player.resist_cold=3"});
  EXPECT_NEAR(fight.run().count("state_on") / 2000, 0.25, 0.03);
  EXPECT_EQ(hits_on(fight, "p"), 1);
  EXPECT_EQ(
      Fight(lab_toml, casting(2, 7) + Sets{"types.player.resist_cold=255"}).run().count("state_on"),
      0);
  Fight missing(lab_toml, casting(2, 7) + Sets{"types.player.defence_rate=9"});
  missing.run();
  EXPECT_EQ(missing.count("state_on"), missing.count("hit", "m"));
}

TEST(Spells, ASilencedCasterOnlyHits) {
  Fight fight(lab_toml,
              casting(2, 1) + Sets{"states.hush={silence=true}",
                                   "script=[{tick=0, unit='m', do='apply', state='hush'}]"});
  EXPECT_EQ(fight.run(50).metric("m.skill.mu.spell.poison"), 1);  // Before the silence.
  EXPECT_EQ(fight.metric("m.skill.mu.attack"), 50);
}

TEST(Spells, WebzensMonsterThatHasNoneStillHitsTwiceWhenSilenced) {
  Fight fight(lab_toml,
              always("Type=21") + Sets{"mu.evaluator='webzen'", "states.hush={silence=true}",
                                       "script=[{tick=0, unit='m', do='apply', state='hush'}]"});
  const double attacks = fight.run(50).count("cast", "m");
  EXPECT_GT(attacks, 1);  // The first comes before the silence.
  EXPECT_EQ(fight.count("hit", "m"), 2 * attacks);
}

TEST(Spells, TheBlastOfAnAttackTypeHitsFivePlayersAndKundunsTwenty) {
  const auto victims = [](int monster_class) {
    Fight fight(lab_toml, of_class(monster_class) +
                              Sets{fmt::format("types.mob.ai={{monster={}}}", monster_class),
                                   fmt::format("mu.monster.{}.AttackType=50", monster_class),
                                   "spawn.q.wait=false", "spawn.q.at=[20, 20]", "spawn.q.count=25",
                                   "spawn.q.radius=4"});
    return fight.run(5).count("hit", "m");
  };
  EXPECT_EQ(victims(2), 5);
  EXPECT_EQ(victims(275), 20);
}

TEST(Spells, KundunOnlyBlastsAndCannotBePushed) {
  for (const int kundun : {275, 338}) {
    Fight fight(lab_toml, casting(kundun, 150) + bystander_at(25, 20));
    EXPECT_EQ(hits_on(fight.run(), "p"), 1);
    EXPECT_EQ(hits_on(fight, "q"), 1);
    EXPECT_EQ(fight.world().type(fight.id("m")).immunities.push, kundun == 275);
  }
  EXPECT_EQ(hits_on(Fight(lab_toml, casting(275, 150) + bystander_at(26, 20)).run(), "q"), 0);
}

TEST(Spells, KundunBlastsUnderTheDefaultAiToo) {
  Fight fight(lab_toml,
              casting(275, 150) + bystander_at(20, 22) + Sets{"types.mob.ai={monster=275}"});
  EXPECT_GT(fight.run(200).metric("m.skill.mu.area_attack"), 10);
  EXPECT_EQ(fight.metric("m.hits"), 2 * fight.metric("m.skill.mu.area_attack"));
}

TEST(Spells, AnIllusionAddsOneOfSixSpellsToEachBlastAndItsFireSlashDoesNothing) {
  Fight fight(lab_toml, casting(161, 150) + bystander_at(20, 22) +
                            Sets{plain_class(147), plain_class(148), "mu.monster.147.Attribute=0",
                                 "mu.monster.148.Attribute=0"});
  EXPECT_EQ(hits_on(fight.run(), "q"), 1);
  EXPECT_NEAR(hits_on(fight, "p"), 1 + 2.0 / 6, 0.032);
  EXPECT_NEAR(share_of(fight, "mu.spell.poison"), 1.0 / 6, 0.025);
  EXPECT_NEAR(share_of(fight, "mu.immunity"), 2.0 / 6, 0.032);
  for (const char* summon : {"mu.summon.147", "mu.summon.148"})
    EXPECT_NEAR(share_of(fight, summon), 0.9 / 12, 0.018);
  EXPECT_EQ(fight.status("m#0"), Status::alive);
}

TEST(Spells, AnImmunityLastsAsLongAsTheServerSays) {
  // This class always casts its second spell.
  const Sets sets = once("Type=21") + of_class(66) +
                    Sets{"mu.monster.66.AttackType=17", "mu.custom_skill.66={Skill1=202}"};
  EXPECT_THAT(Fight(lab_toml, sets).run(200).ticks_of("state_off"), ElementsAre(100));
  EXPECT_THAT(Fight(lab_toml, sets + Sets{"mu.server.physical_immunity_seconds=3"})
                  .run(200)
                  .ticks_of("state_off"),
              ElementsAre(30));
}

TEST(Spells, MedusaCastsDecayRoundHerTargetThreeTimesInFourAndElseEvilSpiritRoundHerself) {
  const auto bystanders_share = [](int x) {
    return hits_on(
        Fight(lab_toml, casting(561, 9) + bystander_at(x, 20) +
                            Sets{"spawn.p.at=[24, 20]", "types.player.resist_poison=255"})
            .run(),
        "q");
  };
  EXPECT_EQ(bystanders_share(26), 1);
  EXPECT_NEAR(bystanders_share(28), 0.75, 0.03);
  EXPECT_NEAR(bystanders_share(14), 0.25, 0.03);
  EXPECT_EQ(bystanders_share(29), 0);
  // Her target is within her AttackRange, but beyond that of both spells.
  EXPECT_EQ(hits_on(Fight(lab_toml, casting(561, 9) + Sets{"spawn.p.at=[27, 20]"}).run(), "p"), 0);
}

TEST(Spells, AnotherAttackTypePushesMedusasOwnSpellsBack) {
  Fight fight(lab_toml, casting(561, 39));
  EXPECT_NEAR(share_of(fight.run(), "mu.spell.ice_storm"), 0.25, 0.03);
  EXPECT_NEAR(share_of(fight, "mu.area_attack"), 0.75, 0.03);
}

TEST(Spells, ACustomSkillIsCastThreeTimesInFourButOnlyWithAnAttackType) {
  const Sets custom{"mu.custom_skill.2={Skill1=7, Skill2=1}"};
  Fight fight(lab_toml, casting(2, 17) + custom);
  EXPECT_NEAR(share_of(fight.run(), "mu.spell.ice"), 0.75, 0.03);
  EXPECT_EQ(hits_on(fight, "p"), 1);
  Warnings warnings;
  EXPECT_EQ(Fight(load(lab_toml, casting(2, 0) + custom, &warnings)).run(50).count("hit"), 0);
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("learns none while its AttackType is 0")));
}

TEST(Spells, KalimasNecronPoisonsHalfTheTime) {
  EXPECT_NEAR(share_of(Fight(lab_toml, casting(149, 17)).run(), "mu.spell.poison"), 0.5, 0.034);
}

TEST(Spells, WhatIsNotSimulatedIsReported) {
  EXPECT_THAT(approximations(casting(2, 17)), IsEmpty());
  EXPECT_THAT(approximations(casting(2, 3)), ElementsAre(HasSubstr("knocks its victim a tile")));
  EXPECT_THAT(approximations(casting(2, 3) + Sets{"mu.server.lightning_pushes=false"}), IsEmpty());
  EXPECT_THAT(approximations(casting(2, 41)),
              ElementsAre(HasSubstr("spell 41 of class 2 is a plain hit")));
  EXPECT_THAT(approximations(casting(161, 150)),
              ElementsAre(HasSubstr("no mu.monster.147"), HasSubstr("no mu.monster.148")));
}

TEST(Spells, OneThatNeedsAClientDoesNothingOnlyInMuEmusPublishedBuild) {
  const Sets blast = casting(2, 13) + Sets{"mu.evaluator='muemu'"};
  EXPECT_EQ(Fight(lab_toml, blast).run(9).count("hit"), 0);
  EXPECT_EQ(Fight(lab_toml, blast + Sets{"mu.server.later_season=true"}).run(9).count("hit"), 10);
}

}  // namespace skirmish::test
