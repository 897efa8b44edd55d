#include "tests/models/tactics/board.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test::board {
namespace {

Sets ai(const std::string& keys) { return {"types.soldier.ai={" + keys + "}"}; }
const Sets e1_is_an_ally{"spawn.e1.faction='us'"};
const Sets corridor{"map.walls=[[15, 19, 15, 1], [15, 21, 15, 1]]"};

}  // namespace

TEST(TacticsHold, ItStraysNoFurtherThanItsRangeAndWalksToItsPost) {
  EXPECT_EQ(first_turn(against({{{3, 0}}}) + ai("hold_range=2")), "2,0 sword e1");
  EXPECT_EQ(first_turn(against({{{4, 0}}}) + ai("hold_range=2")), "2,0 tactics.defend");
  EXPECT_EQ(first_turn(against({{{2, 0}}}) + ai("hold_range=0")), "0,0 tactics.defend");
  Fight fight(toml, against({{{3, 0}}}) + ai("hold_at=[20, 30]"));
  EXPECT_EQ(fight.run(19).tile("u"), (Tile{20, 24}));
  EXPECT_EQ(fight.run(90).tile("u"), (Tile{20, 30}));
}

TEST(TacticsHold, ItGoesRoundAlliesAndLongWallsToItsPost) {
  const Sets post = ai("hold_at=[22, 20], move_range=2");
  EXPECT_EQ(Fight(toml, against({{{1, 0}}}) + e1_is_an_ally + post).run().tile("u"),
            (Tile{22, 20}));
  EXPECT_EQ(Fight(toml, against({}) + post + Sets{"map.walls=[[21, 5, 1, 31]]"}).run().tile("u"),
            (Tile{22, 20}));
}

TEST(TacticsSupport, WithACastTimeItRetreatsBeforeItHeals) {
  Fight fight(toml, against({{{1, 0}}}, "{tick=10, unit='u', do='set', hp=1},") + knows("'cure'") +
                        Sets{"skills.cure.cast_ms=1500"});
  EXPECT_EQ(fight.run(19).tile("u"), (Tile{16, 20}));
  EXPECT_GT(fight.run(40).hp("u"), 1);
}

TEST(TacticsPassing, ItGoesThroughAlliesButNotEnemiesAndEndsOnAFreeTile) {
  const Sets passes = corridor + ai("passes_allies=true");
  const Sets file = against({{{1, 0}}, {{5, 0}, 3}, {{2, 0}}}) + Sets{"spawn.e3.faction='us'"};
  EXPECT_EQ(first_turn(passes + file + e1_is_an_ally), "4,0 sword e2");
  EXPECT_EQ(Fight(toml, passes + file + e1_is_an_ally).run(19).metric("u.distance"), 4000);
  EXPECT_EQ(first_turn(passes + file), "0,0 sword e1");
  EXPECT_EQ(first_turn(corridor + file + e1_is_an_ally), "0,0 tactics.defend");
  EXPECT_EQ(first_turn(passes + against({{{4, 0}}, {{5, 0}}}) + e1_is_an_ally),
            "3,0 tactics.defend");
}

TEST(TacticsSupport, ItMovesToHealAnAllyBeforeItAttacks) {
  const auto turn = [](int life) {
    return first_turn(against({{{-10, 0}}, {{1, 0}}},
                              fmt::format("{{tick=0, unit='e1', do='set', hp={}}}", life)) +
                      e1_is_an_ally + knows("'sword', 'cure'") + ai("heal_allies_below=50"));
  };
  EXPECT_EQ(turn(499), "-2,0 cure");
  EXPECT_EQ(turn(500), "0,0 sword e2");
}

TEST(TacticsSupport, ItBuffsItselfAndThenItsAllies) {
  Fight fight(toml,
              against({{{2, 0}}}) + e1_is_an_ally + knows("'pose'") + ai("buffs_allies=true"));
  EXPECT_THAT(fight.run(39).targets_of("cast", "u"), ElementsAre("u", "e1", ""));
}

TEST(TacticsTaunts, ItTauntsAnEnemyOffAnAlly) {
  const Sets sets =
      against({{{-5, 0}}, {{-3, 0}}}, "{tick=0, unit='e2', do='attack', target='e1'}") +
      e1_is_an_ally + knows("'sword', 'jeer'") + Sets{"skills.jeer={kind='hate', taunt_ms=1000}"};
  EXPECT_EQ(first_turn(sets), "0,0 jeer");
}

TEST(TacticsTaunts, ATauntedUnitHasOneTargetWhileThatLasts) {
  const Sets sets = against({{{1, 0}, 5}, {{-1, 0}}},
                            "{tick=12, unit='e2', do='cast', skill='cure', target='u'},") +
                    Sets{"skills.cure={kind='hate', taunt_ms=1500}"};
  EXPECT_THAT(Fight(toml, sets).run(49).targets_of("hit", "u"),
              ElementsAre("e1", "e2", "e2", "e1"));
}

TEST(TacticsAwareness, ItCanAnswerAShotFromBeyondIt) {
  const Sets shot = against({{{5, 0}}}, "{tick=12, unit='e1', do='cast', skill='bow', target='u'}");
  EXPECT_EQ(Fight(toml, shot + ai("awareness=2")).run(29).count("hit", "u"), 0);
  EXPECT_EQ(Fight(toml, shot + ai("awareness=2, answers_attacks=true")).run(29).count("hit", "u"),
            1);
}

class TacticsLint : public Cli {};

TEST_F(TacticsLint, WarnsOfASkillThatOutreachesAwareness) {
  const auto findings = [&](const std::string& keys) {
    return command({"lint",
                    write_file(at("board.toml"), load(toml, knows("'bow'") + ai(keys))->resolved)})
        .out;
  };
  // A range of 5 reaches [3, 4].
  EXPECT_THAT(findings("awareness=6"), AllOf(HasSubstr("reaches 7 steps"), HasSubstr("may ignore"),
                                             HasSubstr("under fire")));
  EXPECT_THAT(findings("awareness=7"), Not(HasSubstr("reaches")));
  EXPECT_THAT(findings("awareness=6, notices_in_range=true, answers_attacks=true"),
              Not(HasSubstr("reaches")));
}

TEST(TacticsDefence, ItStopsHalfOfWhatAResistanceLetsThrough) {
  const auto damage = [](int resistance) {
    return Fight(toml,
                 against({{{5, 0}}}, "{tick=15, unit='e1', do='cast', skill='bow', target='u'}") +
                     ai("awareness=2") +
                     Sets{"skills.bow.damage=40",
                          fmt::format("types.soldier.resist_physical={}", resistance)})
        .run(19)
        .values_of("hit", "e1");
  };
  EXPECT_THAT(damage(0), ElementsAre(20));
  EXPECT_THAT(damage(50), ElementsAre(10));
  EXPECT_THAT(damage(-50), ElementsAre(30));
}

TEST(TacticsImmunity, ItTakesTheSkillThatHarmsAndDefendsIfNoneDoes) {
  const Sets sets =
      against({{{1, 0}}}) + Sets{"types.foe.immune_to='physical'", "skills.bow.element='fire'"};
  EXPECT_EQ(first_turn(sets + knows("'sword', 'bow'")), "0,0 bow e1");
  EXPECT_EQ(first_turn(sets), "0,0 tactics.defend");
}

}  // namespace skirmish::test::board
