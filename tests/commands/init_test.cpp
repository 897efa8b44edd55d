#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {

class Init : public Cli {
 protected:
  Fight fight_from(const Sets& arguments) {
    std::filesystem::remove(at("out/f.toml"));
    const Outcome outcome = command(Sets{"init", "--out", at("out/f.toml")} + arguments);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return Fight(load_file(at("out/f.toml")));
  }
};

TEST_F(Init, EachStarterRunsAndLintsClean) {
  for (const std::string model : {"script", "automata", "pet", "hate", "tactics", "bot", "lua"}) {
    const std::string file = write_file(at(model + ".toml"), command({"init", model}).out);
    EXPECT_EQ(command({"run", file, "--seeds", "1..3"}).code, 0) << model;
    EXPECT_THAT(command({"lint", file}).out, HasSubstr("Errors 0, warnings 0")) << model;
  }
}

TEST_F(Init, ItNeverOverwritesAndNamesTheChoices) {
  EXPECT_EQ(command({"init", "--out", pair}).code, 2);
  EXPECT_EQ(read_file(pair), pair_toml);
  EXPECT_THAT(command({"init", "--model", "hat"}).err, HasSubstr("did you mean \"hate\"?"));
  EXPECT_THAT(command({"init", "--from", write_files(at("mu"), mu_files), "--group", "5"}).err,
              HasSubstr("has no group 5; it has 1, 2"));
}

TEST_F(Init, ThePartyReachesEveryPhaseAndAnIdleGroupIsWoken) {
  const std::string mu = write_files(at("mu"), mu_files);
  EXPECT_THAT(fight_from({"--from", mu}).run().values_of("ai_change", "monsters#0"),
              ElementsAre(2));
  EXPECT_GT(fight_from({"--from", mu, "--group", "2"}).run().metric("monsters.hits"), 0);
}

TEST_F(Init, TheFightIsTheSameAtAnyJobs) {
  const Sets init{"init", "--from", write_files(at("mu"), mu_files), "--jobs"};
  const Outcome alone = command(init + Sets{"1"});
  EXPECT_EQ(alone.code, 0) << alone.err;
  EXPECT_EQ(command(init + Sets{"3"}).out, alone.out);
  EXPECT_THAT(command({"init", "--jobs", "3"}).err, HasSubstr("need --from"));
}

TEST_F(Init, TheEvaluatorFollowsTheDialect) {
  EXPECT_THAT(command({"init", "--from", write_files(at("mu"), mu_files)}).out,
              HasSubstr("\"muemu\""));
  EXPECT_THAT(
      command({"init", "--from", write_files(at("mu"), with_edit(mu_files, "*", "-1"))}).out,
      HasSubstr("\"webzen\""));
  EXPECT_THAT(command({"init", "--from", source_path("scenarios/automata/bog-witch")}).out,
              HasSubstr("\"spec\""));
}

TEST_F(Init, TheGroundIsTheServersTerrainOrElseOpenAndWideEnough) {
  const std::string mu = write_files(at("Data/Monster"),
                                     with_edit(mu_files, "3 31 100 0 * * *", "3 66 100 0 * 300 9"));
  const Outcome open = command({"init", "--from", mu});
  EXPECT_THAT(open.err, HasSubstr("no Terrain/terrain5.att, so the ground is open"));
  EXPECT_THAT(open.out, HasSubstr("size = [316, 316]"));

  std::string terrain = std::string("\0\x3f\x3f", 3) + std::string(std::size_t{64} * 64, '\0');
  terrain[3 + 20 * 64 + 20] = 4;
  write_file(at("Data/Terrain/Terrain5.att"), terrain);
  Fight fight = fight_from({"--from", write_files(mu, mu_files)});
  EXPECT_FALSE(fight.world().map().walkable({20, 20}));
  EXPECT_EQ(fight.run().simulation.winner(), "party");
  EXPECT_THAT(command({"lint", mu}).out, HasSubstr("[20, 20] is not open ground on map 4"));
}

TEST_F(Init, APetIsChosenByItsSkillOrItsId) {
  for (const char* name : {"call wisp", "Wisp"})
    EXPECT_GT(fight_from({"--from", source_path("scenarios/pet/barrow"), "--pet", name})
                  .run()
                  .metric("pet.skill.Spark Stream"),
              0);
}

TEST_F(Init, AMercenaryIsChosenByItsId) {
  REQUIRE_SHARED("data/d2-more/d2r");
  Fight fight = fight_from({"--from", shared_path("data/d2-more/d2r"), "--base",
                            shared_path("data/d2/d2r-3.0"), "--pet", "10", "--level", "40"});
  EXPECT_EQ(fight.run(300).metric("pet.skill.Holy Freeze"), 1);
}

TEST_F(Init, EveryRealFolderGivesAFight) {
  REQUIRE_SHARED("data");
  const auto changes = [&](const char* set) {
    return fight_from({"--from", shared_path("data/mu") / set}).run().values_of("ai_change");
  };
  for (const char* set : {"muemu-s6-txt", "classic-gx-txt"})
    EXPECT_THAT(changes(set), ElementsAre(69, 70, 71)) << set;
  // Here a kill makes the boss forget its last enemy, so its later changes need not come.
  for (const char* set : {"igcn-xml", "igcn-s19-xml"}) EXPECT_EQ(changes(set).at(0), 69) << set;
  for (const char* set : {"mu/classic-partial-txt", "d2/d2r-3.0", "d2/lod-1.13"})
    EXPECT_GT(fight_from({"--from", shared_path("data") / set}).run().metric("all.kills"), 0)
        << set;
}

namespace {

Files with_files(Files more) {
  more.insert(mu_files.begin(), mu_files.end());
  return more;
}

const std::string stray =
    "9 1 \"Stray Dog\" 5 80 0 9 12 2 0 30 4 3 0 1 5 400 1000 10 2 0 0 0 0 0 0 0 0\nend";

const Files classic_pets{
    {"monstats.txt",
     "Id\tAI\tnoRatio\tminHP\tVelocity\tA1MinD\tA1MaxD\tA1MinD(H)\tA1MaxD(H)\tMinHP(H)\tSkill1\n"
     "mage\tNecroPet\t1\t60\t8\t1\t2\t\t\t60\tSpit\n"
     "rat\tZombie\t1\t30\t6\t3\t5\t30\t50\t300\t\n"
     "ogre\tBrute\t1\t90\t6\t8\t9\t80\t90\t900\t\n"},
    {"skills.txt",
     "skill\tsummon\tpetmax\tsumskill1\tsumsk1calc\tsrvmissilea\nAttack\nRaise "
     "Mage\tmage\t3\tSpit\tlvl\t\nSpit\t\t\t\t\tgob\n"},
    {"missiles.txt",
     "Missile\tVel\tRange\tHitShift\tEType\tEMin\tEMax\ngob\t16\t20\t8\tfire\t4\t6\n"}};

}  // namespace

TEST_F(Init, AnyMonsterIsFoughtByNumberOrName) {
  const std::string mu = write_files(
      at("mu"), with_edit(mu_files, "0 0 0 0 0 0 0 0\nend", "0 0 0 0 0 0 0 0\n" + stray));
  for (const char* name : {"9", "stray dog"}) {
    Fight fight = fight_from({"--from", mu, "--monster", name, "--level", "3"});
    EXPECT_EQ(fight.run().simulation.winner(), "party");
    EXPECT_EQ(fight.metric("monsters.damage_taken"), 12 * 80);  // A frail one comes by the dozen.
    EXPECT_EQ(fight.world().type(fight.id("elf")).level, 3);
  }
  EXPECT_THAT(command({"init", "--from", mu, "--monster", "Marsh King"}).err,
              HasSubstr("from group 1"));
  EXPECT_THAT(command({"init", "--from", mu, "--monster", "Stray Dig"}).err,
              HasSubstr("did you mean \"Stray Dog\"?"));
}

TEST_F(Init, TheScenarioMayGoInANewFolderThatAFailureDoesNotLeave) {
  const auto near = [&](const char* name) { return std::filesystem::relative(at(name)).string(); };
  write_files(at("d2"), classic_pets);
  EXPECT_EQ(command({"init", "--from", near("d2"), "--out", near("new/er/f.toml")}).code, 0);
  EXPECT_EQ(command({"run", at("new/er/f.toml")}).code, 0);
  write_file(at("d2/monstats.txt"), "Id\tVelocity\tA1MaxD\nrat\t6\t5\n");  // It needs monlvl.txt.
  EXPECT_EQ(command({"init", "--from", near("d2"), "--out", near("other/f.toml")}).code, 2);
  EXPECT_FALSE(std::filesystem::exists(at("other")));
}

TEST_F(Init, ASkillThatMakesNoPetIsToldWhy) {
  const std::string d2 = write_files(at("d2"), with_edit(classic_pets, "Mage\tmage", "Mage\tmgae"));
  EXPECT_THAT(command({"init", "--from", d2, "--pet", "Raise Mage"}).err,
              AllOf(HasSubstr("skills.txt:3"), HasSubstr(R"("mgae", which is no row)")));
  EXPECT_THAT(command({"init", "--from", d2, "--pet", "Spit"}).err, HasSubstr("has no summon"));
}

TEST_F(Init, APetWithABlankIsAttIsNeverHurt) {
  Files files = classic_pets;
  files["monstats2.txt"] = "Id\tisAtt\nmage\t\nrat\t1\nogre\t1\n";
  Fight fight = fight_from({"--from", write_files(at("d2"), files), "--pet", "Raise Mage"});
  EXPECT_GT(fight.run().metric("pet.damage_dealt"), 0);
  EXPECT_EQ(fight.metric("pet.damage_taken"), 0);
  EXPECT_GT(Fight(load_file(at("out/f.toml"), {"d2.monstats2.mage.isAtt=1"}))
                .run()
                .metric("pet.damage_taken"),
            0);
}

TEST_F(Init, AHuntingGroundHasTheListsMonstersAndTheServersRates) {
  const std::string mu = write_files(
      at("Data/Monster"),
      with_files(
          {{"MonsterSetBase.txt", "1\n8 0 30 10 10 20 20 * 6\n8 1 30 10 10 20 20 * 9\nend\n"}}));
  write_file(at("GameServer/DATA/GameServerInfo - Common.dat"),
             "[GameServerInfo]\nMonsterMaxLifeRate = 250 ; tougher\n");
  Fight fight = fight_from({"--from", mu, "--map", "0"});
  EXPECT_EQ(fight.run(0).metric("monsters.spawns"), 6);
  EXPECT_EQ(fight.world().type(fight.id("monsters#0")).hp, 600 * 250 / 100);
  EXPECT_GT(fight.run().metric("party.kills"), 6);
  EXPECT_THAT(command({"init", "--from", mu, "--map", "2"}).err,
              HasSubstr("they have rows for 0, 1"));
}

TEST_F(Init, ABossThatCallsGetsKanturusReinforcements) {
  const Files files =
      with_edit(with_files({{"KanturuMonsterSetBase.txt",
                             "0\n6 8 4 30 25 25 *\n6 8 4 30 26 25 *\n2 8 4 30 9 9 *\nend\n"}}),
                "6 62 100", "6 65 100");
  Fight fight = fight_from(
      {"--from",
       write_files(at("mu"), with_edit(files, "2 \"Raise\" 0 0 6 10 50", "2 \"Raise\" 0 0 6 6 5")),
       "--group", "1"});
  // The first phase never calls.
  EXPECT_EQ(fight.run(0).metric("reinforcements.spawns"), 0);
  EXPECT_GE(fight.run().metric("reinforcements.spawns"), 2);
}

TEST_F(Init, CrywolfsGroupsGetTheirTimedOrdersOnTheWarTerrain) {
  const std::string mu =
      write_files(at("Data/Monster"), with_edit(mu_files, " 0 4 30 30", " 0 34 30 30"));
  const std::string open = std::string("\0\x3f\x3f", 3) + std::string(std::size_t{64} * 64, '\0');
  for (const char* file : {"Terrain35.att", "Terrain35_WAR.att"})
    write_file(at("Data/Terrains") + "/" + file, open);
  EXPECT_THAT(command({"init", "--from", mu, "--group", "2"}).out,
              AllOf(HasSubstr("Terrain35_WAR.att"), HasSubstr("ticks = 22500"),
                    HasSubstr("tick = 7500\nunit = \"monsters\"\ndo = \"order\"\nai = 2")));
}

TEST_F(Init, AClassicPetIsMovedToTheGenericAiInAFightThatCanBeLost) {
  const std::string d2 = write_files(at("d2"), classic_pets);
  write_file(at("d2/monlvl.txt"), "Level\tTH(H)\n84\t900\n");
  Fight fight =
      fight_from({"--from", d2, "--pet", "Raise Mage", "--enemy", "OGRE", "--difficulty", "Hell"});
  EXPECT_EQ(fight.world().type(fight.id("enemies#0")).hp, 900);
  EXPECT_GT(fight.run().metric("pet.skill.Spit"), 0);
  EXPECT_GT(fight.metric("boss.hits"), 0);
  EXPECT_THAT(read_file(at("out/f.toml")),
              AllOf(HasSubstr("\"NecroPet\", which is not simulated"), HasSubstr("aitype = 5 "),
                    HasSubstr("\"aip6(N)\" = 15 ")));  // Its missile's range.
  const Outcome outcome = command({"run", at("out/f.toml"), "--seeds", "1..20"});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("heroes"), HasSubstr("monsters")));
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("\"ogre\" has the AI \"Brute\""), Not(HasSubstr("mage"))));
}

TEST_F(Init, AModThatLacksTablesNeedsItsBaseAndGetsNoFileWithout) {
  const std::string base =
      write_files(at("base"), {{"monlvl.txt", "Level\tHP\tDM\n5\t200\t100\n"}});
  const std::string mod = write_files(at("mod"), with_edit(classic_pets, "Zombie\t1", "Zombie\t"));
  EXPECT_THAT(command({"init", "--from", mod, "--out", at("f.toml")}).err, HasSubstr("--base"));
  EXPECT_FALSE(std::filesystem::exists(at("f.toml")));
  Fight fight = fight_from({"--from", mod, "--base", base});
  EXPECT_EQ(fight.world().type(fight.id("enemies#0")).hp, 30 * 200 / 100);
}

}  // namespace skirmish::test
