#include "tests/models/pet/yard.hpp"

namespace skirmish::test::yard {
namespace {

/// The last follow case's reason and attempt.
std::string how(const Sets& sets, Tick tick = 0) {
  Fight fight(toml, sets);
  const std::vector<Seen> attempts = fight.run(tick).events("follow", "p");
  return attempts.empty() ? "nothing" : attempts.back().reason + " " + attempts.back().detail;
}

Tile goal_of(const Fight& fight) { return tile_of(fight.world().journey[fight.id("p")].goal.to); }

/// Leaves only these areas of floor.
Sets only_floor(const std::vector<std::array<int, 4>>& areas) {
  std::vector<std::string> rows(100, std::string(130, '#'));
  for (std::size_t y = 1; y <= 8; ++y) rows[y][0] = '.';
  Sets sets{"spawn.q.at=[0, 1]", "spawn.r.at=[0, 1]", "spawn.ally.at=[0, 1]"};
  for (const auto& [x, y, width, height] : areas) {
    for (int row = y; row < y + height; ++row) {
      std::fill_n(rows[static_cast<std::size_t>(row)].begin() + x, width, '.');
    }
  }
  std::string text;
  for (const std::string& row : rows) text += "'" + row + "',";
  return sets + Sets{"map={rows=[" + text + "]}"};
}

Sets boss_walks(int x, int y) {
  return {fmt::format("script=[{{tick=0, unit='b', do='move', to=[{}, {}]}}]", x, y)};
}

}  // namespace

TEST(PetLeash, ItFightsAtTheLeashDistanceAndFollowsBeyondIt) {
  const Sets fighter = skill(1, melee) + foes({{2, 0}});
  EXPECT_EQ(reason(fighter + at("b", -30)), "melee");
  EXPECT_EQ(reason(fighter + at("b", -30, 1)), "close_distance");
}

TEST(PetLeash, ItNeverFightsBeyondTheLeashEvenIfItCannotFollow) {
  EXPECT_EQ(reason(skill(1, melee) + foes({{2, 0}}) + Sets{cell("aip1", 4)}), "idle");
}

TEST(PetLeash, OnlyItsOwnBeingInTownStopsCombat) {
  const Sets fighter = skill(1, melee) + foes({{2, 0}});
  EXPECT_EQ(reason(fighter + Sets{"map.safe=[[50, 50, 1, 1]]"}), "idle");
  EXPECT_EQ(reason(fighter + Sets{"map.safe=[[45, 50, 1, 1]]"}), "melee");
}

TEST(PetLeash, ItFollowsWhenNoSkillIsChosen) {
  EXPECT_EQ(reason(skill(1, melee) + at("b", -20)), "close_distance");
}

TEST(PetFollow, WarpsBeyondTheWarpDistance) {
  EXPECT_EQ(reason(at("b", -40)), "close_distance");
  EXPECT_EQ(reason(at("b", -40, 1)), "warp");
}

TEST(PetFollow, WarpLandsJustOffscreenAndUpdatesTwoSecondsLater) {
  Fight fight(toml, at("b", 60));
  const Tile offset = fight.run(0).tile("p") - Tile{110, 50};
  const int across = magnitude(offset.x - offset.y);
  const int down = magnitude(offset.x + offset.y);
  EXPECT_TRUE((across == 26 && down <= 38) || (down == 38 && across <= 26)) << offset;
  EXPECT_EQ(offset, (Tile{-32, -6}));  // The corner that is nearest to where it was.
  EXPECT_EQ(fight.run(49).metric("p.decisions"), 1);
  EXPECT_EQ(fight.run(50).metric("p.decisions"), 2);
  EXPECT_EQ(fight.metric("p.warps"), 1);
}

TEST(PetFollow, WarpFallsBackToTheBossesRoomAndThenTheBoss) {
  EXPECT_EQ(how(at("b", 60)), "warp offscreen");
  const Sets small_room = at("b", 60) + only_floor({{50, 50, 1, 1}, {100, 40, 21, 21}});
  EXPECT_EQ(how(small_room), "warp in_room");
  const Sets alone = small_room + Sets{"map.rooms=[[110, 50, 1, 1]]"};
  EXPECT_EQ(how(alone), "warp to_boss");
  EXPECT_EQ(axis_distance(Fight(toml, alone).run(0).tile("p"), {110, 50}), 1);
}

TEST(PetFollow, ClosesDistanceBeyondTenSquaresOrFromAnotherRoom) {
  EXPECT_EQ(reason(at("b", -10)), "idle");
  EXPECT_EQ(how(at("b", -10, 1)), "close_distance near_predicted");
  EXPECT_EQ(reason({"map.rooms=[[0, 0, 48, 100]]"}), "close_distance");
}

TEST(PetFollow, CloseDistanceRunsIfItCanAndAddsTheVelocityBonus) {
  // Velocity 8 is half a square a frame at 100%. It starts at 75%, and Run 12 adds 50%.
  const auto pace = [](const Sets& sets) {
    Fight fight(toml, at("b", -25) + sets);
    return fight.run(0).world().pace(fight.id("p"));
  };
  EXPECT_EQ(pace({}), half_tile * 75 / 100);
  EXPECT_EQ(pace({cell("aip1(H)", 25)}), half_tile);
  EXPECT_EQ(pace({cell("aip1(H)", 25), "d2.monstats2.dog.mRN=1"}), half_tile * 150 / 100);
  EXPECT_EQ(pace({cell("aip1(H)", -70)}), half_tile * 25 / 100);
}

TEST(PetFollow, TheBonusEndsWithTheWalk) {
  Fight fight(toml, at("b", -12) + Sets{cell("aip1(H)", 125)});
  EXPECT_EQ(fight.run(0).world().pace(fight.id("p")), one_tile);
  EXPECT_EQ(fight.run(100).world().pace(fight.id("p")), half_tile * 75 / 100);
}

TEST(PetFollow, CloseDistanceHeadsForThePredictedLocationAndElseTheBoss) {
  // The pet first idles for 15 frames, in which the boss takes 3 of its 12 steps.
  Fight fight(toml, at("b", -9) + boss_walks(29, 50));
  EXPECT_EQ(fight.run(15).reason("p"), "close_distance");
  EXPECT_LE(squared_distance(goal_of(fight), {29, 50}), 2 * 2);

  const Sets packed = at("b", -20) + only_floor({{30, 50, 21, 1}}) +
                      Sets{"spawn.ally.at=[31, 50]", "spawn.ally.wait=false"} + at("e1", -18);
  EXPECT_EQ(how(packed), "close_distance to_boss");
}

TEST(PetFollow, AnUpdateComesAfterTwoSecondsOrAtThePathsEnd) {
  Fight far(toml, at("b", -35));
  EXPECT_EQ(far.run(49).metric("p.decisions"), 1);
  EXPECT_EQ(far.run(50).metric("p.decisions"), 2);
  // At most 13 squares, at 3/8 a frame.
  EXPECT_GE(Fight(toml, at("b", -11)).run(40).metric("p.decisions"), 2);
}

TEST(PetFollow, FollowsTheCursorOfAMovingBossToASquareAheadOfIt) {
  Fight fight(toml, boss_walks(45, 60) + Sets{cell("aip1(H)", 60), "d2.monstats2.dog.mRN=1"});
  EXPECT_EQ(fight.run(15).reason("p"), "follow_cursor");
  EXPECT_EQ(goal_of(fight), (Tile{45, 68}));
  EXPECT_EQ(fight.world().pace(fight.id("p")), half_tile * 75 / 100);
}

TEST(PetFollow, FollowCursorFallsBackToNearTheBossBetweenAndTheBoss) {
  EXPECT_EQ(how(boss_walks(45, 55) + only_floor({{43, 49, 8, 7}}), 15), "follow_cursor near_boss");
  // A boss that crawls out of a corner, with the squares round it taken.
  const Sets cramped = at("b", -8) + boss_walks(41, 50) + only_floor({{41, 50, 10, 1}}) +
                       Sets{"types.hero.speed=0.1"} + at("e1", -7) + at("e2", -6) + at("e4", -1);
  const Sets sealed = cramped + Sets{"spawn.ally.at=[41, 50]"};
  EXPECT_EQ(how(sealed + Sets{"script=[{tick=0, unit='b', do='move', to=[41, 50]}, {tick=5, "
                              "unit='ally', do='spawn'}]"},
                15),
            "follow_cursor between");
  EXPECT_EQ(how(sealed + at("e3", -4) +
                    Sets{"script=[{tick=0, unit='b', do='move', to=[41, 50]}, {tick=5, "
                         "unit='ally', do='spawn'}]"},
                15),
            "follow_cursor to_boss");
}

TEST(PetFollow, MakesWayWithinSixSquaresOfWhereTheBossWarped) {
  const auto warps_to = [](int x, int y) {
    return Sets{fmt::format("script=[{{tick=1, unit='b', do='set', at=[{}, {}]}}]", x, y)};
  };
  EXPECT_EQ(reason(warps_to(44, 50), 15), "idle");
  Fight fight(toml, warps_to(45, 53));
  EXPECT_EQ(fight.run(15).reason("p"), "boss_warped");
  EXPECT_EQ(goal_of(fight), (Tile{56, 46}));  // 7 squares along (5, -3).
}

TEST(PetFollow, BossWarpedFallsBackToMovingAwayFromTheBoss) {
  // The boss warps in to the east and walks through to the west, of a corridor that is shut in the
  // west.
  const Sets sets = only_floor({{48, 50, 12, 1}}) + at("b", 8) +
                    Sets{"types.hero.solid=false", "types.hero.speed=25",
                         "script=[{tick=1, unit='b', do='set', at=[52, 50]}, {tick=2, unit='b', "
                         "do='move', to=[48, 50]}]"};
  EXPECT_EQ(how(sets, 15), "boss_warped from_boss");
}

TEST(PetFollow, IsPushedWithinTwoSquaresOfTheBoss) {
  EXPECT_EQ(reason(at("b", -2, 1)), "idle");
  Fight fight(toml, at("b", -2));
  EXPECT_EQ(fight.run(0).reason("p"), "push");
  EXPECT_THAT(squared_distance(goal_of(fight), {48, 50}), AllOf(Ge(3 * 3), Le(7 * 7)));
}

TEST(PetFollow, PushFallsBackToAwayFromTheBossAndThenTowardIt) {
  // The boss is round a corner, so that it sees no square to send the pet to.
  const Sets corner = at("b", 0, -2) + only_floor({{50, 48, 1, 3}, {50, 50, 9, 1}});
  EXPECT_EQ(how(corner), "push from_boss");
  EXPECT_EQ(how(at("b", 0, -2) + only_floor({{50, 48, 1, 3}})), "push to_predicted");
}

TEST(PetFollow, WandersByItsChanceToThreeToFiveSquaresFromTheBoss) {
  const auto scenario = load(toml, {cell("aip2", 30)});
  double wanders = 0;
  for (std::uint64_t seed = 1; seed <= 600; ++seed) {
    Fight fight(scenario, seed);
    const Roll roll = fight.trace("p").rolls.at(0);
    ASSERT_EQ(fight.reason("p"), roll.value < 30 ? "ambient" : "idle");
    if (roll.value >= 30) continue;
    ++wanders;
    ASSERT_THAT(squared_distance(goal_of(fight), {45, 50}), AllOf(Ge(9), Le(25)));
  }
  EXPECT_NEAR(wanders / 600, 0.3, 0.06);
  EXPECT_EQ(Fight(toml, {}).run().metric("p.distance"), 0);
}

TEST(PetFollow, AmbientFallsBackToThePredictedLocation) {
  const Sets corner =
      at("b", -6, -1) + only_floor({{44, 49, 1, 2}, {44, 50, 7, 1}}) + Sets{cell("aip2", 100)};
  EXPECT_EQ(how(corner), "ambient to_predicted");
}

TEST(PetFollow, IdlesForFifteenFrames) {
  Fight fight(toml, {});
  EXPECT_EQ(fight.run(14).metric("p.decisions"), 1);
  EXPECT_EQ(fight.run(15).metric("p.decisions"), 2);
}

TEST(PetFollow, WithoutABossItOnlyFightsAndWanders) {
  const Sets alone = bossless + at("b", 60);
  EXPECT_EQ(reason(alone), "idle");
  EXPECT_EQ(reason(alone + Sets{cell("aip2", 100)}), "ambient");
  EXPECT_EQ(reason(alone + skill(1, melee) + foes({{2, 0}})), "melee");
  EXPECT_EQ(reason(at("b", 60) + life(0, "b") + Sets{"types.pet.ai.goes_with_boss=false"}), "idle");
}

TEST(PetMetrics, GiveIdleShareDistanceAndTimeToFirstAttack) {
  // The enemy appears at tick 20, and the pet, which looks every 15 frames, strikes at 30.
  Fight fight(toml, skill(1, melee) + Sets{"ticks=100", "spawn.e1.at=[52, 50]",
                                           "script=[{tick=20, unit='e1', do='spawn'}]"});
  fight.run();
  EXPECT_EQ(fight.metric("p.first_attack_ms"), 30 * 40);
  EXPECT_EQ(fight.metric("p.idle_share"), 300);
  EXPECT_EQ(fight.metric("p.boss_distance"), 5000);
}

TEST(PetMetrics, ALifeWithoutAnAttackCountsWhole) {
  Fight fight(toml, {"script=[{tick=25, unit='p', do='set', hp=0}]"});
  EXPECT_EQ(fight.run().metric("p.first_attack_ms"), 1000);
}

}  // namespace skirmish::test::yard
