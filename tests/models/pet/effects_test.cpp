#include <set>

#include "tests/models/pet/yard.hpp"

namespace skirmish::test::yard {
namespace {

const Sets beside = foes({{2, 0}});

std::int64_t first_hit(const Sets& sets) {
  return Fight(toml, beside + sets).run(0).values_of("hit", "p").at(0);
}

Warnings warnings_of(const Sets& sets) {
  Warnings warnings;
  (void)load(toml, Sets{cell("aip4", 4), cell("aip4(N)", melee)} + sets, &warnings);
  return warnings;
}

/// A formula's value at level 5, read from the pet's defence. The boss has `lore` at 3 + 1.
std::int64_t formula(const std::string& text, Warnings* warnings = nullptr) {
  const Sets sets{
      "d2.skills.call={summon='dog', petmax=9, passivestat1='armorclass', Param1=10, Param2=70, "
      "Param9=2, Param10=3, Param11=4, Param12=5, calc2='lvl*2', calc3='clc3', passivecalc1=\"" +
          text + "\"}",
      "d2.skills.lore={Param1=6, Param2=7}", "d2.skills.unlearnt={Param1=6, Param2=7}",
      "d2.boss.b={level=40, skill_bonus=1, skills={lore=3, unlearnt=0}, stats={luck=77, "
      "vitality=30, 500=2}}",
      "types.pet.ai={summon='call', level=5, boss='b', mode_attack_type='melee', "
      "mode_attack_mode='A1'}"};
  return Fight(load(toml, sets, warnings)).stat("p", Stat::defence_rate);
}

}  // namespace

TEST(PetDamage, GrowsByBandsOfLevelsAndShifts) {
  const auto at_level = [](int level, int shift = 8) {
    const std::string cells = fmt::format(
        "HitShift={}, EType='fire', EMin=100, EMinLev1=1, EMinLev2=10, EMinLev3=100, "
        "EMinLev4=1000, EMinLev5=10000",
        shift);
    return first_hit(skill(1, melee, cells) + Sets{cell("Sk1lvl", level)});
  };
  EXPECT_EQ(at_level(1), 100);
  EXPECT_EQ(at_level(8), 107);
  EXPECT_EQ(at_level(9), 117);
  EXPECT_EQ(at_level(17), 100 + 7 + 80 + 100);
  EXPECT_EQ(at_level(23), 100 + 7 + 80 + 600 + 1000);
  EXPECT_EQ(at_level(29), 100 + 7 + 80 + 600 + 6000 + 10000);
  EXPECT_EQ(at_level(1, 7), 50);
}

TEST(PetDamage, AddsAShareOfTheWeaponAndEachElementMeetsItsOwnResistance) {
  const Sets sets =
      skill(1, melee, "SrcDam=64, calc1=300, HitShift=8, MinDam=4, EType='fire', EMin=40");
  EXPECT_EQ(first_hit(sets), 10 / 2 * 4 + 4 + 40);
  EXPECT_EQ(first_hit(sets + Sets{"types.foe.resist_physical=50", "types.foe.resist_fire=100"}),
            12);
  EXPECT_EQ(Fight(toml, beside + sets +
                            Sets{"types.foe.resist_physical=100", "types.foe.resist_fire=100"})
                .run(0)
                .count("immune"),
            1);
}

TEST(PetDamage, MagicDefenceLessensFireButNotPoison) {
  const auto against_defence = [](const std::string& element) {
    return first_hit(skill(1, melee, "HitShift=8, EMin=10, ELen=5, EType='" + element + "'") +
                     Sets{"types.foe.magic_defence=3"});
  };
  EXPECT_EQ(against_defence("fire"), 10 - 3);
  EXPECT_EQ(against_defence("pois"), 10);
}

TEST(PetDamage, PierceLowersAResistanceButNotAnImmunity) {
  const Sets piercing = skill(1, melee, "HitShift=8, EType='fire', EMin=100") +
                        Sets{"types.pet.ai.gear.passive_fire_pierce=30"};
  EXPECT_EQ(first_hit(piercing + Sets{"types.foe.resist_fire=99"}), 100 - (99 - 30));
  Fight immune(toml, beside + piercing + Sets{"types.foe.resist_fire=100"});
  EXPECT_EQ(immune.run(0).count("immune"), 1);
}

TEST(PetDamage, Calc4ConvertsTheWeaponsDamage) {
  EXPECT_EQ(first_hit(skill(1, melee, "SrcDam=128, calc4=70, EType='mag'") +
                      Sets{"types.foe.resist_physical=100"}),
            7);
}

TEST(PetDamage, AWeaponHitsByAttackRateDefenceAndLevels) {
  // 2 x 100 / (100 + 300) x 10 / (10 + 10), and with 200% more to hit, 2 x 300 / 600 x 1/2.
  const Sets sets = beside + Sets{"ticks=20000", cell("A1TH", 100), cell("Level", 10),
                                  "types.foe.level=10", "types.foe.defence_rate=300"};
  const auto share = [&](const std::string& cells) {
    Fight fight(toml, sets + skill(1, melee, cells));
    return fight.run().count("hit", "p") / fight.count("cast", "p");
  };
  EXPECT_NEAR(share("SrcDam=128"), 0.25, 0.03);
  EXPECT_NEAR(share("SrcDam=128, ToHit=200"), 0.5, 0.035);
  EXPECT_EQ(share("HitShift=8, EMin=1, EType='fire'"), 1);
}

TEST(PetEffects, StolenLifeIsAShareOfTheDamageTimesDrain) {
  const Sets thief = skill(1, steal, "SrcDam=128, calc1=80") + beside + life(10);
  EXPECT_EQ(Fight(toml, thief).run(0).hp("p"), 18);
  EXPECT_EQ(Fight(toml, thief + Sets{"d2.targets.foe.drain=50"}).run(0).hp("p"), 14);
}

TEST(PetEffects, ChargesOfStealAreSpentByTheFinisher) {
  const Sets cobra = skill(1, steal, "SrcDam=128, progressive=1, prgdam=2, calc1=30, aibonus=50") +
                     skill(2, melee, "SrcDam=128, finishing=1") + beside + life(10);
  Fight fight(toml, cobra);
  EXPECT_EQ(fight.run(29).hp("p"), 10);
  EXPECT_EQ(fight.run(30).hp("p"), 10 + 9);
}

TEST(PetEffects, AStateEndsTheOthersOfItsGroupAndHasItsCastersLevel) {
  const Sets sets =
      skill(1, buff, "aurastate='glow', aurastat1='armorclass', aurastatcalc1='lvl*10'") +
      skill(2, melee, "SrcDam=128, aurastate='gleam', aurastat1='armorclass', aurastatcalc1=7") +
      beside +
      Sets{"types.elder={model='pet', ai={monster='dog', skills={s1=4}}}", "spawn.q.type='elder'",
           "spawn.q.wait=false"};
  Fight fight(toml, sets);
  EXPECT_EQ(fight.run(0).stat("p", Stat::defence_rate), 10);
  EXPECT_EQ(fight.stat("q", Stat::defence_rate), 40);
  EXPECT_EQ(fight.run(10).stat("p", Stat::defence_rate), 7);
}

TEST(PetEffects, AttackRateShortensTheAnimationButNotTheDelay) {
  Fight fight(
      toml,
      skill(1, melee, "SrcDam=128, aurastate='glow', aurastat1='attackrate', aurastatcalc1=150") +
          beside);
  EXPECT_THAT(fight.run(24).ticks_of("cast", "p"), ElementsAre(0, 10, 10 + 2 + 5, 24));
}

TEST(PetEffects, StunLastsItsLength) {
  Fight fight(toml, skill(1, melee, "SrcDam=128, EType='stun', ELen=2, ELevLen1=2") + beside +
                        Sets{cell("Sk1lvl", 3)});
  EXPECT_TRUE(fight.run(0).world().stunned(fight.id("e1")));
  EXPECT_THAT(fight.run(9).ticks_of("state_off", "e1"), ElementsAre(6));
}

TEST(PetEffects, AnAreaSkillHitsAllWithinItsRadius) {
  Fight fight(toml,
              skill(1, area, "SrcDam=128, aurarangecalc=3") + foes({{9, 0}, {12, 0}, {12, 1}}));
  EXPECT_THAT(fight.run(0).targets_of("hit", "p"), ElementsAre("e1", "e2"));
}

TEST(PetEffects, AHostileAuraReachesEnemiesOnly) {
  Fight fight(toml, skill(1, aura,
                          "srvdofunc=66, aurastate='shine', auratargetstate='glow', "
                          "aurarangecalc=9, aurastat1='fireresist', aurastatcalc1=-30") +
                        beside);
  EXPECT_EQ(fight.run(0).stat("e1", Stat::resist_fire), -3000);
  EXPECT_EQ(fight.stat("p", Stat::resist_fire), 0);
  EXPECT_EQ(fight.stat("b", Stat::resist_fire), 0);
}

TEST(PetSummoning, GivesLifeStatsAndSkillLevels) {
  const Sets sets =
      skill(1, melee) + skill(2, melee) + foes({{10, 0}}) +
      Sets{
          "d2.skills.call={summon='dog', petmax=3, calc1='lvl*25', passivestat1='damagepercent', "
          "passivecalc1='lvl*50', passivestat2='item_normaldamage', passivecalc2=5,"
          "sumskill1='s1', sumsk1calc='lvl+2', sumskill2='s2', sumsk2calc='(lvl<5)?0:lvl'}",
          "types.pet.ai={summon='call', level=4, boss='b'}"};
  Fight fight(toml, sets);
  const Deliberation first = fight.trace("p");
  EXPECT_EQ(fight.hp("p"), 200);
  EXPECT_EQ(candidate(first, "skill", "s1").total, 6);
  EXPECT_THROW((void)candidate(first, "skill", "s2"), std::invalid_argument);
  EXPECT_EQ(fight.run(60).values_of("hit", "p").at(0), (10 + 5) * 3);
}

TEST(PetFormulas, FollowTheGamesPrecedence) {
  EXPECT_EQ(formula("2 + 3 * 4 ^ 2 - 7 / 2"), 2 + 48 - 3);
  EXPECT_EQ(formula("10 - 2 - 3"), 5);
  EXPECT_EQ(formula("-3 * -(2 + 1)"), 9);
  EXPECT_EQ(formula("(lvl < 5) ? 1 : ((lvl <= 5) ? 2 : 3)"), 2);
  EXPECT_EQ(formula("lvl < 9 ? 20 : 30"), 1);  // lvl < (9 ? 20 : 30)
  EXPECT_EQ(formula("(lvl) ? 20 : 30 + 1"), 21);
  EXPECT_EQ(formula("(lvl >= 5) + (lvl > 5) * 2 + (lvl == 5) * 4 + (lvl != 5) * 8"), 5);
  EXPECT_EQ(formula("min(3, max(1, 2)) + 7 / 0"), 2);
}

TEST(PetFormulas, ReadLevelsParametersAndTheBoss) {
  EXPECT_EQ(formula("ln12"), 10 + 4 * 70);
  EXPECT_EQ(formula("dm12"), 10 + 110 * 5 * 60 / (100 * 11));
  EXPECT_EQ(formula("ln91 * 100 + ln21"), (2 + 4 * 3) * 100 + 4 + 4 * 5);
  EXPECT_EQ(formula("par2 + pa10 + clc2 + ulvl"), 70 + 3 + 10 + 40);
  EXPECT_EQ(formula("skill('LORE'.lvl) * 10 + skill('lore'.blvl)"), 43);
  EXPECT_EQ(formula("skill('lore'.ln12) + skill('unlearnt'.ln12) + skill('unlearnt'.dm12)"),
            6 + 3 * 7);
  EXPECT_EQ(formula("sklvl('lore'.lvl.ln12)"), 6 + 4 * 7);
  EXPECT_EQ(formula("stat('luck'.accr) + stat('other'.accr)"), 77);
}

TEST(PetFormulas, InnerQuotesAreSpacesAndRowsAndStatsMayGoByNumber) {
  Warnings warnings;
  EXPECT_EQ(formula(R"x(1 + \"min(lvl,7)\")x", &warnings), 6);
  EXPECT_EQ(formula("stat(3.accr) + stat(500.accr)", &warnings), 30 + 2);
  EXPECT_EQ(formula("skill(2.par2)", &warnings), 7);  // Attack, call, lore.
  EXPECT_THAT(warnings, IsEmpty());
}

TEST(PetFormulas, ARowKeepsItsNumberInTheResolvedScenario) {
  const Sets sets{"d2.skills.unused={Param1=1}", "d2.skills.lore={Param1=6}",
                  "d2.skills.call={summon='dog', petmax=9, passivestat1='armorclass', "
                  "passivecalc1='skill(2.par1)'}",
                  "types.pet.ai={summon='call', boss='b'}"};
  EXPECT_EQ(Fight(load(load(toml, sets)->resolved)).stat("p", Stat::defence_rate), 6);
}

TEST(PetFormulas, EachFaultGetsOneWarningThatSaysWhatIsDone) {
  for (const auto& [text, value, words] : std::vector<std::tuple<std::string, int, std::string>>{
           {"(1 + (2 * 3)", 7, "lacks a \")\""},
           {"rand(10, 20)", 15, "approximated"},
           {"2 * (3 + 4", 7, "drops all that stands before"},
           {"1 + 2)", 0, "a \")\" too many"},
           {"3 +", 0, "\"+\" lacks a value"},
           {"3 + 4 % 2", 7, "ends for the game before \"% 2\""},
           {"3 4", 4, "the last one counts"},
           {"lvl < 9 ? 20 : 30", 1, "works out the \"?\" first"},
           {"9 + par24", 79, "reads as \"par2\""},
           {"9 + what", 9, "the name \"what\" is unknown"},
           {"9 + skill('nope'.lvl)", 9, "skills has no row \"nope\""},
           {"9 + cond('Difficulty', hell)", 9, "cond() needs what is not simulated"},
           {"9 + clc3", 0, "refers to itself"},
           {"4294967301", 5, "wraps round"},
           {std::string(2000, '('), 0, "longer than 1000 characters"}}) {
    Warnings warnings;
    EXPECT_EQ(formula(text, &warnings), value) << text;
    EXPECT_THAT(warnings,
                ElementsAre(AllOf(HasSubstr("passivecalc1 of \"call\""), HasSubstr(words))));
  }
}

TEST(PetWarnings, AnApproximatedSkillGetsOneHoweverManyTypesUseIt) {
  EXPECT_THAT(warnings_of(skill(1, melee)), IsEmpty());
  EXPECT_THAT(
      warnings_of(skill(1, melee, "SrcDam=128, srvdofunc=8, srvmissile='arrow'") +
                  Sets{"types.twin={model='pet', ai={monster='dog', skills={s1=4}}}",
                       "d2.targets.twin={}"}),
      ElementsAre(HasSubstr(
          R"("s1" is approximated: srvdofunc 8 (which in the game fires a fan of missiles) acts as a plain melee skill; missiles has no row "arrow")")));
}

TEST(PetWarnings, NameClampedCellsDanglingNamesAndChangesThatDoNothing) {
  EXPECT_THAT(warnings_of({cell("aip3", 7)}),
              ElementsAre(HasSubstr("runs from 0 to 2, so 7 counts as 2")));
  EXPECT_THAT(warnings_of({"d2.monstats.dog.Skill1='Bark'"}),
              ElementsAre(HasSubstr(R"(skills has no row "Bark")")));
  EXPECT_THAT(warnings_of({"d2.monstats.dgo.aip1=5"}),
              ElementsAre(HasSubstr(R"(no unit uses the row "dgo")")));
  EXPECT_THAT(warnings_of({"d2.skills.call={summon='dog', petmax=2}",
                           "types.pet.ai={summon='call', boss='b'}"}),
              ElementsAre(HasSubstr("has 3 of these pets, but their skill's petmax is 2")));
}

TEST(PetWarnings, NameSettingsThatCannotWork) {
  for (const auto& [sets, words] : std::vector<std::pair<Sets, std::string>>{
           {skill(1, ranged) + Sets{cell("aip6(N)", 0)}, "will reposition for ever"},
           {skill(1, ranged) + Sets{cell("aip6", 26)}, "will reposition for ever"},
           {{cell("aip5", 15)}, "no target is in that sweet spot"},
           {{cell("aip2(H)", 64)}, "bits other than 1 and 2"},
           {{cell("Velocity", -5)}, "so -5 counts as 0"},
           {{cell("ResFi(N)", 5000)}, "so 5000 counts as 1000"},
           {skill(1, melee, "SrcDam=128, EType='fier'"), "is no element"},
           {{"d2.boss.ally.level=4"}, "no type has the boss"},
           {{"d2.skills.extra={aitype=4}", "types.pet.ai.skills.extra=1"}, "is not gathered"}}) {
    EXPECT_THAT(warnings_of(sets), testing::Contains(HasSubstr(words)));
  }
}

TEST(PetFormulas, TheBoundOnReferencesHoldsForEachFormulaAlone) {
  const auto sum = [](const std::string& name, int count) {
    std::string text = name;
    for (int i = 1; i < count; ++i) text += "+" + name;
    return text;
  };
  // 1 + 54 x (1 + 36) + 1 cells, for the least damage and again for the most.
  EXPECT_EQ(
      first_hit(skill(1, melee,
                      "HitShift=8, MinDam=100, MaxDam=100, calc3='lvl', calc2='" + sum("clc3", 36) +
                          "', DmgSymPerCalc='" + sum("clc2", 54) + "+clc3'")),
      100 + 54 * 36 + 1);
}

TEST(PetSummoning, AUnitOfASpawnHasItsSpawnsSkills) {
  Fight fight(
      toml, {"d2.skills.call={summon='dog', petmax=3, calc1='lvl*100'}", "d2.boss.b.skills.call=4",
             "spawn.b.count=2", "types.pet.ai={summon='call', boss='b#1'}"});
  EXPECT_EQ(fight.run(0).hp("p"), 500);
}

TEST(D2Monsters, RegenerateAShareOfTheLifeThatTheTypeGives) {
  Fight fight(toml, life(1) + Sets{cell("DamageRegen", 4), "types.pet.hp=4096"});
  EXPECT_EQ(fight.run(24).hp("p"), 1 + 4 * 25);
}

TEST(PetErrors, NameThePlaceAndTheCause) {
  EXPECT_THAT(load_error(toml, {"types.pet.ai.monster='dgo'"}),
              HasSubstr(R"(monstats has no row "dgo"; did you mean "dog"?)"));
  EXPECT_THAT(load_error(toml, {cell("AIP1", 3)}), HasSubstr(R"(did you mean "aip1"?)"));
  EXPECT_THAT(load_error(toml, {"d2.monstats.DOG.aip1=3"}),
              HasSubstr(R"(spells the row "DOG" as "dog")"));
  EXPECT_THAT(load_error(toml, {"d2.monstats.dog.aip1='far'"}),
              HasSubstr(R"("aip1" must be a whole number)"));
  EXPECT_THAT(load_error(toml, {cell("noRatio", 0), "d2.monlvl={}"}),
              HasSubstr("needs a row of monlvl for level 1"));
  EXPECT_THAT(load_error(toml, {"types.pet.ai.boss='p'"}), HasSubstr("would be its own boss"));
  EXPECT_THAT(load_error(toml, {"types.pet.ai.boss='e1'"}), HasSubstr("attacks its boss's"));
  EXPECT_THAT(load_error(toml, {"d2.boss.nobody={}"}),
              HasSubstr(R"(unknown unit or spawn "nobody")"));
  EXPECT_THAT(load_error(toml, {"d2.monstats.dog.AI='Zombie'", "types.pet.ai.leash_distance=3"}),
              HasSubstr("whose AI is not GenericPet"));
  EXPECT_THAT(load_error(toml, {"types.pet.ai.use.hit={}"}),
              HasSubstr(R"(unknown key "hit" among the type's "skills")"));
}

TEST(D2Monsters, ScaleByMonlvlAndDifficulty) {
  const Sets ghoul{
      "d2.monstats.ghoul={AI='Zombie', Velocity=4, Level=2, 'Level(H)'=3, minHP=100, maxHP=200, "
      "'MinHP(H)'=300, 'MaxHP(H)'=300, A1MinD=50, A1MaxD=50, AC=200, 'ResFi(H)'=75, boss=1}",
      "d2.monlvl={2={HP=20, DM=14, AC=6}, 3={HP=30, 'HP(H)'=1000}}",
      "types.foe={model='pet', ai={monster='ghoul'}}", "d2.targets={}"};
  Fight normal(toml, ghoul + beside + skill(1, melee));
  const Deliberation seen = normal.trace("p");
  EXPECT_EQ(normal.hp("e1"), 150 * 20 / 100 - 10);
  EXPECT_EQ(normal.stat("e1", Stat::defence_rate), 12);
  EXPECT_THAT(normal.values_of("hit", "e1"), ElementsAre(7));
  EXPECT_THAT(candidate(seen, "melee target", "e1").terms, testing::Contains(Term{"priority", 4}));
  Fight hell(toml, ghoul + beside + Sets{"d2.difficulty='hell'", "types.pet.hp=100"});
  EXPECT_EQ(hell.run(0).hp("e1"), 3000);
  EXPECT_EQ(hell.stat("e1", Stat::resist_fire), 7500);
  EXPECT_EQ(Fight(toml, ghoul + beside + Sets{"types.foe.level=3"}).run(0).hp("e1"), 45);
}

TEST(D2Monsters, WithAnotherAiSimplyFightWithinTheirAidist) {
  const Sets zombie = bossless + Sets{"d2.monstats.dog.AI='Zombie'"};
  EXPECT_EQ(reason(zombie + foes({{35, 1}})), "simple_idle");
  EXPECT_EQ(reason(zombie + foes({{35, 0}})), "simple_chase");
  EXPECT_EQ(reason(zombie + foes({{35, 0}}) + Sets{cell("aidist", 34)}), "simple_idle");
  EXPECT_EQ(reason(zombie + foes({{3, 0}})), "simple_attack");
  EXPECT_EQ(reason(zombie + foes({{15, 0}}) + Sets{cell("rangedtype", 1)}), "simple_attack");
  EXPECT_EQ(reason(zombie + foes({{3, 0}}) +
                   Sets{"types.pet.ai.generic=true", "types.pet.ai.mode_attack_type='melee'"}),
            "melee");
}

TEST(TomlPets, UseTheScenariosSkillsWithTheirCooldowns) {
  const Sets wolf{"skills.bite={kind='melee', range=2, damage=8, cooldown_ms=0, steal=50}",
                  "skills.maul={kind='melee', range=2, damage=30, cooldown_ms=1600}",
                  "types.pet={model='pet', hp=100, skills=['bite', 'maul'], ai={boss='b', "
                  "melee_max=14, use.maul={bonus=40}}}"};
  EXPECT_THAT(casts(wolf + beside, 40), ElementsAre("maul", "bite", "maul"));
  EXPECT_EQ(rating(wolf + beside + life(10), "bite"), 1 + 10 + 10);
  EXPECT_EQ(Fight(toml, wolf + beside + life(10)).run(20).hp("p"), 14);
}

TEST(TomlPets, SummonAtATargetInRangeAndElseBesideThemselves) {
  const auto summoned_at = [](int range) {
    const Sets caller{fmt::format("skills.call={{kind='summon', summon='imp', range={}}}", range),
                      "types.imp={model='script', hp=5}",
                      "types.pet={model='pet', hp=100, skills=['call'], ai={boss='b', "
                      "use.call={bonus=100}}}"};
    return Fight(toml, caller + foes({{9, 0}})).run(0).tile("p#0");
  };
  EXPECT_EQ(axis_distance(summoned_at(9), {59, 50}), 1);
  EXPECT_EQ(axis_distance(summoned_at(8), {50, 50}), 1);
}

TEST(TomlPets, CalledByAScriptedUnitHaveItAsTheirBoss) {
  Fight fight(toml, {"skills.call={kind='summon', summon='imp'}", "types.hero.skills=['call']",
                     "types.imp={model='pet', hp=5}",
                     "script=[{tick=0, unit='b', do='cast', skill='call'}, {tick=5, unit='b', "
                     "do='set', at=[120, 90]}]"});
  EXPECT_EQ(fight.run(60).count("teleport", "b#0"), 1);
}

TEST(PetScenarios, FireEveryReasonBetweenThem) {
  EXPECT_THAT(reasons_never_given("pet"), IsEmpty());
}

TEST(PetScenarios, ASwarmCutoffSpreadsThePetsOverMoreTargets) {
  const auto spread = [](int cutoff, std::uint64_t seed) {
    Fight fight(load_file(source_path("scenarios/pet/swarm.toml"),
                          {fmt::format("types.hound.ai.swarm_cutoff={}", cutoff)}),
                seed);
    const std::vector<std::string> targets = fight.run(0).targets_of("target");
    return std::set(targets.begin(), targets.end()).size();
  };
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_EQ(spread(0, seed), 1U);
    EXPECT_GE(spread(1, seed), 8U / 2);
  }
}

}  // namespace skirmish::test::yard
