#include <map>

#include "core/base/text.hpp"
#include "tests/support/context.hpp"

// Scenarios on other people's files. They skip where those are absent, and write nothing here.
namespace skirmish::test {

TEST(Nightmare, AMeleePartyFollowsItThroughEveryPhase) {
  REQUIRE_SHARED("data/mu/muemu-s6-txt");
  constexpr std::int64_t life = 1'500'000;
  const auto scenario = load_file(source_path("tests/games/nightmare.toml"));
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Fight fight(scenario, seed);
    std::vector<std::int64_t> hp;
    std::vector<Tile> tiles;
    while (!fight.simulation.finished()) {
      fight.simulation.step();
      hp.push_back(fight.hp("nightmare"));
      tiles.push_back(fight.tile("nightmare"));
    }
    for (std::size_t tick = 25; tick < hp.size(); ++tick)
      ASSERT_LT(hp[tick - 25] - hp[tick], life * 3 / 100);

    const std::vector<Seen> transitions = fight.events("transition");
    const std::vector<Seen> changes = fight.events("ai_change");
    const std::vector<Tick> teleports = fight.ticks_of("teleport", "nightmare");
    ASSERT_EQ(changes.size(), 3U);
    ASSERT_EQ(teleports.size(), 3U);
    auto at = transitions.begin();
    for (std::size_t phase = 0; phase < 3; ++phase, ++at) {
      at = std::find_if(at, transitions.end(),
                        [](const Seen& e) { return e.reason == "dec_hp_per"; });
      ASSERT_GE(transitions.end() - at, 4);
      const std::int64_t threshold = life * std::array{80, 50, 20}[phase] / 100;
      EXPECT_THAT(hp[static_cast<std::size_t>(at->tick - 1)],
                  AllOf(Le(threshold), Ge(threshold - life * 6 / 100)));
      EXPECT_THAT((std::array{at[0].value, at[1].value, at[2].value, at[3].value}),
                  ElementsAre(6, 5, 4, 7));
      EXPECT_EQ(changes[phase].tick, at[3].tick);
      EXPECT_EQ(changes[phase].value, 69 + static_cast<std::int64_t>(phase));
      EXPECT_EQ(tiles[static_cast<std::size_t>(teleports[phase])],
                (std::array<Tile, 3>{{{79, 100}, {78, 124}, {78, 141}}}[phase]));
    }
    EXPECT_EQ(fight.simulation.winner(), "party");
  }
}

TEST(Nightmare, KillsAWeakParty) {
  REQUIRE_SHARED("data/mu/muemu-s6-txt");
  const auto scenario = load_file(source_path("tests/games/nightmare.toml"),
                                  {"types.knight.hp=5000", "skills.blade.damage=1200"});
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Fight fight(scenario, seed);
    EXPECT_EQ(fight.run().simulation.winner(), "kanturu");
    EXPECT_EQ(fight.metric("nightmare.kills"), 5);
  }
}

TEST(Crywolf, GroupsIdleUntilOrderedAndThenMarchAndFight) {
  REQUIRE_SHARED("data/mu/muemu-s6-txt");
  Fight fight(load_file(source_path("tests/games/crywolf.toml")));
  EXPECT_EQ(fight.run(249).metric("horde.distance"), 0);
  // Each leader and the place that its AI1 walks to.
  const std::vector<std::pair<std::string, Tile>> marches{
      {"south-1#0", {128, 45}}, {"south-2#0", {109, 42}}, {"west-1#0", {105, 32}},
      {"west-2#0", {89, 32}},   {"east-1#0", {136, 38}},  {"east-2#0", {134, 19}}};
  std::vector<int> nearest(marches.size(), 999);
  while (!fight.simulation.finished()) {
    fight.simulation.step();
    for (std::size_t i = 0; i < marches.size(); ++i) {
      nearest[i] =
          std::min(nearest[i], axis_distance(fight.tile(marches[i].first), marches[i].second));
    }
  }
  EXPECT_THAT(nearest, Each(Le(2)));
  for (const char* front : {"south", "west", "east"}) {
    EXPECT_GT(fight.metric(std::string(front) + "-guard.damage_taken"), 0) << front;
    EXPECT_GT(fight.metric(std::string(front) + "-1.damage_taken"), 0) << front;
  }
}

TEST(RealScenarios, MeetTheirExpectationsAndVerifyFromTheirReplaysAlone) {
  REQUIRE_SHARED("data/mu/muemu-s6-txt");
  REQUIRE_SHARED("data/d2/d2r-3.0");
  const TemporaryFolder out;
  const Outcome run = command({"run", source_path("tests/games"), "--out", out.path()});
  EXPECT_EQ(run.code, 0) << run.out;
  for (const std::string_view line : split(run.err, '\n')) {
    // A monster at Crywolf drains AG.
    if (line.find("muemu") == std::string_view::npos) continue;
    EXPECT_THAT(std::string(line), HasSubstr("skill element type 4"));
  }
  for (const char* name : {"nightmare", "crywolf", "warlock"}) {
    EXPECT_EQ(command({"verify", "--strict", out.path() / "replays" / name / "1.skr"}).code, 0)
        << name;
  }
}

TEST(SkirmishExample, EachSideWinsAboutHalfOfAThousandFights) {
  REQUIRE_SHARED("examples/skirmish.toml");
  const auto scenario = load_file(shared_path("examples/skirmish.toml"));
  std::map<std::string, double> wins;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    Simulation simulation(scenario, seed);
    simulation.run();
    ++wins[simulation.winner()];
  }
  EXPECT_GT(wins["red"] + wins["blue"], 950);
  EXPECT_NEAR(wins["red"] / (wins["red"] + wins["blue"]), 0.5, 0.05);
}

}  // namespace skirmish::test
