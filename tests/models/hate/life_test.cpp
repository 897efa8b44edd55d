#include <set>

#include "tests/models/hate/den.hpp"

namespace skirmish::test::den {
namespace {

const Sets no_players{"spawn.n.at=[30, 30]", "spawn.a.wait=true", "spawn.b.wait=true",
                      "spawn.c.wait=true"};
const Sets runner = ai("escape_rate=1") + ai("area_radius=12") +
                    Sets{"spawn.b.wait=true", "spawn.c.wait=true"} + ai("stay_points=0");

/// `a` deals these blows, 5 ticks apart from tick 0. They are of one or two sizes.
Sets blows(int first, int second = 0) {
  std::vector<std::string> orders{cast(0, "a", "x")};
  if (second > 0) orders.push_back(cast(5, "a", "y"));
  return script(orders) +
         Sets{fmt::format("skills.x.damage={}", first), fmt::format("skills.y.damage={}", second)};
}

double escape_share(const Sets& sets, int seeds) {
  const auto scenario = load(toml, sets);
  double escapes = 0;
  for (int seed = 1; seed <= seeds; ++seed)
    escapes += Fight(scenario, static_cast<std::uint64_t>(seed)).run(12).count("escape");
  return escapes / seeds;
}

/// The skills that the monster uses up to `tick`, in a fight with all three players.
std::vector<std::string> uses(const Sets& sets, Tick tick, std::vector<std::string> orders = {}) {
  orders.push_back(cast(0, "a", "shout"));
  std::vector<std::string> names;
  for (const Seen& event : Fight(toml, sets + script(orders)).run(tick).events("cast", "m"))
    names.push_back(event.detail);
  return names;
}

}  // namespace

TEST(SpawnArea, FillsOneAtATimeUpToItsCapAndReplacesTheDeadLikewise) {
  const Sets camp =
      no_players + Sets{"spawn.m.count=4", "spawn.m.radius=5", "spawn.m.interval_ms=2000"};
  Fight fight(toml, camp + script({order(100, "m", "do='set', hp=0")}));
  EXPECT_THAT(fight.run(300).ticks_of("spawn"), ElementsAre(0, 20, 40, 60, 120, 140, 160, 180));
  EXPECT_THAT(Fight(toml, camp + Sets{"spawn.m.initial=3"}).run(300).ticks_of("spawn"),
              ElementsAre(0, 0, 0, 20));
}

TEST(SpawnArea, MonstersWalkBetweenDistinctStayPointsInsideIt) {
  std::set<std::set<std::pair<int, int>>> layouts;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Fight fight(
        toml,
        no_players + Sets{"spawn.m.radius=6"} + ai("stay_points=5") + ai("stay_ms=[300, 600]"),
        seed);
    std::set<std::pair<int, int>> points;
    while (!fight.simulation.finished()) {
      fight.simulation.step();
      const Journey& journey = fight.world().journey[fight.id("m")];
      if (journey.active)
        points.emplace(journey.goal.to.x / one_tile, journey.goal.to.y / one_tile);
    }
    EXPECT_EQ(points.size(), 5U);
    for (const auto& [x, y] : points) EXPECT_LE(squared_distance({x, y}, {30, 30}), 36);
    layouts.insert(points);
  }
  EXPECT_EQ(layouts.size(), 5U);
}

TEST(SpawnArea, AMonsterStaysForItsTimeAndStrollsAtHalfSpeed) {
  Fight fight(toml,
              no_players + ai("area_radius=6") + ai("stay_points=[[35, 30]]") + ai("stay_ms=1000"));
  EXPECT_EQ(fight.run(9).reason("m"), "stay");
  EXPECT_EQ(fight.run(10).reason("m"), "stroll");
  EXPECT_EQ(fight.run(29).position("m"), centre({35, 30}));
  EXPECT_THAT(load_error(toml, ai("stay_points=[[35, 30]]")),
              HasSubstr("outside the area of \"m\""));
  EXPECT_THAT(load_error(toml, ai("stay_points=[[30, 30], [30, 30]]")), HasSubstr("given twice"));
}

TEST(SpawnArea, AnActiveMonsterKeepsWatchWhileItStrolls) {
  Fight fight(toml, no_players + at("a", 43, 30) + ai("active=true") + ai("area_radius=9") +
                        ai("stay_points=[[38, 30]]") + ai("stay_ms=0"));
  while (fight.target("m").empty()) fight.simulation.step();
  EXPECT_EQ(fight.tile("m"), (Tile{35, 30}));
}

TEST(Escape, EachWindowIncludesItsEnds) {
  for (const auto& [life, escapes] : std::vector<std::pair<int, int>>{
           {201, 0}, {200, 1}, {150, 1}, {149, 0}, {101, 0}, {100, 1}, {50, 1}, {49, 0}}) {
    EXPECT_EQ(escape_share(runner + blows(1000 - life), 1), escapes) << life;
  }
}

TEST(Escape, HitThatJumpsTheWindowForfeitsTheRoll) {
  // From 100% to 12%, healed back to 22%, and then hit into the window.
  EXPECT_EQ(escape_share(runner + blows(880, 40) +
                             script({cast(0, "a", "x"), order(3, "m", "do='set', hp=220"),
                                     cast(5, "a", "y")}),
                         1),
            0);
}

TEST(Escape, ItsFrequencyMatchesTheRateAndEachWindowIsRolledOnce) {
  const Sets rate = runner + ai("escape_rate=0.3");
  EXPECT_NEAR(escape_share(rate + blows(810, 20), 2000), 0.3, 0.03);
  EXPECT_NEAR(escape_share(rate + blows(810, 110), 2000), 0.3 + 0.7 * 0.3, 0.035);
}

TEST(Escape, TheSecondWindowIsOnlyForOneThatHasNotEscaped) {
  Fight fight(toml, runner + blows(810, 110) + script({cast(0, "a", "x"), cast(150, "a", "y")}));
  EXPECT_EQ(fight.run(200).hp("m"), 80);
  EXPECT_EQ(fight.metric("m.escapes"), 1);
}

TEST(Escape, ClearsTheListAndNothingAddsToItInFlight) {
  Fight fight(toml, runner + blows(810, 1));
  EXPECT_EQ(fight.run(1).reason("m"), "escape");
  EXPECT_THAT(hates(fight.run(6)), IsEmpty());
  EXPECT_EQ(fight.target("m"), "");
}

TEST(Escape, ItRunsAwayFromThePlayerAndNeverOutOfItsArea) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Fight fight(toml,
                runner + blows(810) + Sets{"types.player.speed=3"} +
                    script({cast(0, "a", "x"),
                            order(2, "a", fmt::format("do='move', to=[10, {}]", 15 + 3 * seed))}),
                seed);
    EXPECT_LT(fight.run(10).tile("m").x, 28);
    while (fight.simulation.ticks() < 150) {
      fight.simulation.step();
      ASSERT_LE(squared_distance(fight.tile("m"), {30, 30}), 12 * 12);
    }
  }
}

TEST(Escape, ItMakesForTheNearestCompanionAwayFromThePlayerAndCallsIt) {
  // `near` is nearer than `n`, but beyond the player; `far` is out of earshot.
  Fight fight(toml, runner + blows(810) + ai("call_range=3") +
                        Sets{"spawn=[{name='m', type='mob', faction='mobs', at=[30, 30]}, "
                             "{name='a', type='player', faction='men', at=[31, 30]},"
                             "{name='near', type='mob', faction='mobs', at=[35, 30]}, {name='n', "
                             "type='mob', faction='mobs', at=[26, 37]},"
                             "{name='far', type='mob', faction='mobs', at=[20, 26]}]"});
  while (fight.count("call") == 0 && !fight.simulation.finished()) fight.simulation.step();
  EXPECT_EQ(axis_distance(fight.tile("m"), {26, 37}), 1);
  EXPECT_EQ(hates(fight, "n"), (Hates{{"a", 10}}));
  fight.simulation.step();
  EXPECT_EQ(fight.reason("n"), "answered_call");
  EXPECT_EQ(fight.target("near") + fight.target("far"), "");
  EXPECT_EQ(fight.metric("m.calls"), 1);
}

TEST(Escape, ItGoesRoundAWallToItsCompanion) {
  Fight fight(toml, runner + blows(810) + at("n", 22, 30) + ai("call_range=2") +
                        Sets{"map.walls=[[26, 28, 1, 5]]"});
  EXPECT_THAT(fight.run(60).values_of("call"), ElementsAre(1));
}

TEST(Escape, OutsideItsAreaItFleesTowardIt) {
  Fight fight(toml, runner + at("a", 55, 30) + blows(1, 810) +
                        script({cast(0, "a", "x"), order(60, "a", "do='set', at=[48, 33]"),
                                cast(60, "a", "y")}));
  EXPECT_EQ(fight.run(61).reason("m"), "escape");
  EXPECT_LE(squared_distance(fight.run(95).tile("m"), {30, 30}), 12 * 12);
}

TEST(Wits, HumanoidsFleeAndBeastsFightToTheDeathUnlessTheTypeSaysOtherwise) {
  const Sets hit = blows(810);
  EXPECT_EQ(escape_share(hit + Sets{"types.mob.level=99"}, 100), 0);
  EXPECT_NEAR(escape_share(hit + ai("kind='humanoid'"), 1000), 0.60, 0.045);
  EXPECT_NEAR(escape_share(hit + ai("kind='humanoid'") + Sets{"types.mob.level=50"}, 1000), 0.85,
              0.035);
  EXPECT_EQ(escape_share(hit + ai("kind='demon'") + Sets{"types.mob.level=19"}, 100), 0);
  EXPECT_GT(escape_share(hit + ai("kind='demon'") + Sets{"types.mob.level=20"}, 100), 0.3);
  EXPECT_EQ(escape_share(hit + ai("wits=100"), 100), 1);
  EXPECT_EQ(escape_share(hit + ai("kind='humanoid'") + ai("escape_rate=0"), 100), 0);
  EXPECT_THAT(Fight(toml, ai("sex='male'")).run(0).field("m", "hate.sex"), ElementsAre(2));
}

TEST(MonsterSkills, EveryKindWorksSinglyAndOnAGroup) {
  const auto reached = [](const std::string& skill, const std::string& event) {
    Fight fight(toml, at("n", 30, 31) + script({cast(0, "a", "shout")}) +
                          Sets{"skills.s={" + skill + "}", "types.mob.skills=['s']"});
    return fight.run(1).targets_of(event, "m");
  };
  using testing::UnorderedElementsAre;
  for (const std::string kind :
       {"kind='melee'", "kind='ranged'", "kind='ranged', element='fire'"}) {
    EXPECT_THAT(reached(kind + ", damage=5", "hit"), ElementsAre("a"));
    EXPECT_THAT(reached(kind + ", damage=5, radius=3", "hit"), UnorderedElementsAre("a", "b", "c"));
  }
  EXPECT_THAT(reached("kind='debuff', state='cursed'", "state_on"), ElementsAre("a"));
  EXPECT_THAT(reached("kind='debuff', state='cursed', radius=3", "state_on"),
              UnorderedElementsAre("a", "b", "c"));
  EXPECT_THAT(reached("kind='buff', state='blessed'", "state_on"), ElementsAre("m"));
  EXPECT_THAT(reached("kind='buff', state='blessed', radius=3", "state_on"),
              UnorderedElementsAre("m", "n"));
}

TEST(MonsterSkills, ADodgeBuffIsCastOnceWhileItLastsAndTurnsBlowsAside) {
  Fight fight(toml, script({cast(0, "a", "x"), cast(5, "a", "x"), cast(40, "a", "x")}) +
                        Sets{"states.nimble={dodge=100, duration_ms=2000}",
                             "skills.evade={kind='buff', state='nimble', cooldown_ms=9000}",
                             "types.mob.skills=['evade']"});
  EXPECT_THAT(fight.run(50).ticks_of("dodge"), ElementsAre(5));
  EXPECT_THAT(fight.ticks_of("hit", "a"), ElementsAre(0, 40));
}

TEST(MonsterSkills, ManaAndLifeSteerTheChoice) {
  const Sets mage{"skills.bolt={kind='ranged', damage=5, cost=40, recovery_ms=1000}",
                  "skills.rage={kind='melee', damage=9, recovery_ms=1000}",
                  "types.mob.skills=['bolt', 'rage']", "types.mob.mana=100"};
  const Sets rules = mage + ai("priorities=[{cast='rage', hp_below=50}]");
  EXPECT_THAT(uses(rules, 21), ElementsAre("bolt", "bolt", "normal_attack"));
  EXPECT_THAT(uses(rules, 1, {order(0, "m", "do='set', hp=500")}), ElementsAre("bolt"));
  EXPECT_THAT(uses(rules, 1, {order(0, "m", "do='set', hp=499")}), ElementsAre("rage"));
  EXPECT_THAT(uses(mage + ai("priorities=[{cast='bolt', mana_above=60}]"), 11),
              ElementsAre("bolt", "rage"));
  EXPECT_THAT(uses(mage + ai("priorities=[{cast='rage', mana_below=61}]"), 11),
              ElementsAre("bolt", "rage"));
}

TEST(MonsterSkills, OnlyACleverMonsterSavesAGroupSkillForTwo) {
  const Sets sweep =
      at("b", 90, 50) + at("c", 90, 52) +
      Sets{"skills.sweep={kind='melee', damage=5, radius=2}", "types.mob.skills=['sweep']"};
  EXPECT_THAT(uses(sweep + ai("wits=49"), 1), ElementsAre("sweep"));
  EXPECT_THAT(uses(sweep + ai("wits=50"), 1), ElementsAre("normal_attack"));
  EXPECT_THAT(uses(sweep + ai("wits=50") + at("b", 31, 31), 1), ElementsAre("sweep"));
}

TEST(Roles, ATankTauntsALooseEnemyAndOthersAssistIt) {
  const Sets party =
      at("a", 40, 30) + at("b", 44, 30) + at("c", 44, 32) + at("n", 50, 40) +
      Sets{"types.mob.hp=100000",
           "skills.sword={kind='melee', damage=500}",
           "skills.bow={kind='ranged', range=20, damage=10}",
           "types.tank={model='script', hp=1000, skills=['taunt', 'sword'], ai={role='tank'}}",
           "types.archer={model='script', hp=1000, skills=['bow'], ai={role='damage'}}",
           "spawn.a.type='tank'",
           "spawn.b.type='archer'"} +
      script({cast(60, "c", "x", "n")});
  Fight fight(toml, party);
  EXPECT_EQ(fight.run(0).reason("b"), "assist");
  EXPECT_EQ(fight.run(50).target("b"), "m");
  EXPECT_EQ(fight.target("m"), "a");
  EXPECT_THAT(fight.run(70).targets_of("target", "n"), ElementsAre("c", "a"));
}

TEST(Roles, AHealerHealsTheMostHurtFriendUnderItsThresholdAndGoesIntoRange) {
  const Sets healer =
      at("c", 30, 10) +
      Sets{"skills.heal.range=5",
           "types.priest={model='script', hp=100, skills=['heal'], ai={role='healer'}}",
           "spawn.c.type='priest'"};
  const auto healed = [&](int a_life, int b_life, const Sets& sets = {}) {
    Fight fight(toml, healer + sets +
                          script({order(0, "a", fmt::format("do='set', hp={}", a_life)),
                                  order(0, "b", fmt::format("do='set', hp={}", b_life))}));
    const std::vector<std::string> patients = fight.run(100).targets_of("heal");
    return patients.empty() ? "" : patients[0];
  };
  EXPECT_EQ(healed(70'000, 70'000), "");
  EXPECT_EQ(healed(69'999, 70'000), "a");
  EXPECT_EQ(healed(50'000, 40'000), "b");
  EXPECT_EQ(healed(80'000, 40'000,
                   {"types.priest.ai.priorities=[{cast='heal', on='a', target_hp_below=90}]"}),
            "a");
}

TEST(Roles, AKiterShootsAndKeepsASlowerMonsterAtADistance) {
  Fight fight(
      toml,
      at("a", 38, 30) + ai("chase_range=200") +
          Sets{
              "skills.bow={kind='ranged', range=12, damage=100}", "types.mob.speed=3",
              "spawn.a.type='hunter'",
              "types.hunter={model='script', hp=100, speed=6, skills=['bow'], ai={role='kiter'}}"});
  EXPECT_EQ(fight.run(200).status("m"), Status::dead);
  EXPECT_EQ(fight.hp("a"), 100);
  EXPECT_GT(fight.metric("a.reason.kite"), 0);
}

TEST(Priorities, ConditionsOnBeingTargetedNearnessAndChance) {
  const auto casts = [](const std::string& conditions, const Sets& sets = {}) {
    Fight fight(
        toml,
        sets + script({cast(0, "b", "x"), order(2, "a", "do='fight'")}) +
            Sets{"types.rogue={model='script', hp=1000, skills=['y'], ai={priorities=[{cast='y', " +
                     conditions + "}], period_ms=100}}",
                 "spawn.a.type='rogue'", "skills.y.damage=1", "skills.y.hate_percent=0",
                 "types.mob.hp=100000", "skills.x.damage=5000"});
    return fight.run(1001).count("cast", "a");
  };
  EXPECT_EQ(casts("targeted=false"), 1000);
  EXPECT_EQ(casts("targeted=true"), 0);
  EXPECT_EQ(casts("enemy_within=3", at("a", 33, 30)), 1000);
  EXPECT_EQ(casts("enemy_within=3", at("a", 33, 31)), 0);
  EXPECT_NEAR(casts("chance=25"), 250, 45);
}

TEST(Priorities, ANovaNeedsAVictimAndANamedSpawnIsNeverChased) {
  const Sets far =
      at("a", 40, 30) + at("b", 90, 50) + at("c", 90, 52) +
      Sets{"skills.nova={kind='area', radius=2, damage=5}", "types.mob.skills=['nova']"};
  EXPECT_THAT(uses(far + ai("priorities=[{cast='nova', on='self'}]"), 10), IsEmpty());
  EXPECT_THAT(uses(far + ai("priorities=[{cast='nova', on='self'}]"), 19),
              ElementsAre("nova", "normal_attack"));
  EXPECT_THAT(uses(far + ai("priorities=[{cast='nova', on='b'}]"), 25),
              ElementsAre("normal_attack"));
}

TEST(Roles, WithAnIdleTankOthersStillDefendThemselves) {
  Fight fight(toml,
              at("a", 60, 30) + script({order(0, "a", "do='stop'")}) + ai("active=true") +
                  at("c", 90, 50) +
                  Sets{"types.tank={model='script', hp=1000, skills=['taunt'], ai={role='tank'}}",
                       "spawn.a.type='tank'",
                       "types.archer={model='script', hp=1000, skills=['x'], ai={role='damage'}}",
                       "spawn.b.type='archer'"});
  EXPECT_EQ(fight.run(50).metric("b.kills"), 1);
}

TEST(Priorities, BadOnesAreRefused) {
  EXPECT_THAT(load_error(toml, ai("priorities=[{cast='x'}]")), HasSubstr("does not list this"));
  EXPECT_THAT(load_error(toml, {"types.player.ai.priorities=[{cast='x', on='ally'}]"}),
              HasSubstr("hostile skill can't be cast on \"ally\""));
  EXPECT_THAT(load_error(toml, {"types.player.ai.priorities=[{cast='x', min_targets=2}]"}),
              HasSubstr("unknown key \"min_targets\""));
  EXPECT_THAT(load_error(toml, {"skills.shout={kind='hate'}"}), HasSubstr("a hate skill needs"));
}

TEST(HateScenarios, FireEveryReasonBetweenThem) {
  EXPECT_THAT(reasons_never_given("hate"), IsEmpty());
}

TEST(WolvesExample, RunsAsWritten) {
  REQUIRE_SHARED("examples/wolves.toml");
  const TemporaryFolder out;
  const Outcome run = command(
      {"run", shared_path("examples/wolves.toml"), "--seeds", "1..20", "--out", out.path()});
  EXPECT_EQ(run.code, 0) << run.out;
  EXPECT_EQ(run.err, "");
  Fight fight(load_file(shared_path("examples/wolves.toml")));
  EXPECT_EQ(fight.run().metric("pack.resets"), 3);
}

TEST(Escape, ItEndsWhenThePursuerIsGoneAndThereIsNoCompanion) {
  Fight fight(toml, runner + blows(810) + script({cast(0, "a", "x"), order(3, "a", "do='leave'")}));
  EXPECT_THAT(fight.run(50).ticks_of("call", "m"), ElementsAre(3));
}

}  // namespace skirmish::test::den
