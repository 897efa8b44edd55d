#include "core/space/grid.hpp"

#include <rapidcheck.h>

#include "core/space/look_kernel.hpp"
#include "core/space/sight.hpp"
#include "tests/space/maps.hpp"
#include "tests/support/context.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

/// Units come, go and move at random, and after each change a query is checked against a scan of
/// all.
void check_grid_against_brute_force() {
  Dice dice(*rc::gen::arbitrary<std::uint64_t>());
  const int width = *rc::gen::inRange(1, 90);
  const int height = *rc::gen::inRange(1, 90);
  const auto factions = *rc::gen::element<FactionId>(1, 2, 9);
  const Map map = random_map(dice, width, height, 10);
  Grid grid(width, height, factions);
  const auto most_units = *rc::gen::element<std::size_t>(20, 70, 300);
  std::vector<std::optional<Tile>> tiles(*rc::gen::inRange<std::size_t>(1, most_units));
  const auto faction_of = [&](std::size_t i) { return static_cast<FactionId>(i % factions); };
  QueryBuffer buffer;

  for (int round = 0; round < 400; ++round) {
    const auto i = static_cast<std::size_t>(dice.below(std::ssize(tiles)));
    const Tile to =
        dice.below(3) == 0 ? Tile{width / 2, height / 2} : random_tile(dice, map);  // A heap.
    if (!tiles[i]) {
      grid.insert(UnitId::at(i), to, faction_of(i));
      tiles[i] = to;
    } else if (dice.below(4) == 0) {
      grid.erase(UnitId::at(i), present(tiles[i]));
      tiles[i].reset();
    } else {
      grid.move(UnitId::at(i), present(tiles[i]), to);
      tiles[i] = to;
    }

    FactionFilter wanted(factions);
    for (FactionId f = 0; f < factions; ++f) {
      if (dice.below(3) > 0) wanted.add(f);
    }
    const bool with_sight = dice.below(2) == 0;
    const Tile around = random_tile(dice, map) + (with_sight ? Tile{} : Tile{-3, 4});
    const auto radius = static_cast<int>(dice.below(with_sight ? Patch::reach + 1 : 60));
    std::vector<std::uint32_t> expected;
    for (std::size_t k = 0; k < tiles.size(); ++k) {
      if (tiles[k] && wanted.contains(faction_of(k)) &&
          axis_distance(present(tiles[k]), around) <= radius &&
          (!with_sight || sees(map, around, present(tiles[k])))) {
        expected.push_back(UnitId::at(k).raw());
      }
    }
    std::vector<std::uint32_t> found;
    for (const UnitId unit : with_sight ? grid.look(around, Patch::box(radius), wanted, map, buffer)
                                        : grid.query(around, radius, wanted, buffer)) {
      found.push_back(unit.raw());
    }
    std::sort(found.begin(), found.end());
    RC_ASSERT(found == expected);
  }
}

/// With a tile for each unit, so that the grid can glance.
void check_nearest_against_brute_force() {
  Dice dice(*rc::gen::arbitrary<std::uint64_t>());
  const Map map = random_map(dice, 40, 30, 15);
  Grid grid(map.width(), map.height(), 3);
  std::vector<Tile> tiles;
  for (int left = *rc::gen::inRange(1, 400); left > 0; --left) {
    const Tile tile = random_tile(dice, map);
    if (std::count(tiles.begin(), tiles.end(), tile) > 0) continue;
    grid.insert(UnitId::at(tiles.size()), tile, static_cast<FactionId>(tiles.size() % 3));
    tiles.push_back(tile);
  }
  QueryBuffer buffer;
  for (int round = 0; round < 100; ++round) {
    FactionFilter wanted(3);
    for (FactionId f = 0; f < 3; ++f) {
      if (dice.below(2) == 0) wanted.add(f);
    }
    const Tile around = random_tile(dice, map);
    const auto range = static_cast<Distance>(dice.below(std::int64_t{9} * one_tile));
    std::pair<int, UnitId> nearest{1000, {}};
    for (std::size_t k = 0; k < tiles.size(); ++k) {
      if (wanted.contains(static_cast<FactionId>(k % 3)) && within(around, tiles[k], range) &&
          sees(map, around, tiles[k]))
        nearest = std::min(nearest, {squared_distance(around, tiles[k]), UnitId::at(k)});
    }
    RC_ASSERT(grid.can_glance(range / one_tile, wanted));
    RC_ASSERT(grid.nearest(around, range, wanted, map, buffer).raw() == nearest.second.raw());
    const int radius = range / one_tile;
    RC_ASSERT(grid.may_find(around, radius, wanted) ||
              grid.query(around, radius, wanted, buffer).empty());
  }
}

}  // namespace

TEST(Grid, EveryVectorTargetEqualsBruteForce) {
  for (const std::string& target : vector_targets()) {
    use_vector_target(target);
    EXPECT_TRUE(rc::check(target, check_grid_against_brute_force));
    EXPECT_TRUE(rc::check(target, check_nearest_against_brute_force));
  }
  use_vector_target(vector_targets().front());
}

}  // namespace skirmish::test
