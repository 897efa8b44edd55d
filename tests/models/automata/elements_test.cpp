#include <set>

#include "core/models/automata/schedule.hpp"
#include "tests/models/automata/lab.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

Tile ends_at(const Sets& sets, const std::string& unit = "m") {
  return Fight(lab_toml, sets).run(30).tile(unit);
}

std::int64_t ai_unit(const Fight& fight, const std::string& unit) {
  return fight.field(unit, "automata.unit").at(0);
}

/// Seconds at which a schedule's override starts and ends.
std::vector<Tick> override_seconds(CalendarTime when, int wait, int continuance, const char* clock,
                                   Tick seconds) {
  return automata::override_ticks({when, wait, continuance}, present(parse_calendar_time(clock)),
                                  seconds, 1000);
}

}  // namespace

TEST(MoveElement, ChasesToTheRangeOverRootTwoFromTheTarget) {
  EXPECT_EQ(ends_at(once("Type=11", "TransitionType=2") +
                    Sets{"spawn.p.at=[26,25]", "mu.monster.1.AttackRange=5"}),
            (Tile{23, 22}));
  EXPECT_EQ(ends_at(once("Type=11", "TransitionType=2") +
                    Sets{"spawn.p.at=[24,20]", "mu.monster.1.AttackRange=1"}),
            (Tile{23, 20}));
}

TEST(MoveElement, APathHasAtMostFourSteps) {
  EXPECT_EQ(ends_at(once("Type=11", "TransitionType=2") + Sets{"spawn.p.at=[27,20]"}),
            (Tile{24, 20}));
}

TEST(MoveElement, APathDoesNotEndInASafeZone) {
  EXPECT_EQ(
      ends_at(once("Type=12, X=35, Y=20") + Sets{"spawn.p.wait=true", "map.safe=[[23,0,4,40]]"}),
      (Tile{27, 20}));
}

TEST(MoveElement, PatrolsWithinMoveRangeAfterAnyOtherRule) {
  const auto scenario =
      load(lab_toml, once("Type=11") + Sets{"mu.monster.1.MoveRange=1", "map.safe=[[19,19,1,1]]"});
  std::set<std::pair<int, int>> ends;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Tile tile = Fight(scenario, seed).run(9).tile("m");
    ends.emplace(tile.x - 20, tile.y - 20);
  }
  // All neighbours but the player's and the safe one.
  EXPECT_EQ(ends,
            (std::set<std::pair<int, int>>{{0, -1}, {1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}}));
}

TEST(MoveElement, AStepTakesMoveSpeedAndADiagonalOneThirtyPercentMore) {
  const Sets slow{"mu.monster.1.MoveSpeed=1000", "spawn.p.wait=true"};
  EXPECT_NEAR(Fight(lab_toml, once("Type=12, X=30, Y=20") + slow).run(29).position("m").x,
              23 * one_tile, 40);
  EXPECT_NEAR(Fight(lab_toml, once("Type=12, X=30, Y=30") + slow).run(38).position("m").x,
              23 * one_tile, 40);
}

TEST(MoveToElement, WalksRoundWallsToItsPlaceAndThenPatrols) {
  Fight fight(lab_toml, always("Type=12, X=30, Y=20") +
                            Sets{"map.walls=[[25,5,1,30]]", "mu.monster.1.MoveRange=0"});
  EXPECT_EQ(fight.run(100).tile("m"), (Tile{30, 20}));
  Fight there(lab_toml, once("Type=12, X=20, Y=20"));
  EXPECT_NE(there.run(9).tile("m"), (Tile{20, 20}));
}

TEST(MoveToElement, GoesSixStepsTowardTheNearWaypointNearestItsGoal) {
  const Sets road{"types.mob.ai.map=3",
                  "mu.waypoint=[{Map=3, X=20, Y=29}, {Map=3, X=20, Y=30}, {Map=3, X=14, Y=20}, "
                  "{Map=4, X=28, Y=24}]"};
  EXPECT_EQ(ends_at(once("Type=12, X=50, Y=39") + road), (Tile{20, 26}));
}

TEST(GroupMoveElement, ChasesALivingLeaderBeyondSixTiles) {
  const Sets follower = with_group + once("Type=13") +
                        Sets{"mu.group.1.member.0.StartAI=0", "mu.group.1.member.2.StartAI=1",
                             "mu.monster.1.MoveRange=0", "mu.group.1.member.1.Y=0"};
  EXPECT_EQ(ends_at(follower + Sets{"mu.group.1.member.2.X=47"}, "g#2"), (Tile{43, 20}));
  EXPECT_EQ(ends_at(follower + Sets{"mu.group.1.member.2.X=46"}, "g#2"), (Tile{46, 20}));
  EXPECT_EQ(ends_at(follower + Sets{"mu.group.1.member.2.X=47",
                                    "script=[{tick=0, unit='g#0', do='set', hp=0}]"},
                    "g#2"),
            (Tile{47, 20}));
}

TEST(FleeElement, MovesAwayOnEachAxisThatDiffers) {
  EXPECT_EQ(ends_at(once("Type=41") + Sets{"mu.monster.1.AttackRange=5"}), (Tile{17, 20}));
  EXPECT_EQ(ends_at(once("Type=41") + Sets{"mu.monster.1.AttackRange=1", "spawn.p.at=[21,21]"}),
            (Tile{19, 19}));
}

TEST(FleeElement, MovesAMonsterThatHoldsNoTile) {
  EXPECT_EQ(
      ends_at(once("Type=41") + Sets{"mu.monster.1.AttackRange=1", "types.mob.solid=false"}).x, 19);
}

TEST(AttackElement, HitsItsTargetWithNoRangeCheck) {
  EXPECT_EQ(Fight(lab_toml, once("Type=21") + Sets{"spawn.p.at=[27,20]"}).run(0).hp("p"), 99'990);
}

TEST(AttackElement, WithATypeZeroSkillHitsPlainlyOneTimeInFour) {
  Fight fight(lab_toml, always("Type=21") + skill(0, "Type=1"));
  EXPECT_NEAR(fight.run().count("hit"), 500, 65);
  EXPECT_EQ(fight.metric("m.skill.mu.attack") + fight.metric("m.skill.mu.skill_unit.1"), 2000);
}

// Each axis shifts by 0 one time in 5, and by each of -4 to 4 otherwise one time in 10.
TEST(AreaAttackElement, HitsThoseNearerThanSixToAScatteredCentre) {
  const auto hits = [](const std::string& place) {
    return Fight(lab_toml, always("Type=22, X=45, Y=10") + Sets{"spawn.p.at=" + place})
        .run()
        .count("hit");
  };
  EXPECT_EQ(hits("[45,10]"), 2000);
  EXPECT_EQ(hits("[55,10]"), 0);
  EXPECT_NEAR(hits("[54,10]"), 2000 * 0.1 * 0.8, 45);  // x shifted by 4, and y by at most 3.
}

TEST(HealElements, UseSkillType21OnSelfMemberOrTheWeakestAlly) {
  const Sets hurt = with_group +
                    skill(21, "Type=2, IncAndDecType=11, IncAndDecValue=5", "TargetType=2") +
                    Sets{
                        "script=[{tick=0, unit='g#1', do='set', hp=400}, {tick=0, unit='g#2', "
                        "do='set', hp=300}]"};
  const auto healed = [&](int type, int value) {
    return Fight(lab_toml, hurt + once(fmt::format("Type={}", type),
                                       fmt::format("TransitionType=6, TransitionValue={}", value)))
        .run(0)
        .targets_of("heal");
  };
  EXPECT_THAT(healed(31, -1), ElementsAre("g#0"));
  EXPECT_THAT(healed(32, 50), ElementsAre("g#1"));
  EXPECT_THAT(healed(51, 50), ElementsAre("g#2"));
  EXPECT_THAT(healed(32, -1), IsEmpty());
}

TEST(SummonElement, RevivesTheLowestDeadGuidNearTheCasterAtFullLife) {
  Fight fight(lab_toml, with_group + once("Type=62") +
                            skill(30, "Type=8, IncAndDecValue=1", "TargetType=2") +
                            Sets{"script=[{tick=0, unit='g#2', do='set', hp=0}, {tick=0, "
                                 "unit='g#1', do='set', hp=0}]"});
  EXPECT_EQ(fight.run(5).hp("g#1"), 1000);
  EXPECT_EQ(axis_distance(fight.tile("g#1"), {40, 20}), 1);
  EXPECT_EQ(fight.status("g#2"), Status::dead);
}

TEST(SummonElement, ARevivedMemberKeepsItsStateButARespawnedOneStartsAfresh) {
  const Sets both =
      with_group +
      Sets{rule(0, 0, "NextState=6, TransitionType=10"),
           rule(0, 1, "NextState=4, TransitionType=4, TransitionValue=1"),
           "mu.group.1.member.1.StartAI=2",
           "script=[{tick=0, unit='g#1', do='set', hp=1}, {tick=5, unit='g#1', do='set', hp=0}]"};
  Fight revived(lab_toml, both + skill(30, "Type=8") +
                              Sets{"mu.unit.1.ElementSpecial=1", "mu.element.1={Type=62}"});
  EXPECT_EQ(revived.run(9).ai_state("g#1"), "avoid");
  Fight respawned(lab_toml, both + Sets{"mu.group.1.member.1.RegenType=0"});
  EXPECT_THAT(respawned.run(50).ticks_of("spawn", "g#1"), ElementsAre(0, 5 + 30 + 10));
  EXPECT_EQ(respawned.ai_state("g#1"), "normal");
}

TEST(ImmunityElement, GivesXSecondsPhysicalAndYMagicWithTenForLessThanOne) {
  const Sets shot =
      once("Type=64, X=2, Y=-1") + Sets{"skills.hit.damage=1", "types.player.ai.fight=true"};
  EXPECT_EQ(Fight(lab_toml, shot).run(200).count("immune"), 20);
  EXPECT_EQ(Fight(lab_toml, shot + Sets{"skills.hit.element=magic"}).run(200).count("immune"), 100);
}

TEST(ReinforceElement, SpawnsTheScenariosReinforcementsGivenASummoningSkill) {
  const auto spawned = [](const Sets& sets) {
    return Fight(lab_toml, once("Type=65") + sets).run(0).status("g#1") == Status::alive;
  };
  EXPECT_TRUE(spawned(skill(30, "Type=1") + Sets{"mu.reinforcements=g"}));
  EXPECT_FALSE(spawned({"mu.reinforcements=g"}));
  EXPECT_FALSE(spawned(skill(30, "Type=1")));
}

TEST(TeleportElement, MovesTheMonsterAndClearsItsTarget) {
  Fight fight(lab_toml, once("Type=66, X=22, Y=23"));
  EXPECT_EQ(fight.run(0).tile("m"), (Tile{22, 23}));
  EXPECT_EQ(fight.target("m"), "");
}

TEST(PatternElement, RollsSeparatelyInOrderForOwnedSkillsOnly) {
  Fight fight(lab_toml, always("Type=67, TargetType=50, X=100, Y=40") +
                            Sets{"mu.skill.1={Type1=0, Unit1=1, Type2=2, Unit2=2}",
                                 "mu.skill_unit={1={TargetType=1}, 2={TargetType=1}}"});
  EXPECT_NEAR(static_cast<double>(fight.run().metric("m.skill.mu.skill_unit.1")), 1000, 75);
  EXPECT_NEAR(static_cast<double>(fight.metric("m.skill.mu.skill_unit.2")), 400, 60);
}

TEST(AiChangeElement, GivesEveryMemberItsOwnUnitAndKeepsItsState) {
  Fight fight(lab_toml, with_group + once("Type=68, TargetType=1, X=1"));
  fight.run(0);
  EXPECT_THAT((std::array{ai_unit(fight, "g#0"), ai_unit(fight, "g#1"), ai_unit(fight, "g#2")}),
              ElementsAre(2, 1, 2));
  EXPECT_EQ(fight.run(5).ai_state("g#0"), "attack");
}

TEST(UnknownElement, ChangesTheStateDoesNothingAndIsWarnedOf) {
  Warnings warnings;
  EXPECT_EQ(Fight(load(lab_toml, once("Type=72"), &warnings)).run(0).ai_state("m"), "attack");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("element type 72 has no known effect")));
}

TEST(Group, IsSpawnedAndOrderedByTheScript) {
  Fight fight(lab_toml,
              {"script=[{tick=5, unit='g', do='spawn'}, {tick=9, unit='g', do='order', ai=1}]"});
  EXPECT_EQ(fight.run(8).tile("g#2"), (Tile{44, 20}));
  EXPECT_EQ(fight.reason("g#2"), "");  // Unit 0 is no AI.
  EXPECT_THAT(fight.run(9).values_of("ai_change"), ElementsAre(2, 1, 2));
  EXPECT_EQ(fight.reason("g#2"), "no_rule");
}

TEST(Group, AnOrderBeforeTheFirstSpawnHoldsButARespawnGoesBackToStartAi) {
  Fight fight(lab_toml, {"mu.group.1.member.0.RegenType=0",
                         "script=[{tick=0, unit='g', do='order', ai=1}, {tick=5, unit='g', "
                         "do='spawn'}, {tick=9, unit='g#0', do='set', hp=0}]"});
  EXPECT_EQ(ai_unit(fight.run(5), "g#0"), 2);
  EXPECT_EQ(ai_unit(fight.run(49), "g#0"), 1);
}

TEST(Group, CreateTypeOneScattersAMemberWithinTenTiles) {
  const auto scenario = load(lab_toml, with_group + Sets{"mu.group.1.member.0.CreateType=1"});
  int furthest = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed)
    furthest =
        std::max(furthest, axis_distance(Fight(scenario, seed).run(0).tile("g#0"), {40, 20}));
  EXPECT_THAT(furthest, AllOf(Ge(9), Le(10)));
}

TEST(Schedule, TheOverrideRunsFromTheWaitToItsEndInclusiveAndRearms) {
  EXPECT_THAT(override_seconds({-1, -1, -1, -1, 5}, 10, 100, "2026-01-01 00:00", 7200),
              ElementsAre(310, 411, 3910, 4011));
}

TEST(Schedule, AMatchJustBeforeTheRunStillCountsFromItsStart) {
  EXPECT_THAT(override_seconds({-1, -1, -1, 20, 0}, 10, 200, "2026-01-01 20:02", 600),
              ElementsAre(10, 91));
  EXPECT_THAT(override_seconds({-1, -1, -1, 20, 0}, 10, 200, "2026-01-01 20:04", 600), IsEmpty());
}

TEST(Schedule, TheWeekdayMustMatchThroughout) {  // 4 January 2026 is a Sunday.
  EXPECT_THAT(override_seconds({-1, -1, 1, 23, 59}, 0, 300, "2026-01-04 23:58", 600),
              ElementsAre(60, 120));
  EXPECT_THAT(override_seconds({-1, -1, 7, 23, 59}, 0, 300, "2026-01-04 23:58", 600), IsEmpty());
}

TEST(Schedule, TheLastRowForAClassSwapsItsUnitForAWhile) {
  const Sets timed{rule(0, 0, "NextState=0, TransitionType=6"), "mu.unit.2.ElementNormal=1",
                   "mu.element.1={Type=21}", "mu.clock=2026-01-01 11:59:58"};
  const std::string noon =
      "{Monster=1, Unit=2, Condition=1, WaitTime=3, ContinuanceTime=4, Hour=12}";
  const auto ticks = Fight(lab_toml, timed + Sets{"mu.rule=[" + noon + "]"}).run().ticks_of("hit");
  EXPECT_THAT((std::array{ticks.at(0), ticks.back()}), ElementsAre(50, 99));
  EXPECT_EQ(
      Fight(lab_toml,
            timed + Sets{"mu.rule=[" + noon +
                         ", {Monster=1, Unit=2, Condition=71, WaitTime=0, ContinuanceTime=9}]"})
          .run()
          .count("hit"),
      0);
  EXPECT_EQ(Fight(lab_toml, timed + Sets{"mu.rule=[" + noon + "]", "types.mob.ai.unit=0",
                                         "mu.monster.1.Attribute=0"})
                .run()
                .count("hit"),
            0);
}

}  // namespace skirmish::test
