#include "core/commands/embedding.hpp"

#include "tests/support/cli_fixture.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {

/// In the pair, `a` hits `b` for 10 at the ticks 0, 10, 20 and so on.
class Embedding : public Cli {
 protected:
  [[nodiscard]] std::shared_ptr<const facade::Scenario> duel(const Sets& more = {}) const {
    return load_scenario_file(pair, {.overrides = Sets{"types.a.ai.fight=true"} + more});
  }
  [[nodiscard]] std::string written(const std::string& name, const Sets& more = {}) const {
    facade::Simulation simulation(duel(more), 1);
    ReplayWriter writer(simulation, at(name));
    simulation.run();
    writer.finish();
    return at(name);
  }
};

TEST_F(Embedding, ItWritesTheBytesThatTheCommandDoes) {
  EXPECT_EQ(read_file(written("own.skr")), read_file(run_pair("out")));
}

TEST_F(Embedding, ItGivesUnitsAndMetricsByName) {
  facade::Simulation simulation(duel({"spawn.b.at=[8, 5]"}), 1);
  while (simulation.ticks() < 20) simulation.step();
  EXPECT_EQ(simulation.world().hp(find_unit(simulation.world(), "b")), 80);
  EXPECT_FALSE(find_unit(simulation.world(), "c"));
  EXPECT_EQ(metrics_by_name(simulation).at("a.damage_dealt"), 20);
  EXPECT_NEAR(metrics_by_name(simulation).at("a.distance"), 2, 0.5);
}

TEST_F(Embedding, AWriterThatIsDroppedOrFinishedLetsTheRunGoOn) {
  facade::Simulation simulation(duel(), 1);
  std::optional<ReplayWriter> dropped(std::in_place, simulation, at("dropped.skr"));
  ReplayWriter early(simulation, at("early.skr"));
  simulation.step();
  EXPECT_THROW(ReplayWriter(simulation, at("late.skr")), std::logic_error);
  dropped.reset();
  early.finish();
  simulation.run();
  early.finish();
  EXPECT_EQ(ReplayReader(at("early.skr")).ticks(), 1);
  EXPECT_EQ(contents("").size(), 2U);  // With the scenario.
}

TEST_F(Embedding, AReaderSeeksEitherWayAndItsScenarioRunsAgain) {
  ReplayReader reader(written("a.skr"));
  EXPECT_EQ(reader.tick(), -1);
  for (const auto& [tick, hp] : {std::pair(35, 60), {9, 90}, {10, 80}}) {
    reader.seek(tick);
    EXPECT_EQ(reader.tick(), tick);
    EXPECT_EQ(reader.field("b", "hp").as_integer(), hp);
  }
  EXPECT_THAT(print_inline(reader.events().back()), HasSubstr(R"(event = "hit")"));
  EXPECT_THAT(reader.units(), ElementsAre("a", "b"));
  EXPECT_THROW(reader.seek(100), InputError);
  EXPECT_THAT([&] { (void)reader.field("b", "positon"); },
              testing::ThrowsMessage<InputError>(HasSubstr("position")));

  facade::Simulation again(load_scenario_text(reader.scenario(), "again"), reader.seed());
  again.run();
  EXPECT_EQ(again.hash(), reader.hash());
  EXPECT_EQ(reader.winner(), "red");
}

TEST_F(Embedding, ADiffNamesTheTickUnitFieldAndReasons) {
  EXPECT_FALSE(diff_replays(written("a.skr"), written("b.skr"), true));
  const ReplayDifference found = present(
      diff_replays(at("a.skr"), written("c.skr", {"script=[{tick=15, unit='a', do='stop'}]"})));
  EXPECT_EQ(fmt::format("{} {} {} {} {} {}", found.tick, found.unit, found.field,
                        found.before.as_text(), found.reason_before, found.reason_after),
            "15 a target b in_range no_order");
}

TEST_F(Embedding, WarningsAndErrorsNameTheirPlace) {
  Warnings warnings;
  (void)load_scenario_text(pair_toml, "text",
                           {.overrides = {"states.idle.defence=1"}, .warnings = &warnings});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no unit uses states.idle")));
  EXPECT_THAT([] { (void)load_scenario_text("\ntics = 1", "text"); },
              testing::ThrowsMessage<InputError>(HasSubstr("text:2:1")));
}

class Examples : public Cli {
 protected:
  [[nodiscard]] Outcome example(const std::string& name, const std::string& arguments) const {
    return shell(
        shell_quote(path_text(std::filesystem::path(SKIRMISH_OWN_PROGRAM).replace_filename(name))) +
        " " + arguments);
  }
};

TEST_F(Examples, EachModelMeetsItsExpectationsAndPassesTheSelfCheckAndLint) {
  REQUIRE_UNIX();
  for (const std::string name : {"sentry", "pack", "archers"}) {
    const std::string path = shell_quote(source_path("examples/" + name));
    const Outcome outcome = example(name, "run --self-check --seeds 1..3 " + path);
    EXPECT_EQ(outcome.code, 0) << outcome.out;
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(example(name, "lint " + path).out, HasSubstr("Errors 0, warnings 0"));
  }
}

TEST_F(Examples, TheEmbeddingProgramFindsThatAFasterRaiderMovesDifferently) {
  REQUIRE_UNIX();
  const Outcome outcome = example("embed", "");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("The runs part at tick 0: raider position"));
}

namespace {

/// Counts its ticks, and does a deed after the third.
struct Meddler final : facade::Observer {
  void after_tick(const facade::Simulation& /*simulation*/) override {
    if (++ticks == 3 && deed) deed();
  }

  std::function<void()> deed;
  int ticks = 0;
};

}  // namespace

TEST_F(Embedding, AnObserverMayWatchAndUnwatchAfterATick) {
  facade::Simulation simulation(duel(), 1);
  std::array<Meddler, 5> all;
  for (Meddler& one : std::span(all).first(4)) simulation.watch(one);
  all[0].deed = [&] {
    simulation.unwatch(all[0]);
    simulation.unwatch(all[2]);
    simulation.watch(all[4]);
  };
  simulation.run();
  EXPECT_THAT((std::array{all[0].ticks, all[1].ticks, all[2].ticks, all[3].ticks, all[4].ticks}),
              ElementsAre(3, 100, 2, 100, 97));
}

TEST_F(Embedding, AnObserverMayFinishAReplayWhicheverWatchedFirst) {
  for (const bool is_first : {true, false}) {
    facade::Simulation simulation(duel(), 1);
    Meddler meddler;
    if (is_first) simulation.watch(meddler);
    ReplayWriter writer(simulation, at("early.skr"));
    if (!is_first) simulation.watch(meddler);
    meddler.deed = [&] { writer.finish(); };
    simulation.run();
    EXPECT_EQ(meddler.ticks, 100);
    EXPECT_FALSE(diff_replays(at("early.skr"), written("three.skr", {"ticks=3"}), true));
  }
}

}  // namespace skirmish::test
