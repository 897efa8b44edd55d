#include <fmt/core.h>

#include <map>

#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/replay.hpp"
#include "core/runs/batch.hpp"
#include "core/space/look_kernel.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

std::shared_ptr<const Scenario> small_brawl() {
  return load(print_toml(brawl_document(builtin_models(), "automata", 1200, 300)));
}

std::vector<std::shared_ptr<const Scenario>> bundled_scenarios() {
  Warnings warnings;
  const Registry registry = builtin_models();
  std::vector<std::shared_ptr<const Scenario>> scenarios;
  for (const BatchEntry& entry : load_batch({{source_path("scenarios")}}, registry, warnings)) {
    const std::shared_ptr<const Runner> runner = entry.load();
    scenarios.emplace_back(runner, &runner->scenario());
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_GE(scenarios.size(), 3U);
  return scenarios;
}

void expect_every_keyframe_to_go_on_alike(const std::shared_ptr<const Scenario>& scenario,
                                          std::uint64_t seed) {
  const TemporaryFolder folder;
  const replay::Replay recorded(record(scenario, folder.path() / "r.skr", seed, 37));
  Fight whole(scenario, seed);
  whole.run();
  const auto reloaded = replay::scenario_of(recorded, builtin_models());
  constexpr Tick stretch = 300;
  for (const replay::KeyframePlace& keyframe : recorded.ending().keyframes) {
    Fight rest(reloaded, seed);
    rest.simulation.restore(replay::Cursor(recorded, keyframe.ticks).state());
    // Every eighth goes on to the end. The hashes cover minds, so a fault in the others shows soon.
    const bool to_the_end = keyframe.ticks % 8 == 0;
    for (Tick ticks = 0; !rest.simulation.finished() && (to_the_end || ticks < stretch); ++ticks)
      rest.simulation.step();
    const auto from = whole.hashes.begin() + keyframe.ticks;
    ASSERT_TRUE(std::ssize(rest.hashes) <= whole.hashes.end() - from &&
                std::equal(rest.hashes.begin(), rest.hashes.end(), from))
        << scenario->name << " from tick " << keyframe.ticks;
    if (!rest.simulation.finished()) continue;
    ASSERT_EQ(rest.simulation.hash(), whole.simulation.hash());
    ASSERT_EQ(rest.simulation.winner(), whole.simulation.winner());
  }
}

}  // namespace

TEST(Determinism, RestoringAnyKeyframeGivesTheSameHashes) {
  for (const auto& scenario : bundled_scenarios()) {
    for (const std::uint64_t seed : {1U, 2U}) expect_every_keyframe_to_go_on_alike(scenario, seed);
  }
  expect_every_keyframe_to_go_on_alike(small_brawl(), 1);
}

TEST(Determinism, RestoringARealServersFightGivesTheSameHashes) {
  REQUIRE_SHARED("data/mu/muemu-s6-txt");
  expect_every_keyframe_to_go_on_alike(load_file(source_path("tests/games/nightmare.toml")), 1);
  expect_every_keyframe_to_go_on_alike(
      load_file(source_path("tests/games/crywolf.toml"), {"ticks=1500"}), 1);
}

TEST(Determinism, ThreadsAndVectorWidthChangeNothing) {
  const auto scenario = small_brawl();
  Fight plain(scenario);
  plain.run();
  for (const int threads : {2, 7}) {
    Fight other(scenario, 1, threads);
    EXPECT_TRUE(other.run().hashes == plain.hashes && other.seen == plain.seen) << threads;
    EXPECT_EQ(other.simulation.metrics(), plain.simulation.metrics());
  }
  for (const std::string& target : vector_targets()) {
    use_vector_target(target);
    EXPECT_TRUE(Fight(scenario).run().hashes == plain.hashes) << target;
  }
  use_vector_target(vector_targets().front());
}

TEST(Determinism, WatchingChangesNothingAndTheSeedChangesMuch) {
  for (const auto& scenario : bundled_scenarios()) {
    Simulation unwatched(scenario, 3);
    unwatched.run();
    Fight watched(scenario, 3);
    EXPECT_EQ(watched.run().simulation.hash(), unwatched.hash());
    EXPECT_EQ(watched.simulation.metrics(), unwatched.metrics());
    if (scenario->name == "control") continue;  // It rolls no dice.
    EXPECT_NE(Fight(scenario, 4).run().simulation.hash(), unwatched.hash());
  }
}

namespace {

std::string rows_with_a_strip(const Map& map) {
  std::string rows;
  for (Tile t; t.y < map.height() + 2; ++t.y) {
    rows += "'";
    for (t.x = 0; t.x < map.width(); ++t.x) {
      const char open = map.walkable(t) && map.safe(t) ? '+' : '.';
      rows += map.walkable(t) || t.y > map.height() ? open : '#';
    }
    rows += "',";
  }
  return rows;
}

}  // namespace

TEST(Determinism, AFarNeutralUnitListedFirstChangesNothingThatOthersDo) {
  for (const auto& bundled : bundled_scenarios()) {
    // The map grows by a walled-off strip, where the stranger paces up and down.
    const Map& map = bundled->map;
    const Sets wider{"map={rows=[" + rows_with_a_strip(map) + "]}"};
    const std::string stranger = fmt::format(R"(
[types.stranger]
model = "script"
hp = 1
[[spawn]]
name = "stranger"
type = "stranger"
faction = "aloof"
at = [0, {0}]
[[script]]
tick = 0
unit = "stranger"
do = "patrol"
points = [[5, {0}], [0, {0}]]
)",
                                             map.height() + 1);
    std::string text = bundled->resolved;
    text.insert(text.find("[factions."), stranger + "[factions.aloof]\n");

    Fight without(bundled->resolved, wider);
    Fight with(text, wider);
    ASSERT_EQ(with.id("stranger"), UnitId::at(0));
    while (!without.simulation.finished()) {
      without.simulation.step();
      with.simulation.step();
      for (std::size_t i = 0; i < without.world().unit_count(); ++i) {
        ASSERT_EQ(without.world().place[UnitId::at(i)].position,
                  with.world().place[UnitId::at(i + 1)].position)
            << bundled->name;
      }
    }
    std::erase_if(with.seen, [](const Seen& event) { return event.unit == "stranger"; });
    for (Seen& event : with.seen)  // Its order is the script's first.
      event.value -= event.kind == "trigger" || event.kind == "order_dropped" ? 1 : 0;
    EXPECT_TRUE(with.seen == without.seen) << bundled->name;
    EXPECT_TRUE(with.simulation.finished());
    EXPECT_EQ(with.simulation.winner(), without.simulation.winner());
  }
}

TEST(Determinism, EveryModelsBrawlIsTheSameOnThreadsAndAfterARestore) {
  for (const char* model : {"pet", "hate", "tactics", "bot"}) {
    const auto scenario = load(print_toml(brawl_document(builtin_models(), model, 400, 300)));
    EXPECT_TRUE(Fight(scenario).run().hashes == Fight(scenario, 1, 3).run().hashes) << model;
    expect_every_keyframe_to_go_on_alike(scenario, 1);
  }
}

// A walker may wait a while for others to pass, but not for ten seconds.
TEST(BundledScenarios, NoUnitStandsStuckOnItsWay) {
  for (const auto& scenario : bundled_scenarios()) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      Simulation simulation(scenario, seed);
      const World& world = simulation.world();
      std::map<UnitId, std::pair<Point, Tick>> last_moves;
      while (!simulation.finished()) {
        simulation.step();
        for (UnitId unit = UnitId::at(0); unit.raw() <= world.unit_count();
             unit = UnitId::at(unit.raw())) {
          auto& [position, since] = last_moves[unit];
          const bool queues =
              world.doing[unit].target &&
              axis_distance(world.tile(unit), world.tile(world.doing[unit].target)) <= 3;
          if (!world.journey[unit].active || queues || world.pace(unit) == 0 ||
              position != world.place[unit].position) {
            last_moves[unit] = {world.place[unit].position, world.now()};
          }
          ASSERT_LT((world.now() - since) * scenario->tick_ms, 10'000)
              << scenario->name << ", seed " << seed << ": " << world.name(unit);
        }
      }
    }
  }
}

class Brawl : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Models, Brawl, testing::Values("automata", "hate"));

TEST_P(Brawl, CarriesTheLoadThatDefinesIt) {
  const Outcome bench = command({"bench", "brawl", "--model", GetParam(), "--json"});
  const auto figure = [&](const std::string& key) {
    return std::stod(bench.out.substr(bench.out.find('"' + key + '"') + key.size() + 3));
  };
  EXPECT_GE(figure("alive_fraction"), 0.9);
  EXPECT_GE(figure("moving_fraction"), 0.3);
  EXPECT_GE(figure("decisions_per_unit_tick"), 0.18);
  EXPECT_GE(figure("hits_per_unit_tick"), 0.02);
  EXPECT_GE(figure("deaths_per_unit_tick"), 0.002);
  EXPECT_NEAR(figure("unit_ticks"), 15e6 * figure("alive_fraction"), 1e5);
  EXPECT_GT(figure("candidates_per_query"), 1);
}

}  // namespace skirmish::test
