#include <set>

#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

/// `a` fights, and casts `x` on these conditions.
Sets prefers(const std::string& conditions) {
  return {"skills.x={kind='ranged', range=20, damage=1, cooldown_ms=1000}",
          "types.a.skills=['x']",
          "types.a.ai={fight=true, period_ms=100, priorities=[{" + conditions + ", cast='x'}]}",
          "types.b.hp=100000",
          "states.s={max_stacks=5, duration_ms=1500}",
          "ticks=50"};
}

std::vector<Tick> casts_of(const std::string& conditions, const Sets& sets = {}) {
  return Fight(pair_toml, prefers(conditions) + sets).run().ticks_of("cast", "a");
}

}  // namespace

TEST(Priorities, OnceAndFightMsAboveGoByTheFight) {
  EXPECT_THAT(casts_of("once=true"), ElementsAre(0));
  EXPECT_THAT(casts_of("fight_ms_above=2500"), ElementsAre(26, 36, 46));
  const Sets two_fights = script({order(5, "b", "do='leave'"), order(20, "b", "do='spawn'")});
  EXPECT_THAT(casts_of("once=true", two_fights), ElementsAre(0, 20));
  EXPECT_THAT(casts_of("fight_ms_above=2500", two_fights), ElementsAre(46));
}

TEST(Priorities, HasStateAndLacksStateAreOfTheCaster) {
  const Sets marked = script({order(14, "a", "do='apply', state='s'")});  // Until tick 29.
  EXPECT_THAT(casts_of("has_state='s'", marked), ElementsAre(15, 25));
  EXPECT_THAT(casts_of("lacks_state='s'", marked), ElementsAre(0, 10, 30, 40));
}

TEST(Priorities, TargetCastingWaitsForTheCastBar) {
  EXPECT_THAT(casts_of("target_casting=true",
                       script({order(20, "b", "do='cast', skill='hit', target='a'")}) +
                           Sets{"skills.hit.cast_ms=500"}),
              ElementsAre(21));
}

TEST(Priorities, VictimStacksAreThoseOfWhomTheEnemyAttacks) {
  // `b` gives `c` a stack at ticks 0, 10, 20 and so on.
  Fight fight(with({{"c", "red", {7, 5}}}), prefers("victim_state='s', victim_stacks=3") +
                                                Sets{"skills.hit.state='s'"} +
                                                script({order(0, "b", "do='attack', target='c'")}));
  EXPECT_THAT(fight.run().ticks_of("cast", "a"), ElementsAre(21, 31, 41));
}

TEST(Priorities, PickChoosesAnotherEnemyThanTheTarget) {
  const std::string toml = with({{"c", "blue", {9, 5}}, {"d", "blue", {14, 5}}});
  const auto victims = [&](const Sets& sets) {
    const auto all = Fight(toml, sets + Sets{"ticks=400"}).run().targets_of("cast", "a");
    return std::set(all.begin(), all.end());
  };
  EXPECT_THAT(victims(prefers("pick='farthest'")), ElementsAre("d"));
  EXPECT_THAT(victims(prefers("pick='random'")), ElementsAre("b", "c", "d"));
  EXPECT_THAT(
      victims(prefers("once=false") +
              script({order(0, "b", "do='cast', skill='big', target='a'"),
                      order(0, "c", "do='cast', skill='small', target='a'")}) +
              Sets{"skills.big={kind='ranged', damage=9}", "skills.small={kind='ranged', damage=5}",
                   "types.b.skills=['big', 'small']", "types.a.model='hate'",
                   "types.a.ai={active=false, priorities=[{cast='x', pick='second'}]}"}),
      ElementsAre("c"));
}

TEST(Roles, FocusComesBeforeTheNearestEnemy) {
  Fight fight(with({{"add", "blue", {12, 5}}}),
              Sets{"types.a.ai={role='damage', focus=['add']}", "ticks=300"});
  EXPECT_THAT(fight.run().targets_of("death"), Each("a"));
  EXPECT_EQ(fight.events("death").at(0).unit, "add");
}

TEST(Priorities, TheyCanAskWhatTheTargetIs) {
  for (const auto& [word, state] : {std::pair("stunned", "stun=true"),
                                    {"afraid", "fear=true"},
                                    {"silenced", "silence=true"},
                                    {"asleep", "stun=true, breaks_on_damage=true"},
                                    {"shielded", "absorb=9"},
                                    {"reflecting", "reflect_percent=1"}}) {
    const Sets marked = Sets{fmt::format("states.s={{duration_ms=500, {}}}", state)} +
                        script({order(8, "b", "do='apply', state='s'")});  // Until tick 13.
    EXPECT_THAT(casts_of(fmt::format("target_is='{}'", word), marked), ElementsAre(9)) << word;
    EXPECT_THAT(casts_of(fmt::format("target_is_not='{}'", word), marked),
                ElementsAre(0, 14, 24, 34, 44))
        << word;
    EXPECT_THAT(casts_of("target_has_state='s'", marked), ElementsAre(9));
  }
}

TEST(Priorities, ChannellingIsThePartOfACastAfterItsCastTime) {
  const Sets channels = Sets{"skills.hit.cast_ms=500", "skills.hit.channel_ms=1000"} +
                        script({order(20, "b", "do='cast', skill='hit', target='a'")});
  EXPECT_THAT(casts_of("target_is='channelling'", channels), ElementsAre(26));
}

TEST(Priorities, TheyCanAskAboutShieldsAndTags) {
  EXPECT_THAT(casts_of("target_shield_above=50", {"types.b.shield=4"}), ElementsAre(0, 10));
  const Sets drained = Sets{"types.a.shield=10"} + script({order(33, "a", "do='set', shield=2")});
  EXPECT_THAT(casts_of("shield_below=30", drained), ElementsAre(33, 43));
  EXPECT_THAT(casts_of("is_not='shielded'", drained), IsEmpty());
  EXPECT_THAT(casts_of("target_tag='stone'", {"types.a.tags='stone'"}), IsEmpty());
  EXPECT_EQ(casts_of("target_tag='stone'", {"types.b.tags='stone'"}).size(), 5);
  EXPECT_THAT(load_error(pair_toml, prefers("target_tag='stoen'") + Sets{"types.b.tags='stone'"}),
              HasSubstr(R"(did you mean "stone"?)"));
}

TEST(Priorities, ToBothHaveAndLackOneStateIsRefused) {
  EXPECT_THAT(load_error(pair_toml, prefers("has_state='s', lacks_state='s'")),
              HasSubstr("no unit can both have and lack this state"));
  EXPECT_EQ(load_error(pair_toml, prefers("has_state='s', target_lacks_state='s'")), "no error");
}

TEST(Priorities, WhatAChoosingCasterCanNeverBeIsRefused) {
  EXPECT_THAT(load_error(pair_toml, prefers("is='afraid'")),
              HasSubstr("chooses no skill while it is afraid"));
}

}  // namespace skirmish::test::pair
