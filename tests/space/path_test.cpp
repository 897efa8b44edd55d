#include "core/space/path.hpp"

#include <cmath>
#include <fstream>
#include <sstream>

#include "core/space/long_ways.hpp"
#include "tests/space/maps.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// Walks a route by legal steps, and gives its length.
double walk_route(const Map& map, Tile& at, const Route& route) {
  double length = 0;
  for (const Direction step : Route(route.rbegin(), route.rend())) {
    EXPECT_TRUE(map.can_step(at, step));
    at = at + steps[step];
    length += step % 2 == 0 ? 1 : std::sqrt(2);
  }
  return length;
}

/// Bellman-Ford, with its own reading of the corner rule.
std::vector<double> distances_from(const Map& map, Tile start) {
  std::vector<double> best(map.area(), 1e9);
  best[map.index(start)] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (Tile t; t.y < map.height(); ++t.y) {
      for (t.x = 0; t.x < map.width(); ++t.x) {
        for (const Tile step : steps) {
          if (!map.walkable(t + step) || !map.walkable(t + Tile{step.x, 0}) ||
              !map.walkable(t + Tile{0, step.y}))
            continue;
          const double via = best[map.index(t)] + std::hypot(step.x, step.y);
          if (via + 1e-9 >= best[map.index(t + step)]) continue;
          best[map.index(t + step)] = via;
          changed = true;
        }
      }
    }
  }
  return best;
}

struct MovingAiRow {
  Tile from;
  Tile to;
  double length = 0;
};

std::vector<MovingAiRow> read_scen(const std::string& map) {
  std::ifstream in(shared_path("data/maps/" + map + ".scen"));
  std::string word;
  in >> word >> word;
  std::vector<MovingAiRow> rows;
  for (MovingAiRow row; in >> word >> word >> word >> word >> row.from.x >> row.from.y >>
                        row.to.x >> row.to.y >> row.length;) {
    rows.push_back(row);
  }
  return rows;
}

/// A scripted unit walks the row in a real run.
void expect_optimal_walk(const std::string& map, const MovingAiRow& row) {
  std::ostringstream from;
  std::ostringstream to;
  from << row.from;
  to << row.to;
  Fight fight(pair_toml,
              {"map={file='" + shared_path("data/maps/" + map).string() + "'}", "ticks=4000",
               "types.a.speed=10", "spawn.a.at=" + from.str(), "spawn.b.at=" + from.str(),
               "spawn.b.wait=true", "script=[{tick=0, unit='a', do='move', to=" + to.str() + "}]"});
  EXPECT_EQ(fight.run().position("a"), centre(row.to));
  EXPECT_NEAR(static_cast<double>(fight.metric("a.distance")) / 1000, row.length, row.length / 1000)
      << row.from << row.to;
}

}  // namespace

TEST(Path, IsShortestOnRandomMapsOrReportsThatThereIsNone) {
  Dice dice(2);
  for (const int walls : {5, 20, 35}) {
    const Map map = random_map(dice, 45, 38, walls);
    PathFinder finder(map);
    for (int i = 0; i < 6; ++i) {
      Tile start = random_tile(dice, map);
      while (!map.walkable(start)) start = random_tile(dice, map);
      const std::vector<double> best = distances_from(map, start);
      for (int k = 0; k < 150; ++k) {
        const Tile goal = random_tile(dice, map);
        Route route;
        const bool reachable = best[map.index(goal)] < 1e9;
        ASSERT_EQ(finder.find({start, goal}, route), reachable);
        ASSERT_EQ(map.connected(start, goal), reachable);
        Tile at = start;
        const double length = walk_route(map, at, route);
        EXPECT_NEAR(length, best[map.index(at)], 1e-6);
        EXPECT_EQ(at == goal, reachable);
      }
    }
  }
}

TEST(LongWays, AreShortestAndDoNotDependOnWhatWasAskedBefore) {
  Dice dice(7);
  for (const int walls : {2, 10, 30}) {
    const Map map = random_map(dice, 45, 38, walls);
    engine::LongWays shared(map);
    for (int i = 0; i < 12; ++i) {
      const Tile goal = random_tile(dice, map);
      const std::vector<double> best = distances_from(map, goal);
      for (int k = 0; k < 40; ++k) {
        PathRequest request{random_tile(dice, map), goal};
        request.symmetry.bits = static_cast<std::uint8_t>(dice.below(8));
        const double open = engine::open_ground_cost(request.from, goal) / 70.0;
        if (!map.connected(request.from, goal) || best[map.index(request.from)] < open + 0.1)
          continue;
        Route route;
        Route fresh;
        shared.find(request, route);
        engine::LongWays(map).find(request, fresh);
        ASSERT_EQ(route, fresh);
        Tile at = request.from;
        EXPECT_NEAR(walk_route(map, at, route), best[map.index(request.from)], 1e-6);
        EXPECT_EQ(at, goal);
      }
    }
    EXPECT_GT(shared.work(), 0);
  }
}

TEST(LongWays, WalkersWithOneGoalShareTheSearch) {
  Dice dice(8);
  const Map map = random_map(dice, 120, 120, 25);
  const auto floor_near = [&](Tile tile) {
    while (!map.in_mainland(tile)) ++tile.x;
    return tile;
  };
  engine::LongWays ways(map);
  Route route;
  ways.find({floor_near({5, 5}), floor_near({100, 100})}, route);
  const std::int64_t first = ways.work();
  for (int y = 6; y < 16; ++y) ways.find({floor_near({5, y}), floor_near({100, 100})}, route);
  EXPECT_LT(ways.work(), 2 * first);
}

TEST(Symmetry, ItsRanksAreTheDirectionsAsItShowsThem) {
  for (std::uint8_t bits = 0; bits < 8; ++bits) {
    const engine::Symmetry symmetry{bits};
    for (Direction direction = 0; direction < 8; ++direction) {
      EXPECT_EQ(steps[symmetry.rank(direction)], symmetry(steps[direction]));
      EXPECT_EQ(symmetry.direction(symmetry.rank(direction)), direction);
    }
  }
}

TEST(Path, AHastyOneIsAtMostHalfAsLongAgain) {
  Dice dice(3);
  const Map map = random_map(dice, 45, 38, 25);
  PathFinder finder(map);
  Tile start = random_tile(dice, map);
  while (!map.in_mainland(start)) start = random_tile(dice, map);
  const std::vector<double> best = distances_from(map, start);
  for (int i = 0; i < 300; ++i) {
    const Tile goal = random_tile(dice, map);
    Route route;
    ASSERT_EQ(finder.find({.from = start, .to = goal, .hasty = true}, route),
              map.in_mainland(goal));
    Tile at = start;
    const double length = walk_route(map, at, route);
    EXPECT_TRUE(!map.in_mainland(goal) || (at == goal && length <= 1.5 * best[map.index(goal)]));
  }
}

TEST(Path, StopsAtReachOnlyWithSight) {
  const Map map = map_of({"..#..", "..#..", "....."});
  Route route;
  ASSERT_TRUE(PathFinder(map).find({{1, 0}, {3, 0}, 3 * one_tile}, route));
  Tile at{1, 0};
  walk_route(map, at, route);
  EXPECT_EQ(at, (Tile{3, 2}));
}

TEST(Path, FeelingTheWayRoundsAPillarButGivesUpInAPocket) {
  const Map map =
      map_of({".......", "..###..", "....#..", "..###..", ".......", "...#...", "......."});
  const PathFinder finder(map);
  Route route;
  EXPECT_FALSE(finder.feel_way({{2, 2}, {6, 2}}, route));
  EXPECT_THAT(route, IsEmpty());
  ASSERT_TRUE(finder.feel_way({{2, 5}, {5, 5}}, route));
  Tile at{2, 5};
  walk_route(map, at, route);
  EXPECT_EQ(at, (Tile{5, 5}));
}

TEST(MovingAi, AUnitWalksEveryArenaRowAtItsOptimalLength) {
  REQUIRE_SHARED("data/maps");
  const std::vector<MovingAiRow> rows = read_scen("arena.map");
  ASSERT_EQ(rows.size(), 160U);
  for (const MovingAiRow& row : rows) expect_optimal_walk("arena.map", row);
}

TEST(MovingAi, AUnitWalksASampleOfMazeRowsAtTheirOptimalLength) {
  REQUIRE_SHARED("data/maps");
  const std::vector<MovingAiRow> rows = read_scen("maze512-32-9.map");
  ASSERT_GT(rows.size(), 8000U);
  for (std::size_t i = 0; i < rows.size(); i += 160)
    expect_optimal_walk("maze512-32-9.map", rows[i]);
}

TEST(Path, AFarWayByFeelArrivesWithinAQuarterMoreStepsOrIsNotTaken) {
  Dice dice(5);
  const Map map = random_map(dice, 80, 80, 15);
  const PathFinder finder(map);
  int felt = 0;
  for (int i = 0; i < 300; ++i) {
    Tile at = random_tile(dice, map);
    const Tile goal = random_tile(dice, map);
    Route route;
    if (!map.walkable(at) || !finder.feel_far_way({at, goal}, route)) {
      EXPECT_THAT(route, IsEmpty());
      continue;
    }
    felt += axis_distance(at, goal) > 20 ? 1 : 0;
    EXPECT_LE(std::ssize(route), axis_distance(at, goal) * 5 / 4 + 4);
    walk_route(map, at, route);
    EXPECT_EQ(at, goal);
  }
  EXPECT_GT(felt, 20);
}

TEST(Path, AStraightRunEndsWhereSingleStepsWould) {
  Dice dice(8);
  std::array<int, 4> runs{};
  for (int trial = 0; trial < 2000; ++trial) {
    const Map map = random_map(dice, 12, 9, 12);
    TileBits held = map.walls();
    for (int i = 0; i < 10; ++i) held.set(random_tile(dice, map));
    const Tile start = random_tile(dice, map);
    if (!map.walkable(start)) continue;
    const auto direction = static_cast<Direction>(trial % 8);
    NextSteps route;
    for (Tile at = start; route.size() < 3 && (map.exits(at, held) >> direction & 1U) != 0;
         at = at + steps[direction])
      route.push(direction);
    ASSERT_EQ(NextSteps::repeating(direction, map.clear_steps(start, direction, held)).packed,
              route.packed);
    ++runs[static_cast<std::size_t>(route.size())];
  }
  EXPECT_THAT(runs, Each(Ge(100)));
}

}  // namespace skirmish::test
