#include "tests/support/orders.hpp"

namespace skirmish::test::pair {
namespace {

/// `a` fights with nothing but the skill `x`, which its priorities list with these keys.
Sets only(const std::string& skill, const std::string& keys) {
  return {"skills.x={" + skill + ", cooldown_ms=100000}",
          "types.a.skills=['x']",
          "types.a.ai={fight=true, period_ms=100, priorities=[{cast='x', " + keys + "}]}",
          "types.imp={model='script', hp=1, speed=0}",
          "states.ward={duration_ms=1000}",
          "spawn.b.at=[15,5]"};
}

constexpr const char* summon = "kind='summon', summon='imp', range=4";
constexpr const char* ward = "kind='buff', state='ward'";

/// `b` begins a cast of one second at tick 20.
Sets enemy_casts() {
  return Sets{"skills.hit={kind='ranged', range=20, damage=1, cast_ms=1000}"} +
         script({order(20, "b", "do='cast', skill='hit', target='a'")});
}

}  // namespace

TEST(Unarmed, AUnitWalksIntoRangeOfASkillThatItAimsAtItsTarget) {
  Fight fight(pair_toml, only(summon, "on='target'"));
  EXPECT_EQ(fight.run().tile("a"), (Tile{11, 5}));
  EXPECT_THAT(fight.targets_of("cast", "a"), ElementsAre("b"));

  Fight leap(pair_toml, only("kind='teleport', range=20", "hp_above=0"));
  EXPECT_THAT(leap.run().ticks_of("cast", "a"), ElementsAre(0));
}

TEST(Unarmed, ATeleportThatItsPrioritiesLeaveOutDoesNotSendItToTheEnemy) {
  Fight fight(pair_toml, only(ward, "hp_below=50") + Sets{"skills.y={kind='teleport', range=20}",
                                                          "types.a.skills=['x', 'y']"});
  EXPECT_EQ(fight.run().tile("a"), (Tile{5, 5}));
}

// What happens in tick 20 shows to others in tick 21.
TEST(Unarmed, AConditionOnItsTargetAsksAboutTheEnemyThatItWouldAttack) {
  for (const char* map : {"map.walls=[]", "map.walls=[[10,0,1,20]]"}) {
    Fight fight(pair_toml, only(ward, "target_has_state='ward'") + Sets{map} +
                               script({order(20, "b", "do='apply', state='ward'")}));
    EXPECT_THAT(fight.run().ticks_of("cast", "a"), ElementsAre(21)) << map;
    EXPECT_EQ(fight.tile("a"), (Tile{5, 5})) << map;
  }
  EXPECT_THAT(Fight(pair_toml, only(ward, "target_casting=true") + enemy_casts())
                  .run()
                  .ticks_of("cast", "a"),
              ElementsAre(21));
}

TEST(Unarmed, AHealerAsksAboutItsTanksTarget) {
  const std::string toml = with({{"near", "blue", {5, 7}}}) +
                           "[types.tank]\nmodel='script'\nhp=100\nskills=['hit']\nai.role='tank'\n"
                           "[[spawn]]\nname='tank'\ntype='tank'\nfaction='red'\nat=[14,5]\n";
  Fight fight(toml, only(ward, "on='tank', target_casting=true") +
                        Sets{"skills.x.range=20", "types.a.ai.role='healer'"} + enemy_casts());
  EXPECT_THAT(fight.run(29).targets_of("cast", "a"), ElementsAre("tank"));
}

TEST(Unarmed, AUnitThatWaitsInRangeBlamesItsManaOnlyIfThatIsShort) {
  const Sets curse = only("kind='debuff', state='ward', range=20, cost=10", "hp_above=0");
  EXPECT_EQ(Fight(pair_toml, curse + Sets{"types.a.mana=20"}).run().reason("a"), "in_range");
  EXPECT_EQ(Fight(pair_toml, curse + Sets{"types.a.mana=19"}).run().reason("a"), "no_mana");
}

TEST(Unarmed, ExplainDoesNotCallItsEnemyImmune) {
  Fight fight(pair_toml, only("kind='debuff', state='ward'", "hp_above=0"));
  const auto candidates = fight.trace("a").candidates;
  const auto enemy = std::ranges::find_if(
      candidates, [&](const auto& candidate) { return candidate.name == "b"; });
  ASSERT_NE(enemy, candidates.end());
  EXPECT_EQ(enemy->verdict, "chosen");
}

}  // namespace skirmish::test::pair
