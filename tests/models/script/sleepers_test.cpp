#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

/// `b` is asleep beside `a`, which begins to fight at tick 1. `c` is awake, three tiles off.
const std::string field = with({{"c", "blue", {8, 5}}});
Sets with_b_asleep(const std::string& command = "do='fight'", Tick falls_asleep = 0) {
  return Sets{"states.asleep={stun=true, breaks_on_damage=true}", "types.b.hp=20"} +
         script({order(falls_asleep, "b", "do='apply', state='asleep'"), order(1, "a", command)});
}

std::vector<std::string> victims(const Sets& sets) {
  return Fight(field, sets).run().targets_of("hit", "a");
}

}  // namespace

TEST(Sleepers, AScriptedUnitLeavesThemForLast) {
  for (const char* ai : {"{}", "{role='tank', fight=false}", "{role='damage', fight=false}",
                         "{focus='b', fight=false}"})
    EXPECT_THAT(victims(with_b_asleep() + Sets{std::string("types.a.ai=") + ai}),
                ElementsAre("c", "c", "b", "b"))
        << ai;
}

TEST(Sleepers, ItTurnsFromATargetThatFallsAsleep) {
  EXPECT_THAT(victims(with_b_asleep("do='fight'", 5)), ElementsAre("b", "c", "c", "b"));
}

TEST(Sleepers, ItBreaksOffACastAtOne) {
  Fight fight(field, with_b_asleep("do='fight'", 5) + Sets{"skills.hit.cast_ms=800"});
  EXPECT_THAT(fight.run().ticks_of("interrupt"), ElementsAre(6));
  EXPECT_THAT(fight.targets_of("hit"), ElementsAre("c", "c", "b", "b"));
}

TEST(Sleepers, AnOrderToAttackOneIsObeyed) {
  EXPECT_THAT(victims(with_b_asleep("do='attack', target='b'")), ElementsAre("b", "b"));
}

TEST(Sleepers, AnEnemyThatItCannotHarmIsNoReasonToWait) {
  EXPECT_THAT(
      victims(with_b_asleep() + Sets{"types.ghost={model='script', hp=1, immune_to='physical'}",
                                     "spawn.c.type='ghost'"}),
      ElementsAre("b", "b"));
}

TEST(Sleepers, ItHoldsBackAnAreaThatWouldReachOne) {
  const Sets nova{"skills.nova={kind='area', radius=3, damage=1}",
                  "types.a.skills=['nova', 'hit']"};
  Fight fight(field, with_b_asleep() + nova);
  EXPECT_EQ(candidate(fight.trace("a", 1), "skill", "nova").verdict,
            "it would wake an enemy that is asleep");
  fight.run();
  EXPECT_GT(fight.ticks_of("state_off").at(0), fight.ticks_of("death", "c").at(0));
}

TEST(Sleepers, ItHoldsBackAPoisonCloudAndAStraightShotThroughOne) {
  for (const char* skill : {"{kind='debuff', radius=3, state='bane'}",
                            "{kind='ranged', damage=1, speed=20, homing=false}"}) {
    Fight fight(field, with_b_asleep() + Sets{"states.bane={pulse_damage=1}",
                                              std::string("skills.x=") + skill,
                                              "types.a.skills=['x', 'hit']",
                                              "types.a.ai.priorities=[{cast='x'}]"});
    EXPECT_EQ(candidate(fight.trace("a", 1), "skill", "x").verdict,
              "it would wake an enemy that is asleep")
        << skill;
  }
}

TEST(Sleepers, ItUsesTheAreaIfNoOtherAttackWouldHarmItsTarget) {
  const Sets sets{"skills.nova={kind='area', radius=3, element='cold', damage=1}",
                  "types.a.skills=['nova', 'hit']", "types.b.immune_to='physical'"};
  EXPECT_THAT(Fight(field, with_b_asleep() + sets).run(1).targets_of("hit"),
              testing::UnorderedElementsAre("b", "c"));
}

TEST(Sleepers, ItBreaksOffAnAreaChannelWhenABystanderFallsAsleep) {
  const Sets rain{"skills.rain={kind='area', radius=3, damage=1, channel_ms=3000}",
                  "types.a.skills=['rain', 'hit']"};
  Fight fight(field, with_b_asleep("do='attack', target='c'", 5) + rain);
  EXPECT_THAT(fight.run(15).ticks_of("interrupt"), ElementsAre(6));
}

TEST(Sleepers, ItWakesOneThatBarsItsOnlyWay) {
  const Sets corridor{"map.walls=[[0, 0, 30, 5], [0, 6, 30, 14]]", "skills.hit.cast_ms=300"};
  EXPECT_THAT(victims(with_b_asleep() + corridor), ElementsAre("b", "b", "c", "c"));
}

TEST(Sleepers, CoverageAsksForBlockedWhereOneCouldBarTheWay) {
  const auto is_moot = [](const Sets& sets) {
    const auto scenario = load(field, sets);
    return std::ranges::find(scenario->probes, "script.blocked", &Probe::name)->moot;
  };
  EXPECT_FALSE(is_moot(with_b_asleep()));
  EXPECT_TRUE(is_moot({}));
}

TEST(Sleepers, UnlessItsPrioritiesSaySoItPutsNoLoneEnemyToSleep) {
  for (const char* flight : {"", ", speed=2"}) {
    const Sets mage{"states.asleep={stun=true, breaks_on_damage=true}", "types.b.hp=20",
                    "types.a.skills=['lull', 'hit']",
                    fmt::format("skills.lull={{kind='debuff', state='asleep'{}}}", flight),
                    "types.a.ai.role='damage'"};
    EXPECT_EQ(Fight(pair_toml, mage).run().count("state_on"), 0);
    Fight fight(field, mage);
    EXPECT_THAT(fight.run().targets_of("state_on"), ElementsAre("b")) << flight;
    EXPECT_THAT(fight.targets_of("hit"), ElementsAre("c", "c", "b", "b"));
  }
}

}  // namespace skirmish::test::pair
