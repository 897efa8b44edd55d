#include <fmt/core.h>

#include <latch>
#include <sstream>

#include "core/base/platform.hpp"
#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/document/toml.hpp"
#include "core/replay/recorder.hpp"
#include "core/runs/loop.hpp"
#include "tests/support/context.hpp"

// The quick ways that a crowd takes must give what the plain ones do.
namespace skirmish::test {
namespace {

std::shared_ptr<const Scenario> crowd(const std::string& model, std::int64_t units, Tick ticks,
                                      const std::string& more = "") {
  const Registry models = builtin_models();
  Warnings warnings;
  return load_scenario(
      parse_toml(print_toml(brawl_document(models, model, units, ticks)) + more, "crowd"), models,
      warnings);
}

std::string replay_bytes(const std::shared_ptr<const Scenario>& scenario, int threads) {
  std::ostringstream bytes;
  Simulation simulation(scenario, 1, threads);
  replay::Recorder recorder(simulation, bytes);
  simulation.run();
  recorder.finish(simulation);
  return bytes.str();
}

}  // namespace

TEST(Shortcuts, ThreadsChangeNoByteOfAnyModelsReplay) {
  for (const char* model : {"automata", "hate", "bot", "pet", "tactics"}) {
    const auto scenario = crowd(model, 1500, 250);
    const std::string plain = replay_bytes(scenario, 1);
    for (const int threads : {2, 7})
      EXPECT_TRUE(replay_bytes(scenario, threads) == plain) << model << " on " << threads;
  }
}

TEST(Shortcuts, AReplayIsTheSameWhenNoCoreIsSpareToEncodeIt) {
  const auto scenario = crowd("automata", 3000, 100);
  const int jobs = std::max(cores(), 2);
  std::latch started(jobs);
  std::latch recorded(1);
  std::string alone;
  const auto keep_a_core_busy = [&](std::uint64_t job) {
    started.arrive_and_wait();
    if (job == 1) {
      EXPECT_FALSE(core_is_spare());
      alone = replay_bytes(scenario, 1);
      recorded.count_down();
    }
    recorded.wait();
    return job;
  };
  RunLoop({jobs}).run(SeedQueue({{1, static_cast<std::uint64_t>(jobs)}}), keep_a_core_busy,
                      [](std::uint64_t /*job*/) {});
  EXPECT_EQ(core_is_spare(), cores() > 1);
  EXPECT_TRUE(alone == replay_bytes(scenario, 1));
}

TEST(Shortcuts, UnitsFightAlikeWhenASharedTileRulesOutGlances) {
  for (const char* model : {"automata", "hate", "bot"}) {
    Fight quick(crowd(model, 300, 400));
    Tile floor;
    while (!quick.world().map().in_mainland(floor)) ++floor.x;
    Fight plain(crowd(model, 300, 400,
                      fmt::format(R"(
[factions.aloof]
[types.ghost]
model = "script"
hp = 1
solid = false
[[spawn]]
name = "ghosts"
type = "ghost"
faction = "aloof"
count = 2
at = [{}, 0]
)",
                                  floor.x)));
    quick.run();
    plain.run();
    ASSERT_TRUE(quick.world().grid().can_glance(8, quick.world().enemies_of(UnitId::at(0))));
    ASSERT_FALSE(plain.world().grid().can_glance(8, plain.world().enemies_of(UnitId::at(0))));
    std::erase_if(plain.seen, [](const auto& event) { return event.unit.starts_with("ghosts"); });
    EXPECT_TRUE(quick.seen == plain.seen) << model;
  }
}

TEST(Shortcuts, AVastWorldGoesOnAlikeFromASnapshotAndOnThreads) {
  const auto scenario = crowd("hate", 26'000, 260);
  Simulation whole(scenario, 1);
  ASSERT_TRUE(whole.world().is_vast());
  while (whole.ticks() < 230) whole.step();
  Simulation rest(scenario, 1, 3);
  rest.restore(whole.snapshot());
  whole.run();
  rest.run();
  EXPECT_EQ(rest.hash(), whole.hash());
}

}  // namespace skirmish::test
