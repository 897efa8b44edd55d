#include "tests/models/pet/yard.hpp"
#include "tests/support/emitter.hpp"

// What blows leave behind, when they land, and how missiles fly.
namespace skirmish::test::yard {
namespace {

constexpr std::int64_t foe_life = 100000;

/// The pet acts at tick 0, and not again for 500 frames.
const Sets acts_once{cell("aidel", 500)};

/// `e1` is a rat with 160 life, beside the pet. It has no attack.
Sets rat_with(const std::string& cells, const std::string& body = "") {
  return foes({{2, 0}}) +
         Sets{"d2.monstats.rat={noRatio=1, Velocity=4, aidel=3, minHP=160, 'MinHP(H)'=160" + cells +
                  "}",
              "d2.monstats2.rat={" + body + "}", "types.rat={model='pet', ai.monster='rat'}",
              "spawn.e1.type='rat'"};
}

/// The pet's `s1` fires `dart`, which flies 3/4 of a square a frame and deals 7 fire.
Sets darts(const std::string& missile, const std::string& cells = "srvmissile='dart'") {
  return skill(1, ranged, cells) + acts_once +
         Sets{
             "d2.missiles.dart={pSrvDoFunc=1, CollideType=3, Vel=16, Range=30, Size=1, HitShift=8, "
             "EType='fire', EMin=7, EMax=7, " +
             missile + "}"};
}

Sets summoned_with(const std::string& cells) {
  return {
      "d2.skills.call={summon='dog', petmax=9, " + cells + "}",
      "types.pet.ai={summon='call', boss='b', mode_attack_type='melee', mode_attack_mode='A1'}"};
}

const Sets animated{"d2.monstats.dog.Code='zz'",
                    "d2.animdata.ZZA1HTH={frames=16, speed=224, events='7 14'}"};

/// The names of the states that `e1` is given up to `tick`.
std::vector<std::string> states_given(const Sets& sets, Tick tick) {
  std::vector<std::string> names;
  for (const Seen& given : Fight(toml, sets).run(tick).events("state_on")) {
    if (given.target == "e1") names.push_back(given.detail);
  }
  return names;
}

}  // namespace

TEST(PetPoison, HurtsInEveryFrameAndNeverAddsUp) {
  // Half a point a frame for 40 frames. A blow deals one frame's worth at once.
  const Sets venom = skill(1, melee, "HitShift=7, EType='pois', EMin=1, ELen=40") + foes({{2, 0}});
  const auto drained = [](const Sets& sets) {
    std::int64_t sum = 0;
    for (const std::int64_t value : Fight(toml, sets).run(100).values_of("drain", "p"))
      sum += value;
    return sum;
  };
  EXPECT_EQ(drained(venom + acts_once), 40 / 2);
  EXPECT_EQ(drained(venom), 100 / 2);  // It is renewed every 10 frames.
  EXPECT_EQ(drained(venom + acts_once + Sets{"types.foe.resist_poison=50"}), 40 / 4);
}

TEST(PetPoison, WithoutALengthItHurtsOnceAndLeavesNoState) {
  const Sets sting =
      skill(1, melee, "HitShift=8, EType='pois', EMin=3") + foes({{2, 0}}) + acts_once;
  EXPECT_EQ(Fight(toml, sting).run(9).hp("e1"), foe_life - 3);
  EXPECT_THAT(states_given(sting, 9), IsEmpty());
}

TEST(PetCold, SlowsByColdEffectForALengthThatResistanceAndDifficultyShorten) {
  const Sets frost = skill(1, melee, "HitShift=8, EType='cold', EMin=2, ELen=80") + acts_once;
  Fight normal(toml, frost + rat_with(", coldeffect=-30, ResCo=50"));
  EXPECT_EQ(normal.run(0).stat("e1", Stat::action_speed_percent), 7000);
  EXPECT_THAT(normal.run(99).ticks_of("state_off", "e1"), ElementsAre(40));
  EXPECT_THAT(Fight(toml, frost + rat_with(", coldeffect=-30, 'coldeffect(H)'=-30") +
                              Sets{"types.rat.ai.difficulty='hell'"})
                  .run(99)
                  .ticks_of("state_off", "e1"),
              ElementsAre(80 / 4));
  EXPECT_THAT(Fight(toml, frost + rat_with(", coldeffect=0")).run(0).events("state_on"), IsEmpty());
}

TEST(PetHitRecovery, FollowsABlowOfAQuarterOfLifeAndNeverOneUnderASixteenth) {
  const auto recoveries = [](int damage, const std::string& body) {
    return Fight(toml, skill(1, melee, fmt::format("HitShift=8, MinDam={}", damage)) + acts_once +
                           rat_with(", Code='rr'", body) +
                           Sets{"d2.animdata.RRGHHTH={frames=4, speed=256}"})
        .run(50)
        .ticks_of("state_off", "e1");
  };
  EXPECT_THAT(recoveries(40, "mGH=1"), ElementsAre(4 * 2 + 3));  // At half speed, and its aidel.
  EXPECT_THAT(recoveries(9, "mGH=1"), IsEmpty());
  EXPECT_THAT(recoveries(40, "mGH=0"), IsEmpty());
}

TEST(PetHitRecovery, AFrozenMonsterHasNone) {
  // The boss takes a quarter of the rat's life at tick 5.
  const auto frozen_for = [](int frames) {
    return skill(1, melee, fmt::format("HitShift=8, EType='frze', EMin=1, ELen={}", frames)) +
           acts_once + rat_with("", "mGH=1") +
           Sets{"skills.hit.damage=40",
                "script=[{tick=5, unit='b', do='cast', skill='hit', target='e1'}]"};
  };
  EXPECT_THAT(states_given(frozen_for(3), 5), ElementsAre("d2.frozen", "d2.hit_recovery"));
  EXPECT_THAT(states_given(frozen_for(9), 5), ElementsAre("d2.frozen"));
}

TEST(PetKnockback, MovesThreeSquaresAMonsterThatHasTheMode) {
  const Sets bash = skill(1, melee, "SrcDam=128, ResultFlags=8");
  EXPECT_EQ(Fight(toml, bash + rat_with("", "mGH=1, mKB=1")).run(0).tile("e1"), (Tile{55, 50}));
  EXPECT_EQ(Fight(toml, bash + rat_with("", "mGH=1, mKB=0")).run(0).tile("e1"), (Tile{52, 50}));
}

TEST(PetAnimations, ASkillActsAtItsEventsAndTheDelayFollowsItsEnd) {
  const auto hits = [](const std::string& cells, const Sets& sets = {}) {
    return Fight(toml, skill(1, melee, cells) + animated + foes({{2, 0}}) + sets)
        .run(35)
        .ticks_of("hit", "p");
  };
  // At 224/256 of a frame, frame 7 comes after 8, frame 14 after 16, and the end after 19.
  EXPECT_THAT(hits("SrcDam=128, srvdofunc=2"), ElementsAre(8, 19 + 5 + 8));
  EXPECT_THAT(hits("SrcDam=128, srvdofunc=9"), ElementsAre(8, 16, 19 + 5 + 8));
  // 120 from items is worth 60, so the speed is 358.
  EXPECT_THAT(hits("SrcDam=128", {"types.pet.ai.gear.item_fasterattackrate=120"}),
              ElementsAre(6, 12 + 5 + 6));
  EXPECT_THAT(hits("SrcDam=128", {"types.pet.ai.animation_ms=600"}), ElementsAre(0, 20));
}

TEST(PetAnimations, ABlowThatFallsDueDuringAStunIsLost) {
  const auto hits = [](int stunned_frames) {
    const Sets stun{fmt::format("states.daze={{stun=true, duration_ms={}}}", 40 * stunned_frames),
                    "script=[{tick=2, unit='p', do='apply', state='daze'}]"};
    return Fight(toml, skill(1, melee) + animated + foes({{2, 0}}) + stun)
        .run(35)
        .ticks_of("hit", "p");
  };
  // The blow is due after 8 of the animation's 19 frames.
  EXPECT_THAT(hits(3), ElementsAre(8, 19 + 5 + 8));
  EXPECT_THAT(hits(10), ElementsAre(19 + 5 + 8));
}

TEST(PetFrenzy, GainsALevelOfItsStatsWithEachHit) {
  Fight fight(toml, skill(1, melee,
                          "SrcDam=128, srvdofunc=9, aurastate='shine', aurastat1='armorclass', "
                          "aurastatcalc1='lvl*10'") +
                        foes({{2, 0}}) + animated + Sets{cell("Sk1lvl", 3)});
  for (const auto& [tick, defence] : {std::pair(8, 10), {16, 20}, {32, 30}, {40, 30}})
    EXPECT_EQ(fight.run(tick).stat("p", Stat::defence_rate), defence) << tick;
}

TEST(PetMissiles, PierceOrEndOrBurstByTheirRows) {
  const auto victims = [](const std::string& missile) {
    return Fight(toml, darts(missile) + foes({{6, 0}, {12, 0}, {6, 3}}))
        .run(40)
        .targets_of("hit", "p");
  };
  EXPECT_THAT(victims("CollideKill=1"), ElementsAre("e1"));
  EXPECT_THAT(victims("LastCollide=1"), ElementsAre("e1", "e2"));
  EXPECT_THAT(victims("NextHit=1, NextDelay=25"), ElementsAre("e1", "e2"));
  EXPECT_THAT(victims("CollideKill=1, pSrvHitFunc=1, sHitPar1=4"), ElementsAre("e1", "e3"));
}

TEST(PetMissiles, OneOfSizeZeroTouchesNobody) {
  const Sets dart = darts("CollideKill=1") + foes({{6, 0}});
  EXPECT_EQ(Fight(toml, dart).run(40).count("hit"), 1);
  EXPECT_EQ(Fight(toml, dart + Sets{"d2.missiles.dart.Size=0"}).run(40).count("hit"), 0);
}

TEST(PetMissiles, ATrailLeavesAMissileEveryParam1Frames) {
  // The dart leaves an ember in frames 1, 5 and 9 of its 12, and each bursts a frame later.
  const Sets trail{
      "d2.missiles.dart={pSrvDoFunc=26, Vel=16, Range=12, Param1=4, SubMissile1='ember'}",
      "d2.missiles.ember={pSrvDoFunc=1, Range=1, pSrvHitFunc=1, sHitPar1=9, HitShift=8, "
      "EType='fire', EMin=7, EMax=7}"};
  Fight fight(toml, skill(1, ranged, "srvmissile='dart'") + acts_once + trail + foes({{6, 0}}));
  EXPECT_THAT(fight.run(40).ticks_of("hit", "p"), ElementsAre(1 + 1, 5 + 1, 9 + 1));
}

TEST(PetMissiles, ABoltSkillFiresCalc1AndAnInfernoAStream) {
  const auto fired = [](const std::string& cells) {
    return Fight(toml, darts("CollideKill=1", "srvmissilea='dart', " + cells) + foes({{6, 0}}))
        .run(99)
        .metric("p.projectiles");
  };
  EXPECT_EQ(fired("srvdofunc=17, calc1=5"), 5);
  EXPECT_EQ(fired("srvdofunc=95, calc1=20, calc2=15, calc3=3"), 1 + 15 / 3);
}

TEST(PetTraps, ASentryLeavesAfterItsShots) {
  Fight fight(toml, darts("CollideKill=1", "srvmissile='dart', calc4=3") + foes({{6, 0}}) +
                        Sets{"d2.monstats.dog.AI='AssassinSentry'", cell("aidel", 5),
                             cell("aip1", 100), cell("aip4", 25)});
  EXPECT_EQ(fight.run(99).hp("e1"), foe_life - std::int64_t{3} * 7);
  EXPECT_THAT(fight.ticks_of("leave", "p"), ElementsAre(3 * 10));
}

TEST(PetTraps, ASentryShootsOnlyAtAnEnemyWithinAip4) {
  const auto shots = [](int gap) {
    return casts(
        darts("CollideKill=1", "srvmissile='dart', calc4=3") + foes({{gap, 0}}) +
            Sets{"d2.monstats.dog.AI='AssassinSentry'", cell("aip1", 100), cell("aip4", 10)},
        20);
  };
  EXPECT_THAT(shots(9), ElementsAre("s1"));
  EXPECT_THAT(shots(11), IsEmpty());
}

TEST(PetTraps, ABladeGoesToAndFroBetweenItsOwnSquareAndTheEnemys) {
  // It can't be killed, so it may have no body.
  const Sets blade{"d2.monstats.dog.AI='BladeCreeper'", "d2.monstats.pup.killable=1",
                   cell("killable", 0), "d2.monstats2.dog.SizeX=0"};
  Fight fight(toml, skill(1, ranged, "SrcDam=128, calc4=500") + blade + foes({{6, 0}}));
  std::vector<int> ends;
  for (Tick tick = 0; tick < 100 && ends.size() < 4; ++tick) {
    const int x = fight.run(tick).tile("p").x;
    if ((x == 50 || x == 56) && (ends.empty() || ends.back() != x)) ends.push_back(x);
  }
  EXPECT_THAT(ends, ElementsAre(50, 56, 50, 56));
}

TEST(PetCorpseExplosion, DealsAShareOfTheCorpsesLifeAndOnlyItsElementAtTheEdge) {
  Fight fight(
      toml,
      skill(1, area, "srvdofunc=55, EType='fire', aurarangecalc=9, calc1=1, calc2=1, calc3=30") +
          acts_once + foes({{9, 0}, {13, 0}, {14, 0}, {15, 0}}) + life(0, "e1"));
  fight.run(0);
  EXPECT_EQ(fight.hp("e2"), foe_life - 1000);
  EXPECT_EQ(fight.hp("e3"), foe_life - 300);
  EXPECT_EQ(fight.hp("e4"), foe_life);
}

TEST(PetAuras, OneThatASummonIsBornWithHurtsAtEachPulseAndAddsToItsBlows) {
  Fight fight(
      toml, summoned_with("sumskill1='blaze', sumsk1calc=1") + acts_once + foes({{2, 0}, {0, 6}}) +
                Sets{"d2.skills.blaze={aura=1, srvdofunc=66, aurastate='shine', aurarangecalc=6, "
                     "perdelay=50, HitShift=8, EType='fire', EMin=4, passivestat1='firemindam', "
                     "passivecalc1=24, passivestat2='firemaxdam', passivecalc2=24}",
                     cell("aidel", 55)});
  EXPECT_EQ(fight.run(100).hp("e2"), foe_life - std::int64_t{3} * 4);
  EXPECT_EQ(fight.hp("e1"),
            foe_life - std::int64_t{3} * 4 - 10 - (10 + 24));  // The first comes before a pulse.
}

TEST(PetAuras, AFreezingOneSlowsByAtMostColdEffectAndSparesAMonsterWithNone) {
  const auto chilled = [](int cold_effect) {
    return summoned_with("sumskill1='frost', sumsk1calc=1") +
           rat_with(fmt::format(", coldeffect={}", cold_effect)) +
           Sets{
               "d2.skills.frost={aura=1, srvdofunc=81, auratargetstate='shine', aurarangecalc=6, "
               "perdelay=50, aurastat1='velocitypercent', aurastatcalc1=-40}"};
  };
  const auto speed = [&](int cold_effect) {
    return Fight(toml, chilled(cold_effect)).run(1).stat("e1", Stat::speed_percent) / 100;
  };
  EXPECT_EQ(speed(-50), 75 - 40);
  EXPECT_EQ(speed(-30), 75 - 30);
  EXPECT_THAT(states_given(chilled(0), 1), IsEmpty());
}

TEST(PetMissiles, NextHitKeepsOffTheMissilesOfEveryShooter) {
  const auto hits = [](const std::string& missile) {
    return Fight(toml, darts(missile) + foes({{6, 0}}) + at("q", 0, 1)).run(20).count("hit");
  };
  EXPECT_EQ(hits("CollideKill=1"), 2);
  EXPECT_EQ(hits("CollideKill=1, NextHit=1, NextDelay=25"), 1);
}

TEST(PetMissiles, DamagePercentRaisesTheSkillsOwnPhysicalDamageOnlyBesideAWeapons) {
  const auto first_hit = [](int share) {
    const Sets sets =
        darts("CollideKill=1, Skill='s1'",
              fmt::format("srvmissile='dart', HitShift=8, MinDam=30, SrcDam={}", share));
    return Fight(toml, sets + foes({{6, 0}}) + Sets{"types.pet.ai.gear.damagepercent=100"})
        .run(20)
        .values_of("hit", "p")
        .at(0);
  };
  EXPECT_EQ(first_hit(128), (10 + 30) * 2);
  EXPECT_EQ(first_hit(0), 30);
}

TEST(PetAuras, InResurrectedParam6AddsDamageTowardTheCentre) {
  const auto taken = [](const Sets& more) {
    Fight fight(
        toml,
        summoned_with("sumskill1='blaze', sumsk1calc=1") + foes({{0, 5}, {0, -10}}) + more +
            Sets{
                "d2.skills.blaze={aura=1, srvdofunc=66, aurarangecalc=10, perdelay=50, HitShift=8, "
                "EType='fire', EMin=40, Param6=100}",
                cell("Velocity", 0)});
    fight.run(10);
    return std::pair(foe_life - fight.hp("e1"), foe_life - fight.hp("e2"));
  };
  EXPECT_THAT(taken({"d2.skills.Attack.Param9=1"}), testing::Pair(60, 40));
  EXPECT_THAT(taken({}), testing::Pair(40, 40));
}

TEST(PetCold, AFrozenMonsterLeavesNoCorpseAndAChilledOneDoesFourTimesInFive) {
  const auto corpses = [](const std::string& element) {
    const Sets sets = skill(1, melee, "HitShift=8, EMin=200, ELen=80, EType='" + element + "'") +
                      skill(2, area, "srvdofunc=55, aurarangecalc=9, calc1=1, calc2=1") +
                      rat_with("", "corpseSel=1");
    int count = 0;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
      Fight fight(toml, sets, seed);
      count += fight.run(0).world().vitals[fight.id("e1")].status == Status::dead ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(corpses("fire"), 200);
  EXPECT_EQ(corpses("frze"), 0);
  EXPECT_NEAR(corpses("cold"), 160, 20);
}

TEST(PetPoison, LastsLongerOnAPlayerByTheDifficultysPenalty) {
  const Sets venom = skill(1, melee, "HitShift=8, EType='pois', EMin=1, ELen=40") + foes({{2, 0}}) +
                     acts_once + Sets{"d2.targets.foe.elite='player'"};
  EXPECT_THAT(Fight(toml, venom).run(99).ticks_of("state_off", "e1"), ElementsAre(40));
  EXPECT_THAT(Fight(toml, venom + Sets{"d2.difficulty='nightmare'", cell("MinHP(N)", 9),
                                       cell("aidel(N)", 500)})
                  .run(99)
                  .ticks_of("state_off", "e1"),
              ElementsAre(40 * 140 / 100));
}

TEST(PetFrenzy, APlayersSecondBlowGoesToTheNextEnemyAtHandAndAMonstersDoesNot) {
  const auto victims = [](int routine) {
    return Fight(toml, skill(1, melee, fmt::format("SrcDam=128, srvdofunc={}", routine)) +
                           animated + foes({{2, 0}, {0, 3}, {9, 0}}))
        .run(20)
        .targets_of("hit", "p");
  };
  EXPECT_THAT(victims(9), ElementsAre("e1", "e2"));
  EXPECT_THAT(victims(109), ElementsAre("e1", "e1"));
}

TEST(PetPoison, StopsRegenerationWhileItLasts) {
  // A point in each of 100 frames, and one at once. The foe would regain 10 a second.
  Fight fight(toml, skill(1, melee, "HitShift=8, EType='pois', EMin=1, ELen=100") + foes({{2, 0}}) +
                        acts_once + Sets{"types.foe.hp_regen=10"});
  EXPECT_EQ(fight.run(110).hp("e1"), foe_life - 101);
  EXPECT_EQ(fight.run(150).hp("e1"), foe_life - 101 + 20);
}

TEST(PetStun, AUniqueWhoseRowIsABosssStaysImmune) {
  const auto is_immune = [](const std::string& cells) {
    Fight fight(toml, rat_with(cells) + Sets{"types.rat.ai.elite='super_unique'"});
    return fight.world().type(fight.id("e1")).immunities.stun;
  };
  EXPECT_TRUE(is_immune(", boss=1"));
  EXPECT_FALSE(is_immune(""));
}

TEST(PetMonsters, CodeOfTheirOwnAndTheLevelOfAnAreaAreReported) {
  const auto reports = [](const Sets& sets) {
    Warnings warnings;
    (void)load(toml, sets, &warnings);
    return std::ranges::count(warnings, std::string("approximated"), &Finding::code);
  };
  const auto named = [](const std::string& id) {
    return Sets{"d2.monstats." + id + "={noRatio=1, minHP=9}",
                "types.foe={model='pet', ai.monster='" + id + "'}"};
  };
  EXPECT_EQ(reports(named("imp")), 0);
  EXPECT_EQ(reports(named("uberbaal")), 1);
  EXPECT_EQ(reports(named("sandleaper2")), 1);
  const Sets in_hell =
      named("imp") + Sets{"d2.monstats.imp={'MinHP(H)'=9, 'Level(H)'=35}",
                          "d2.monlvl.35={'HP(H)'=100}", "types.foe.ai.difficulty='hell'"};
  EXPECT_EQ(reports(in_hell), 1);
  EXPECT_EQ(reports(in_hell + Sets{"types.foe.level=35"}), 0);
}

TEST(PetReactions, ThornsHurtAndASlowTakesAnAttackerInMelee) {
  Fight fight(toml, rat_with(", A1MinD=20, A1MaxD=20") +
                        summoned_with(
                            "aurastat1='item_attackertakesdamage', aurastatcalc1=7, "
                            "aurastat2='thorns_percent', aurastatcalc2=250, aurastat3='item_slow', "
                            "aurastatcalc3=40, auraevent1='damagedinmelee', auraeventfunc1=27") +
                        Sets{"types.pet.ai.mode_attack_type='none'"});
  EXPECT_THAT(fight.run(0).values_of("drain", "p"), ElementsAre(7, 50));
  EXPECT_EQ(fight.stat("e1", Stat::action_speed_percent), 6000);
}

TEST(PetReactions, ThornsSpareABearerThatStrikesItself) {
  const UnitId p = UnitId::at(1);
  const UnitId q = UnitId::at(2);
  const Sets thorny{"types.pet.ai.gear.item_attackertakesdamage=7", "spawn.q.wait=false",
                    "types.hero={model='emitter', hp=100}"};
  Fight fight(load_emitting(toml, skill(1, melee) + thorny,
                            {{EffectKind::strike, p, p}, {EffectKind::strike, p, q}}));
  EXPECT_THAT(fight.run(0).targets_of("hit", "p"), ElementsAre("p", "q"));
  EXPECT_THAT(fight.values_of("drain", "q"), ElementsAre(7));
  EXPECT_THAT(fight.values_of("drain", "p"), IsEmpty());
}

TEST(PetReactions, OnlyAnAttackerWithItemStupidityBlinds) {
  // The pet and its boss both strike, from levels at which the chance would be 99%.
  const Sets blows =
      skill(1, melee) + acts_once + rat_with(", switchai=1") +
      Sets{"d2.skills.Dim Vision={auralencalc=50}", cell("Level", 99), "types.hero.level=99",
           "script=[{tick=0, unit='b', do='cast', skill='hit', target='e1'}]"};
  EXPECT_THAT(states_given(blows + Sets{"types.pet.ai.gear.item_stupidity=1"}, 0),
              ElementsAre("d2.dimvision"));
  EXPECT_THAT(states_given(blows, 0), IsEmpty());
}

TEST(PetReactions, AUnitOfAnotherModelBlindsNobodyWithAnAurasItemStupidity) {
  const Sets blows =
      summoned_with("sumskill1='dim', sumsk1calc=1") +
      Sets{
          "d2.skills.dim={aura=1, srvdofunc=65, auratargetstate='shine', aurarangecalc=20, "
          "perdelay=50, aurastat1='item_stupidity', aurastatcalc1=1}"} +
      rat_with(", switchai=1") +
      Sets{"types.hero.level=99",
           "script=[{tick=60, unit='b', do='cast', skill='hit', target='e1'}]"};
  Fight fight(toml, blows);
  EXPECT_THAT(fight.run(99).targets_of("hit", "b"), ElementsAre("e1"));
  EXPECT_THAT(fight.targets_of("state_on", "p"), testing::Contains("b"));
  EXPECT_THAT(fight.events("state_on", "b"), IsEmpty());
}

TEST(PetReactions, ABloodGolemSharesTheLifeThatItSteals) {
  Fight fight(
      toml,
      foes({{2, 0}}) +
          summoned_with("auraevent1='domeleedamage', auraeventfunc1=23, calc2=200, calc3=30") +
          Sets{"script=[{tick=0, unit='p', do='set', hp=1}, {tick=0, unit='b', do='set', hp=1}]"});
  EXPECT_EQ(fight.run(0).hp("p"), 1 + 14);
  EXPECT_EQ(fight.hp("b"), 1 + 6);
}

TEST(PetElites, GainLifeLevelsAndDamageByMonumod) {
  const Sets rat = rat_with(", A1MinD=10, A1MaxD=10");
  Fight champion(toml, rat + Sets{"types.rat.ai.elite='champion'"});
  EXPECT_EQ(champion.world().type(champion.id("e1")).hp, 160 * 3);
  EXPECT_EQ(champion.world().type(champion.id("e1")).level, 1 + 2);
  EXPECT_THAT(champion.run(0).values_of("hit", "e1"), ElementsAre(10 + 9));
  Fight unique(
      toml, rat + Sets{"types.rat.ai.elite='unique'", "types.rat.ai.mods=['stoneskin']",
                       "d2.monumod={a={}, b={}, c={}, d={}, e={}, f={}, g={}, h={constants=50}}"});
  EXPECT_EQ(unique.run(0).hp("e1"), 240);
  EXPECT_EQ(unique.stat("e1", Stat::resist_physical), 5000);
  EXPECT_THAT(load_error(toml, rat + Sets{"types.rat.ai.mods=['fast']"}),
              HasSubstr("needs a \"monster\" whose"));
}

TEST(PetAccounts, ACellWithAnEffectOrOfAnUnknownColumnIsReported) {
  Warnings warnings;
  (void)load(toml, skill(1, melee, "SrcDam=128, srvprgfunc2=38, 'unknown:Sting'=3, lob=0"),
             &warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("srvprgfunc2 = 38 in the row \"s1\" of skills is not "
                                              "simulated; in the game it releases"),
                                    HasSubstr("Sting = 3")));
}

}  // namespace skirmish::test::yard
