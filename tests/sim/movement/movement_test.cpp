#include <fmt/core.h>

#include <set>

#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

std::string both_move(const std::string& a, const std::string& b) {
  return fmt::format(
      "script=[{{tick=0, unit='a', do='move', to={}}}, {{tick=0, unit='b', do='move', to={}}}]", a,
      b);
}

}  // namespace

TEST(Movement, SpeedIsTilesASecondAtAnyTickLength) {
  for (const int tick_ms : {10, 40, 125, 1000}) {
    Fight fight(pair_toml, {fmt::format("tick_ms={}", tick_ms), "ticks=999", "types.a.speed=3.5",
                            "spawn.a.at=[0,0]", "spawn.b.at=[10,2]", "types.b.speed=3.5",
                            both_move("[29,0]", "[27,19]")});
    fight.run(4000 / tick_ms - 1);
    EXPECT_NEAR(fight.position("a").x, 14 * one_tile, 0.005 * 14 * one_tile) << tick_ms;
    EXPECT_NEAR(fight.position("b").x - 10 * one_tile, 9.9 * one_tile, 0.005 * 14 * one_tile)
        << tick_ms;
  }
}

TEST(Movement, UnitsAreConnectedWhileNoWallPartsThem) {
  Fight fight(pair_toml, {"map.walls=[[25, 0, 1, 20]]",
                          "script=[{tick=1, unit='b', do='set', at=[28, 5]}, {tick=2, unit='a', "
                          "do='set', at=[28, 9]}, {tick=3, unit='b', do='set', at=[3, 3]}]"});
  for (Tick tick = 0; tick < 4; ++tick)
    EXPECT_EQ(fight.run(tick).world().connected(fight.id("a"), fight.id("b")), tick % 2 == 0)
        << tick;
}

TEST(Movement, AContestedTileGoesToEitherUnitHalfTheTime) {
  const auto scenario = load(pair_toml, {"ticks=10", "spawn.b.at=[5,7]", "types.a.speed=6",
                                         "types.b.speed=6", both_move("[5,6]", "[5,6]")});
  int won_by_a = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Fight fight(scenario, seed);
    fight.run();
    ASSERT_NE(fight.tile("a") == (Tile{5, 6}), fight.tile("b") == (Tile{5, 6}));
    won_by_a += fight.tile("a") == Tile{5, 6} ? 1 : 0;
  }
  EXPECT_NEAR(won_by_a, 200, 35);
}

TEST(Movement, WalksRoundAStandingUnit) {
  Fight fight(pair_toml, {"script=[{tick=0, unit='a', do='move', to=[7,5]}]"});
  EXPECT_EQ(fight.run().tile("a"), (Tile{7, 5}));
  EXPECT_EQ(fight.metric("a.distance"), 2828);  // Two diagonals.
}

TEST(Movement, ANonSolidUnitWalksThroughOthers) {
  Fight fight(pair_toml,
              {"types.a.solid=false", "script=[{tick=0, unit='a', do='move', to=[7,5]}]"});
  EXPECT_EQ(fight.run().metric("a.distance"), 2000);
}

TEST(Movement, TakesAnotherDoorWhenAUnitFillsTheNearOne) {
  Fight fight(pair_toml, {"ticks=300", "map.walls=[[6,0,1,5],[6,6,1,12]]",
                          "script=[{tick=0, unit='a', do='move', to=[8,5]}]"});
  EXPECT_EQ(fight.run().tile("a"), (Tile{8, 5}));
}

TEST(Movement, WaitsThreeTimesForADoorBeforeItTakesOneThatIsFarOff) {
  const auto ticks_at_the_door = [](const std::string& walls) {
    Fight fight(pair_toml, {"ticks=300", "map.walls=" + walls,
                            "script=[{tick=0, unit='a', do='move', to=[8,5]}]"});
    int ticks = 0;
    while (fight.run(ticks).position("a") == centre({5, 5})) ++ticks;
    return ticks;
  };
  EXPECT_EQ(ticks_at_the_door("[[6,0,1,5],[6,6,1,3]]"), 0);
  EXPECT_EQ(ticks_at_the_door("[[6,0,1,5],[6,6,1,12]]"), 2 + 3 + 4);  // 120, 240 and 360 ms.
}

TEST(Movement, FriendsSqueezePastInACorridorButEnemiesDoNot) {
  const Sets corridor{"map={rows=['..........']}", "spawn.a.at=[2,0]", "spawn.b.at=[7,0]",
                      both_move("[9,0]", "[0,0]")};
  EXPECT_EQ(Fight(pair_toml, corridor + Sets{"spawn.b.faction=red"}).run().tile("a"), (Tile{9, 0}));
  Fight enemies(pair_toml, corridor);
  enemies.run();
  EXPECT_EQ(enemies.tile("a").x + 1, enemies.tile("b").x);
}

TEST(Movement, GoesAsNearAsItCanToAPlaceThatIsWalledOff) {
  Fight fight(pair_toml,
              {"map.walls=[[10,0,1,20]]", "script=[{tick=0, unit='b', do='move', to=[20,7]}]"});
  EXPECT_EQ(fight.run().tile("b"), (Tile{9, 7}));
  EXPECT_EQ(fight.reason("b"), "blocked");
}

TEST(Movement, EndsOnTheExactPoint) {
  Fight fight(pair_toml, {"script=[{tick=0, unit='b', do='move', to=[9.25, 7.75]}]"});
  EXPECT_EQ(fight.run().position("b"), (Point{37 * one_tile / 4, 31 * one_tile / 4}));
}

TEST(Movement, TwoCrowdsCrossADoorwayWithoutSharingATileOrEnteringAWall) {
  Fight fight(pair_toml, {"ticks=1500", "map.walls=[[15,0,1,9],[15,11,1,9]]", "spawn.a.count=20",
                          "spawn.b.count=20", "spawn.b.at=[25,10]", "spawn.b.faction=red",
                          "types.b.speed=13", both_move("[25,10]", "[4,10]")});
  const World& world = fight.world();
  while (!fight.simulation.finished()) {
    fight.simulation.step();
    std::set<std::size_t> tiles;
    for (std::size_t i = 0; i < 40; ++i) {
      const Tile tile = tile_of(world.place[UnitId::at(i)].position);
      ASSERT_TRUE(world.map().walkable(tile) && tile == world.tile(UnitId::at(i)));
      ASSERT_TRUE(tiles.insert(world.map().index(tile)).second);
    }
  }
  for (std::size_t i = 0; i < 40; ++i) EXPECT_EQ(world.tile(UnitId::at(i)).x > 15, i < 20) << i;
}

}  // namespace skirmish::test
