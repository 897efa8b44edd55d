#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

const std::string slow_bolt = "kind='ranged', damage=30, cast_ms=1000, cooldown_ms=0";
const std::string b_kicks = order(3, "b", "do='cast', skill='hit', target='a'");

}  // namespace

TEST(Casts, TheSkillLandsItsCastTimeAfterItsEvent) {
  Fight fight(pair_toml, casts(slow_bolt));
  fight.run();
  EXPECT_THAT(fight.ticks_of("cast"), ElementsAre(0));
  EXPECT_THAT(fight.ticks_of("cast_done"), ElementsAre(10));
  EXPECT_THAT(fight.ticks_of("hit"), ElementsAre(10));
  EXPECT_EQ(fight.metric("a.casting_ms"), 1000);
}

TEST(Casts, RecoveryCountsFromItsEnd) {
  Fight fight(pair_toml,
              casts(slow_bolt + ", recovery_ms=700", {order(1, "a", "do='attack', target='b'")}));
  EXPECT_THAT(fight.run(20).ticks_of("cast", "a"), ElementsAre(0, 10 + 7));
}

TEST(Casts, TheCasterStandsAndThenObeysWhatItWasTold) {
  Fight fight(pair_toml, casts(slow_bolt, {order(2, "a", "do='move', to=[5, 9]")}));
  EXPECT_EQ(fight.run(10).position("a"), centre({5, 5}));
  EXPECT_EQ(fight.run().tile("a"), (Tile{5, 9}));
  EXPECT_EQ(fight.hp("b"), 70);
}

TEST(Casts, AnAreaHitsWhoeverIsThereWhenItLands) {
  Fight fight(with({{"c", "blue", {20, 5}}}),
              casts("kind='area', radius=1, damage=30, cast_ms=1000",
                    {order(5, "b", "do='set', at=[12, 5]"), order(6, "c", "do='set', at=[7, 5]")}));
  EXPECT_THAT(fight.run().targets_of("hit"), ElementsAre("c"));
}

TEST(Casts, OneForATargetThatIsGoneOrOutOfRangeFizzles) {
  for (const char* escape : {"do='set', at=[14, 5]", "do='set', hp=0", "do='leave'"}) {
    Fight fight(pair_toml, casts(slow_bolt, {order(5, "b", escape)}));
    EXPECT_THAT(fight.run().ticks_of("fizzle"), ElementsAre(10)) << escape;
    EXPECT_EQ(fight.count("hit"), 0);
    EXPECT_EQ(fight.metric("a.fizzles"), 1);
  }
}

TEST(Casts, ABlowWithInterruptMsBreaksItAndLocksTheSkill) {
  Fight fight(pair_toml, casts(slow_bolt, {b_kicks, order(4, "a", "do='attack', target='b'")}) +
                             Sets{"skills.hit.interrupt_ms=2000"});
  fight.run(35);
  EXPECT_THAT(fight.events("interrupt"),
              ElementsAre(Seen{3, "interrupt", "b", "a", "x", 2000, ""}));
  EXPECT_THAT(fight.ticks_of("hit", "a"), ElementsAre(3 + 20 + 10));
  EXPECT_EQ(fight.metric("b.interrupts"), 1);
  EXPECT_EQ(fight.metric("a.interrupted"), 1);
}

TEST(Casts, APlainBlowAMissAndOneOnTheImmuneBreakNothing) {
  const Sets kick{"skills.hit.interrupt_ms=2000"};
  for (const Sets& sets :
       {Sets{}, kick + Sets{"types.a.dodge=100"}, kick + Sets{"types.a.immune_to=['interrupt']"}}) {
    EXPECT_THAT(Fight(pair_toml, casts(slow_bolt, {b_kicks}) + sets).run().ticks_of("hit", "a"),
                ElementsAre(10));
  }
}

TEST(Casts, AStunOrDeathBreaksIt) {
  const Sets stun{"states.dazed={stun=true, duration_ms=100}", "skills.hit.state='dazed'"};
  for (const Sets& sets : {stun, Sets{"skills.hit.damage=100"}}) {
    Fight fight(pair_toml, casts(slow_bolt, {b_kicks}) + sets);
    EXPECT_THAT(fight.run().events("interrupt"),
                ElementsAre(Seen{3, "interrupt", "b", "a", "x", 0, ""}));
    EXPECT_EQ(fight.hp("b"), 100);
  }
  EXPECT_EQ(
      Fight(pair_toml, casts(slow_bolt, {b_kicks}) + stun + Sets{"types.a.immune_to=['stun']"})
          .run()
          .hp("b"),
      70);
}

TEST(Shapes, AConeAndALineStartAtTheCaster) {
  // From [5, 5] toward [8, 5]: at 26.6 and 45 degrees, beyond the radius, and behind.
  const std::string toml = with({{"c", "blue", {9, 7}},
                                 {"d", "blue", {7, 7}},
                                 {"e", "blue", {11, 5}},
                                 {"f", "blue", {4, 5}},
                                 {"g", "blue", {10, 5}}});
  const auto victims = [&](const std::string& shape) {
    return Fight(toml, casts("kind='area', radius=5, damage=1, " + shape) + at("b", 8, 5))
        .run()
        .targets_of("hit");
  };
  using testing::UnorderedElementsAre;
  EXPECT_THAT(victims("shape='cone', angle=60"), UnorderedElementsAre("b", "c", "g"));
  EXPECT_THAT(victims("shape='cone', angle=90"), UnorderedElementsAre("b", "c", "d", "g"));
  EXPECT_THAT(victims("shape='line'"), UnorderedElementsAre("b", "g"));
  EXPECT_THAT(victims("shape='line', width=3.9"), UnorderedElementsAre("b", "g"));
  EXPECT_THAT(victims("shape='line', width=4"), UnorderedElementsAre("b", "c", "d", "g"));
}

TEST(Shapes, TheCasterOfAConeComesWithinItsRadius) {
  Fight fight(pair_toml, casts("kind='area', radius=3, damage=1, shape='cone'") + at("b", 12, 5));
  EXPECT_EQ(fight.run().hp("b"), 99);
  EXPECT_THAT(
      load_error(pair_toml, casts("kind='area', radius=3, range=4, damage=1, shape='line'")),
      HasSubstr("only as far"));
}

TEST(Shapes, FriendlyFireHitsFriendsButNotTheCaster) {
  const std::string toml = with({{"c", "red", {6, 6}}});
  const std::string blast = "kind='area', radius=2, damage=1";
  EXPECT_THAT(Fight(toml, casts(blast)).run().targets_of("hit"), ElementsAre("b"));
  EXPECT_THAT(Fight(toml, casts(blast + ", friendly_fire=true")).run().targets_of("hit"),
              testing::UnorderedElementsAre("b", "c"));
}

TEST(Stacks, EachAddsTheStatsAgainUpToTheMost) {
  Fight fight(pair_toml,
              {"states.cracked={defence=-2, max_stacks=3, duration_ms=1500}",
               "skills.hit.state='cracked'", "types.b.defence=8", "types.a.ai.fight=true"});
  fight.run(45);
  EXPECT_THAT(fight.values_of("hit"), ElementsAre(2, 4, 6, 8, 8));
  EXPECT_THAT(fight.values_of("state_on"), ElementsAre(1, 2, 3, 3, 3));
}

TEST(Immunities, ATypeCanBeImmuneToAnElementOrAState) {
  const Sets burns = casts("kind='ranged', damage=5, element='fire', state='burnt'") +
                     Sets{"states.burnt={defence=-1}"};
  Fight fireproof(pair_toml, burns + Sets{"types.b.immune_to=['fire']"});
  EXPECT_EQ(fireproof.run().hp("b"), 100);
  Fight unscarred(pair_toml, burns + Sets{"types.b.immune_to=['burnt']"});
  EXPECT_EQ(unscarred.run().hp("b"), 95);
  EXPECT_EQ(unscarred.count("state_on"), 0);
  EXPECT_EQ(unscarred.count("immune"), 1);
}

TEST(Skills, KeysThatCouldDoNothingAreRefused) {
  const auto error = [](const std::string& skill) {
    return load_error(pair_toml, {"skills.x={" + skill + "}"});
  };
  EXPECT_THAT(error("kind='melee', damage=1, shape='cone'"), HasSubstr("needs a \"radius\""));
  EXPECT_THAT(error("kind='area', radius=2, damage=1, angle=30"), HasSubstr("needs shape"));
  EXPECT_THAT(error("kind='ranged', damage=1, homing=false"), HasSubstr("needs a \"speed\""));
  EXPECT_THAT(error("kind='ranged', damage=1, friendly_fire=true"), HasSubstr("can hit a friend"));
  EXPECT_THAT(error("kind='ground', radius=1, duration_ms=1000"), HasSubstr("needs \"damage\""));
  EXPECT_THAT(error("kind='ground', radius=1, damage=1, duration_ms=500"),
              HasSubstr("before its first pulse"));
  EXPECT_THAT(load_error(pair_toml, {"types.a.immune_to=['stunn']"}), HasSubstr("\"stun\""));
}

}  // namespace skirmish::test::pair
