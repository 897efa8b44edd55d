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

TEST(SummonLevels, GoByTheSkillsRoutineAndAddTheLevelsRatesBeforePercentages) {
  const auto summon = [](int routine) {
    Fight fight(
        toml,
        {fmt::format("d2.skills.call={{summon='dog', petmax=9, srvdofunc={}, calc2='ulvl + 1', "
                     "passivestat1='item_tohit_percent', passivecalc1=50}}",
                     routine),
         "d2.boss.b={level=20, skills={call=2}}", cell("A1TH", 30), cell("AC", 5),
         "d2.monlvl={17={TH=170, AC=17}, 20={TH=200, AC=20}, 21={TH=210, AC=21}}",
         "types.pet.ai={summon='call', boss='b'}"});
    fight.run(0);
    return std::array<std::int64_t, 3>{fight.world().type(fight.id("p")).level,
                                       fight.stat("p", Stat::attack_rate),
                                       fight.stat("p", Stat::defence_rate)};
  };
  EXPECT_THAT(summon(56), ElementsAre(2 + 15, (30 + 170) * 3 / 2, 5 + 17));
  EXPECT_THAT(summon(119), ElementsAre(21, (30 + 210) * 3 / 2, 5 + 21));
  EXPECT_THAT(summon(115), ElementsAre(21, 30 * 3 / 2, 5));
  EXPECT_THAT(summon(49), ElementsAre(20, 30 * 3 / 2, 5));
}

}  // namespace skirmish::test::yard
