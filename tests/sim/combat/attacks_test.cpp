
#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

const std::string beam = "kind='ranged', damage=10, channel_ms=3000";

Tile knocked_to(const Sets& sets, const std::string& toml = pair_toml, int tiles = 3) {
  return Fight(toml, casts(fmt::format("kind='ranged', damage=1, knockback={}", tiles)) + sets)
      .run()
      .tile("b");
}

}  // namespace

TEST(Knockback, ItGoesAlongTheLineFromTheAttacker) {
  EXPECT_EQ(knocked_to({}), (Tile{9, 5}));
  EXPECT_EQ(knocked_to(at("b", 5, 4)), (Tile{5, 1}));
  EXPECT_EQ(knocked_to(at("b", 6, 6)), (Tile{8, 8}));  // 2.8 tiles are nearer to 3 than 4.2.
  EXPECT_EQ(knocked_to(at("b", 9, 8), pair_toml, 5), (Tile{13, 11}));
}

TEST(Knockback, ItStopsAtAWallABodyASafeZoneOrTheEdge) {
  EXPECT_EQ(knocked_to({"map.walls=[[8, 5, 1, 1]]"}), (Tile{7, 5}));
  EXPECT_EQ(knocked_to({"map.safe=[[8, 5, 1, 1]]"}), (Tile{7, 5}));
  EXPECT_EQ(knocked_to({}, with({{"c", "blue", {9, 5}}})), (Tile{8, 5}));
  EXPECT_EQ(knocked_to(at("b", 5, 1)), (Tile{5, 0}));
  EXPECT_EQ(knocked_to(at("b", 6, 6) + Sets{"map.walls=[[8, 7, 1, 1]]"}), (Tile{7, 7}));
}

TEST(Knockback, NotAfterAMissOrAgainstAnImmunityAndOnceForSeveralHits) {
  for (const char* set :
       {"types.a.hit=0", "types.b.immune_to='push'", "types.b.immune_to='knockback'"})
    EXPECT_EQ(knocked_to({set}), (Tile{6, 5})) << set;
  EXPECT_EQ(knocked_to({"skills.x.hits=3"}), (Tile{9, 5}));
}

TEST(Knockback, ItBreaksACastAndIsCountedButIsNoWalk) {
  Fight fight(pair_toml, Sets{"skills.hit.cast_ms=500", "states.s={}"} +
                             casts("kind='debuff', state='s', knockback=2",
                                   {order(0, "b", "do='cast', skill='hit', target='a'")}));
  EXPECT_THAT(fight.run().events("push"), ElementsAre(Seen{0, "push", "a", "b", "x", 2, ""}));
  EXPECT_EQ(fight.metric("b.interrupted"), 1);
  EXPECT_EQ(fight.metric("a.knockbacks"), 1);
  EXPECT_EQ(fight.metric("b.distance"), 0);
}

TEST(Channel, ItLandsFromOnePulseAfterItBeginsUntilItEnds) {
  Fight fight(pair_toml, casts(beam));
  EXPECT_THAT(fight.run().ticks_of("hit"), ElementsAre(10, 20, 30));
  EXPECT_THAT(fight.ticks_of("cast_done"), ElementsAre(30));
  EXPECT_EQ(fight.metric("a.pulses"), 3);
  EXPECT_EQ(fight.metric("a.casting_ms"), 3000);
}

TEST(Channel, ItFollowsACastTime) {
  EXPECT_THAT(Fight(pair_toml, casts(beam + ", cast_ms=500")).run().ticks_of("hit"),
              ElementsAre(15, 25, 35));
}

TEST(Channel, ItsPulsesDoNotDependOnTheLengthOfATick) {
  for (const int tick_ms : {40, 70, 100, 800}) {
    Fight fight(pair_toml,
                casts(beam + ", pulse_ms=500") + Sets{fmt::format("tick_ms={}", tick_ms)});
    EXPECT_EQ(fight.run().hp("b"), 100 - 6 * 10) << tick_ms;
  }
}

TEST(Channel, AnInterruptEndsIt) {
  Fight fight(pair_toml, casts(beam, {order(15, "b", "do='cast', skill='hit', target='a'")}) +
                             Sets{"skills.hit.interrupt_ms=1"});
  EXPECT_THAT(fight.run().ticks_of("hit", "a"), ElementsAre(10));
}

TEST(Channel, ItFizzlesAndFreesItsCasterAsSoonAsItLosesItsTarget) {
  for (const char* escape : {"do='set', at=[14, 5]", "do='set', hp=0"}) {
    Fight fight(pair_toml, casts(beam + ", recovery_ms=300",
                                 {order(14, "b", escape), order(14, "a", "do='cast', skill='y'")}) +
                               Sets{"skills.y={kind='heal', heal=1}", "types.a.skills=['x', 'y']"});
    EXPECT_THAT(fight.run().ticks_of("fizzle"), ElementsAre(14)) << escape;
    EXPECT_THAT(fight.ticks_of("cast", "a"), ElementsAre(0, 14 + 3));
  }
}

TEST(Channel, AnAreaStaysWhereItWasAimedAndAHealPulsesToo) {
  Fight rain(with({{"c", "blue", {20, 5}}}),
             casts(beam + ", radius=1", {order(15, "b", "do='set', at=[12, 5]"),
                                         order(25, "c", "do='set', at=[7, 5]")}));
  EXPECT_THAT(rain.run().targets_of("hit"), ElementsAre("b", "c"));
  Fight prayer(pair_toml,
               casts("kind='heal', heal=7, channel_ms=2000", {order(0, "b", "do='set', hp=1")}));
  EXPECT_EQ(prayer.run().hp("b"), 1 + 2 * 7);
}

TEST(Channel, OneThatCouldNeverPulseIsRefused) {
  EXPECT_THAT(load_error(pair_toml, {"skills.hit.channel_ms=999"}),
              HasSubstr("before its first pulse, at 1000 ms"));
  EXPECT_THAT(load_error(pair_toml, {"skills.hit.pulse_ms=5"}),
              HasSubstr(R"("pulse_ms" needs a "channel_ms")"));
}

TEST(Hits, EachMeetsDefenceAndRollsOnItsOwn) {
  EXPECT_THAT(Fight(pair_toml, casts("kind='melee', damage=8, hits=3") + Sets{"types.b.defence=2"})
                  .run()
                  .values_of("hit"),
              ElementsAre(6, 6, 6));
  Fight fight(pair_toml, casts("kind='melee', damage=1, hits=100") + Sets{"types.a.hit=50"});
  EXPECT_THAT(fight.run().metric("a.misses"), AllOf(Ge(30), Le(70)));  // Four standard deviations.
  EXPECT_EQ(fight.metric("a.hits") + fight.metric("a.misses"), 100);
}

TEST(Bonus, EachOfTheVictimsTagsAddsItsDamageBeforeAnyPercentage) {
  const Sets pick = casts("kind='melee', damage=10, bonus={stone=15, big=4, light=100}");
  EXPECT_EQ(Fight(pair_toml, pick).run().hp("b"), 90);
  EXPECT_EQ(Fight(pair_toml,
                  pick + Sets{"types.b.tags=['stone', 'big', 'old']", "types.a.damage_percent=200"})
                .run()
                .hp("b"),
            100 - 2 * (10 + 15 + 4));
}

TEST(Bonus, ATagThatNoTypeHasGetsAWarning) {
  Warnings warnings;
  (void)load(pair_toml, {"skills.hit.bonus={stoen=1}", "types.b.tags='stone'"}, &warnings);
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr(R"(no type has the tag "stoen"; did you mean "stone"?)")));
}

TEST(Knockback, AnAreaThrowsARowWholeWhicheverEndItIsNumberedFrom) {
  for (const auto& [b, c] : {std::pair(6, 7), {7, 6}}) {
    Fight fight(with({{"c", "blue", {c, 5}}}),
                at("b", b, 5) + casts("kind='area', radius=3, damage=1, knockback=3"));
    EXPECT_EQ(fight.run().tile("b"), (Tile{b + 3, 5}));
    EXPECT_EQ(fight.tile("c"), (Tile{c + 3, 5}));
  }
}

TEST(Knockback, AHateMonsterThatCannotWalkStaysInItsPlace) {
  EXPECT_EQ(knocked_to({"types.b={model='hate', hp=100, damage=1, speed=0}"}), (Tile{6, 5}));
}

}  // namespace skirmish::test::pair
