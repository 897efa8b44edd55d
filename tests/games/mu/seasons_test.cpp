#include <fmt/core.h>

#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

// The files of later seasons' servers.
namespace skirmish::test {

class MuSeasons : public Cli {
 protected:
  const std::string toad =
      "7 0 \"Toad\" 12 400 0 30 40 9 0 50 9 3 0 1 5 400 1500 10 2 100 10 5 0 0 0 0 0";

  /// The files' names start from the server's `Data`. A toad is there unless they have their own.
  Value tables_of(Files files) {
    if (!files.contains("Monster/Monster.xml")) files.emplace("Monster/Monster.txt", toad);
    write_files(at("Data"), files);
    Value tables = Value::table();
    mu::import_folder(at("Data/Monster"), {}, tables, warnings);
    for (const std::filesystem::path& list : mu::find_spawn_lists({at("Data/Monster")}, warnings))
      mu::read_spawn_list(list, {}, "", tables, warnings);
    return tables;
  }

  std::string row_of(const std::string& monster_list) {
    return print_inline(
        *tables_of({{"Monster/Monster.txt", monster_list}}).find("monster")->find("7"));
  }

  void expect_spawns(const Files& files, const std::string& rows) {
    const Value found = *tables_of(files).find("spawn");
    EXPECT_EQ(found, parse_toml_value("[" + rows + "]", {})) << print_inline(found);
  }

  Warnings warnings;
};

TEST_F(MuSeasons, EachKnownWidthOfTheMonsterListNeedsNoComment) {
  EXPECT_THAT(row_of("7 \"Toad\" 12 400 30 40 9 0 50 9 3 0 1 5 400 1500 10 2 100 10 5 0 0 0 0 0 1 "
                     "2 3 4 5 6 7"),
              AllOf(HasSubstr("HP = 400, DamageMin = 30"), HasSubstr("ElementalDefense = 3")));
  EXPECT_THAT(row_of(toad + " 1 2 3 4 5 6 7"), HasSubstr("ElementalDefense = 3"));
  EXPECT_THAT(row_of(toad + " 0 0 0 1 2 3 4 5 6 7 8"),
              AllOf(HasSubstr("ElementalDefense = 3"), HasSubstr("ExperienceLevel = 8")));
  EXPECT_THAT(row_of(toad + " 0 0 0 1 2 3 4 5 6 7 0 0 0 1 8"), HasSubstr("EliteMonster = 1"));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(row_of(toad + " 6"), AllOf(HasSubstr("HP = 400"), HasSubstr("Cell29 = 6")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(unknown column "Cell29")")));
}

TEST_F(MuSeasons, ACommentAboveTheRowsNamesTheirColumnsHoweverItIsSaved) {
  const std::string text =
      "// My monsters, and what they do\n"
      "//# Name Life Lvl Luck DmgMin DmgMax Defence AtkRate DefRate MovRng AtkRng MovSpd\n"
      "7 \"Toad\" 400 12 5 30 40 9 50 8 3 1 500\nend\n";
  for (const char* separator : {" ", "\t", ";", ","}) {
    warnings.clear();
    EXPECT_THAT(row_of(replaced(replaced(text, " ", separator), "\n", "\r\n")),
                AllOf(HasSubstr("HP = 400, Level = 12"), HasSubstr("other = { Luck = 5 }"),
                      HasSubstr("DefenseRate = 8")));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(unknown column "Luck")")));
  }
}

TEST_F(MuSeasons, ACommentThatLacksAColumnIsNoGuideAndAnotherOrderIsToldOf) {
  const auto element = [&](const std::string& comment, const std::string& more = "") {
    return print_inline(
        *tables_of({{"Monster/MonsterAIElement.txt",
                     "0\n//" + comment + "\n7 \"a\" 1 12 100 300 * 4 5" + more + "\nend"}})
             .find("element"));
  };
  EXPECT_THAT(element("Index Name Kind Deed Rate Delay Target Y X"), HasSubstr("X = 4, Y = 5"));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(element("Index Name Class Type Rate Delay TargetType Y X"),
              HasSubstr("Y = 4, X = 5"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(":2: the rows are read as this comment says")));
  EXPECT_THAT([&] { element("nothing of use", " 6"); },
              testing::ThrowsMessage<InputError>(HasSubstr("name them in a comment")));
}

TEST_F(MuSeasons, AScopeAngleComesBeforeTheScopeValue) {
  EXPECT_THAT(
      print_inline(
          tables_of({{"Monster/MonsterSkillUnit.txt", "0\n1 \"a\" 1 0 60 4 200 9 * * * *\nend"}})),
      AllOf(HasSubstr("ScopeAngle = 60"), HasSubstr("ScopeValue = 4, Delay = 200, Slot1 = 9")));
}

TEST_F(MuSeasons, MonstersInXmlMaySayMaxLifeAndThenOutrankTheText) {
  const Value tables = tables_of(
      {{"Monster/Monster.txt", toad},
       {"Monster/MonsterAIRule.txt", "0\nend"},
       {"Monster/Monster.xml",
        R"(<MonsterList><Monster Index="7" Type="0" Level="12" MaxLife="900" MaxMana="3" DamageMin="30" DamageMax="40" Defense="9" AttackRate="50" DefenseRate="9" MoveRange="3" AttackRange="1" MoveSpeed="400" DamageAbsorption="2"/></MonsterList>)"}});
  EXPECT_THAT(print_inline(tables),
              AllOf(HasSubstr("HP = 900, MP = 3"), HasSubstr("DamageAbsorption = 2"),
                    HasSubstr("later_season = true")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Monster.txt: not read")));
}

TEST_F(MuSeasons, OnlyALaterSeasonHasRoomForHighSkillIds) {
  const auto lint = [&](const std::string& more) {
    (void)tables_of({{"Monster/Monster.txt", toad + more},
                     {"Monster/MonsterSkillElement.txt", "0\n100 \"a\" 20 100 0 * * * 0 0\nend"}});
    return command({"lint", at("Data/Monster")}).out;
  };
  EXPECT_THAT(lint(" 0 0 0 0 0 0 0"), HasSubstr("MuEmu drops"));
  EXPECT_THAT(lint(" 0 0 0 0 0 0 0 0 0 0 0"), HasSubstr("warnings 0"));
}

TEST_F(MuSeasons, ListsInAFolderAreFoundInOrBesideTheMonsterFolder) {
  for (const std::string home :
       {"MonsterSetBase/", "Monster/monstersetbase/", "MonsterSetBase/Event/", "Monster/Spawn/"}) {
    expect_spawns(
        {{home + "000 - Pond.txt", "1\n7 0 10 4 4 14 14 -1 5\nend"},
         {home + "002 - Bog.txt", "2\n//Monster Range X Y Dir\n7 10 4 5 -1\nend"},
         {home + "003 - Fen.xml",
          R"(<MonsterSetBase><SPOT><Config Class="7" Range="9" BeginPosX="1" BeginPosY="2" EndPosX="3" EndPosY="4" Direction="-1" Quantity="6"/></SPOT>
<MONSTER><Config Class="7" PositionX="5" PositionY="6"/></MONSTER><EVENT><Config Class="7" PositionX="7" PositionY="8"/></EVENT></MonsterSetBase>)"}},
        "{Monster=7, Map=0, Range=10, X=4, Y=4, EndX=14, EndY=14, Count=5}, "
        "{Monster=7, Map=2, Range=10, X=4, Y=5, Scatter=3}, "
        "{Monster=7, Map=3, Range=9, X=1, Y=2, EndX=3, EndY=4, Count=6}, "
        "{Monster=7, Map=3, X=5, Y=6, Scatter=3}, {Monster=7, Map=3, X=7, Y=8, Event=1}");
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(MuSeasons, AFolderOfListsOutranksTheOneListAndItsBackupsAreNotRead) {
  const std::string list = "0\n7 0 10 4 5 -1\nend";
  expect_spawns({{"Monster/MonsterSetBase.txt", list},
                 {"MonsterSetBase/000 - Pond.txt", list},
                 {"MonsterSetBase/000 - Pond - Copy.txt", list}},
                "{Monster=7, Map=0, Range=10, X=4, Y=5}");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("MonsterSetBase.txt: not read, as the folder"),
                                    HasSubstr("Copy.txt: not read")));
}

TEST_F(MuSeasons, AnEventsStagesAreItsSectionsUnlessItsRowsHaveTheirOwn) {
  expect_spawns(
      {{"Monster/ArcaBattleMonsterSetBase.txt", "0\n7 92 10 4 5 *\nend\n1\n7 92 10 6 7 *\nend"},
       {"Monster/MonsterSetBase.txt", "0\n7 0 10 4 5 *\nend"}},
      "{Monster=7, Map=92, Range=10, X=4, Y=5, Stage=0}, {Monster=7, Map=92, Range=10, X=6, Y=7, "
      "Stage=1}, "
      "{Monster=7, Map=0, Range=10, X=4, Y=5}");
  const std::string staged = "{Monster=7, Map=9, Range=10, X=4, Y=5, Stage=2}";
  expect_spawns({{"MonsterSetBase/MonsterSetBase - DevilSquare.txt", "6\n2 7 9 10 4 5 *\nend"}},
                staged);
  expect_spawns({{"MonsterSetBase/Mine.txt",
                  "6\n//Stage Monster Map Range X Y Dir Comment\n2 7 9 10 4 5 *\nend"}},
                staged);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(MuSeasons, ElementalSpawnsAreNoEventsAndOddNamesLeaveTheUsualColumns) {
  expect_spawns(
      {{"Monster/MonsterSetBase.txt",
        "4\n7 0 10 4 5 * 2\nend\n"
        "5\n// Monster Code Map Code Range Coordinate X Coordinate Y Direction\n7 0 10 4 5 6 7 * 8 "
        "3\nend\n"
        "1\n// monster map radio x1 y1 x2 y2 dir quant\n7 0 10 4 5 6 7 * 8\nend"}},
      "{Monster=7, Map=0, Range=10, X=4, Y=5, other={Element=2}}, "
      "{Monster=7, Map=0, Range=10, X=4, Y=5, EndX=6, EndY=7, Count=8, other={Element=3}}, "
      "{Monster=7, Map=0, Range=10, X=4, Y=5, EndX=6, EndY=7, Count=8}");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(MuSeasons, ApplyAndDiffReachTheCellsOfLaterTablesAndOfListsInAFolder) {
  const Files files{
      {"Monster/Monster.txt", toad + " 0 0 0 1 2 3 4 5 6 7 8\nend\n"},
      {"MonsterSetBase/000 - Pond.xml",
       R"(<MonsterSetBase><SPOT><Config Class="7" BeginPosX="1" BeginPosY="2" Quantity="6"/></SPOT></MonsterSetBase>)"}};
  write_files(at("old/Data"), files);
  write_files(at("Data"), files);
  ASSERT_EQ(command({"init", "--from", at("Data/Monster"), "--map", "0", "--level", "50", "--out",
                     at("f.toml")})
                .code,
            0);
  const Outcome applied =
      command({"apply", at("f.toml"), "--set", "mu.monster.7.HP=555", "--set",
               "mu.monster.7.other.ElementalDefense=33", "--set", "mu.spawn.0.Count=9"});
  ASSERT_EQ(applied.code, 0) << applied.err;
  EXPECT_EQ(read_file(at("Data/Monster/Monster.txt")),
            replaced(toad, "12 400", "12 555") + " 0 0 0 1 2 33 4 5 6 7 8\nend\n");
  EXPECT_THAT(read_file(at("Data/MonsterSetBase/000 - Pond.xml")), HasSubstr(R"(Quantity="9")"));
  EXPECT_THAT(
      command({"diff", at("old/Data/Monster"), at("Data/Monster")}).out,
      AllOf(HasSubstr("mu.monster.7.HP"), HasSubstr("other.ElementalDefense"), HasSubstr("Count")));
}

TEST_F(MuSeasons, TheListOfMapsNamesEachMapsTerrain) {
  const Path data = write_files(
      at("Data"),
      {{"Monsters/Monster.txt", toad},
       {"MapTerrains/11_Castle.att", ""},
       {"MapTerrains/12_Old.att", ""},
       {"MapTerrains/Calm.att", ""},
       {"MapTerrains/Wild.att", ""},
       {"MapTerrains/07_Sea.att", ""},
       {"IGC_MapList.xml", R"(<MapList><DefaultMaps><Map Number="12" File="11_castle.att"/>
<Map Number="34" File="Calm.att"/></DefaultMaps><CrywolfEventAttr><Map Number="34" File="Wild.att" OccupationState="2"/>
</CrywolfEventAttr></MapList>)"}});
  const auto terrain = [&](int map, mu::Season season) {
    return mu::find_terrain({data / "Monsters"}, map, season);
  };
  EXPECT_TRUE(std::filesystem::equivalent(terrain(12, mu::Season::peace).value_or(data),
                                          data / "MapTerrains/11_Castle.att"));
  EXPECT_EQ(terrain(34, mu::Season::peace), data / "MapTerrains/Calm.att");
  EXPECT_EQ(terrain(34, mu::Season::battle), data / "MapTerrains/Wild.att");
  EXPECT_EQ(terrain(7, mu::Season::peace), data / "MapTerrains/07_Sea.att");
}

TEST_F(MuSeasons, TheServersSettingsForSpellsAndBossesAreRead) {
  write_file(at("GameServer/DATA/GameServerInfo - Skill.dat"),
             "DisableLightningEffect  = 1\nMagicDamageImmunityTimeConstA = 4\n");
  const Value tables =
      tables_of({{"Event/Raklion.dat", "0\n5 300 300\nend\n2\n700\nend\n3\n9 8 7 6 5 4\nend"},
                 {"Event/Kanturu.dat", "5\n20\nend\n6\n//Rate\n75\nend"},
                 {"Custom/CustomMonsterSkill.txt", "0\n7 38 1\n7 9 9\nend"}});
  EXPECT_EQ(
      *tables.find("server"),
      parse_toml_value("{lightning_pushes=false, magic_immunity_seconds=4, selupan_delay_ms=700, "
                       "selupan_patterns=[9, 8, 7, 6, 5, 4], ice_storm_rate=75}",
                       {}));
  EXPECT_EQ(*tables.find("custom_skill"), parse_toml_value("{7={Skill1=38, Skill2=1}}", {}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(":3: a server never gets to this row")));
  (void)tables_of({{"Event/Raklion.dat", "2\n700\nend\n3\n9 8\nend"}});
  EXPECT_THAT(warnings.back(), HasSubstr("Raklion.dat:4: section 3 has 2 of the 6 numbers"));
}

TEST_F(MuSeasons, AServersOwnCustomMonsterFileScalesNothingAndIsReported) {
  const Value tables =
      tables_of({{"Monster/CustomMonster.txt",
                  "// Ind Map HP DmgMin> Points Rank\n7 * 1200.0 0 50 \"Toad\"\nend"}});
  EXPECT_EQ(*tables.find("custom_monster"),
            parse_toml_value(
                "{7={map={-1={other={HP=1200, 'DmgMin>'=0, Points=50, Rank='Toad'}}}}}", {}));
  ASSERT_EQ(
      command({"init", "--from", at("Data/Monster"), "--monster", "7", "--out", at("f.toml")}).code,
      0);
  EXPECT_EQ(Fight(load_file(at("f.toml"))).run().metric("monsters.damage_taken"), 400);
  EXPECT_THAT(command({"run", at("f.toml")}).err,
              AllOf(HasSubstr("HP = 1200 in mu.custom_monster.7.map.-1 is not simulated"),
                    Not(HasSubstr("Points"))));
}

TEST_F(MuSeasons, ACustomSkillFileOfAnotherLayoutIsReportedAndStopsNothing) {
  EXPECT_THAT(tables_of({{"Custom/CustomMonsterSkill.txt", "0\n7 38 1 50\nend"}})
                  .table_at("custom_skill")
                  .children(),
              IsEmpty());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("CustomMonsterSkill.txt:2: this file is not read")));
}

TEST_F(MuSeasons, InitTakesTheTimesOfEventsFromMuEmusFiles) {
  const auto scenario = [&](const Files& monsters, const std::string& file,
                            const std::string& times) {
    write_files(at("Data/Monster"), monsters);
    write_file(at("Data/Event/" + file), times);
    return command({"init", "--from", at("Data/Monster"), "--group", "2", "--level", "99"}).out;
  };
  EXPECT_THAT(scenario(with_edit(mu_files, " 0 4 30 30", " 0 34 30 30"), "Crywolf.dat",
                       "1\n3 0 0 120\n4 0 1 20\nend\n3\n5 60\nend\n4\n40\nend"),
              AllOf(HasSubstr(fmt::format("ticks = {}\n", 80 * 25)),
                    HasSubstr(fmt::format("tick = {}\n", 40 * 25))));
  const Files hand = with_edit(with_edit(mu_files, "2 0 8 0 3 4 4 4 0 4", "2 0 363 0 3 4 4 4 0 39"),
                               "8 1 \"Guard\"", "363 1 \"Hand\"");
  EXPECT_THAT(
      scenario(hand, "Kanturu.dat", "2\n0 1 70\n1 1 80\n2 1 90\nend\n4\n5\n10\n20\n900\nend"),
      AllOf(HasSubstr(fmt::format("ticks = {}\n", 80 * 25)),
            HasSubstr(fmt::format("tick = {}\n", 35 * 25))));
}

TEST_F(MuSeasons, RealLaterServersLintWithoutAnErrorAndGiveAHunt) {
  REQUIRE_SHARED("data/mu-servers/s17");
  // Counted with awk.
  for (const auto& [server, counts] : {std::pair("s13", "monsters 753, spawn_rows 3051"),
                                       {"s17", "monsters 817, spawn_rows 11771"}}) {
    const Path monsters = shared_path("data/mu-servers") / server / "Data/Monster";
    EXPECT_THAT(command({"lint", monsters}).out, AllOf(HasSubstr(counts), HasSubstr("Errors 0")));
    const std::string scenario = at(std::string(server) + ".toml");
    ASSERT_EQ(
        command({"init", "--from", monsters, "--map", "0", "--level", "99", "--out", scenario})
            .code,
        0);
    EXPECT_GT(Fight(load_file(scenario)).run(500).metric("party.kills"), 0);
  }
}

}  // namespace skirmish::test
