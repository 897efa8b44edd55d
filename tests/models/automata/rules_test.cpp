#include "tests/models/automata/lab.hpp"

namespace skirmish::test {

TEST(Transition, NoEnemyHoldsWithoutATarget) {
  EXPECT_TRUE(fires(0, -1, {"spawn.p.wait=true"}));
  EXPECT_FALSE(fires(0, -1, {}));
}

TEST(Transition, InEnemyHoldsUpToTheRangeRoundedDown) {
  EXPECT_TRUE(fires(1, -1, {"spawn.p.at=[22,22]"}));  // 2.83
  EXPECT_FALSE(fires(1, -1, {"spawn.p.at=[23,20]"}));
  EXPECT_FALSE(fires(1, -1, {"spawn.p.wait=true"}));
}

TEST(Transition, OutEnemyHoldsAtTheRangeAndBeyond) {
  EXPECT_TRUE(fires(2, -1, {"spawn.p.at=[22,20]"}));
  EXPECT_FALSE(fires(2, -1, {"spawn.p.at=[21,21]"}));
  EXPECT_FALSE(fires(2, -1, {"spawn.p.wait=true"}));
}

TEST(Transition, TypesThreeAndNineNeverFireAndAreWarnedOf) {
  for (const int type : {3, 9}) {
    Warnings warnings;
    Fight fight(load(lab_toml,
                     {rule(0, 0, fmt::format("NextState=1, TransitionType={}", type)),
                      "script=[{tick=5, unit='p', do='set', hp=0}]"},
                     &warnings));
    EXPECT_EQ(fight.run(50).ai_state("m"), "normal");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("never fires")));
  }
}

TEST(Transition, DecHpIncludesItsValue) {
  EXPECT_TRUE(fires(4, 300, {life("m", 300)}));
  EXPECT_FALSE(fires(4, 300, {life("m", 301)}));
}

TEST(Transition, DecHpPerIncludesItsPercentageEvenOfTwoBillion) {
  EXPECT_TRUE(fires(5, 80, {"mu.monster.1.HP=2000000000", life("m", 1'600'000'000)}));
  EXPECT_FALSE(fires(5, 80, {"mu.monster.1.HP=2000000000", life("m", 1'600'000'001)}));
}

TEST(Transition, AgroUpAndDownIncludeTheirValueAndNeedATarget) {
  EXPECT_TRUE(fires(7, 1000, {}));
  EXPECT_FALSE(fires(7, 1001, {}));
  EXPECT_TRUE(fires(8, 1000, {}));
  EXPECT_FALSE(fires(8, 999, {}));
  EXPECT_FALSE(fires(8, 1000, {"spawn.p.wait=true"}));
}

TEST(Transition, GroupSummonNeedsADeadMemberThatMayReturn) {
  EXPECT_TRUE(fires(10, -1, with_group + Sets{life("g#2", 0)}, "g#0"));
  EXPECT_FALSE(fires(10, -1, with_group, "g#0"));
  EXPECT_FALSE(
      fires(10, -1, with_group + Sets{life("g#2", 0), "mu.group.1.member.2.RegenType=-1"}, "g#0"));
  EXPECT_FALSE(fires(10, -1, {"spawn.g.wait=false", life("g#2", 0)}));  // `m` is in no group.
}

TEST(Transition, GroupHealNeedsAnotherLivingMemberWithinSixTilesAndBelowThePercentage) {
  const auto at = [](int x) { return fmt::format("mu.group.1.member.2.X={}", x); };
  EXPECT_TRUE(fires(11, 50, with_group + Sets{at(46), life("g#2", 499)}, "g#0"));
  EXPECT_FALSE(fires(11, 50, with_group + Sets{at(47), life("g#2", 499)}, "g#0"));
  EXPECT_FALSE(fires(11, 50, with_group + Sets{life("g#2", 500)}, "g#0"));
  EXPECT_FALSE(fires(11, 50, with_group + Sets{life("g#2", 0)}, "g#0"));
  EXPECT_FALSE(fires(11, 50, with_group + Sets{life("g#0", 1)}, "g#0"));
}

TEST(Transition, SupportHealTakesAFriendlyMonsterOfAnyGroupWithinSixTiles) {
  const Sets hurt{"spawn.g.wait=false", life("g#0", 499)};
  EXPECT_TRUE(fires(12, 50, hurt + Sets{"spawn.m.at=[34,20]"}));
  EXPECT_FALSE(fires(12, 50, hurt + Sets{"spawn.m.at=[33,20]"}));
  EXPECT_FALSE(fires(12, 50, hurt + Sets{"spawn.m.at=[34,20]", "spawn.g.faction=men"}));
  EXPECT_FALSE(fires(12, 50, {"spawn.p.faction=mobs", life("p", 1)}));
}

TEST(Rules, RunInPriorityOrderWhateverTheGaps) {
  Fight fight(lab_toml, {rule(0, 29, "NextState=1, TransitionType=6"),
                         rule(0, 10, "NextState=2, TransitionType=6"),
                         rule(0, 9, "NextState=3, TransitionType=0")});
  EXPECT_EQ(fight.run(0).ai_state("m"), "attack");
  EXPECT_EQ(fight.events("transition").at(0).detail, "mu.automata.1.state.0.priority.10");
  EXPECT_EQ(fight.reason("m"), "immediately");
}

TEST(Rules, OfEqualPriorityRunInFileOrder) {
  Fight fight(lab_toml, {"mu.automata.1.state.0.priority.0=[{NextState=1, TransitionType=0}, "
                         "{NextState=5, TransitionType=6}, "
                         "{NextState=2, TransitionType=6}]"});
  EXPECT_EQ(fight.run(0).ai_state("m"), "help");
}

TEST(Rules, AFailedRollPassesToTheNextRule) {
  Fight fight(lab_toml, {rule(0, 0, "NextState=0, TransitionType=6, TransitionRate=30"),
                         rule(0, 1, "NextState=0, TransitionType=1, TransitionRate=50"),
                         rule(0, 2, "NextState=0, TransitionType=7, TransitionRate=0")});
  EXPECT_NEAR(static_cast<double>(fight.run().metric("m.reason.immediately")), 600, 70);
  EXPECT_NEAR(static_cast<double>(fight.metric("m.reason.in_enemy")), 700, 70);
  EXPECT_NEAR(static_cast<double>(fight.metric("m.reason.no_rule")), 700, 70);
  EXPECT_EQ(fight.metric("m.reason.agro_up"), 0);
}

TEST(Rules, ActionsAreTheLongerOfRuleDelayAndUnitDelayApart) {
  for (const auto& [rule_ms, unit_ms] : {std::pair(650, 300), std::pair(300, 650)}) {
    Fight fight(lab_toml,
                always("Type=21", fmt::format("TransitionType=6, DelayTime={}", rule_ms)) +
                    Sets{fmt::format("mu.unit.1.DelayTime={}", unit_ms)});
    EXPECT_THAT(fight.run(20).ticks_of("hit"), ElementsAre(0, 7, 14));
  }
}

TEST(Rules, DelaysRoundUpToTheAiPeriod) {
  const auto ticks = Fight(lab_toml, always("Type=21", "TransitionType=6, DelayTime=600") +
                                         Sets{"mu.period_ms=500"})
                         .run(40)
                         .ticks_of("hit");
  EXPECT_EQ(ticks.at(2) - ticks.at(1), 10);
}

TEST(Rules, TheTickLengthDoesNotStretchDelays) {
  for (const int tick_ms : {30, 40, 70, 250}) {
    Fight fight(lab_toml, always("Type=21", "TransitionType=6, DelayTime=300") +
                              Sets{fmt::format("tick_ms={}", tick_ms),
                                   fmt::format("ticks={}", 21'000 / tick_ms)});
    EXPECT_EQ(fight.run().count("hit"), 70) << tick_ms;
  }
}

TEST(Rules, ADelayOfMinusOneFreezesTheMonster) {
  EXPECT_EQ(Fight(lab_toml, always("Type=21", "TransitionType=6, DelayTime=-1")).run().count("hit"),
            1);
}

TEST(Rules, WhenNoneFiresNoElementRuns) {
  Fight fight(lab_toml, always("Type=21", "TransitionType=0"));
  EXPECT_EQ(fight.run(20).count("hit"), 0);
  EXPECT_EQ(fight.reason("m"), "no_rule");
}

TEST(Rules, OneThatFiresChangesTheStateEvenIfItsElementFails) {
  Fight fight(lab_toml, once("Type=21, SuccessRate=0"));
  EXPECT_EQ(fight.run(0).reason("m"), "element_failed");
  EXPECT_EQ(fight.ai_state("m"), "attack");
  EXPECT_EQ(fight.count("hit"), 0);
}

TEST(Rules, AnElementPassesWithItsRatePlusOnePercent) {
  Fight fight(lab_toml, always("Type=21, SuccessRate=1") + Sets{"ticks=20000"});
  EXPECT_NEAR(fight.run().count("hit"), 400, 70);
}

TEST(Rules, EachOfTheEightStatesRunsItsOwnElement) {
  int state = 0;
  for (const char* slot :
       {"Normal", "Move", "Attack", "Heal", "Avoid", "Help", "Special", "Event"}) {
    Fight fight(lab_toml, {rule(0, 0, fmt::format("NextState={}, TransitionType=6", state++)),
                           fmt::format("mu.unit.1.Element{}=1", slot), "mu.element.1={Type=21}"});
    EXPECT_EQ(fight.run(0).count("hit"), 1) << slot;
  }
}

TEST(Aggro, DamageAddsAFiftiethAndTakesTheTarget) {
  const Sets shot{"spawn.q.wait=false",
                  "script=[{tick=3, unit='q', do='cast', skill='hit', target='m'}]"};
  Fight fight(lab_toml, shot + Sets{"skills.hit.damage=149"});
  EXPECT_EQ(fight.run(3).target("m"), "p");  // A tie goes to the earlier slot.
  EXPECT_THAT(aggro_of(fight), ElementsAre(1000, 1002));
  EXPECT_EQ(fight.run(4).target("m"), "q");
  EXPECT_THAT(aggro_of(fight.run()), ElementsAre(1000, 1002));
  EXPECT_EQ(Fight(lab_toml, shot + Sets{"skills.hit.damage=49"}).run(9).target("m"), "p");
}

TEST(Aggro, AHealInViewAddsAFortiethAndABuffATenth) {
  const Sets helper{"states.s={defence=70}", "skills.h={kind='heal', heal=439}",
                    "skills.b={kind='buff', state='s'}", "types.player.skills=['h','b']",
                    "script=[{tick=1, unit='p', do='set', hp=1}, {tick=1, unit='p', do='cast', "
                    "skill='h'}, {tick=5, unit='p', do='cast', skill='b'}]"};
  Fight fight(lab_toml, helper);
  EXPECT_THAT(aggro_of(fight.run(1)), ElementsAre(1010));
  EXPECT_THAT(aggro_of(fight.run(5)), ElementsAre(1017));
}

TEST(Aggro, AHostileMonstersHealCountsLikeAPlayers) {
  Fight fight(lab_toml,
              once("Type=31") + skill(21, "Type=2, IncAndDecType=11, IncAndDecValue=400") +
                  Sets{"spawn.p={name='p', type='mob', faction='men', at=[21,20]}", life("p", 1)});
  EXPECT_THAT(aggro_of(fight.run(0)), ElementsAre(1010));
}

TEST(Aggro, OnlyListedEnemiesGainAny) {
  const Sets sniper{"script=[{tick=3, unit='p', do='cast', skill='hit', target='m'}]"};
  EXPECT_THAT(aggro_of(Fight(lab_toml, sniper + Sets{"spawn.p.at=[30,30]"}).run(5)),
              ElementsAre(1002));
  EXPECT_THAT(aggro_of(Fight(lab_toml, sniper + Sets{"spawn.p.at=[31,20]"}).run(5)), IsEmpty());
}

TEST(Aggro, TheTargetIsWithinSevenTilesOnEachAxisAndOutsideSafeZones) {
  const auto target = [](const Sets& sets) { return Fight(lab_toml, sets).run(0).target("m"); };
  EXPECT_EQ(target({"spawn.p.at=[27,27]"}), "p");
  EXPECT_EQ(target({"spawn.p.at=[28,20]"}), "");
  EXPECT_EQ(target({"spawn.p.at=[28,20]", "mu.target_range=8"}), "p");
  EXPECT_EQ(target({"map.safe=[[21,20,1,1]]"}), "");
}

TEST(Aggro, WallsHideEnemiesOnlyWithTheSightTest) {
  const Sets walled{"spawn.p.at=[23,20]", "map.walls=[[22,20,1,1]]"};
  EXPECT_EQ(Fight(lab_toml, walled).run(0).target("m"), "p");
  EXPECT_EQ(Fight(lab_toml, walled + Sets{"mu.sight=true"}).run(0).target("m"), "");
}

TEST(Aggro, ANewcomerWaitsForTheViewportsRefresh) {
  Fight fight(lab_toml, {"spawn.p.wait=true", "mu.viewport_ms=100000",
                         "script=[{tick=1, unit='p', do='spawn'}]"});
  const std::int64_t refresh = fight.run(0).field("m", "automata.refresh_at").at(0);
  EXPECT_THAT(fight.run().ticks_of("target", "m"), ElementsAre(refresh));
  EXPECT_THAT(refresh, AllOf(Ge(2), Le(1000)));
}

TEST(Aggro, SurvivesLeavingTheViewportButNotDeath) {
  const auto after = [](const std::string& away, const std::string& back, const Sets& more = {}) {
    return aggro_of(Fight(lab_toml, Sets{"script=[{tick=1, unit='p', do='cast', skill='hit', "
                                         "target='m'}, {tick=2, unit='p', " +
                                         away + "}, {unit='p', " + back + "}]"} +
                                        more)
                        .run(60));
  };
  EXPECT_THAT(after("do='set', at=[50,20]", "tick=30, do='set', at=[21,20]"), ElementsAre(1002));
  EXPECT_THAT(
      after("do='set', at=[50,20]", "tick=30, do='set', at=[21,20]", {"mu.forget_unseen=true"}),
      ElementsAre(1000));
  EXPECT_THAT(after("do='set', hp=0", "tick=2, do='spawn'"), ElementsAre(1000));
}

TEST(Aggro, TheTableHasTwentySlotsFilledNearestFirst) {
  EXPECT_EQ(aggro_of(Fight(lab_toml, {"spawn.p.count=25", "spawn.p.radius=5"}).run(0)).size(), 20U);
  EXPECT_EQ(Fight(lab_toml, {"spawn.q.wait=false", "spawn.p.at=[24,20]"}).run(0).target("m"), "q");
}

TEST(MuTables, FaultsInReachableRowsAreErrors) {
  const std::vector<std::pair<Sets, std::string>> cases{
      {{"mu.unit.1.Automata=9"}, "there is no mu.automata.9"},
      {{"mu.unit.1.ElementMove=9"}, "there is no mu.element.9"},
      {{"mu.group.1.member.0.Monster=9"}, "there is no mu.monster.9"},
      {{"spawn.g.group=2"}, "there is no mu.group.2"},
      {{rule(0, 0, "NextState=8, TransitionType=6")},
       R"("NextState" must be a whole number from 0 to 7)"},
      {{rule(0, 30, "NextState=1, TransitionType=6")},
       R"("Priority" in mu.automata must be a whole number from 0 to 29)"},
      {{"mu.unit.2.Delay=5"}, R"(unknown key "Delay" in mu.unit)"},
      {{"map.walls=[[42,20,1,1]]"}, "test.toml:33:46: the member's place is [42, 20], in a wall"},
      {once("Type=66, X=60, Y=1"), "the aim of mu.element.1 is [60, 1], off the map"},
      {{"mu.evaluator=igcn"}, R"(unknown evaluator "igcn")"},
      {{"mu.reinforcements=nobody"}, R"(unknown unit or spawn "nobody")"},
  };
  for (const auto& [sets, message] : cases)
    EXPECT_THAT(load_error(lab_toml, sets), HasSubstr(message));
}

TEST(MuTables, RowsThatCanNeverWorkAreWarnedOf) {
  const std::vector<std::pair<Sets, std::string>> cases{
      {{rule(0, 0, "NextState=1, TransitionType=5")}, "needs a \"TransitionValue\""},
      {once("Type=12, X=1, Y=1") + Sets{"map.walls=[[1,1,1,1]]"}, "is in a wall"},
      {once("Type=66, X=1, Y=1") + Sets{"map.safe=[[1,1,1,1]]"}, "is in a safe zone"},
      {{"mu.skill.1={Type2=0}"}, "needs both Type2 and Unit2"},
      {{"mu.rule=[{Monster=1, Unit=2, Condition=1, WaitTime=0, ContinuanceTime=9, Day=0}]"},
       "0 never matches"},
  };
  for (const auto& [sets, message] : cases) {
    Warnings warnings;
    (void)load(lab_toml, sets, &warnings);
    EXPECT_THAT(warnings, testing::Contains(HasSubstr(message)));
  }
}

TEST(MuTables, TheResolvedScenarioKeepsOnlyReachableRows) {
  const std::string text =
      load(lab_toml, once("Type=21") + Sets{"mu.unit.50={Automata=77}", "mu.element.2={Type=1}"})
          ->resolved;
  EXPECT_THAT(text, AllOf(HasSubstr("[mu.element.1]"), Not(HasSubstr("mu.element.2")),
                          Not(HasSubstr("mu.unit.50"))));
}

}  // namespace skirmish::test
