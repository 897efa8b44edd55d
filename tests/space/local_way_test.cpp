#include "core/space/local_way.hpp"

#include <map>

#include "core/space/flood.hpp"
#include "tests/space/maps.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// By a plain flood over the tiles that are `open`, or -1.
int fewest_steps(const Map& map, const PathRequest& request, auto&& open) {
  Flood flood;
  flood.fill(map, request.from, 200, true,
             [&](Tile t) { return !request.held->test(t) && open(t); });
  for (const Flood::Visit& visit : flood.visits()) {
    if (arrived(map, visit.tile, request)) return visit.steps;
  }
  return -1;
}

void expect_to_arrive(const Map& map, const PathRequest& request, NextSteps route) {
  Tile at = request.from;
  for (; !route.empty(); route.pop()) {
    ASSERT_TRUE(map.can_step(at, route.next()));
    at = at + steps[route.next()];
    ASSERT_FALSE(request.held->test(at));
  }
  EXPECT_TRUE(arrived(map, at, request));
}

}  // namespace

TEST(LocalWay, TakesTheFewestStepsAndSaysNoneOnlyWhenThereIsNone) {
  Dice dice(5);
  std::map<LocalWay::Outcome, int> outcomes;
  for (int round = 0; round < 60; ++round) {
    const Map map = random_map(dice, 26, 21, 15);
    TileBits held = map.walls();
    for (int i = 0; i < 6 * round; ++i) held.set(random_tile(dice, map));
    for (int i = 0; i < 150; ++i) {
      PathRequest request{random_tile(dice, map), random_tile(dice, map)};
      request.reach = static_cast<Distance>(dice.below(6)) * half_tile;
      request.held = &held;
      if (!is_local(request) || !map.walkable(request.from) || arrived(map, request.from, request))
        continue;
      const Tile corner{(request.from.x + request.to.x) / 2 - 7,
                        (request.from.y + request.to.y) / 2 - 7};
      const int nearby = fewest_steps(map, request, [&](Tile t) {
        return t.x >= corner.x && t.x < corner.x + 15 && t.y >= corner.y && t.y < corner.y + 16;
      });

      const LocalWay way = find_local_way(map, request);
      ++outcomes[way.outcome];
      if (way.outcome == LocalWay::Outcome::found) {
        expect_to_arrive(map, request, way.route);
        EXPECT_EQ(way.route.size(), nearby);
      } else if (way.outcome == LocalWay::Outcome::none) {
        EXPECT_EQ(fewest_steps(map, request, [](Tile /*tile*/) { return true; }), -1);
      } else {
        EXPECT_THAT(nearby, testing::AnyOf(-1, Ge(16)));
      }
    }
  }
  EXPECT_EQ(outcomes.size(), 3U);
}

}  // namespace skirmish::test
