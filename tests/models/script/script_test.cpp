#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(Script, PatrolGoesRoundItsPointsForEver) {
  Fight fight(pair_toml,
              {"types.a.speed=10",
               "script=[{tick=0, unit='a', do='patrol', points=[[5,8],[2,8],[2,5],[5,5]]}]"});
  std::vector<Tile> corners;
  for (Tick tick = 0; tick < 30; ++tick) {
    const Tile tile = fight.run(tick).tile("a");
    if (tile.x % 3 == 2 && tile.y % 3 == 2 && (corners.empty() || corners.back() != tile))
      corners.push_back(tile);
  }
  corners.resize(6);
  EXPECT_THAT(corners,
              ElementsAre(Tile{5, 8}, Tile{2, 8}, Tile{2, 5}, Tile{5, 5}, Tile{5, 8}, Tile{2, 8}));
}

TEST(Script, ARangedAttackerStopsAtItsRange) {
  Fight fight(pair_toml, {"skills.hit={kind='ranged', range=6, damage=1}", "spawn.b.at=[25,5]",
                          "types.a.ai.fight=true"});
  EXPECT_EQ(fight.run().tile("a"), (Tile{19, 5}));
  EXPECT_LT(fight.hp("b"), 100);
}

TEST(Script, ARangedAttackerWalksUntilItHasSight) {
  Fight fight(pair_toml, {"skills.hit={kind='ranged', damage=1}", "spawn.b.at=[7,5]",
                          "map.walls=[[6,0,1,9]]", "types.a.ai.fight=true"});
  EXPECT_LT(fight.run().hp("b"), 100);
  EXPECT_GE(fight.tile("a").x, 7);
}

TEST(Script, FightGoesForTheNearestEnemyHoweverFar) {
  const std::string third =
      "[[spawn]]\nname='c'\ntype='b'\nfaction='blue'\nat=[13,13]\n";  // 11.3 away.
  const auto chosen = [&](const std::string& place) {
    return Fight(pair_toml + third, {"types.a.ai.fight=true", "spawn.b.at=" + place})
        .run(0)
        .target("a");
  };
  EXPECT_EQ(chosen("[16,5]"), "b");
  EXPECT_EQ(chosen("[17,5]"), "c");
}

TEST(Script, FightLeavesAloneThoseUnseenSafeOrWalledOff) {
  const Sets apart{"types.a.ai.fight=true", "spawn.b.at=[12,5]"};
  EXPECT_EQ(Fight(pair_toml, apart + Sets{"types.a.ai.sight_range=7"}).run(0).reason("a"), "chase");
  for (const char* bar :
       {"types.a.ai.sight_range=6.9", "map.safe=[[12,5,1,1]]", "map.walls=[[8,0,1,20]]"}) {
    EXPECT_EQ(Fight(pair_toml, apart + Sets{bar}).run(0).reason("a"), "no_enemy") << bar;
  }
}

TEST(Script, AttackFollowsAMovingTarget) {
  Fight fight(pair_toml, {"ticks=250", "types.b.speed=2", "spawn.b.at=[12,5]",
                          "script=[{tick=0, unit='a', do='attack', target='b'}, {tick=0, unit='b', "
                          "do='patrol', points=[[25,15],[12,5]]}]"});
  EXPECT_EQ(fight.run().status("b"), Status::dead);
  EXPECT_EQ(fight.reason("a"), "target_gone");
}

TEST(Script, ACastInterruptsAWalkWhichThenGoesOn) {
  Fight fight(pair_toml, {"script=[{tick=0, unit='a', do='move', to=[5,18]}, {tick=10, unit='a', "
                          "do='cast', skill='hit', target='b'}]"});
  EXPECT_EQ(fight.run().hp("b"), 90);
  EXPECT_EQ(fight.tile("a"), (Tile{5, 18}));
  EXPECT_EQ(fight.reason("a"), "arrived");
}

TEST(Script, StopHaltsAUnitWhereItIs) {
  Fight fight(pair_toml,
              {"script=[{tick=0, unit='a', do='move', to=[5,18]}, {tick=5, unit='a', do='stop'}]"});
  EXPECT_EQ(fight.run().tile("a"), (Tile{5, 7}));
}

TEST(Script, SetChangesLifeAndPlace) {
  Fight fight(pair_toml, {"script=[{tick=3, unit='a', do='set', hp=7, at=[20,9]}]"});
  EXPECT_EQ(fight.run(2).hp("a"), 100);
  EXPECT_EQ(fight.run(3).hp("a"), 7);
  EXPECT_EQ(fight.tile("a"), (Tile{20, 9}));
}

TEST(Script, AUnitThatLeavesIsNotDeadAndCanBeSpawnedAgain) {
  Fight fight(pair_toml,
              {"types.a.ai.fight=true",
               "script=[{tick=5, unit='b', do='leave'}, {tick=50, unit='b', do='spawn'}]"});
  EXPECT_EQ(fight.run(49).status("b"), Status::left);
  EXPECT_EQ(fight.target("a"), "");
  EXPECT_EQ(fight.metric("b.deaths"), 0);
  EXPECT_EQ(fight.run(55).target("a"), "b");
}

TEST(ScriptImmunity, AFighterLeavesOneThatItCanNeverHarmUntilLast) {
  Fight fight(pair_toml, {"ticks=300", "types.a.ai.fight=true", "types.b.immune_to='physical'",
                          "types.c={model='script', hp=10}",
                          "spawn=[{name='a', type='a', faction='red', at=[5, 5]}, {name='b', "
                          "type='b', faction='blue', at=[6, 5]}, "
                          "{name='c', type='c', faction='blue', at=[15, 5]}]"});
  EXPECT_EQ(fight.run(0).target("a"), "c");
  EXPECT_THAT(fight.run().targets_of("hit", "a"), ElementsAre("c"));
  EXPECT_EQ(fight.target("a"), "b");
}

TEST(ScriptImmunity, AFighterTakesTheAttackThatHarms) {
  Fight fight(pair_toml,
              {"types.a.ai.fight=true", "types.b.resist_fire=100", "types.a.skills=['burn', 'hit']",
               "skills.burn={kind='ranged', element='fire', damage=50, cooldown_ms=0}"});
  EXPECT_EQ(fight.run(5).hp("b"), 90);
  EXPECT_EQ(fight.count("immune"), 0);
}

TEST(ScriptKiting, AKiterWithAShortAttackDartsInWhenThatIsReady) {
  Fight fight(pair_toml,
              {"types.a.ai.role='kiter'", "spawn.b.at=[15, 5]", "types.b.skills=['shoot']",
               "types.b.ai.fight=true", "skills.shoot={kind='ranged', range=20, damage=1}"});
  EXPECT_GE(fight.run().count("hit", "a"), 3);
  EXPECT_GT(fight.metric("a.reason.kite"), 0);
}

}  // namespace skirmish::test
