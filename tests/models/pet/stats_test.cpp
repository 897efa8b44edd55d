#include "tests/models/pet/yard.hpp"

// What the game's tables and code give a monster or a summon.
namespace skirmish::test::yard {
namespace {

/// `e1` is a rat of level 1 beside the pet, whose life is all from monlvl.
const Sets rat =
    foes({{2, 0}}) + Sets{"d2.monstats.rat={Level=1, minHP=100, maxHP=100}",
                          "types.rat={model='pet', ai.monster='rat'}", "spawn.e1.type='rat'"};

}  // namespace

TEST(MonsterLevels, TheGameTypePicksTheColumns) {
  const auto life = [](const std::string& cells, const Sets& sets = {}) {
    return Fight(toml, rat + Sets{"d2.monlvl.1={" + cells + "}"} + sets).run(0).hp("e1");
  };
  EXPECT_EQ(life("HP=200, L-HP=300"), 300);
  EXPECT_EQ(life("HP=200, L-HP=300", {"d2.game_type='non_ladder'"}), 200);
  EXPECT_EQ(life("HP=200, L-HP=300", {"d2.game_type='single_player'"}), 300);
  EXPECT_EQ(life("L-HP=300"), 300);
  EXPECT_EQ(life("HP=200"), 200);
}

TEST(MonsterLevels, AMonsterWithoutLifeIsRefusedUnlessItsTypeGivesSome) {
  EXPECT_THAT(load_error(toml, rat + Sets{"d2.monlvl.1={HP=200}", "d2.game_type='ladder'"}),
              HasSubstr(R"("rat" has no life, as "L-HP" is empty or 0 in the row "1" of monlvl)"));
  const Sets hell = rat + Sets{"d2.monlvl.1={'HP(H)'=200}", "types.rat.ai.difficulty='hell'"};
  EXPECT_THAT(load_error(toml, hell), HasSubstr("MaxHP(H)"));
  EXPECT_EQ(Fight(toml, hell + Sets{"types.rat.hp=7"}).run(0).hp("e1"), 7);
}

}  // namespace skirmish::test::yard
