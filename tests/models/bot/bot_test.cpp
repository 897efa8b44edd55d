#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <set>

#include "core/base/angle.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test::range {
namespace {

using engine::Angle;
using engine::angle_of;
using engine::Heading;
using engine::heading_of;

/// The bot `b` at [30, 30] faces east with a pistol, perfect aim and no delay. It stands still
/// unless given a speed. `x` and `y` are such bots on the other side, and `d1` and `d2` dummies.
const std::string toml = R"(ticks = 2000
map.size = [80, 60]
factions = { red = { blue = "aggressive" }, blue = { red = "aggressive" } }
skills.poke = { kind = "ranged", range = 60, damage = 30, cooldown_ms = 0 }
spawn = [
  { name = "b", type = "bot", faction = "red", at = [30, 30] },
  { name = "x", type = "gunner", faction = "blue", at = [0, 1], wait = true },
  { name = "y", type = "gunner", faction = "blue", at = [0, 2], wait = true },
  { name = "d1", type = "dummy", faction = "blue", at = [0, 3], wait = true },
  { name = "d2", type = "dummy", faction = "blue", at = [0, 4], wait = true },
]
[types]
bot = { model = "bot", speed = 0, ai = { facing = 0, aim = 100, reaction = 100 } }
gunner = { model = "bot", hp = 100000, speed = 0, ai = { field_of_view = 360, turn_rate = 99999, aim = 100, reaction = 100, weapons = ["plasma"] } }
dummy = { model = "script", hp = 100000, skills = ["poke"] }
)";

Sets at(const std::string& unit, int dx, int dy = 0) {
  return {fmt::format("spawn.{}.at=[{}, {}]", unit, 30 + dx, 30 + dy),
          "spawn." + unit + ".wait=false"};
}
Sets ai(const std::string& assignment) { return {"types.bot.ai." + assignment}; }
Sets item(const std::string& name, const std::string& keys, int dx, int dy = 0) {
  return {fmt::format("bot.items.{}={{{}, at=[{}, {}]}}", name, keys, 30 + dx, 30 + dy)};
}
Sets script(const std::string& orders) { return {"script=[" + orders + "]"}; }

const Sets mobile{"types.bot.speed=9"};
const Sets single = ai("memory='single'");
const Sets rockets = ai("weapons=['rocket']");
const Sets tough{"types.bot.hp=100000"};
const std::string shotgun = "kind='weapon', weapon='shotgun'";
const std::string plasma = "kind='weapon', weapon='plasma'";

std::string target(const Sets& sets, Tick tick = 0) {
  return Fight(toml, sets).run(tick).target("b");
}

}  // namespace

TEST(Angle, AgreesWithTrigonometry) {
  for (int angle = 0; angle < 65'536; angle += 37) {
    const Heading heading = heading_of(static_cast<Angle>(angle));
    const double radians = angle * std::numbers::pi / 32'768;
    ASSERT_NEAR(heading.x, 65'536 * std::cos(radians), 1.0);
    ASSERT_NEAR(heading.y, 65'536 * std::sin(radians), 1.0);
    ASSERT_EQ(angle_of({heading.x * 16, heading.y * 16}), angle);
  }
}

TEST(BotSight, ItNoticesEnemiesWithinSixtyDegreesOfItsFacingAndNotThroughWalls) {
  EXPECT_EQ(target(at("d1", 6, 10)), "d1");  // 59.0 degrees.
  EXPECT_EQ(target(at("d1", 5, -9)), "");    // 60.9 degrees.
  EXPECT_EQ(target(at("d1", 9) + Sets{"map.walls=[[34, 30, 1, 1]]"}), "");
  EXPECT_EQ(target(at("d1", 24)), "d1");
  EXPECT_EQ(target(at("d1", 24, 1)), "");
}

TEST(BotSight, OnceItHasAnEnemyItSeesAllRoundAndAnAttackerIsNoticedFromBehind) {
  EXPECT_THAT(Fight(toml, at("d1", 9) + at("d2", -20)).run(1).field("b", "bot.enemies").size(), 2U);
  EXPECT_EQ(
      target(at("d1", -9) + script("{tick=3, unit='d1', do='cast', skill='poke', target='b'}"), 4),
      "d1");
}

TEST(BotAim, ItTurnsAtItsRateAndFiresOnlyWhenItFacesTheEnemy) {
  // 525 degrees a second is 21 a tick, so 45 degrees take three.
  EXPECT_EQ(Fight(toml, at("d1", 5, 5)).run(9).ticks_of("cast", "b").at(0), 2);
}

TEST(BotAim, TheErrorIsThirtyDegreesLessThreeTenthsAPoint) {
  // A body 5 tiles off is 2 x asin(0.25 / 5) = 5.73 degrees wide.
  for (const auto& [aim, share] : {std::pair(0, 5.73 / 60), {60, 5.73 / 24}, {100, 1.0}}) {
    Fight fight(toml, at("d1", 5) + ai(fmt::format("aim={}", aim)) +
                          Sets{"bot.weapons.pistol.period_ms=40"});
    EXPECT_NEAR(fight.run().count("hit", "b") / 2000, share, 0.03) << aim;
  }
}

TEST(BotAim, TheFirstShotWaitsByItsReaction) {
  // 100 / 3, 4 or 5 tics are 942, 714 or 571 ms.
  std::set<Tick> firsts;
  for (std::uint64_t seed = 1; seed <= 30; ++seed)
    firsts.insert(
        Fight(toml, at("d1", 5) + ai("reaction=1"), seed).run(30).ticks_of("cast", "b").at(0));
  EXPECT_THAT(firsts, ElementsAre(15, 18, 24));
}

TEST(BotWeapons, PlasmaFliesAtItsSpeedAndDealsFiveTimesADieOfEight) {
  // It must come within 29 units of a centre 640 off, at 35 units a tick.
  Fight fight(toml, at("d1", 10) + ai("weapons=['plasma']"));
  EXPECT_EQ(fight.run().ticks_of("hit", "b").at(0), 17);
  const std::vector<std::int64_t> damages = fight.values_of("hit", "b");
  EXPECT_EQ(damages.size(), 40U);
  EXPECT_THAT(damages, Each(testing::AnyOf(5, 10, 15, 20, 25, 30, 35, 40)));
  EXPECT_EQ(fight.metric("b.missile_accuracy"), 1000);
}

TEST(BotWeapons, ARocketSplashesByDistanceAndSightAndHurtsItsOwner) {
  // It bursts 27 units short of `d1`, which is 11 from its edge; `d2` is 64 further on.
  const Sets sets = rockets + tough + Sets{"bot.weapons.rocket={dice=1, ammo=1, min_range=0}"};
  Fight fight(toml, sets + at("d1", 2) + at("d2", 3));
  EXPECT_EQ(fight.run(20).metric("d1.damage_taken"), 20 + 128 - 11);
  EXPECT_EQ(fight.metric("d2.damage_taken"), 128 - 75);
  EXPECT_NEAR(static_cast<double>(fight.metric("b.damage_taken")), 128 - (101 - 16), 1);
  EXPECT_EQ(Fight(toml, sets + at("d1", 5) + at("d2", 5, 2) + Sets{"map.walls=[[35, 31, 1, 1]]"})
                .run(20)
                .metric("d2.damage_taken"),
            0);
}

TEST(BotWeapons, RocketsAreNotFiredWithin140UnitsAndLeadTheirTarget) {
  EXPECT_EQ(Fight(toml, rockets + at("d1", 2)).run(20).count("cast", "b"), 0);
  EXPECT_GT(Fight(toml, rockets + at("d1", 2, 1)).run(20).count("cast", "b"), 0);
  EXPECT_EQ(Fight(toml, ai("weapons=['pistol', 'rocket']") + at("d1", 2))
                .run(0)
                .events("cast", "b")
                .at(0)
                .detail,
            "pistol");
  const Sets crossing =
      at("d1", 10, -2) + script("{tick=0, unit='d1', do='move', to=[40, 59]}") + ai("reaction=80");
  EXPECT_EQ(Fight(toml, crossing + rockets).run(40).targets_of("impact").at(0), "d1");
  EXPECT_EQ(Fight(toml, crossing + ai("weapons=['plasma']")).run(40).count("hit", "b"), 0);
}

TEST(BotMissiles, NeverTunnelThroughABodyOrAWallAtAnyTickLength) {
  for (const int tick_ms : {10, 40, 333, 2000}) {
    const Sets fast = ai("weapons=['plasma']") + Sets{fmt::format("tick_ms={}", tick_ms),
                                                      "bot.weapons.plasma={speed=200, ammo=1}"};
    EXPECT_THAT(Fight(toml, fast + at("d1", 7) + at("d2", 8)).run(100).targets_of("hit"),
                ElementsAre("d1"))
        << tick_ms;
    // The target steps aside, and `d2` stands behind a wall.
    Fight fight(toml, fast + at("d1", 20) + at("d2", 23) +
                          Sets{"map.walls=[[52, 30, 1, 1]]", "types.dummy.speed=1000"} +
                          script("{tick=0, unit='d1', do='move', to=[50, 40]}"));
    EXPECT_THAT(fight.run(100).targets_of("impact"), ElementsAre("")) << tick_ms;
  }
}

TEST(BotMissiles, OutliveTheirOwnerAndPassItsFriends) {
  Fight fight(toml, ai("weapons=['plasma']") + at("d1", 10) + at("d2", 5) +
                        Sets{"spawn.d2.faction='red'"} +
                        script("{tick=1, unit='b', do='set', hp=0}"));
  EXPECT_THAT(fight.run(30).targets_of("hit"), ElementsAre("d1"));
}

TEST(BotItems, AreTakenRespawnAndAreSkippedWhenItIsFull) {
  const Sets medikit = mobile + item("medikit", "kind='health', respawn_ms=2000", 3);
  EXPECT_EQ(Fight(toml, medikit).run(0).reason("b"), "roam");
  Fight fight(toml, medikit + script("{tick=0, unit='b', do='set', hp=50}"));
  EXPECT_EQ(fight.run(0).reason("b"), "fetch");
  const Tick taken = fight.run(20).ticks_of("pickup").at(0);
  EXPECT_EQ(fight.hp("b"), 75);
  EXPECT_EQ(fight.reason("b"), "roam");
  EXPECT_THAT(fight.run(taken + 50).ticks_of("spawn", "medikit"), ElementsAre(0, taken + 50));
  EXPECT_EQ(fight.metric("all.spawns"), 1);
}

TEST(BotItems, ArmourTakesAThirdOrAHalfOfAnyBlowUntilItIsSpent) {
  const std::string pokes =
      "{tick=2, unit='d1', do='cast', skill='poke', target='b'}, {tick=3, unit='d1', do='cast', "
      "skill='poke', target='b'}";
  const auto blows = [&](int amount) {
    return Fight(toml, at("d1", -9) +
                           item("vest", fmt::format("kind='armour', amount={}", amount), 0) +
                           script(pokes))
        .run(5)
        .values_of("hit", "d1");
  };
  EXPECT_THAT(blows(100), ElementsAre(20, 20));
  EXPECT_THAT(blows(200), ElementsAre(15, 15));
  EXPECT_THAT(blows(14), ElementsAre(20, 26));
}

TEST(BotItems, ItFiresTheBestLoadedWeaponAndAmmunitionRunsOut) {
  Fight fight(toml, at("d1", 3) + item("gun", shotgun + ", amount=2", 0) +
                        item("shells", "kind='ammo', weapon='shotgun', amount=1", 0));
  EXPECT_EQ(fight.run(200).metric("b.skill.shotgun"), 3);
  EXPECT_GT(fight.metric("b.skill.pistol"), 5);
}

TEST(BotFight, ItStrafesAtItsWeaponsDistance) {
  Fight fight(toml, mobile + at("d1", 15) + Sets{"bot.weapons.pistol.distance=6"});
  // It edges back once it is a tile off, and a run of 3 tiles may take it up to 2 further.
  for (fight.run(100); fight.simulation.ticks() < 500; fight.simulation.step()) {
    ASSERT_THAT(squared_distance(fight.tile("b"), {45, 30}), AllOf(Ge(3 * 3), Le(9 * 9)));
  }
  EXPECT_GT(fight.metric("b.distance"), 100'000);
}

TEST(BotFight, ItLeavesForHealthBelowItsSelfPreservation) {
  const auto reason = [](int hp) {
    return Fight(toml, mobile + at("d1", 9) + item("medikit", "kind='health'", 9, 9) +
                           script(fmt::format("{{tick=0, unit='b', do='set', hp={}}}", hp)))
        .run(0)
        .reason("b");
  };
  EXPECT_EQ(reason(25), "fight");
  EXPECT_EQ(reason(24), "seek_health");
}

TEST(BotFrags, AKillAddsOneAndASuicideTakesOne) {
  EXPECT_EQ(Fight(toml, at("d1", 3) + Sets{"types.dummy.hp=1", "spawn.d1.respawn_ms=1000"})
                .run(60)
                .metric("b.frags"),
            3);
  EXPECT_EQ(Fight(toml, rockets + at("d1", 1) + Sets{"bot.weapons.rocket.min_range=0"})
                .run(60)
                .metric("b.frags"),
            -1);
}

TEST(BotFrags, InAFreeForAllEveryOtherBotIsAnEnemy) {
  const Sets mates = at("x", 5) + Sets{"spawn.x.faction='red'"};
  EXPECT_EQ(target(mates), "");
  EXPECT_GT(Fight(toml, mates + Sets{"bot.free_for_all=true"}).run(20).metric("b.damage_taken"), 0);
}

// On its way east to `far`, it passes a doorway behind which `near` lies.
const Sets errand =
    mobile + item("far", shotgun, 22) + item("near", plasma, 11, 3) +
    Sets{"map.walls=[[20, 31, 18, 1], [42, 31, 30, 1], [37, 31, 1, 9], [42, 31, 1, 9]]"};

TEST(BotDestinations, ListsResumeTheOlderOneWhenTheNewerIsReached) {
  Fight fight(toml, errand);
  EXPECT_THAT(fight.run(100).targets_of("pickup"), ElementsAre("near", "far"));
  EXPECT_GT(fight.metric("b.reason.resume"), 0);
}

TEST(BotDestinations, ASingleMemoryForgetsTheOlderOneAndRoams) {
  Fight fight(toml, errand + single);
  while (fight.count("pickup") == 0 && !fight.simulation.finished()) fight.simulation.step();
  fight.simulation.step();
  EXPECT_THAT(fight.targets_of("pickup"), ElementsAre("near"));
  EXPECT_EQ(fight.reason("b"), "roam");
}

TEST(BotDestinations, AreForgottenAtDeathAndGivenUpAfter140Tics) {
  Fight dies(toml, errand + script("{tick=5, unit='b', do='set', hp=0}"));
  EXPECT_THAT(dies.run(4).field("b", "bot.destinations"), Not(IsEmpty()));
  EXPECT_THAT(dies.run(5).field("b", "bot.destinations"), IsEmpty());
  Fight slow(toml, item("far", shotgun, 22) + Sets{"types.bot.speed=1"});
  EXPECT_EQ(slow.run(99).reason("b"), "fetch");
  EXPECT_EQ(slow.run(100).reason("b"), "give_up");
}

TEST(BotDestinations, AnEnemyThatIsLostFromSightIsHuntedWhereItWasLastSeen) {
  Fight fight(toml, mobile + at("d1", 20) + script("{tick=1, unit='d1', do='set', at=[1, 1]}"));
  EXPECT_EQ(fight.run(1).reason("b"), "hunt");
  EXPECT_EQ(fight.world().journey[fight.id("b")].goal.to, centre({50, 30}));
}

TEST(BotEnemies, ListsAttackTheLowestProductOfDistanceAndHealth) {
  const auto chosen = [](int far_health, const std::string& choice) {
    return target(
        at("d1", 5) + at("d2", 8, 6) + ai("enemy_choice='" + choice + "'") +
        script(fmt::format(
            "{{tick=0, unit='d1', do='set', hp=100}}, {{tick=0, unit='d2', do='set', hp={}}}",
            far_health)));
  };
  EXPECT_EQ(chosen(51, "product"), "d1");
  EXPECT_EQ(chosen(49, "product"), "d2");
  EXPECT_EQ(chosen(1, "nearest"), "d1");
  EXPECT_EQ(chosen(99, "weakest"), "d2");
}

TEST(BotEnemies, ASingleMemoryKeepsItsEnemyUntilOneDiesUnlessItOverwrites) {
  const Sets sets = at("d1", 9) + Sets{"spawn.d2.at=[32, 32]"} +
                    script(
                        "{tick=3, unit='d2', do='spawn'}, {tick=5, unit='d2', do='cast', "
                        "skill='poke', target='b'}, {tick=20, unit='d1', do='set', hp=0}");
  EXPECT_EQ(target(sets, 3), "d2");
  EXPECT_EQ(target(sets + single, 19), "d1");
  EXPECT_EQ(target(sets + single, 20), "d2");
  EXPECT_EQ(target(sets + single + ai("overwrite=true"), 3), "d2");
}

TEST(BotDodge, ItStrafesAsideFromAMissileItFacesWithinRangeAndKeepsFiring) {
  const Sets one_shot = tough + Sets{"bot.weapons.plasma.ammo=1", "types.bot.speed=0.001",
                                     "bot.weapons.pistol.period_ms=40"};
  // From 15 tiles, the ball is within 687 units after 8 ticks.
  Fight fight(toml, one_shot + at("x", 15));
  EXPECT_EQ(fight.run(7).reason("b"), "fight");
  EXPECT_EQ(fight.run(8).reason("b"), "dodge");
  EXPECT_EQ(fight.count("cast", "b"), 9);
  const Sets blind = one_shot + ai("field_of_view=1") + ai("turn_rate=1");
  EXPECT_GT(Fight(toml, blind + at("x", 8, 7)).run(15).metric("b.reason.dodge"), 0);
  EXPECT_EQ(Fight(toml, blind + at("x", 7, 8)).run(15).metric("b.reason.dodge"), 0);

  // It has time to get out of the way.
  const Sets agile = one_shot + mobile + at("x", 9) + ai("weapons=[]") + ai("patience_ms=40");
  for (std::uint64_t seed = 1; seed <= 10; ++seed)
    EXPECT_EQ(Fight(toml, agile + ai("missile_view=360"), seed).run(40).metric("b.damage_taken"),
              0);
}

TEST(BotDodge, AMissileThatIsPastIsForgotten) {
  // The ball draws level after 16 ticks, and is within `dodge_range` for 19 more.
  Fight fight(toml, tough + mobile + at("x", 9) + ai("weapons=[]") + ai("missile_view=360") +
                        Sets{"bot.weapons.plasma.ammo=1"});
  EXPECT_THAT(fight.run(3).field("b", "bot.threats"), Not(IsEmpty()));
  EXPECT_THAT(fight.run(22).field("b", "bot.threats"), IsEmpty());
  EXPECT_EQ(fight.count("impact"), 0);
}

TEST(BotDodge, AfterwardsItStrafesOnToTheSameSide) {
  const Sets one_shot = tough + mobile + at("x", 6) + Sets{"bot.weapons.plasma.ammo=1"};
  std::set<int> sides;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Fight fight(toml, one_shot, seed);
    const auto side = [&] {
      return sign(fight.world().journey[fight.id("b")].goal.to.y - fight.position("b").y);
    };
    Tick tick = 1;
    if (fight.run(tick).reason("b") != "dodge") continue;
    const int dodged_to = side();
    while (fight.run(++tick).reason("b") == "dodge") {
    }
    EXPECT_EQ(fight.field("b", "bot.strafes_left"), Words{dodged_to < 0 ? 1 : 0}) << seed;
    EXPECT_EQ(side(), dodged_to) << seed;
    sides.insert(dodged_to);
  }
  EXPECT_THAT(sides, ElementsAre(-1, 1));
}

TEST(BotDodge, AMissileThatAWallWillStopIsNoThreat) {
  // A wide ball at its friend would go on to pass it one tile aside.
  const Sets sets = at("x", 9, 1) + at("d1", 5, 1) +
                    Sets{"spawn.d1.faction='red'", "types.gunner.ai.enemy_choice='nearest'",
                         "bot.weapons.plasma.radius=1"};
  EXPECT_EQ(Fight(toml, sets).run(1).reason("b"), "dodge");
  EXPECT_EQ(Fight(toml, sets + Sets{"map.walls=[[32, 31, 1, 1]]"}).run(1).reason("b"), "fight");
}

TEST(BotDestinations, OfThingsThatItMeetsAtOnceTheNearestComesFirst) {
  for (const Sets& memory : {Sets{}, single}) {
    Fight fight(toml, mobile + memory + item("far", shotgun, 9, 2) + item("near", plasma, 5, -2));
    EXPECT_EQ(fight.run(0).world().journey[fight.id("b")].goal.to, centre({35, 28}));
  }
}

TEST(BotDodge, ListsDodgeTheClosestAndASingleMemoryTheOneThatItHas) {
  // `x` fires from 10 tiles at tick 0, and `y` from 3 at tick 2.
  const Sets two = tough + at("x", 10) + Sets{"spawn.y.at=[33, 31]", "bot.weapons.plasma.ammo=1"} +
                   ai("weapons=[]") + script("{tick=2, unit='y', do='spawn'}");
  const auto dodged = [&](const Sets& sets, Tick tick) {
    std::string owners;
    for (const Candidate& missile : Fight(toml, two + sets).trace("b", tick).candidates) {
      if (missile.choice == "missile" && missile.verdict == "chosen") owners += missile.name[0];
    }
    return owners;
  };
  EXPECT_EQ(dodged({}, 2), "x");
  EXPECT_EQ(dodged({}, 3), "y");
  EXPECT_EQ(dodged({}, 12), "x");
  EXPECT_EQ(dodged(single, 3), "x");
  EXPECT_EQ(dodged(single + ai("overwrite=true"), 3), "y");
}

TEST(BotDodge, WithAListItDoesNotStepOutOfOneMissilesWayIntoAnothers) {
  // Two balls come at once, at right angles. Square to one is along the other's line.
  const Sets two = tough + mobile + at("x", 7) + at("y", 0, 7) + ai("weapons=[]") +
                   ai("missile_view=360") + Sets{"bot.weapons.plasma.ammo=1"};
  for (std::uint64_t seed = 1; seed <= 16; ++seed) {
    Fight fight(toml, two, seed);
    const Point first = fight.run(2).world().journey[fight.id("b")].goal.to;
    EXPECT_EQ(fight.run(6).world().journey[fight.id("b")].goal.to, first) << "it commits";
    EXPECT_EQ(fight.run(40).metric("b.damage_taken"), 0) << seed;
  }
}

TEST(BotMemory, EachListHasItsOwnSwitch) {
  const Sets crowd = tough + at("x", 10) + at("y", 9, 3) + ai("weapons=[]");
  const auto has_lists = [&](const Sets& sets) {
    Fight fight(toml, crowd + sets);
    fight.run(8);
    return std::array{fight.field("b", "bot.destinations").size() > 3,
                      fight.field("b", "bot.enemies").size() > 1,
                      fight.field("b", "bot.threats").size() > 2};
  };
  EXPECT_THAT(has_lists(ai("destination_memory='single'")), ElementsAre(false, true, true));
  EXPECT_THAT(has_lists(ai("enemy_memory='single'")), ElementsAre(true, false, true));
  EXPECT_THAT(has_lists(single + ai("missile_memory='lists'")), ElementsAre(false, false, true));
}

TEST(BotDestinations, OneThatItHasGivenUpIsNotTakenUpAgainWhileInSight) {
  Fight fight(toml, mobile + item("vest", "kind='armour'", 4) + at("d1", 4) +
                        Sets{"spawn.d1.faction='red'"} + ai("sight_range=200"));
  EXPECT_EQ(fight.run(600).metric("b.reason.give_up"), 1);
}

TEST(BotMissiles, MeetABodyThatRunsAtThemAtLongTicks) {
  for (int distance = 8; distance < 20; ++distance) {
    Fight fight(toml, ai("weapons=['plasma']") + at("d1", distance) +
                          Sets{"tick_ms=200", "bot.weapons.plasma.ammo=1", "types.dummy.speed=9"} +
                          script("{tick=0, unit='d1', do='move', to=[31, 30]}"));
    EXPECT_EQ(fight.run(20).count("hit"), 1) << distance;
  }
}

TEST(BotMissiles, ThoseAtSomeoneWhoHasDiedMeanwhileAreNoMisses) {
  Fight fight(toml, ai("weapons=['plasma']") + at("d1", 12) + Sets{"types.dummy.hp=1"});
  EXPECT_GT(fight.run(200).metric("b.missiles"), 3);
  EXPECT_EQ(fight.metric("b.missile_accuracy"), 1000);
}

TEST(BotErrors, NameTheCause) {
  EXPECT_THAT(load_error(toml, ai("weapons=['bfg']")), HasSubstr("unknown weapon \"bfg\""));
  EXPECT_THAT(load_error(toml, item("clip", "kind='ammo', weapon='pistol'", 1)),
              HasSubstr("needs no ammunition"));
  EXPECT_THAT(load_error(toml, item("b", "kind='health'", 1)), HasSubstr("already a spawn"));
  EXPECT_THAT(load_error(toml, item("kit", "kind='health'", 99)), HasSubstr("off the map"));
}

TEST(BotScenarios, FireEveryReasonBetweenThem) {
  EXPECT_THAT(reasons_never_given("bot"), IsEmpty());
}

}  // namespace skirmish::test::range
