#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

// What real servers' folders hold beside the plain tables.
namespace skirmish::test {

class MuServers : public Cli {
 protected:
  std::string lint(const Files& changes) {
    Files files = changes;
    files.insert(mu_files.begin(), mu_files.end());
    return command({"lint", write_files(at("Data/Monster"), files)}).out;
  }
};

TEST_F(MuServers, EverySectionZeroIsReadAndNoOther) {
  const std::string out =
      lint({{"MonsterAIGroup.txt",
             "0\n1 0 7 0 1 2 2 2 0 4 20 20 * *\nend\n"
             "1\n2 0 8 0 3 4 4 4 0 4 30 30 * *\nend\n"
             "0\n3 0 8 0 3 4 4 4 0 4 30 30 * *\n3 1 8 0 3 4 4 4 0 4 31 30 * *\nend\n"}});
  EXPECT_THAT(out, HasSubstr("MonsterAIGroup.txt:4: warning: section 1 is not read"));
  EXPECT_THAT(out, HasSubstr("groups 2, members 3"));
}

TEST_F(MuServers, EveryKindOfSpawnListIsCounted) {
  write_file(
      at("Data/Events/Kanturu/IGC_KanturuEvent_Monster.xml"),
      R"(<KanturuEvent><Monster Group="6" Index="8" MapNumber="4" StartX="9" StartY="9" Dir="-1" Name="G"/></KanturuEvent>)");
  EXPECT_THAT(
      lint({{"MonsterSetBase.txt",
             "0\n8 4 0 5 5 3\nend\n1\n8 4 30 5 5 9 9 * 10\nend\n3\n8 4 30 5 5 9 9 -1 100 2\nEND\n"},
            {"KanturuMonsterSetBase.txt", "0\n6 8 4 30 5 5 *\nend\n"},
            {"IGC_MonsterSpawn.xml", R"(<MonsterSpawn><Map Number="4"><Spot Type="1">
<Spawn Index="8" Distance="9" StartX="5" StartY="5" EndX="9" EndY="9" Dir="-1" Count="1000"/></Spot></Map></MonsterSpawn>)"}}),
      AllOf(HasSubstr("spawn_rows 6, spawned 1113"), HasSubstr("Errors 0, warnings 0")));
}

TEST_F(MuServers, EachFaultOfASpawnListHasItsLine) {
  std::string terrain = std::string("\0\x3f\x3f", 3) + std::string(std::size_t{64} * 64, '\0');
  terrain[3 + 5 * 64 + 5] = 4;
  write_file(at("Data/MapTerrains/04_Marsh.att"), terrain);
  const std::string out = lint({{"MonsterSetBase.txt",
                                 "0\n77 4 0 9 9 *\n8 4 0 64 9 *\n8 4 0 5 5 *\n8 4 0 9\n8 4 0 x 9 "
                                 "*\n2\n8 4 0 5 5 *\nend\n8 4 0 9 9 *\n7\nend\n1\n"},
                                {"MonsterSpawn.xml",
                                 "<MonsterSpawn>\n<Map Number='4'><Spot>\n<Spawn Index='8' "
                                 "StartX='1'/></Spot></Map></MonsterSpawn>"}});
  for (const char* finding :
       {"txt:2: error: the spawn names class 77", "txt:3: error: [64, 9] is off map 4",
        "txt:4: warning: [5, 5] is in a wall", "txt:5: error: the row has 4 cells",
        "txt:6: error: \"X\" must be a number", "txt:7: error: section 0 of line 1 has no \"end\"",
        "txt:10: error: this row is in no section", "txt:11: error: there is no section 7",
        "txt:13: error: section 1 has no \"end\"", "xml:3: error: the spawn lacks StartY"})
    EXPECT_THAT(out, HasSubstr(finding));
  EXPECT_THAT(out, Not(HasSubstr("txt:8:")));  // Section 2 looks for room nearby.
}

TEST_F(MuServers, ABackupOfASpawnListIsNotRead) {
  const std::string list = "1\n8 4 30 5 5 9 9 * 10\nend\n";
  EXPECT_THAT(lint({{"MonsterSetBase.txt", list},
                    {"MonsterSetBase - Copy.txt", list},
                    {"old_MonsterSetBase.txt", list},
                    {"MonsterSetBaseCS.txt", list}}),
              AllOf(HasSubstr("spawned 20"), HasSubstr("Copy.txt:1: warning: not read")));
}

TEST_F(MuServers, AModsSpawnListReplacesOnlyItsNamesake) {
  (void)lint({{"MonsterSetBase.txt", "1\n8 4 30 5 5 9 9 * 10\nend\n"},
              {"KanturuMonsterSetBase.txt", "0\n6 77 4 30 5 5 *\nend\n"}});
  write_file(at("GameServer/DATA/GameServerInfo - Common.dat"), "MonsterMaxLifeRate = 250\n");
  const std::string mod =
      write_files(at("mods/a/b"), {{"monstersetbase.txt", "1\n8 4 30 5 5 9 9 * 3\nend\n"}});
  EXPECT_THAT(command({"lint", mod, "--base", at("Data/Monster")}).out,
              AllOf(HasSubstr("spawned 4"), HasSubstr("the spawn names class 77")));
  EXPECT_THAT(command({"lint", mod}).out, HasSubstr("classes and walls are not checked"));
  const Outcome made = command({"init", "--from", mod, "--base", at("Data/Monster"), "--map", "4"});
  EXPECT_THAT(made.err, HasSubstr("put 3 monsters"));
  EXPECT_THAT(made.out, HasSubstr("life = 250"));
}

TEST_F(MuServers, AScenarioTakesAModsSpawnListInPlaceOfItsNamesake) {
  write_files(at("stock"), {{"MonsterSetBase.txt", "0\n1 4 0 5 5 3\nend\n"},
                            {"MonsterSetBaseCS.txt", "0\n2 4 0 5 5 3\nend\n"}});
  write_files(at("mod"), {{"MonsterSetBase.txt", "0\n3 4 0 5 5 3\nend\n"}});
  Warnings warnings;
  const Value document =
      load_document(pair, {"import.mu_spawns=['stock', 'mod']"}, builtin_models(), warnings);
  std::vector<std::int64_t> classes;
  for (const Value& row : document.find("mu")->find("spawn")->children())
    classes.push_back(row.find("Monster")->as_integer());
  EXPECT_THAT(classes, ElementsAre(2, 3));
}

TEST_F(MuServers, ASpotOfAnUnknownTypeIsAFault) {
  EXPECT_THAT(lint({{"MonsterSpawn.xml",
                     "<MonsterSpawn><Map Number='4'>\n<Spot Type='7'/></Map></MonsterSpawn>"}}),
              HasSubstr("xml:2: error: there is no spot of type 7"));
}

TEST_F(MuServers, ABrokenSpawnListStopsOnlyAScenarioThatImportsIt) {
  (void)lint({{"MonsterSetBase.txt", "0\n8 4 0 9\nend\n"}});
  const std::string imports = "import.mu=" + quote(at("Data/Monster"));
  EXPECT_EQ(load_error(pair_toml, {imports}), "no error");
  EXPECT_THAT(load_error(pair_toml, {imports, "import.mu_spawns=" + quote(at("Data/Monster"))}),
              HasSubstr("MonsterSetBase.txt:2"));
}

TEST_F(MuServers, LintNamesTheFilesThatItDidNotReadAndThoseAServerCouldNot) {
  const std::string out =
      lint({{"MonsterDamageRate.txt", "0\n1 2 3\nend\n"},
            {"Old/000 - Lorencia.txt", "0\nend\n"},
            {"MonsterSkill.txt", "0\n7;\"King\";21;1;30;2;*;*;*;*;*;*\nend\n"},
            {"MonsterSkillUnit.txt", replaced(mu_files.at("MonsterSkillUnit.txt"), "end",
                                              "200 \"Far\" 2 * 0 0 1 * * * *\nend")}});
  EXPECT_THAT(out, AllOf(HasSubstr("MonsterDamageRate.txt:1: warning: not read"),
                         HasSubstr("Lorencia.txt:1: warning: not read"),
                         HasSubstr("MonsterSkill.txt:2: warning: a server can't read semicolons"),
                         HasSubstr("MonsterSkillUnit.txt:4: warning: MuEmu drops"),
                         HasSubstr("warnings 4")));
}

TEST_F(MuServers, TerrainIsFoundInEachUsualLayoutAndForTheEventsState) {
  for (const auto& [peace, battle] :
       {std::pair("Terrain/Terrain35.att", "Terrain/Terrain35_WAR.att"),
        {"Terrains/terrain35_PEACE.att", "Terrains/terrain35_war.att"},
        {"Map/Terrains/Terrain35.att", "Map/Terrains/Terrain35_CLOSE.att"},
        {"MapTerrains/34_Cry_Wolf.att", "MapTerrains/34_Cry_Wolf_War.att"}}) {
    const std::filesystem::path data = write_files(
        at("Data"),
        {{peace, ""}, {battle, ""}, {"Monster/Monster.txt", ""}, {"Terrain/Terrain34.att", ""}});
    EXPECT_EQ(mu::find_terrain({data / "Monster"}, 34, mu::Season::peace), data / peace);
    EXPECT_EQ(mu::find_terrain({data / "Monster"}, 34, mu::Season::battle), data / battle);
    EXPECT_EQ(mu::find_terrain({data / "Monster"}, 3, mu::Season::battle), std::nullopt);
  }
}

TEST_F(MuServers, AvEmulatorsAndAxiomsSkillFilesGiveTheSameRows) {
  const auto skills_of = [&](const Files& files) {
    Value document = parse_toml("import.mu = " + quote(write_files(at("xml"), files).string()), "");
    Warnings warnings;
    resolve_imports(document, {}, builtin_models(), warnings);
    EXPECT_THAT(warnings, IsEmpty());
    return print_inline(*document.find("mu")->find("skill"));
  };
  EXPECT_EQ(
      skills_of(
          {{"MonsterSkill.xml",
            R"(<MonsterSkill><Monster Index="7" UnitType0="King" UnitIndex0="4" UnitType1="2" UnitIndex1="5"/></MonsterSkill>)"}}),
      skills_of(
          {{"MonsterSkill.xml",
            R"(<MonsterSkillManager><Monster Class="7" Name="King" Type1="0" Unit1="4" Type2="2" Unit2="5"/></MonsterSkillManager>)"}}));
}

TEST_F(MuServers, TheRealListsHaveAsManyRowsAsLinesThatHoldOne) {
  REQUIRE_SHARED("data/mu-servers");
  // Counted with awk, and with Python's XML parser.
  for (const auto& [server, counts] :
       {std::pair("muemu-s6/Data/Monster", "spawn_rows 6782, spawned 8434"),
        {"classic-gx/Data/Monsters", "spawn_rows 2884, spawned 4793"},
        {"igcn/IGCData/Monsters", "spawn_rows 5027, spawned 7538"}})
    EXPECT_THAT(command({"lint", shared_path("data/mu-servers") / server}).out, HasSubstr(counts));
}

}  // namespace skirmish::test
