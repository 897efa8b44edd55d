#include "tests/models/hate/den.hpp"

namespace skirmish::test::den {
namespace {

const Sets pulled = script({cast(0, "a", "x")});

}  // namespace

TEST(HateAssist, ItJoinsAFriendInRangeAndInSightUnlessSightIsNotNeeded) {
  const auto joins = [](const Sets& sets) {
    Fight fight(toml, pulled + ai("assist_range=5") + at("n", 30, 35) + sets);
    return fight.run(5).metric("n.reason.assisted") == 1 && hates(fight, "n") == Hates{{"a", 10}};
  };
  const Sets wall{"map.walls=[[29, 33, 3, 1]]"};
  EXPECT_TRUE(joins({}));
  EXPECT_FALSE(joins(at("n", 30, 36)));
  EXPECT_FALSE(joins(wall));
  EXPECT_TRUE(joins(wall + ai("assist_needs_sight=false")));
}

TEST(HateAssist, AHealerJoinsOnlyOnceAFightingFriendNeedsIt) {
  Fight fight(
      toml, at("n", 30, 35) + ai("joins_to_heal=true") +
                Sets{"types.mob.skills=['heal']", "types.mob.mana=1", "types.player.mana=1",
                     "skills.heal.cost=1", "skills.y.damage=500"} +
                script({order(0, "m", "do='set', mana=0"), cast(0, "a", "x"), cast(20, "a", "y")}));
  EXPECT_EQ(fight.run(20).ai_state("n"), "stay");
  EXPECT_THAT(fight.run(21).targets_of("heal", "n"), ElementsAre("m"));
  EXPECT_THAT(load_error(toml, ai("joins_to_heal=true")), HasSubstr("no skill that heals"));
}

TEST(HateGrace, ItResetsOnlyIfNobodyIsBackInTime) {
  const auto resets = [](Tick back) {
    return Fight(toml, ai("reset_grace_ms=2000") +
                           script({cast(0, "a", "x"), order(10, "a", "do='set', at=[90, 30]"),
                                   cast(back, "b", "x")}))
        .run(40)
        .ticks_of("reset");
  };
  EXPECT_THAT(resets(28), IsEmpty());
  EXPECT_THAT(resets(35), ElementsAre(30));
}

TEST(HateReset, ItClearsItsGroundEffectsAndSendsItsAddsAway) {
  Fight fight(toml, at("c", 40, 20) + ai("adds='c'") +
                        Sets{"skills.fire={kind='ground', radius=1, damage=1, duration_ms=60000, "
                             "cooldown_ms=60000}",
                             "types.mob.skills=['fire']", "types.mob.damage=0"} +
                        script({cast(0, "a", "x"), order(20, "a", "do='leave'")}));
  EXPECT_THAT(fight.run(40).ticks_of("reset"), ElementsAre(20));
  EXPECT_THAT(fight.ticks_of("ground_off"), ElementsAre(20));
  EXPECT_EQ(fight.status("c"), Status::left);
}

TEST(HateRange, ACasterClosesInOnlyWhenItsManaIsGone) {
  Fight fight(toml,
              at("a", 45, 30) + pulled + ai("holds_range=true") +
                  Sets{"skills.y={kind='ranged', range=10, damage=1, cost=1, cooldown_ms=3000}",
                       "types.mob.skills=['y']", "types.mob.mana=2", "types.player.mana=1"});
  EXPECT_EQ(fight.run(35).tile("m"), (Tile{35, 30}));
  EXPECT_EQ(fight.run(90).tile("m"), (Tile{44, 30}));
}

TEST(HateImmunity, ItTurnsFromTheImmuneWhileThatLastsButNotIfAllAre) {
  const Sets shielded{"states.blessed={immune='physical', duration_ms=3000}"};
  const Sets both = shielded + script({cast(0, "a", "shout"), cast(1, "b", "x"),
                                       order(5, "a", "do='apply', state='blessed'")});
  EXPECT_EQ(Fight(toml, both + ai("turns_from_immune=false")).run(30).target("m"), "a");
  Fight fight(toml, both);
  EXPECT_EQ(fight.run(30).target("m"), "b");
  EXPECT_GT(fight.metric("m.reason.not_immune"), 0);
  EXPECT_EQ(fight.run(50).target("m"), "a");
  Fight alone(toml,
              shielded + script({cast(0, "a", "x"), order(5, "a", "do='apply', state='blessed'")}));
  EXPECT_EQ(alone.run(30).target("m"), "a");
}

TEST(HateRange, ASkillThatItsPrioritiesRuleOutIsNoReach) {
  const Sets spent =
      at("a", 45, 30) + pulled +
      Sets{"types.mob.skills=['y']", "types.mob.ai.priorities=[{cast='y', once=true}]"};
  EXPECT_EQ(Fight(toml, spent + ai("holds_range=true")).run(60).tile("m"), (Tile{44, 30}));
  EXPECT_EQ(Fight(toml, spent + Sets{"types.mob.speed=0"}).run(60).count("reset"), 1);
}

TEST(HateImmunity, ADebuffThatItWardsOffStillProvokesIt) {
  EXPECT_EQ(hates(Sets{"types.mob.immune_to='cursed'"} + script({cast(0, "a", "curse")}), 2),
            (Hates{{"a", 10}}));
}

TEST(HateList, APetsBlowListsItsBoss) {
  const Hates list = hates(Sets{"types.novice={model='pet', hp=1000, skills=['x'], ai.boss='a'}",
                                "spawn.b.type='novice'"},
                           1);
  EXPECT_EQ(list, (Hates{{"a", 1}, {"b", 100}}));
}

}  // namespace skirmish::test::den
