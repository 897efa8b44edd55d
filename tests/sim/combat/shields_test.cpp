#include "tests/support/emitter.hpp"
#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

const Sets a_attacks = script({order(0, "a", "do='attack', target='b'")});
const Sets one_blow = casts("kind='melee', damage=50");

std::int64_t shield_of(const Fight& fight) { return fight.world().shield(fight.id("b")); }

Sets warded(const std::string& state, std::vector<std::string> orders = {}) {
  orders.push_back(order(0, "b", "do='apply', state='ward'"));
  orders.push_back(order(1, "a", "do='attack', target='b'"));
  return Sets{"states.ward={" + state + "}"} + script(orders);
}

}  // namespace

TEST(Shield, ItTakesDamageBeforeLife) {
  Fight fight(pair_toml, a_attacks + Sets{"types.b.shield=25"});
  EXPECT_THAT(fight.run(30).values_of("absorb"), ElementsAre(10, 10, 5));
  EXPECT_THAT(fight.values_of("hit"), ElementsAre(0, 0, 5, 10));
  EXPECT_EQ(fight.metric("b.damage_absorbed"), 25);
  EXPECT_EQ(fight.metric("a.damage_dealt"), 15);
}

TEST(Shield, ItRegeneratesAtItsRateFromTheEndOfItsDelay) {
  Fight fight(pair_toml, one_blow + Sets{"types.b.shield=40", "types.b.shield_regen=7.5",
                                         "types.b.shield_delay_ms=2000"});
  EXPECT_EQ(shield_of(fight.run(21)), 0);
  EXPECT_EQ(shield_of(fight.run(22)), 1);  // 1.5 in 200 ms.
  EXPECT_EQ(shield_of(fight.run(40)), 15);
  EXPECT_EQ(shield_of(fight.run(73)), 39);
  EXPECT_EQ(shield_of(fight.run()), 40);
}

TEST(Shield, DamageToLifeStartsTheDelayAgainToo) {
  Fight fight(pair_toml, a_attacks + Sets{"types.b.shield=5", "types.b.shield_regen=100",
                                          "types.b.shield_delay_ms=1100"});
  EXPECT_EQ(fight.run(50).metric("b.damage_absorbed"), 5);
}

TEST(Shield, WithoutADelayBlowsDoNotSetItBack) {
  Fight fight(pair_toml, a_attacks + Sets{"types.b.shield=90", "types.b.shield_regen=0.5"});
  EXPECT_EQ(shield_of(fight.run(60)), 90 - 7 * 10 + 3);
}

TEST(Shield, ItIsGoneWithItsBearerAndFullAtARespawn) {
  Fight fight(pair_toml,
              Sets{"types.b.shield=40", "types.b.shield_regen=1", "spawn.b.respawn_ms=3000"} +
                  script({order(0, "b", "do='set', shield=3"), order(5, "b", "do='set', hp=0")}));
  EXPECT_EQ(shield_of(fight.run(0)), 3);
  EXPECT_EQ(shield_of(fight.run(30)), 0);
  EXPECT_EQ(shield_of(fight.run(35)), 40);
}

TEST(Shield, ARechargeFillsItNoFurtherThanFullAndNeverLowersIt) {
  const auto recharged_by = [](int amount) {
    const UnitId b = UnitId::at(1);
    const Sets sets = Sets{"types.b={model='emitter', hp=9, shield=40}"} +
                      script({order(0, "b", "do='set', shield=10")});
    const Effect recharge{.kind = EffectKind::recharge, .source = b, .target = b, .amount = amount};
    return shield_of(Fight(load_emitting(pair_toml, sets, {recharge})).run(0));
  };
  EXPECT_EQ(recharged_by(7), 10 + 7);
  EXPECT_EQ(recharged_by(31), 40);
  EXPECT_EQ(recharged_by(-7), 10);
}

TEST(Shield, WithADefenceOfItsOwnTheUnitsMeetsOnlyWhatGetsThrough) {
  const Sets plated{"types.b.shield=12", "types.b.defence=3"};
  Fight plain(pair_toml, a_attacks + plated);
  EXPECT_THAT(plain.run(20).values_of("absorb"), ElementsAre(7, 5));
  EXPECT_THAT(plain.values_of("hit"), ElementsAre(0, 2, 7));
  Fight protoss(pair_toml, a_attacks + plated + Sets{"types.b.shield_defence=1"});
  EXPECT_THAT(protoss.run(20).values_of("absorb"), ElementsAre(9, 3));
  EXPECT_THAT(protoss.values_of("hit"), ElementsAre(0, 10 - 1 - 3 - 3, 7));
}

TEST(Shield, ADefenceOfItsOwnGetsAWarningUnderAGamesRules) {
  Warnings warnings;
  (void)load(pair_toml, {"types.b={model='automata', hp=9, damage=1, shield=9, shield_defence=0}"},
             &warnings);
  EXPECT_THAT(warnings, testing::Contains(HasSubstr(R"(it needs combat = "standard")")));
}

TEST(Shield, ItsOtherKeysNeedIt) {
  EXPECT_THAT(load_error(pair_toml, {"types.b.shield_regen=1"}),
              HasSubstr(R"("shield_regen" needs a "shield")"));
  EXPECT_THAT(load_error(pair_toml, {"types.b.shield=1", "types.b.shield_delay_ms=1"}),
              HasSubstr(R"(needs a "shield_regen")"));
  EXPECT_EQ(load_error(pair_toml, {"types.b.shield=0", "types.b.shield_regen=1"}), "no error");
}

TEST(Absorb, TheStateTakesSoMuchAndThenEnds) {
  Fight fight(pair_toml, warded("absorb=25"));
  EXPECT_EQ(fight.run(11).field("b", "absorbs").back(), 5);
  EXPECT_THAT(fight.run(31).values_of("hit"), ElementsAre(0, 0, 5, 10));
  EXPECT_THAT(fight.events("state_off"),
              ElementsAre(Seen{21, "state_off", "b", "a", "ward", 0, ""}));
  EXPECT_THAT(fight.field("b", "absorbs"), IsEmpty());
}

TEST(Absorb, WhatIsLeftGoesWithTheStateAndARenewalFillsItForEachStack) {
  EXPECT_THAT(Fight(pair_toml, warded("absorb=25, duration_ms=500")).run(11).values_of("hit"),
              ElementsAre(0, 10));
  const std::vector again{order(5, "b", "do='apply', state='ward'")};
  EXPECT_EQ(Fight(pair_toml, warded("absorb=25", again)).run().metric("b.damage_absorbed"),
            10 + 25);
  EXPECT_EQ(
      Fight(pair_toml, warded("absorb=25, max_stacks=2", again)).run().metric("b.damage_absorbed"),
      10 + 2 * 25);
}

TEST(Absorb, ItComesBeforeAShieldAndTakesPulsesToo) {
  Fight fight(pair_toml,
              Sets{"states.ward={absorb=4}", "states.burn={pulse_damage=10}", "types.b.shield=4"} +
                  script({order(0, "b", "do='apply', state='ward'"),
                          order(0, "b", "do='apply', state='burn'")}));
  fight.run(10);
  EXPECT_THAT(fight.events("absorb"), ElementsAre(Seen{10, "absorb", "b", "b", "ward", 4, ""},
                                                  Seen{10, "absorb", "b", "b", "", 4, ""}));
  EXPECT_THAT(fight.values_of("drain"), ElementsAre(2));
}

TEST(Absorb, AShieldTakesOnlyWhatTheStateLeaves) {
  Fight fight(pair_toml, warded("absorb=4") + Sets{"types.b.shield=25"});
  EXPECT_THAT(fight.run(1).values_of("absorb"), ElementsAre(4, 10 - 4));
  EXPECT_EQ(shield_of(fight), 25 - (10 - 4));
}

TEST(Reflection, AMeleeBlowReturnsItsShareAfterDefenceAndBeforeShields) {
  Fight fight(pair_toml, one_blow + Sets{"types.b.reflect_percent=25", "types.b.defence=10",
                                         "types.b.shield=100", "types.a.defence=99"});
  EXPECT_THAT(fight.run().events("drain"),
              ElementsAre(Seen{0, "drain", "b", "a", "reflected", 10, ""}));
  EXPECT_EQ(fight.metric("b.damage_reflected"), 10);
  EXPECT_EQ(fight.metric("b.damage_dealt"), 10);
}

TEST(Reflection, NotForAShotAMissOrAReflection) {
  const Sets thorny{"types.b.reflect_percent=100", "types.a.reflect_percent=100"};
  EXPECT_EQ(Fight(pair_toml, thorny + casts("kind='ranged', damage=50")).run().hp("a"), 100);
  EXPECT_EQ(Fight(pair_toml, thorny + one_blow + Sets{"types.b.dodge=100"}).run().hp("a"), 100);
  EXPECT_EQ(Fight(pair_toml, thorny + one_blow).run().hp("b"), 50);
}

TEST(Reflection, NotOnAnAttackerThatIsImmuneToPhysicalDamage) {
  for (const char* proof : {"types.a.resist_physical=100", "types.a.immune_to='physical'"})
    EXPECT_EQ(Fight(pair_toml, one_blow + Sets{"types.b.reflect_percent=100", proof}).run().hp("a"),
              100)
        << proof;
}

TEST(Reflection, AStateGivesItAndAKillingBlowStillComesBack) {
  Fight fight(pair_toml, Sets{"states.thorns={reflect_percent=100}"} +
                             casts("kind='melee', damage=500, cast_ms=100",
                                   {order(0, "b", "do='apply', state='thorns'")}));
  EXPECT_THAT(fight.run().ticks_of("death"), ElementsAre(1, 1));
  EXPECT_EQ(fight.metric("b.kills"), 1);
}

TEST(Regeneration, AFractionIsNeverLost) {
  Fight fight(pair_toml,
              Sets{"types.b.hp_regen=0.4", "types.b.mana=50", "types.b.mana_regen=2.25"} +
                  script({order(0, "b", "do='set', hp=1, mana=0")}));
  EXPECT_EQ(fight.run(19).hp("b"), 1);
  EXPECT_EQ(fight.run(29).hp("b"), 2);
  EXPECT_EQ(fight.run(79).hp("b"), 1 + 3);
  EXPECT_EQ(fight.mana("b"), 18);
}

TEST(Mechanics, AFightThatUsesNoneHasNoneOfTheirFieldsOrMetrics) {
  const Fight fight(pair_toml, {});
  EXPECT_THAT(names_of(fight.simulation.fields(), &FieldInfo::name),
              Each(Not(ContainsRegex("shield|absorb|fear"))));
  EXPECT_THAT(
      names_of(fight.world().scenario().metrics.metrics, &MetricDef::name),
      Each(Not(ContainsRegex("absorbed|afraid|silenced|asleep|knockbacks|pulses|reflected"))));
}

}  // namespace skirmish::test::pair
