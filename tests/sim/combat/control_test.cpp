#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

const Sets controls{"states.afraid={fear=true, duration_ms=2000}",
                    "states.hushed={silence=true, duration_ms=2000}",
                    "states.asleep={stun=true, breaks_on_damage=true}"};
const std::string roar = "kind='debuff', state='afraid', cooldown_ms=60000";
const std::string hush = "kind='debuff', state='hushed', cooldown_ms=60000";
const std::string b_fights = order(1, "b", "do='fight'");
const Sets b_has_fire{"skills.fire={kind='ranged', element='fire', damage=1}",
                      "types.b.skills=['fire', 'hit']"};

std::string apply(Tick tick, const std::string& unit, const std::string& state) {
  return order(tick, unit, "do='apply', state='" + state + "'");
}

}  // namespace

TEST(Fear, ItRunsStraightFromTheSourceForAsLongAsTheStateLasts) {
  Fight fight(pair_toml, controls + casts(roar));
  fight.run();
  EXPECT_THAT(fight.tile("b"), (Tile{6 + 2 * 4, 5}));
  EXPECT_THAT(fight.metric("b.distance"), AllOf(Ge(7990), Le(8010)));
  EXPECT_EQ(fight.metric("b.afraid_ms"), 2000);
  EXPECT_EQ(fight.metric("b.reason.fear"), 2000 / 200);
}

TEST(Fear, ItTurnsWhenTheSourceGetsAheadOfIt) {
  Fight fight(pair_toml, controls + casts(roar, {order(5, "a", "do='set', at=[14, 5]")}));
  const int furthest = fight.run(7).tile("b").x;
  EXPECT_LT(fight.run(20).tile("b").x, furthest - 3);
}

TEST(Fear, ItUsesNoSkillAndFightsOnAfterwards) {
  Fight fight(pair_toml, controls + casts(roar, {b_fights}) + Sets{"types.b.speed=0"});
  EXPECT_THAT(fight.run(35).ticks_of("cast", "b"), ElementsAre(21, 31));
}

TEST(Fear, AWalkThatItBrokeOffIsTakenUpAgain) {
  Fight fight(pair_toml, controls + casts(roar, {order(0, "b", "do='move', to=[6, 12]")}));
  EXPECT_EQ(fight.run().tile("b"), (Tile{6, 12}));
  EXPECT_EQ(fight.metric("b.reason.arrived"), 1);
}

TEST(Fear, ItGoesRoundAWallAndKeepsOutOfASafeZone) {
  for (const char* bar :
       {"map.walls=[[8, 3, 1, 5]]", "map.safe=[[8, 3, 1, 5]]", "map.safe=[[8, 5, 1, 1]]"}) {
    Fight fight(pair_toml, controls + casts(roar) + Sets{bar});
    for (Tick tick = 0; tick <= 20; ++tick)
      EXPECT_FALSE(fight.world().map().safe(fight.run(tick).tile("b"))) << tick;
    EXPECT_GT(squared_distance(fight.tile("b"), {5, 5}), 6 * 6) << bar;
  }
  Fight penned(pair_toml, controls + casts(roar) + Sets{"map.safe=[[8, 0, 22, 20]]"});
  EXPECT_LT(penned.run().tile("b").x, 8);
}

TEST(Fear, OneThatAnOrderGivesDrivesItFromWhereItStood) {
  Fight fight(pair_toml, controls + at("b", 15, 10) + script({apply(0, "b", "afraid")}));
  EXPECT_GE(squared_distance(fight.run().tile("b"), {15, 10}), 7 * 7);
}

TEST(Fear, AStunHoldsItStill) {
  Fight fight(pair_toml, controls + casts(roar, {apply(0, "b", "asleep")}));
  EXPECT_EQ(fight.run().metric("b.distance"), 0);
}

TEST(Fear, TheTraceNamesTheStateAndItsSource) {
  Fight fight(pair_toml, controls + casts(roar));
  EXPECT_EQ(candidate(fight.trace("b", 1), "state", "afraid").verdict, "it runs from a");
}

TEST(Fear, EveryModelRunsAndAttacksNobody) {
  for (const char* type : {"model='hate', hp=100, damage=1", "model='automata', hp=100, damage=1",
                           "model='bot', speed=4", "model='pet', hp=100, skills=['hit']",
                           "model='tactics', hp=100, skills=['hit']",
                           "model='lua', hp=100, skills=['hit'], ai.script='s'"}) {
    Fight fight(
        pair_toml,
        controls + casts(roar) +
            Sets{fmt::format("types.b={{{}}}", type), "states.afraid.duration_ms=4000",
                 "lua.scripts.s='return {think = function(me) me:attack(me:enemies(9)[1]) end}'"});
    const double before = fight.run(0).count("cast", "b");
    EXPECT_EQ(fight.run(40).count("cast", "b"), before) << type;
    EXPECT_GE(fight.tile("b").x, 9) << type;
    EXPECT_EQ(fight.reason("b"), "fear") << type;
  }
}

TEST(Fear, ATurnBasedUnitRunsItsMoveInItsTurnAndNoFurther) {
  Fight fight(pair_toml,
              controls + at("b", 7, 5) + casts(roar) +
                  Sets{"types.b={model='tactics', hp=100, skills=['hit'], ai.move_range=3}",
                       "tactics.turn_ms=1000", "states.afraid.duration_ms=60000"});
  const Tile start = fight.run(9).tile("b");  // It took its first turn before the fear began.
  EXPECT_EQ(fight.run(29).tile("b"), (Tile{start.x + 2 * 3, 5}));
}

TEST(Silence, ItAllowsOnlyPhysicalAttacks) {
  Fight fight(pair_toml, controls + b_has_fire + casts(hush, {b_fights}));
  std::vector<std::pair<Tick, std::string>> used;
  for (const Seen& cast : fight.run(22).events("cast", "b"))
    used.emplace_back(cast.tick, cast.detail);
  EXPECT_THAT(used, ElementsAre(std::pair(1, "hit"), std::pair(11, "hit"), std::pair(21, "fire"),
                                std::pair(22, "hit")));
  EXPECT_EQ(fight.metric("b.silenced_ms"), 2000);
}

TEST(Silence, AnOrderedHealWaitsUntilItIsLifted) {
  Fight fight(pair_toml, controls +
                             Sets{"skills.mend={kind='heal', heal=1}", "types.b.skills=['mend']"} +
                             casts(hush, {order(2, "b", "do='cast', skill='mend'"),
                                          order(7, "b", "do='remove', state='hushed'")}));
  EXPECT_THAT(fight.run().ticks_of("cast", "b"), ElementsAre(8));
}

TEST(Silence, TheTraceSaysWhyASkillWasPassedOver) {
  Fight fight(pair_toml, controls + b_has_fire + casts(hush, {b_fights}));
  EXPECT_EQ(candidate(fight.trace("b", 1), "skill", "fire").verdict, "it is silenced");
}

TEST(Control, FearAndSilenceBreakACast) {
  for (const char* state : {"afraid", "hushed"}) {
    Fight fight(pair_toml,
                controls + casts("kind='ranged', damage=30, cast_ms=1000", {apply(4, "a", state)}));
    EXPECT_THAT(fight.run().ticks_of("interrupt"), ElementsAre(4)) << state;
    EXPECT_EQ(fight.hp("b"), 100);
  }
}

TEST(Control, ImmuneToKnowsEachKindOfState) {
  for (const auto& [word, state] : {std::pair("fear", "fear=true"),
                                    {"silence", "silence=true"},
                                    {"breaks_on_damage", "breaks_on_damage=true"},
                                    {"absorb", "absorb=5"}}) {
    const Sets cursed =
        Sets{fmt::format("states.s={{{}}}", state)} + casts("kind='debuff', state='s'");
    EXPECT_EQ(Fight(pair_toml, cursed + Sets{"types.b.immune_to='stun'"}).run().count("state_on"),
              1);
    Fight fight(pair_toml, cursed + Sets{fmt::format("types.b.immune_to='{}'", word)});
    EXPECT_EQ(fight.run().count("state_on"), 0) << word;
    EXPECT_EQ(fight.count("immune"), 1);
  }
}

TEST(BreaksOnDamage, TheStateEndsWithTheFirstDamageAndNamesWhoDidIt) {
  Fight fight(pair_toml, controls + script({apply(0, "b", "asleep"), b_fights,
                                            order(30, "a", "do='cast', skill='hit', target='b'")}));
  fight.run(35);
  EXPECT_THAT(fight.events("state_off"),
              ElementsAre(Seen{30, "state_off", "b", "a", "asleep", 0, ""}));
  EXPECT_THAT(fight.ticks_of("cast", "b"), ElementsAre(31));
  EXPECT_EQ(fight.metric("a.states_broken"), 1);
  EXPECT_EQ(fight.metric("b.asleep_ms"), 3000);
}

TEST(BreaksOnDamage, NeitherAMissNorTheBlowThatAppliesItNorItsOwnPulseBreaksIt) {
  const Sets sap = controls + casts("kind='melee', damage=5, state='asleep'");
  EXPECT_EQ(Fight(pair_toml, sap).run().count("state_off"), 0);
  EXPECT_EQ(Fight(pair_toml, sap + Sets{"states.asleep.pulse_damage=1"}).run().count("state_off"),
            0);
  const Sets missed = script({apply(0, "b", "asleep"), order(1, "a", "do='fight'")});
  EXPECT_EQ(Fight(pair_toml, controls + missed + Sets{"types.a.hit=0"}).run().count("state_off"),
            0);
}

TEST(BreaksOnDamage, AnotherStatesPulseAndDamageToAShieldDo) {
  Fight fight(pair_toml, controls + Sets{"states.burn={pulse_damage=1}", "types.b.shield=50"} +
                             script({apply(0, "b", "asleep"), apply(0, "b", "burn")}));
  EXPECT_THAT(fight.run().ticks_of("state_off"), ElementsAre(10));
  EXPECT_EQ(fight.hp("b"), 100);
}

TEST(BreaksOnDamage, AllBlowsOfTheTickMeetTheState) {
  Fight fight(pair_toml,
              controls + Sets{"states.asleep.resist_physical=-100"} +
                  casts("kind='melee', damage=10, hits=2, cast_ms=500", {apply(0, "b", "asleep")}));
  EXPECT_THAT(fight.run().values_of("hit"), ElementsAre(20, 20));
  EXPECT_EQ(fight.metric("a.states_broken"), 1);
}

TEST(Fear, ASourceThatHasComeBackElsewhereDoesNotTurnIt) {
  Fight fight(pair_toml,
              controls + casts(roar, {order(5, "a", "do='set', hp=0"), order(7, "a", "do='spawn'"),
                                      order(7, "a", "do='set', at=[20, 5]")}));
  EXPECT_EQ(fight.run().tile("b"), (Tile{14, 5}));
}

TEST(Silence, AUnitWithNothingLeftToUseSaysSo) {
  Fight fight(pair_toml, controls +
                             Sets{"skills.hit.element='fire'", "states.hushed={silence=true}"} +
                             casts(hush, {b_fights}));
  EXPECT_EQ(fight.run(5).reason("b"), "silenced");
}

TEST(Silence, AMonsterThatHoldsItsRangeClosesInInstead) {
  Fight fight(
      pair_toml,
      controls + b_has_fire + at("b", 10, 5) + casts(hush) +
          Sets{"types.b={model='hate', hp=100, damage=7, skills=['fire'], ai.holds_range=true}"});
  EXPECT_THAT(fight.run(20).values_of("hit", "b"), testing::Contains(7));
}

}  // namespace skirmish::test::pair
