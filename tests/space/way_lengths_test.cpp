#include "core/space/way_lengths.hpp"

#include "tests/space/maps.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

// One object serves every trial, as it does every turn.
TEST(WayLengths, AreThoseOfAFloodWhateverIsAskedFirst) {
  Dice dice(3);
  engine::WayLengths ways;
  Flood flood;
  int beyond_the_rows = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Map map = random_map(dice, 1 + static_cast<int>(dice.below(80)),
                               1 + static_cast<int>(dice.below(80)), trial % 5 * 8);
    const Tile start = random_tile(dice, map);
    if (!map.walkable(start)) continue;
    TileBits closed(map.width(), map.height());
    for (std::size_t i = 0; i < map.area() / 8; ++i) closed.set(random_tile(dice, map));
    const bool has_closed = dice.below(2) == 0;
    const bool diagonals = dice.below(2) == 0;
    const auto most = static_cast<int>(dice.below(60));
    const Tile middle = trial % 2 == 0 ? start : random_tile(dice, map);
    const auto range = static_cast<Distance>(dice.below(std::int64_t{50} * one_tile));
    const bool is_bounded = trial % 3 == 0;
    flood.fill(map, start, most, diagonals, [&](Tile tile) {
      return (!has_closed || !closed.test(tile)) && (!is_bounded || within(middle, tile, range));
    });
    const auto measure = [&] {
      ways.measure(map, start, most, diagonals, has_closed ? &closed : nullptr);
      if (is_bounded) ways.keep_within(middle, range);
    };

    measure();
    for (const Flood::Visit& visit : flood.visits())
      ASSERT_EQ(ways.steps_to(visit.tile), visit.steps) << trial << visit.tile;
    const auto [furthest, count] = flood.visits().back();
    measure();
    ASSERT_EQ(ways.steps_to(furthest, count - 1), -1) << trial;
    ASSERT_EQ(ways.steps_to(furthest, count), count) << trial;
    beyond_the_rows += flood.visits().back().steps > 31 ? 1 : 0;

    std::vector<Flood::Visit> some(6);
    for (Flood::Visit& visit : some) {
      visit.tile = random_tile(dice, map);
      measure();
      ASSERT_EQ(ways.steps_to(visit.tile), flood.steps_to(visit.tile)) << trial << visit.tile;
    }
    const auto best = std::ranges::min_element(some, {}, [&](const Flood::Visit& visit) {
      return static_cast<unsigned>(flood.steps_to(visit.tile));
    });
    measure();
    ASSERT_EQ(ways.nearest(some), flood.steps_to(best->tile) < 0 ? nullptr : &*best) << trial;
  }
  EXPECT_GE(beyond_the_rows, 20);
}

TEST(Flood, RoundClosedTilesItVisitsTheSameInTheSameOrder) {
  Dice dice(4);
  std::array<Flood, 2> floods;
  const auto listed = [](const Flood& flood) {
    std::vector<std::tuple<int, int, int, int>> list;
    for (const auto& [tile, count] : flood.visits())
      list.emplace_back(tile.x, tile.y, count, flood.last_step(tile));
    return list;
  };
  for (int trial = 0; trial < 400; ++trial) {
    const Map map = random_map(dice, 20, 14, trial % 3 * 10);
    const Tile start = random_tile(dice, map);
    TileBits closed = map.walls();
    for (int i = 0; i < trial % 5 * 10; ++i) closed.set(random_tile(dice, map));
    const bool diagonals = dice.below(2) == 0;
    const engine::Symmetry symmetry{static_cast<std::uint8_t>(dice.below(8))};
    floods[0].fill_round(map, start, trial % 11, diagonals, closed, symmetry);
    floods[1].fill(
        map, start, trial % 11, diagonals, [&](Tile tile) { return !closed.test(tile); }, {-1, -1},
        symmetry);
    ASSERT_EQ(listed(floods[0]), listed(floods[1])) << trial;
  }
}

}  // namespace skirmish::test
