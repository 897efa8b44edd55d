#include "tests/models/pet/yard.hpp"

// Rules of the game that lie outside the AI's description.
namespace skirmish::test::yard {

TEST(PetCurses, WorkAtAFifthOnAnImmuneAndInFullOnAnyOther) {
  const auto resistance_after = [](int own) {
    const Sets sets =
        foes({{9, 0}}) +
        skill(1, debuff, "auratargetstate='shine', aurastat1='fireresist', aurastatcalc1=-64") +
        Sets{"types.pet.ai.behavior_flags=2", fmt::format("types.foe.resist_fire={}", own)};
    return Fight(toml, sets).run(1).stat("e1", Stat::resist_fire) / 100;
  };
  EXPECT_EQ(resistance_after(99), 99 - 64);
  EXPECT_EQ(resistance_after(100), 100 - 12);
  EXPECT_EQ(resistance_after(130), 130 - 12);
}

TEST(PetWarps, OffscreenComesFirstEvenBeyondTheWarpDistance) {
  Fight fight(toml, {"types.pet.ai.warp_distance=12", "spawn.b.at=[20, 50]"});
  EXPECT_EQ(fight.run(0).events("follow", "p").at(0).detail, "offscreen");
}

TEST(PetWarps, APetTypeWithWarpComesAlongAndThenMakesWay) {
  const auto fight = [](int warp) {
    return Sets{"d2.skills.call={summon='dog', pettype='hound', petmax=9}",
                fmt::format("d2.pettype.hound.warp={}", warp),
                "types.pet.ai={summon='call', boss='b'}",
                "script=[{tick=3, unit='b', do='set', at=[70, 50]}]"};
  };
  Fight along(toml, fight(1));
  EXPECT_EQ(along.run(4).events("teleport", "p").size(), 1);
  EXPECT_EQ(along.run(5).reason("p"), "boss_warped");
  EXPECT_THAT(Fight(toml, fight(0)).run(30).events("teleport", "p"), IsEmpty());
}

TEST(PetDamage, SkillDamageAddsThatSkillsPhysicalDamageAtTheBosssLevel) {
  const Sets sets{
      "d2.skills.call={summon='dog', petmax=9, HitShift=8, MinDam=20, MaxDam=20, MinLevDam1=3, "
      "MaxLevDam1=3, EType='cold', EMin=7, EMax=7}",
      "d2.monstats.dog.SkillDamage='call'",
      "types.pet.ai={summon='call', level=5, boss='b', mode_attack_type='melee', "
      "mode_attack_mode='A1'}"};
  EXPECT_EQ(Fight(toml, sets + foes({{2, 0}})).run(0).values_of("hit", "p").at(0), 10 + 20 + 4 * 3);
}

TEST(PetDamage, ASkillWithoutDamageTakesItsMissiles) {
  const auto first_hit = [](const Sets& missiles) {
    const Sets sets =
        skill(1, ranged, "srvmissilea='dart'") + Sets{cell("Sk1lvl", 3)} + foes({{9, 0}});
    return Fight(toml, sets + missiles).run(0).values_of("hit", "p").at(0);
  };
  const std::string own = "{HitShift=8, EType='fire', EMin=5, EMax=5, MinELev1=2, MaxELev1=2}";
  EXPECT_EQ(first_hit({"d2.missiles.dart=" + own}), 5 + 2 * 2);
  EXPECT_EQ(first_hit({"d2.missiles.dart={SubMissile1='spark'}", "d2.missiles.spark=" + own}),
            5 + 2 * 2);
  EXPECT_EQ(
      first_hit({"d2.missiles.dart=" + own, "d2.missiles.dart.Skill='lore'",
                 "d2.skills.lore={HitShift=8, MinDam=30, MaxDam=30, MinLevDam1=1, MaxLevDam1=1}"}),
      30 + 2);
  EXPECT_EQ(first_hit({"d2.missiles.dart={SrcDamage=64}"}), 10 / 2);
  EXPECT_EQ(first_hit({"d2.missiles.dart={SubMissile1='dart'}"}), 0);
}

namespace {

Sets linking(int most, int at_once) {
  return skill(1, debuff,
               fmt::format(
                   "srvdofunc=162, auratargetstate='shine', auralencalc=500, aurarangecalc=5, "
                   "calc1=40, calc2={}, calc3={}",
                   most, at_once)) +
         foes({{9, 0}, {11, 0}, {12, 0}, {20, 0}}) +
         Sets{"types.pet.ai.behavior_flags=2", "skills.hit.damage=50"};
}

}  // namespace

TEST(HealthLink, EachLinkedEnemyTakesAShareOfABlowOnAnother) {
  Fight fight(toml, linking(9, 2) +
                        Sets{"script=[{tick=1, unit='b', do='cast', skill='hit', target='e1'}]"});
  fight.run(9);  // Before the second cast.
  EXPECT_EQ(fight.hp("e1"), 100000 - 50);
  EXPECT_EQ(fight.hp("e2"), 100000 - 50 * 40 / 100);
  EXPECT_EQ(fight.hp("e3"), 100000);
  EXPECT_EQ(fight.metric("p.damage_dealt"), 20);
}

TEST(HealthLink, NoMoreAreMadeThanItCanHold) {
  EXPECT_THAT(Fight(toml, linking(2, 1)).run(99).targets_of("state_on", "p"),
              ElementsAre("e1", "e2"));
  EXPECT_THAT(Fight(toml, linking(2, 3)).run(99).targets_of("state_on", "p"),
              ElementsAre("e1", "e2"));
}

TEST(PetCleave, HitsAllInItsArcWithinReach) {
  // A quarter of a circle, so 45 degrees to each side.
  Fight fight(toml,
              skill(1, melee, "SrcDam=128, srvdofunc=164, calc1=50, calc2=4, calc5=2, calc6=8") +
                  foes({{1, 0}, {2, 1}, {1, 2}, {-2, 0}, {5, 0}}));
  fight.run(0);
  for (const char* inside : {"e1", "e2"}) EXPECT_EQ(fight.hp(inside), 100000 - (15 + 4)) << inside;
  for (const char* outside : {"e3", "e4", "e5"}) EXPECT_EQ(fight.hp(outside), 100000) << outside;
}

TEST(PetDamage, ACrushingBlowTakesAShareOfTheVictimsLifeByItsRank) {
  for (const auto& [elite, divisor] : {std::pair("normal", 4), {"boss", 8}, {"player", 10}}) {
    const Sets sets{
        "d2.skills.call={summon='dog', petmax=9, passivestat1='item_crushingblow', "
        "passivecalc1=100}",
        "types.pet.ai={summon='call', boss='b', mode_attack_type='melee', mode_attack_mode='A1'}",
        fmt::format("d2.targets.foe.elite='{}'", elite),
        "d2.difficultylevels.Normal.PetDamagePercentVSPlayer=100"};
    EXPECT_EQ(Fight(toml, sets + foes({{2, 0}})).run(0).values_of("hit", "p").at(0),
              10 + 100000 / divisor);
  }
}

TEST(PetMissiles, FlyAtTheirSpeedAndNoFurtherThanTheirRange) {
  const auto hits = [](int frames) {
    // 48/64 of a square a frame.
    return Fight(toml, skill(1, ranged, "SrcDam=128, srvmissile='dart'") + foes({{20, 0}}) +
                           Sets{fmt::format("d2.missiles.dart={{Vel=16, Range={}}}", frames)})
        .run(35)
        .events("hit", "p");
  };
  EXPECT_THAT(hits(50).at(0).tick, AllOf(Ge(25), Le(26)));  // To the edge of the body.
  EXPECT_THAT(hits(20), IsEmpty());                         // 15 squares.
}

TEST(PetBoss, APetLeavesAtItsNextUpdateAfterItsBossHasDied) {
  const Sets killed{"script=[{tick=3, unit='b', do='set', hp=0}]"};
  Fight bound(toml, killed);
  EXPECT_EQ(bound.run(14).status("p"), Status::alive);
  EXPECT_NE(bound.run(15).status("p"), Status::alive);  // It idles for 15 frames.
  EXPECT_EQ(Fight(toml, killed + Sets{"types.pet.ai.goes_with_boss=false"}).run(100).status("p"),
            Status::alive);
}

}  // namespace skirmish::test::yard
