#include <cmath>
#include <numeric>

#include "core/document/json.hpp"
#include "core/runs/tournaments/standings.hpp"
#include "tests/support/league_fixture.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

using testing::DoubleNear;
using tournament::Games;
using tournament::Matrix;
using tournament::Standings;
using GameOutcome = tournament::Outcome;

double uniform(Dice& dice) { return static_cast<double>(dice.bits() >> 11U) / 0x1p53; }

/// `chance(a, b)` is how often `a` beats `b`. If `is_paired`, a seed's two games have one winner.
Games planted(std::size_t count, std::size_t seeds, const auto& chance, bool is_paired, Dice dice) {
  Games games{"planted", "", {"west", "east"}, {}, seeds, 0, {}};
  games.outcomes.resize(count * count);
  for (std::size_t a = 0; a < count; ++a) {
    games.entrants.emplace_back(1, static_cast<char>('a' + a));
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t seed = 0; seed < seeds; ++seed) {
        const bool first = uniform(dice) < chance(a, b);
        const bool second = is_paired ? first : uniform(dice) < chance(a, b);
        games.outcomes[a * count + b].push_back(first ? GameOutcome::win : GameOutcome::loss);
        games.outcomes[b * count + a].push_back(second ? GameOutcome::loss : GameOutcome::win);
      }
    }
  }
  return games;
}

auto by_elo(const std::vector<double>& ratings) {
  return [=](std::size_t a, std::size_t b) {
    return 1 / (1 + std::pow(10, (ratings[b] - ratings[a]) / 400));
  };
}

testing::Matcher<double> about(double share) { return DoubleNear(share, 1e-5); }

}  // namespace

// With one winner for both games, an interval that took them for two would hold only 83 times in
// 100.
TEST(Ratings, PlantedOnesLieWithinTheirIntervalsAndThoseAreNoWiderThanNeedBe) {
  const std::vector<double> truth{250, 100, 0, -50, -300};
  for (const bool is_paired : {false, true}) {
    for (const std::size_t seeds : {20U, 200U}) {
      constexpr int trials = 400;
      std::vector<int> hits(truth.size());
      for (std::uint64_t trial = 0; trial < trials; ++trial) {
        const auto ratings = ratings_of(
            planted(truth.size(), seeds, by_elo(truth), is_paired, Dice(scramble(trial))));
        for (std::size_t i = 0; i < truth.size(); ++i)
          hits[i] += present(ratings[i].interval).holds(truth[i]) ? 1 : 0;
      }
      EXPECT_THAT(hits, Each(AllOf(Ge(trials * 90 / 100), Le(trials * 99 / 100)))) << seeds;
    }
  }
}

TEST(Ratings, ThreeWinsInFourAre191Points) {
  int game = 0;
  const auto ratings = ratings_of(planted(
      2, 40'000, [&](auto, auto) { return game++ % 4 != 0; }, true, Dice(1)));
  EXPECT_NEAR(ratings[1].value - ratings[0].value, 400 * std::log10(3), 0.1);
  EXPECT_NEAR(ratings[1].value + ratings[0].value, 0, 1e-6);
}

// In a cycle of three, each is picked by the edge between the other two.
TEST(Equilibrium, IsThatOfKnownGames) {
  EXPECT_THAT(tournament::equilibrium_of({{0, 0.1, -0.2}, {-0.1, 0, 0.3}, {0.2, -0.3, 0}}),
              ElementsAre(about(3.0 / 6), about(2.0 / 6), about(1.0 / 6)));
  EXPECT_THAT(tournament::equilibrium_of({{0, -0.001}, {0.001, 0}}),
              ElementsAre(about(0), about(1)));
  const Matrix with_twins{
      {0, 0, 0.5, -0.5}, {0, 0, 0.5, -0.5}, {-0.5, -0.5, 0, 0.5}, {0.5, 0.5, -0.5, 0}};
  EXPECT_THAT(tournament::equilibrium_of(with_twins),
              ElementsAre(about(1.0 / 6), about(1.0 / 6), about(1.0 / 3), about(1.0 / 3)));
}

TEST(Equilibrium, NoEntrantBeatsItInAnyGame) {
  Dice dice(7);
  for (std::size_t game = 0; game < 1500; ++game) {
    const std::size_t count = game % 500 == 0 ? 60 : 2 + game % 11;
    const std::int64_t steps = std::array{1, 4, 1000, 100'000}.at(game % 4);
    Matrix edge(count, std::vector<double>(count));
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const std::int64_t most =
            game % 7 == 0 && b == 0 ? std::min<std::int64_t>(steps, 3) : steps;
        edge[a][b] =
            static_cast<double>(dice.between(-most, most)) / static_cast<double>(2 * steps);
        edge[b][a] = -edge[a][b];
      }
    }
    const std::vector<double> mix = tournament::equilibrium_of(edge);
    ASSERT_NEAR(std::accumulate(mix.begin(), mix.end(), 0.0), 1, 1e-4) << game;
    for (const std::vector<double>& row : edge)
      ASSERT_LE(std::inner_product(row.begin(), row.end(), mix.begin(), 0.0), 1e-5) << game;
  }
}

TEST(Standings, EqualEntrantsSeldomGetAVerdictAndFewSeedsAreCalledTooFew) {
  int with_verdict = 0;
  for (std::uint64_t trial = 0; trial < 100; ++trial) {
    const Standings standings =
        Standings::of(planted(4, 30, by_elo({0, 0, 0, 0}), true, Dice(scramble(trial))));
    with_verdict +=
        std::ranges::count(standings.pairs, tournament::Edge::unknown, &Standings::Pair::edge) < 6
            ? 1
            : 0;
    EXPECT_THAT(standings.cycles, IsEmpty());
    EXPECT_THAT(join(standings.answers(), " "), HasSubstr("too few to tell"));
  }
  EXPECT_LE(with_verdict, 10);
  const Standings many = Standings::of(planted(2, 2000, by_elo({0, 0}), false, Dice(1)));
  EXPECT_EQ(many.pairs[0].edge, tournament::Edge::even);
  EXPECT_EQ(many.seeds_needed, 0);
  EXPECT_THAT(many.dominances, IsEmpty());
}

// Both always lose to the third, which with few seeds leaves room for a gap of more than 5 points.
TEST(Standings, DominanceIsSureOnlyWithEnoughSeedsAgainstEveryone) {
  for (const std::size_t seeds : {20U, 100U}) {
    const Standings standings = Standings::of(planted(
        3, seeds, [](auto, auto) { return 1.0; }, true, Dice(1)));
    std::map<std::string, bool> is_sure;
    for (const auto& one : standings.dominances)
      is_sure[standings.entrants[one.stronger].name + standings.entrants[one.weaker].name] =
          one.is_sure;
    EXPECT_EQ(is_sure, (std::map<std::string, bool>{
                           {"ba", seeds == 100}, {"ca", true}, {"cb", seeds == 100}}));
  }
}

TEST(Standings, FindACycleOfFourThatHasNoneOfThree) {
  const auto ring = [](std::size_t a, std::size_t b) {
    return std::array{0.5, 0.1, 0.5, 0.9}.at(a - b);
  };
  Games games = planted(4, 100, ring, false, Dice(1));
  for (const std::size_t pair : {2U, 7U, 8U, 13U})
    games.outcomes[pair].assign(100, GameOutcome::timeout);
  const json cycles =
      json::parse(print_json(Standings::of(games).to_value(), JsonStyle::one_line))["cycles"];
  ASSERT_EQ(cycles.size(), 1U);
  EXPECT_THAT("abcdabc", HasSubstr(join(cycles[0].get<std::vector<std::string>>(), "")));
  EXPECT_EQ(cycles[0].size(), 4U);
}

class Tournament : public League {};

TEST_F(Tournament, FindsTheCycleTheDominatedAndTheMix) {
  const json result = json_of({"tournament", league});
  EXPECT_EQ(result["runs"], 1200);
  EXPECT_EQ(result["entrants"][3]["name"], "twigs");
  EXPECT_EQ(result["cycles"], json::parse(R"([["rocks", "scissors", "papers"]])"));
  for (const char* name : {"rocks", "papers", "scissors"})
    EXPECT_NEAR(result["mix"][name].get<double>(), 1.0 / 3, 1e-5);
  EXPECT_EQ(result["mix"]["twigs"], 0);
  const json& first = result["pairs"][0];
  EXPECT_EQ(json({first["a"], first["b"], first["wins"], first["draws"], first["timeouts"],
                  first["losses"]}),
            json({"rocks", "papers", 0, 0, 0, 200}));
  ASSERT_EQ(result["dominated"].size(), 3U);
  for (const json& one : result["dominated"]) EXPECT_TRUE(one["name"] == "twigs" && one["sure"]);
  EXPECT_EQ(result["seeds_needed"], nullptr);
  EXPECT_THAT(command({"tournament", league, "--seeds", "1..3"}).out, HasSubstr("too few to tell"));
}

TEST_F(Tournament, TheSharedLeagueRunsAsWritten) {
  REQUIRE_SHARED("examples/league");
  const json result =
      json_of({"tournament", shared_path("examples/league/league.toml"), "--seeds", "1..100"});
  EXPECT_EQ(result["cycles"], json::parse(R"([["embers", "frosts", "sparks"]])"));
  EXPECT_NEAR(result["mix"]["embers"].get<double>(), 1.0 / 3, 0.01);
  EXPECT_EQ(json_of({"run", shared_path("examples/league/duel.toml"), "--variants", "all"})["runs"],
            3);
}

TEST_F(Tournament, CountsDrawsAndTimeoutsApartAndPitsOneArmysAisAgainstEachOther) {
  write_file(league, R"(include = "roster.toml"
[tournament]
sides = [{ faction = "west", at = [2, 2] }, { faction = "east", at = [9, 2] }]
army = [{ type = "rock" }]
entrants = { bold = {}, 2 = { ai.fight = true }, meek = { ai.fight = false }, mild = { army = [{ type = "rock", ai.fight = false }] } }
)");
  std::map<std::string, std::vector<int>> records;
  const json result = json_of({"tournament", league, "--seeds", "1..2"});
  for (const json& one : result["pairs"])
    records[fmt::format("{} {}", one["a"].get<std::string>(), one["b"].get<std::string>())] = {
        one["wins"], one["draws"], one["timeouts"], one["losses"]};
  EXPECT_THAT(records["bold 2"], ElementsAre(0, 4, 0, 0));
  EXPECT_THAT(records["2 meek"], ElementsAre(4, 0, 0, 0));
  EXPECT_THAT(records["meek mild"], ElementsAre(0, 0, 4, 0));
}

TEST_F(Tournament, WritesAnOrdinaryFolderThatShardsAndResumeGiveToo) {
  const Sets play{"tournament", league, "--seeds", "1..5"};
  json whole = json_of(play + Sets{"--out", at("whole")});
  for (const char* shard : {"0", "1"})
    EXPECT_FALSE(json_of(play + Sets{"--shard", shard + std::string("/2"), "--out", at(shard)})
                     .contains("mix"));
  EXPECT_THAT(refusal({"tournament", at("0")}), HasSubstr("only a shard"));
  EXPECT_EQ(json_of({"merge", at("0"), at("1"), "--out", at("merged")})["tournaments"][0]["pairs"],
            whole["pairs"]);
  EXPECT_EQ(contents("merged"), contents("whole"));
  EXPECT_EQ(json_of(play + Sets{"--out", at("whole"), "--resume"}), whole);
  whole.erase("runs");
  whole.erase("failed_runs");
  EXPECT_EQ(json_of({"tournament", at("merged")}), whole);
  EXPECT_EQ(command({"compare", at("whole"), at("merged")}).code, 0);
  EXPECT_EQ(
      command({"verify", at("whole/replays/league/side.west=rocks%3Bside.east=twigs/5.skr")}).code,
      0);
}

TEST_F(Tournament, OtherCommandsTakeItsMatches) {
  EXPECT_EQ(json_of({"run", league, "--sweep", "types.twig.hp=5,6"})["tournaments"].size(), 2U);
  EXPECT_EQ(json_of({"run", league, "--set", "side.west=twigs", "--set",
                     "side.east=rocks"})["scenarios"][0]["wins"]["east"],
            1);
  EXPECT_THAT(refusal({"view", league}), HasSubstr("--set side.west=twigs --set side.east=rocks"));
  const Sets check{"check", league, "--golden", at("golden")};
  ASSERT_EQ(command(check + Sets{"--update"}).code, 0);
  EXPECT_EQ(command(check).code, 0);
  edit_file(sheet, "twig,body,10", "twig,body,20");
  EXPECT_THAT(command(check).out, HasSubstr("6 of 12 scenarios"));
}

TEST_F(Tournament, AUnitKeepsItsTypesNameUnderAnotherAiAndFindsTheSpawnsOfItsOwnArmy) {
  write_file(league, R"(include = "roster.toml"
skills.mend = { kind = "heal", heal = 1 }
types.medic = { like = "body", skills = ["mend", "poke"], ai.priorities = [{ cast = "mend", on = "tank", target_hp_below = 100 }] }
types.rock.ai.focus = "medic"
[tournament]
sides = [{ faction = "west", at = [3, 2] }, { faction = "east", at = [8, 2] }]
army = [{ name = "tank", type = "rock" }, { type = "medic" }]
entrants = { plain = {}, slow = { ai.period_ms = 400 } }
)");
  Fight fight(load_file(league, {"side.west=plain", "side.east=slow",
                                 "script=[{ tick = 0, unit = 'west_tank', do = 'set', hp = 40 }, { "
                                 "tick = 0, unit = 'east_tank', do = 'set', hp = 40 }]"}));
  EXPECT_EQ(fight.run(0).target("west_tank"), "east_medic");
  EXPECT_EQ(fight.simulation.record_of(fight.id("east_tank")).type, "rock");
  fight.run();
  for (const std::string side : {"west", "east"})
    EXPECT_THAT(fight.targets_of("heal", side + "_medic"),
                AllOf(Not(IsEmpty()), Each(side + "_tank")));
}

// A rock needs a blow for each twig.
TEST_F(Tournament, SearchesTakeTheKeysOfItsEntrantsAndItsVariantsGetStandings) {
  const Sets match{league, "--set", "side.west=rocks", "--set", "side.east=twigs"};
  const std::string key = "tournament.entrants.twigs.0.count";
  EXPECT_EQ(
      json_of(Sets{"tune"} + match +
              Sets{"--vary", key + "=1..6", "--target", "west.hits=3", "--apply"})["values"][key],
      3);
  EXPECT_THAT(read_file(league), HasSubstr(R"({ type = "twig", count = 3 })"));
  const json effects = json_of(Sets{"sensitivity"} + match +
                               Sets{"--metric", "west.hits", "--keys", "*.count"})["effects"];
  ASSERT_EQ(effects.size(), 1U);
  EXPECT_EQ(effects[0]["effect"], 1);
  EXPECT_EQ(
      command(Sets{"shrink"} + match + Sets{"--set", "types.twig.hp=20", "--out", at("small.toml")})
          .code,
      0);

  write_file(league, read_file(league) + "[variants]\ntough.types.twig.hp = 9999");
  EXPECT_EQ(json_of({"tournament", league, "--variants", "all", "--seeds",
                     "1"})["tournaments"][1]["variant"],
            "tough");
  EXPECT_THAT(refusal({"tournament", league, "--set", key + "=99"}),
              HasSubstr("(with side.west=twigs side.east=rocks)"));
}

TEST_F(Tournament, AChangeIsIdleOnlyIfNoMatchHasAUseForIt) {
  write_file(league, read_file(league) + "[variants]\ntough.types.twig.hp = 99");
  EXPECT_EQ(command({"run", league, "--set", "types.paper.hp=5", "--variants", "all"}).err, "");
  EXPECT_EQ(json_of({"lint", league})["findings"], json::array());
  EXPECT_THAT(command({"run", league, "--set", "types.new={ like = 'twig' }"}).err,
              HasSubstr("no unit uses types.new"));
}

TEST_F(Tournament, RefusesWhatCouldGiveNoFairTable) {
  for (const auto& [change, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"tournament.sides.1.faction=west", "would never fight"},
           {"tournament.sides=[]", "must be two tables"},
           {"tournament.entrants={ one = [{ type = 'rock' }] }", "2 to 100"},
           {"tournament.entrants.twigs=[]", "at least one unit"},
           {"tournament.entrants.twigs.0.at=[1, 1]", "plays from both"},
           {"tournament.entrants.twigs.0.cuont=2", R"(did you mean "count"?)"},
           {"tournament.army=[{ type = 'rock' }]", "none uses this"},
           {"tournament.entrants.Twigs=[{ type = 'rock' }]", "differ only in capitals"},
           {"side.west=rocks", "plays every match"},
       })
    EXPECT_THAT(refusal({"tournament", league, "--set", change}), HasSubstr(words));
  EXPECT_THAT(refusal({"tournament", duel}), HasSubstr("has no [tournament]"));
}

}  // namespace skirmish::test
