#include <set>

#include "tests/models/automata/lab.hpp"

namespace skirmish::test {
namespace {

/// The skill unit at each place of his row has that place's number. Those that attack have no
/// element, so they deal only the hit that his class adds. His rage is worth 300.
Sets selupan() {
  Sets sets =
      of_class(459) +
      Sets{"types.mob.ai={monster=459}",
           "mu.monster.459.Attribute=2",
           "types.player.hp=2000000000",
           plain_class(457),
           plain_class(458),
           "mu.monster.457.Attribute=0",
           "mu.monster.458.Attribute=0",
           "mu.skill_element.1={Type=6, ContinuanceTime=-1, IncAndDecType=11, IncAndDecValue=300}"};
  std::string row;
  for (int place = 0; place < 10; ++place) {
    const bool attacks = place <= 3 || place == 6;
    row += fmt::format("{0}Type{1}=0, Unit{1}={2}", place > 0 ? ", " : "", place + 1, place);
    sets.push_back(fmt::format("mu.skill_unit.{}={{TargetType={}, Slot1={}}}", place,
                               attacks ? 1 : 2, place == 9 ? 1 : -1));
  }
  return sets + Sets{"mu.skill.459={" + row + "}"};
}

std::set<int> skill_units_used(const Fight& fight) {
  std::set<int> used;
  for (const Seen& cast : fight.events("cast", "m")) {
    if (cast.detail.starts_with("mu.skill_unit.")) used.insert(cast.detail.back() - '0');
  }
  return used;
}

/// Maya is `m`, and her hand is `g`. Her ice storm is skill unit 1, and her shower 2.
Sets maya() {
  return of_class(364) + Sets{plain_class(362),
                              "mu.monster.362.Attribute=0",
                              "mu.monster.1.Attribute=0",
                              "types.mob.ai={monster=364, hands='g', wave='q'}",
                              "types.imp={model='automata', ai={monster=1}}",
                              "spawn.q={name='q', type='imp', faction='mobs', at=[5, 5]}",
                              "spawn.p.at=[59, 39]",
                              "mu.group.1={member={0={Monster=362, StartAI=0, X=40, Y=20}}}",
                              "mu.skill.364={Type1=31, Unit1=1, Type2=1, Unit2=2}",
                              "mu.skill_element.1={Type=20}",
                              "mu.skill_unit.1={TargetType=1, Slot1=1}",
                              "mu.skill_unit.2={TargetType=1, Slot1=1}"};
}

}  // namespace

TEST(Selupan, FallsFirstAndThenUsesASkillEachSecondAndNeverAPlainAttack) {
  Fight fight(lab_toml, selupan());
  EXPECT_THAT(fight.run(35).ticks_of("cast", "m"), ElementsAre(0, 10, 20, 30));
  EXPECT_EQ(fight.events("cast", "m")[0].detail, "mu.skill_unit.0");
  EXPECT_EQ(fight.run().metric("m.skill.mu.attack"), 0);
  EXPECT_THAT(Fight(lab_toml, selupan() + Sets{"mu.server.selupan_delay_ms=2500"})
                  .run(60)
                  .ticks_of("cast", "m"),
              ElementsAre(0, 25, 50));
}

TEST(Selupan, EachSkillMultipliesTheDamageThatDefenceLeaves) {
  std::map<std::string, std::int64_t> damage;
  for (const Seen& hit :
       Fight(lab_toml,
             selupan() + Sets{"types.mob.damage=110", "types.player.defence=20", life("m", 700)})
           .run()
           .events("hit", "m"))
    damage[hit.detail] = hit.value;
  constexpr int raging = 110 + 300 - 20 / 2;
  EXPECT_THAT(damage, testing::UnorderedElementsAre(
                          std::pair("mu.selupan.fall", (110 - 20 / 2) * 250 / 100),
                          std::pair("mu.selupan.poison", raging * 200 / 100),
                          std::pair("mu.selupan.ice_storm", raging * 220 / 100),
                          std::pair("mu.selupan.ice_strike", raging * 230 / 100),
                          std::pair("mu.skill_unit.6", raging)));
}

TEST(Selupan, HisLifeDecidesHisSkillsAndHisRage) {
  struct Case {
    int hp;
    int rage;
    std::set<int> skills;
  };
  for (const Case& one :
       {Case{810, 0, {0, 1, 2, 3, 7}},
        {809, 1, {0, 1, 2, 3, 6, 7, 9}},
        {600, 2, {0, 1, 2, 3, 6, 7, 9}},
        {500, 2, {0, 1, 2, 3, 5, 6, 7, 9}},
        {400, 3, {0, 1, 2, 3, 4, 5, 6, 7, 9}},
        {200, 4, {0, 1, 2, 3, 4, 5, 6, 7, 9}},
        {100, 0, {0, 1, 2, 3, 7}},  // At exactly 10% he keeps the pattern that he had.
        {99, 4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}}) {
    Fight fight(lab_toml, selupan() + Sets{life("m", one.hp)});
    EXPECT_EQ(skill_units_used(fight.run()), one.skills) << one.hp;
    EXPECT_EQ(fight.stat("m", Stat::attack), 300 * one.rage) << one.hp;
  }
}

TEST(Selupan, OnlyAnElementOfType6CountsTowardHisRage) {
  const Sets armoured{
      "mu.skill_element.2={Type=5, ContinuanceTime=-1, IncAndDecType=11, IncAndDecValue=70}",
      "mu.skill_unit.9.Slot2=2"};
  Fight fight(lab_toml, selupan() + armoured + Sets{life("m", 600)});
  EXPECT_EQ(fight.run(20).stat("m", Stat::attack), 2 * 300);
}

TEST(Selupan, HealedHeCalmsDown) {
  Fight fight(lab_toml, selupan() + Sets{"script=[{tick=0, unit='m', do='set', hp=300}, "
                                         "{tick=50, unit='m', do='set', hp=900}]"});
  EXPECT_EQ(fight.run(49).stat("m", Stat::attack), 900);
  EXPECT_EQ(fight.run(51).stat("m", Stat::attack), 0);
}

TEST(Selupan, HisSummonsGoWhenHeDies) {
  Fight fight(lab_toml, selupan() + Sets{"script=[{tick=0, unit='m', do='set', hp=300}, "
                                         "{tick=900, unit='m', do='set', hp=0}]"});
  EXPECT_EQ(fight.run(899).status("m#0"), Status::alive);
  EXPECT_LE(axis_distance(fight.tile("m#0"), fight.tile("m")), 2);
  EXPECT_EQ(fight.run(901).status("m#0"), Status::left);
}

TEST(Maya, SendsIceStormsOverTheWholeMapWhileHerWaveLives) {
  EXPECT_EQ(Fight(lab_toml, maya() + Sets{"mu.server.ice_storm_rate=-1"}).run().count("hit"), 0);
  Fight fight(lab_toml, maya() + Sets{"mu.server.ice_storm_rate=999"});
  EXPECT_NEAR(fight.run().count("hit", "m"), 200, 41);  // One in ten, within three standard errors.
  EXPECT_EQ(fight.metric("m.skill.mu.skill_unit.2"), 0);
  EXPECT_EQ(fight.status("g"), Status::absent);
}

TEST(Maya, ThenCallsHerHandShowersEveryTwentySecondsAndGoesWithIt) {
  Fight fight(lab_toml, maya() + Sets{"mu.server.ice_storm_rate=-1",
                                      "script=[{tick=10, unit='q', do='set', hp=0}, "
                                      "{tick=500, unit='g', do='set', hp=0}]"});
  EXPECT_THAT(fight.run(900).ticks_of("spawn", "g"), ElementsAre(10));
  EXPECT_THAT(fight.ticks_of("hit", "m"), ElementsAre(11, 211, 411));
  EXPECT_THAT(fight.ticks_of("leave", "m"), ElementsAre(500));
}

TEST(Maya, AHandWithoutHerIsReportedAndOnlySheHasHands) {
  EXPECT_THAT(approximations(maya()), IsEmpty());
  EXPECT_THAT(approximations(of_class(362)), ElementsAre(HasSubstr("without her broken shower")));
  EXPECT_THAT(load_error(lab_toml, {"types.mob.ai.hands='g'"}),
              HasSubstr(R"("hands" is for Maya)"));
  EXPECT_THAT(load_error(lab_toml, {"types.mob.ai.wave='g'"}),
              HasSubstr(R"("wave" needs "hands")"));
}

TEST(Reinforcements, EachCallBringsAnotherCopyWhileThereIsOne) {
  Fight fight(lab_toml, always("Type=65") + skill(30, "Type=1") +
                            Sets{"mu.spawn=[{Monster=1, Map=3, X=5, Y=5, Stage=6, Count=2}]",
                                 "spawn.g={name='g', model='automata', map=3, stage=6, copies=3, "
                                 "faction='mobs', wait=true}",
                                 "types.mob.ai.reinforcements='g'"});
  EXPECT_EQ(fight.run(0).metric("g.spawns"), 2);
  EXPECT_EQ(fight.run(1).metric("g.spawns"), 4);
  EXPECT_EQ(fight.run(9).metric("g.spawns"), 6);
}

TEST(ShortPush, MovesAListedPlayerByTwoTilesAtMost) {
  const Sets pushing = once("Type=23") + skill(2, "Type=9, IncAndDecValue=10");
  EXPECT_EQ(Fight(lab_toml, pushing).run(0).tile("p"), (Tile{31, 20}));
  EXPECT_EQ(Fight(lab_toml, pushing + Sets{"mu.short_push=['player']"}).run(0).tile("p"),
            (Tile{23, 20}));
}

TEST(Selupan, CastsNothingUntilHisTeleportIsOver) {
  Fight fight(lab_toml,
              selupan() + Sets{"mu.skill_element.2={Type=17}", "mu.skill_unit.7.Slot1=2"});
  const Tick jump = fight.run().ticks_of("teleport", "m").at(0);
  const Tick end = fight.ticks_of("state_off", "m").at(0);
  EXPECT_THAT(end - jump, AllOf(Ge(12), Le(21)));
  EXPECT_THAT(fight.ticks_of("cast", "m"), Each(testing::AnyOf(Le(jump), Ge(end + 1))));
}

TEST(Selupan, HisEggsAreReported) {
  EXPECT_THAT(approximations(selupan()), ElementsAre(HasSubstr("spider eggs")));
}

TEST(Maya, IsReportedWithoutHands) {
  EXPECT_THAT(approximations(of_class(364)), ElementsAre(HasSubstr("no `ai.hands`")));
}

}  // namespace skirmish::test
