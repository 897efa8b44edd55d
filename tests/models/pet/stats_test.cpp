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

TEST(MonsterBlocking, NeedsAShieldOrAnOverrideAndStopsAt75) {
  const auto chance = [](const std::string& held, const Sets& sets = {}) {
    return Fight(toml, Sets{cell("ToBlock", 40), "d2.monstats2.dog.SHv='" + held + "'"} + sets)
               .run(0)
               .stat("p", Stat::block) /
           100;
  };
  EXPECT_EQ(chance(""), 0);
  EXPECT_EQ(chance("kit"), 40);
  EXPECT_EQ(chance("nil,sml,buc,tch"), 20);
  EXPECT_EQ(chance("", {cell("NoShldBlock", 1)}), 40);
  EXPECT_EQ(chance("", {cell("ShieldBlockOverride", 1), cell("ToBlock", 90)}), 75);
  EXPECT_EQ(chance("kit", {cell("ShieldBlockOverride", 2)}), 0);
}

TEST(MonsterStuns, NeverTakeABossAndAUniqueOneTimeInTen) {
  const auto share = [](const std::string& elite, const std::string& element,
                        const std::string& state) {
    Fight fight(toml, foes({{2, 0}}) +
                          skill(1, melee, "SrcDam=128, ELen=2, EType='" + element + "'") +
                          Sets{"d2.targets.foe.elite='" + elite + "'", "ticks=10000"});
    const std::vector<Seen> states = fight.run().events("state_on", "p");
    return static_cast<double>(std::ranges::count(states, state, &Seen::detail)) /
           fight.count("hit", "p");
  };
  EXPECT_EQ(share("normal", "stun", "d2.stunned"), 1);
  EXPECT_EQ(share("player", "stun", "d2.stunned"), 1);
  EXPECT_EQ(share("boss", "stun", "d2.stunned"), 0);
  // Three standard errors of 1,000 blows.
  EXPECT_NEAR(share("unique", "stun", "d2.stunned"), 0.1, 0.03);
  EXPECT_NEAR(share("champion", "stun", "d2.stunned"), 0.1, 0.03);
  EXPECT_EQ(share("normal", "frze", "d2.frozen"), 1);
  for (const char* elite : {"unique", "boss", "player"})
    EXPECT_EQ(share(elite, "frze", "d2.cold"), 1) << elite;
}

TEST(PrimeEvils, DealFourTimesTheirDamageToAPetAndNoMoreToAPlayer) {
  const auto blow = [](int prime, const Sets& sets = {}) {
    return Fight(toml,
                 rat +
                     Sets{fmt::format(
                         "d2.monstats.rat={{noRatio=1, minHP=9, A1MinD=7, A1MaxD=7, primeevil={}}}",
                         prime)} +
                     sets)
        .run(0)
        .values_of("hit", "e1")
        .at(0);
  };
  EXPECT_EQ(blow(0), 7);
  EXPECT_EQ(blow(1), 28);
  EXPECT_EQ(blow(1, at("b", 3)), 7);
}

}  // namespace skirmish::test::yard
