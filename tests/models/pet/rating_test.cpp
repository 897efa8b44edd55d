#include <set>

#include "tests/models/pet/yard.hpp"
#include "tests/support/present.hpp"

// A skill at level 1 starts at 1. An enemy 10 squares off adds nothing to Melee or Ranged.
namespace skirmish::test::yard {
namespace {

const Sets one_foe = foes({{10, 0}});

std::vector<std::string> gathered(const Sets& sets) {
  std::vector<std::string> names;
  for (const Candidate& one : Fight(toml, sets).trace("p").candidates) {
    if (one.choice == "skill") names.push_back(one.name);
  }
  return names;
}

}  // namespace

TEST(PetGather, EachTypeTakesMoreSkillsButNeverChargedOnes) {
  const Sets sets =
      skill(1, melee) + Sets{"d2.skills.taught={aitype=4}", "d2.skills.worn={aitype=4}",
                             "d2.skills.wand={aitype=4}", "types.pet.ai.skills={taught=1}",
                             "types.pet.ai.items={skills={worn=1}, charged={wand=1}}"};
  EXPECT_THAT(gathered(sets), ElementsAre("s1"));
  EXPECT_THAT(gathered(sets + Sets{cell("aip3", 1)}), ElementsAre("s1", "taught"));
  EXPECT_THAT(gathered(sets + Sets{cell("aip3", 2)}), ElementsAre("s1", "taught", "worn"));
  EXPECT_THAT(gathered(sets + Sets{cell("Sk1lvl", 0)}), IsEmpty());
}

TEST(PetGather, ItemBonusesCountOnlyIfAllowed) {
  const Sets sets =
      skill(1, melee) + one_foe + Sets{"types.pet.ai.items={all_skills=2, skills={s1=3}}"};
  EXPECT_EQ(rating(sets), 1);
  EXPECT_EQ(rating(sets + Sets{cell("aip3(N)", 1)}), 1 + 2 + 3);
}

TEST(PetGather, AModeAttackComesFirstAndOnlyWithASupportedType) {
  for (int aitype = none; aitype <= move_attack; ++aitype) {
    const bool supported =
        !std::set<int>{none, buff, debuff, aura, resurrect, passive}.contains(aitype);
    EXPECT_EQ(gathered(skill(1, melee) + Sets{cell("aip4", 4), cell("aip4(N)", aitype)}).front(),
              supported ? "mode_attack" : "s1")
        << aitype;
  }
}

TEST(PetRating, BaseIsAQuarterOfReqlevelPlusLevelPlusAibonus) {
  EXPECT_EQ(rating(skill(1, melee, "reqlevel=19, aibonus=7") + one_foe + Sets{cell("Sk1lvl", 3)}),
            4 + 3 + 7);
  EXPECT_EQ(rating(skill(1, melee, "reqlevel=20") + one_foe), 5 + 1);
}

TEST(PetRating, AModeAttackStartsAtItsBonusAndIgnoresResistance) {
  EXPECT_EQ(rating(one_foe + Sets{cell("aip4", 4), cell("aip4(N)", melee), cell("aip4(H)", 13),
                                  "types.foe.resist_physical=100"},
                   "mode_attack"),
            13);
}

TEST(PetRating, OnlyTheStrongestResistanceThresholdApplies) {
  for (const auto& [resist, boost] : std::vector<std::pair<int, int>>{{100, -20},
                                                                      {99, -10},
                                                                      {66, -10},
                                                                      {65, -5},
                                                                      {33, -5},
                                                                      {32, 0},
                                                                      {-32, 0},
                                                                      {-33, 5},
                                                                      {-65, 5},
                                                                      {-66, 10},
                                                                      {-99, 10},
                                                                      {-100, 20}}) {
    EXPECT_EQ(rating(skill(1, melee, "EType='fire'") + one_foe +
                     Sets{fmt::format("types.foe.resist_fire={}", resist)}),
              1 + boost)
        << resist;
  }
}

TEST(PetRating, EachETypeMeetsItsOwnResistance) {
  for (const auto& [type, stat] :
       std::vector<std::pair<std::string, std::string>>{{"", "physical"},
                                                        {"mag", "magic"},
                                                        {"ltng", "lightning"},
                                                        {"cold", "cold"},
                                                        {"frze", "cold"},
                                                        {"pois", "poison"}}) {
    EXPECT_EQ(rating(skill(1, melee, "EType='" + type + "'") + one_foe +
                     Sets{"types.foe.resist_" + stat + "=50"}),
              1 - 5)
        << type;
  }
  EXPECT_EQ(
      rating(skill(1, melee, "EType='stun'") + one_foe + Sets{"types.foe.resist_physical=50"}), 1);
}

TEST(PetRating, AProgressiveSkillGainsItsBonusUntilThreeChargesAndAFinisherSpendsThem) {
  const Sets monk =
      skill(1, melee, "progressive=1, aurastate='shine', SrcDam=128, prgdam=1, calc1=100") +
      skill(2, melee, "finishing=1, SrcDam=128") + foes({{2, 0}}) + Sets{cell("aip7(N)", 30)};
  EXPECT_EQ(rating(monk), 1 + 30 + 10);
  EXPECT_EQ(rating(monk, "s2"), 1 - 10 + 10);
  EXPECT_EQ(rating(monk, "s2", 20), 1 + 2 * 2 + 10);
  EXPECT_FALSE(skipped(monk, "s1", 20));
  EXPECT_TRUE(skipped(monk, "s1", 30));
  EXPECT_THAT(casts(monk, 40), ElementsAre("s1", "s1", "s1", "s2", "s1"));
  EXPECT_THAT(Fight(toml, monk).run(40).values_of("hit", "p"),
              ElementsAre(10, 10, 10, 10 + 3 * 10, 10));
}

TEST(PetRating, TheRandomBonusRunsFromZeroToItsParameter) {
  const auto scenario = load(toml, skill(1, melee) + one_foe + Sets{cell("aip7", 3)});
  std::set<std::int64_t> ratings;
  for (std::uint64_t seed = 1; seed <= 60; ++seed)
    ratings.insert(present(candidate(Fight(scenario, seed).trace("p"), "skill", "s1").total));
  EXPECT_THAT(ratings, ElementsAre(1, 2, 3, 4));
}

TEST(PetRating, TheRandomBonusReachesEveryRatedType) {
  for (const int aitype : {summon, melee, ranged, teleport, heal, area, steal, move_attack}) {
    const Sets sets = skill(1, aitype, "summon='pup', petmax=4") + one_foe + life(50);
    EXPECT_GT(rating(sets + Sets{cell("aip7", 30000)}), rating(sets)) << aitype;
  }
}

TEST(PetRating, MeleeGainsMediumWithinHalfItsMaxAndItsBonus) {
  EXPECT_EQ(rating(skill(1, melee) + foes({{7, 0}})), 1 + 10);
  EXPECT_EQ(rating(skill(1, melee) + foes({{7, 1}}) + Sets{cell("aip5(H)", 3)}), 1 + 3);
  EXPECT_TRUE(skipped(skill(1, melee)));
}

TEST(PetRating, RangedLosesMediumWithinHalfTheMeleeMaxAndLowForATargetInMeleeRange) {
  for (const int aitype : {ranged, area}) {
    EXPECT_EQ(rating(skill(1, aitype) + foes({{7, 1}}) + Sets{cell("aip6(H)", 3)}), 1 + 3);
    EXPECT_EQ(rating(skill(1, aitype) + foes({{7, 0}})), 1 - 10);
    EXPECT_EQ(rating(skill(1, aitype) + foes({{5, 0}})), 1 - 10);
    EXPECT_EQ(rating(skill(1, aitype) + foes({{4, 2}})), 1 - 10 - 5);
  }
  EXPECT_EQ(rating(skill(1, ranged) + foes({{4, 0}, {12, 0}}) + Sets{cell("aip6", 10)}), 1 - 5);
}

TEST(PetRating, BuffsGoToThePetThenTheBossThenOtherPlayersThenPets) {
  const auto buffed = [](const std::string& flags) {
    const Sets crowd{"spawn.ally.wait=false", "spawn.q.wait=false", "spawn.q.type='pup'",
                     "types.pup={model='pet', ai={monster='pup', boss='b'}}"};
    return Fight(toml, crowd + skill(1, buff, "aurastate='glow'" + flags))
        .run(100)
        .targets_of("cast", "p");
  };
  EXPECT_THAT(buffed(""), ElementsAre("p"));
  EXPECT_THAT(buffed(", TargetAlly=1"), ElementsAre("p", "b", "ally"));
  EXPECT_THAT(buffed(", TargetPet=1"), ElementsAre("p", "q"));
  EXPECT_THAT(buffed(", TargetAlly=1, TargetPet=1"), ElementsAre("p", "b", "ally", "q"));
}

TEST(PetRating, ABuffIsSkippedForAStateOfItsGroup) {
  EXPECT_THAT(casts(skill(1, buff, "aurastate='glow'") + skill(2, buff, "aurastate='gleam'") +
                        skill(3, buff, "aurastate='shine'"),
                    100),
              ElementsAre("s1", "s3"));
}

TEST(PetRating, ABuffIsOnlyChosenWhenFindingANewTarget) {
  // It lapses after 12 frames, but the target then persists for five updates.
  EXPECT_THAT(
      casts(skill(1, buff, "aurastate='glow', auralencalc=12") + skill(2, melee) + foes({{2, 0}}),
            70),
      ElementsAre("s1", "s2", "s2", "s2", "s2", "s2", "s2", "s1"));
}

TEST(PetRating, ADebuffWaitsForAPersistedTargetThatLacksItsGroup) {
  const Sets sets = skill(1, debuff, "auratargetstate='glow'") +
                    skill(2, debuff, "auratargetstate='gleam'") + skill(3, melee) + foes({{2, 0}});
  EXPECT_THAT(casts(sets, 30), ElementsAre("s3", "s1", "s3", "s3"));
}

TEST(PetRating, FlagTwoDebuffsTheNearestEnemiesWithoutRememberingThem) {
  const Sets sets = skill(1, debuff, "auratargetstate='glow'") + foes({{9, 0}, {6, 0}});
  EXPECT_THAT(casts(sets, 100), IsEmpty());
  Fight fight(toml, sets + Sets{cell("aip2(H)", 2)});
  EXPECT_THAT(fight.run(100).targets_of("cast", "p"), ElementsAre("e2", "e1"));
  EXPECT_EQ(fight.count("target", "p"), 0);
}

TEST(PetRating, SummonWeighsTheTargetsOnScreenAndInMeleeRange) {
  const Sets caller = skill(1, summon, "summon='pup', petmax=4");
  EXPECT_EQ(rating(caller + foes({{5, 0}, {9, 0}})), 1 - 10);
  EXPECT_EQ(rating(caller + foes({{5, 0}, {9, 0}, {9, 1}})), 1);
  EXPECT_EQ(rating(caller + foes({{5, 0}, {9, 0}, {9, 1}, {9, 2}, {9, 3}})), 1 + 2 * 2);
  EXPECT_EQ(rating(caller + foes({{4, 2}, {9, 0}, {9, 1}})), 1 - 10);
}

TEST(PetRating, SummonLosesMediumFromHalfOfPetmaxAndStopsAtIt) {
  const Sets caller = skill(1, summon, "summon='pup', pettype='pups', petmax='lvl+3'") +
                      foes({{9, 0}, {9, 1}, {9, 2}});
  EXPECT_EQ(rating(caller, "s1", 10), 1);
  EXPECT_EQ(rating(caller, "s1", 20), 1 - 10);
  EXPECT_FALSE(skipped(caller, "s1", 30));
  EXPECT_TRUE(skipped(caller, "s1", 40));
  // The boss's pets share the cap, even within one tick.
  Fight three(toml, caller + Sets{"spawn.q.wait=false", "spawn.r.wait=false"});
  EXPECT_EQ(three.run(200).metric("good.spawns"), 4 + 4);
}

// The boss is of another model, and may think on another thread. So its summon counts toward the
// cap only from the next tick.
TEST(PetRating, APetDoesNotSeeWhatItsBossHasJustSummoned) {
  const auto scenario = load(R"(ticks = 1
map.size = [20, 20]
factions = { good = { evil = "aggressive" }, evil = {} }
skills.call = { kind = "summon", summon = "imp" }
spawn = [{ name = "b", type = "hero", faction = "good", at = [5, 5] },
         { name = "p", type = "pet", faction = "good", at = [7, 5] },
         { name = "e", type = "imp", faction = "evil", count = 3, at = [16, 5] }]
script = [{ tick = 0, unit = "b", do = "cast", skill = "call" }]
[types]
hero = { model = "script", hp = 9, skills = ["call"] }
imp = { model = "script", hp = 9 }
pet = { model = "pet", hp = 9, skills = ["call"], ai = { boss = "b", use.call.bonus = 100 } }
)");
  for (const int threads : {1, 2}) {
    Fight fight(scenario, 1, threads);
    EXPECT_EQ(fight.run().count("cast", "b"), 1);
    EXPECT_EQ(fight.count("cast", "p"), 1);
  }
}

TEST(PetRating, PetTypesOfOnePoolShareTheCap) {
  const Sets two = skill(1, summon, "summon='pup', pettype='a', petmax=2") +
                   skill(2, summon, "summon='pup', pettype='b', petmax=2") + one_foe;
  EXPECT_EQ(casts(two, 100).size(), 4U);
  EXPECT_EQ(casts(two + Sets{"d2.pettype={a={pool=1}, b={pool=1}}"}, 100).size(), 2U);
}

TEST(PetRating, APetNeverSummonsItsOwnClassOrPetType) {
  EXPECT_TRUE(skipped(skill(1, summon, "summon='DOG', petmax=4") + one_foe));
  const Sets called = one_foe + Sets{"d2.skills.call={summon='dog', pettype='beast', petmax=9}",
                                     "types.pet.ai={summon='call', boss='b'}"};
  EXPECT_TRUE(skipped(called + skill(1, summon, "summon='pup', pettype='beast', petmax=9")));
  EXPECT_FALSE(skipped(called + skill(1, summon, "summon='pup', pettype='pups', petmax=9")));
}

TEST(PetRating, AnAuraIsEquippedOnceAndThenPulses) {
  Fight fight(toml, skill(1, aura,
                          "aurastate='glow', auratargetstate='glow', aurarangecalc=5, "
                          "aurastat1='fireresist', aurastatcalc1=30") +
                        skill(2, melee) + foes({{2, 0}}) + at("ally", -5, 1));
  EXPECT_EQ(fight.run(0).reason("p"), "aura");
  EXPECT_EQ(fight.run(10).reason("p"), "melee");
  EXPECT_EQ(fight.run(500).metric("p.skill.s1"), 1);
  EXPECT_EQ(fight.count("state_off"), 0);
  EXPECT_EQ(fight.stat("b", Stat::resist_fire), 3000);
  EXPECT_EQ(fight.stat("ally", Stat::resist_fire), 0);
  EXPECT_EQ(fight.stat("e1", Stat::resist_fire), 0);
}

TEST(PetRating, AHealthyMeleePetTeleportsToATargetBeyondHalfItsMax) {
  const Sets blinker = skill(1, teleport) + Sets{cell("aip5(H)", 1)};
  EXPECT_TRUE(skipped(blinker + foes({{7, 0}})));
  EXPECT_EQ(rating(blinker + foes({{7, 1}}) + life(67)), 1 + 20);
  EXPECT_EQ(axis_distance(Fight(toml, blinker + foes({{20, 0}})).run(0).tile("p"), {70, 50}), 1);
}

TEST(PetRating, AHealthyRangedPetTeleportsHalfwayToATargetBeyondItsMax) {
  EXPECT_TRUE(skipped(skill(1, teleport) + foes({{25, 0}})));
  EXPECT_EQ(rating(skill(1, teleport) + foes({{25, 1}})), 1 + 20);
  EXPECT_EQ(Fight(toml, skill(1, teleport) + foes({{24, 10}})).run(0).tile("p"), (Tile{62, 55}));
}

TEST(PetRating, TeleportTriesTheOtherTargetSecond) {
  // The Melee target `e1` is near enough. The Ranged one is `e2`, in its sweet spot.
  EXPECT_EQ(target(skill(1, teleport) + foes({{3, 0}, {20, 0}}) +
                   Sets{cell("aip5(H)", 1), cell("aip6", 10)}),
            "e2");
}

TEST(PetRating, AHurtPetTeleportsToItsBossOrAtRandom) {
  const Sets hurt = skill(1, teleport) + foes({{3, 0}}) + at("b", -20);
  EXPECT_EQ(rating(hurt + life(66)), 1 + 5);
  EXPECT_EQ(rating(hurt + life(33)), 1 + 5);
  EXPECT_EQ(rating(hurt + life(32)), 1 + 5 + 10);
  Fight fight(toml, hurt + life(50));
  EXPECT_EQ(fight.run(0).reason("p"), "teleport_away");
  EXPECT_EQ(axis_distance(fight.tile("p"), {30, 50}), 1);
  const auto alone = load(toml, hurt + life(50) + bossless);
  std::set<int> gaps;
  for (std::uint64_t seed = 1; seed <= 50; ++seed)
    gaps.insert(squared_distance(Fight(alone, seed).run(0).tile("p"), {50, 50}));
  EXPECT_THAT(gaps, Each(AllOf(Ge(1), Le(400))));
  EXPECT_GT(gaps.size(), 20U);
}

TEST(PetRating, HealNeedsLifeUnderSixtySixAndDoublesUnderThirtyThree) {
  const Sets healer = skill(1, heal, "calc1=7");
  EXPECT_TRUE(skipped(healer + life(66)));
  EXPECT_EQ(rating(healer + life(65)), 1 + 20);
  EXPECT_EQ(rating(healer + life(33)), 1 + 20);
  EXPECT_EQ(rating(healer + life(32)), 1 + 40);
  EXPECT_EQ(Fight(toml, healer + life(32)).run(0).hp("p"), 39);
}

TEST(PetRating, HealReachesTheBossOnlyWithTargetAllyAndAfterThePet) {
  const Sets healer = skill(1, heal, "calc1=7, TargetAlly=1");
  EXPECT_TRUE(skipped(skill(1, heal) + life(10, "b")));
  EXPECT_TRUE(skipped(healer + life(66, "b")));
  EXPECT_EQ(rating(healer + life(32, "b")), 1 + 40);
  Fight both(
      toml,
      healer +
          Sets{"script=[{tick=0, unit='b', do='set', hp=1}, {tick=0, unit='p', do='set', hp=60}]"});
  EXPECT_THAT(both.run(10).targets_of("cast", "p"), ElementsAre("p", "b"));
}

TEST(PetRating, StealAddsMediumUnderHalfLifeAndLowUnderThreeQuarters) {
  const Sets thief = skill(1, steal) + foes({{7, 0}}) + Sets{cell("aip5(H)", 2)};
  EXPECT_EQ(rating(thief + life(75)), 1 + 10 + 2);
  EXPECT_EQ(rating(thief + life(74)), 1 + 10 + 2 + 5);
  EXPECT_EQ(rating(thief + life(50)), 1 + 10 + 2 + 5);
  EXPECT_EQ(rating(thief + life(49)), 1 + 10 + 2 + 10);
}

TEST(PetRating, StealSkipsAMonsterWhoseDrainIsUnderTwentyFive) {
  const Sets thief = skill(1, steal) + one_foe;
  EXPECT_FALSE(skipped(thief + Sets{"d2.targets.foe.drain=25"}));
  EXPECT_TRUE(skipped(thief + Sets{"d2.targets.foe.drain=24"}));
  EXPECT_FALSE(skipped(thief + Sets{"d2.targets.foe={drain=24}"}));
}

TEST(PetRating, MoveAttackSkipsMeleeRangeAndGainsMediumBeyondTheMeleeMax) {
  EXPECT_TRUE(skipped(skill(1, move_attack) + foes({{4, 2}})));
  EXPECT_EQ(rating(skill(1, move_attack) + foes({{5, 0}})), 1);
  EXPECT_EQ(rating(skill(1, move_attack) + foes({{14, 0}})), 1);
  EXPECT_EQ(rating(skill(1, move_attack) + foes({{14, 1}})), 1 + 10);
  Fight fight(toml, skill(1, move_attack) + foes({{14, 0}}));
  EXPECT_THAT(fight.run(0).values_of("hit", "p"), ElementsAre(10));
  EXPECT_EQ(axis_distance(fight.tile("p"), {64, 50}), 1);
}

TEST(PetRating, MoveAttackRalliesToABossWithFewEnemiesWhenHurtOrCrowded) {
  const Sets leaper = skill(1, move_attack) + at("b", -22);
  const std::vector<Tile> two{{-14, 0}, {6, 0}};
  EXPECT_EQ(target(leaper + foes(two) + life(50)), "e2");
  EXPECT_EQ(target(leaper + foes(two) + life(49)), "e1");
  EXPECT_EQ(rating(leaper + foes(two) + life(49)), 1 + 20);
  // Near means under 10 squares.
  EXPECT_EQ(target(leaper + foes({{-14, 0}, {6, 0}, {7, 0}, {8, 0}, {10, 0}})), "e2");
  EXPECT_EQ(target(leaper + foes({{-14, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}})), "e1");
  EXPECT_EQ(target(leaper + life(49) + foes({{-20, 0}, {6, 0}, {-22, 5}, {-22, 6}, {-22, 10}})),
            "e1");
  EXPECT_EQ(target(leaper + life(49) + foes({{-20, 0}, {6, 0}, {-22, 5}, {-22, 6}, {-22, 9}})),
            "e2");
}

TEST(PetRating, ResurrectPassiveAndNoneAreAlwaysSkipped) {
  for (const int aitype : {none, resurrect, passive})
    EXPECT_TRUE(skipped(skill(1, aitype) + foes({{2, 0}}))) << aitype;
}

TEST(PetChoice, HighestRatingTakesEvenANegativeOneAndTiesGoInGatherOrder) {
  const Sets foe = foes({{2, 0}});
  EXPECT_THAT(casts(foe + skill(1, melee, "aibonus=-50") + skill(2, melee, "aibonus=-49"), 0),
              ElementsAre("s2"));
  EXPECT_THAT(casts(foe + skill(1, melee) + skill(2, melee), 0), ElementsAre("s1"));
}

TEST(PetChoice, HighestRatingGoesOnToTheNextUntilOneIsPerformed) {
  const Sets rooted = foes({{10, 0}}) + skill(1, melee, "aibonus=50") + skill(2, ranged) +
                      Sets{cell("Velocity", 0)};
  EXPECT_THAT(casts(rooted, 0), ElementsAre("s2"));
}

TEST(PetChoice, RollDrawsInProportionToTheRatings) {
  // They are 30, 10 and below 0, which weighs 1. Tickets 0 to 30 go to the first.
  const auto scenario =
      load(toml, one_foe + skill(1, ranged, "aibonus=29") + skill(2, ranged, "aibonus=9") +
                     skill(3, ranged, "aibonus=-9") + skill(4, passive) + Sets{cell("aip3(H)", 1)});
  double firsts = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    Fight fight(scenario, seed);
    const Roll roll = fight.trace("p").rolls.at(0);
    ASSERT_EQ(roll.sides, 41);
    ASSERT_EQ(fight.events("cast", "p").at(0).detail, roll.value <= 30 ? "s1" : "s2");
    firsts += roll.value <= 30 ? 1 : 0;
  }
  EXPECT_NEAR(firsts / 400, 31.0 / 41, 0.07);
}

TEST(PetChoice, RollPerformsPerformNowSkillsFirst) {
  EXPECT_THAT(casts(one_foe + skill(1, ranged, "aibonus=9999") +
                        skill(2, buff, "aurastate='glow'") + Sets{cell("aip3(H)", 1)},
                    0),
              ElementsAre("s2"));
}

TEST(PetChoice, AFailedRollFallsBackToTheModeAttackAndElseTheFirstSkill) {
  const Sets doomed = foes({{2, 0}}) + Sets{cell("aip3(H)", 1)} +
                      skill(1, summon, "TargetCorpse=1, summon='pup', petmax=9, aibonus=30000") +
                      skill(2, melee, "aibonus=-99");
  const Sets mode{cell("aip4", 4), cell("aip4(N)", melee), cell("aip4(H)", -99)};
  const Sets attack{"d2.monstats.dog.Skill3='Attack'", cell("Sk3lvl", 1)};
  EXPECT_THAT(casts(doomed, 0), IsEmpty());
  EXPECT_THAT(casts(doomed + attack, 0), ElementsAre("Attack"));
  EXPECT_THAT(casts(doomed + attack + mode, 0), ElementsAre("mode_attack"));
  EXPECT_EQ(reason(doomed + mode), "fallback");
}

TEST(PetTrace, ListsTheTermsOfEachRating) {
  const Candidate skill_one = rated(skill(1, melee, "reqlevel=8, aibonus=3") + foes({{2, 0}}) +
                                    Sets{"types.foe.resist_physical=40"});
  EXPECT_THAT(skill_one.terms,
              ElementsAre(Term{"reqlevel / 4", 2}, Term{"skill level", 1}, Term{"aibonus", 3},
                          Term{"resistance", -5}, Term{"within half of melee max", 10}));
  EXPECT_EQ(skill_one.total, 11);
  EXPECT_EQ(skill_one.verdict, "chosen");
}

}  // namespace skirmish::test::yard
