#include "core/scenario/load/spreadsheet.hpp"
#include "core/document/toml.hpp"
#include "tests/support/league_fixture.hpp"

namespace skirmish::test {
namespace {

/// Its definitions on one line, or the error.
std::string rows_of(const std::string& csv, char decimal = 0) {
  try {
    return print_inline(Spreadsheet(csv, Location::in("s.csv"), decimal).definitions());
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

TEST(Spreadsheet, EveryWayOfSavingGivesTheSameRows) {
  for (const char* csv : {
           "Remarks,speed,ai.fight,skills,hp,name\nbig,2.5,true,axe;war "
           "cry,1200,orc\n,,false,axe,,imp",
           "name,hp,speed,skills,ai.fight\norc,1200,2.5,\"axe, war cry\",true\nimp,,,axe,FALSE\n",
           "name;hp;speed;skills;ai.fight\r\norc;1.200;2,5;axe, war "
           "cry;WAHR\r\nimp;;;axe;FALSCH\r\n",
           "name\thp\tspeed\tskills\tai.fight\norc\t1\u00a0200\t2,50\taxe; war "
           "cry\tИСТИНА\nimp\t\t\taxe\tЛОЖЬ",
           "name,hp,speed,skills,ai.fight\norc,\"1.200\",\"2,5\",\"axe\nwar "
           "cry\",TRUE\nimp,,,axe,FALSE",
           "sep=;\nUnits, by name\n\n;;\n Name ;HP;Speed;Skills;AI.Fight;;# Notes\n\n"
           "orc;1'200.00;25E-1;axe|war cry;True;;\"a \"\"big\"\"; one\"\n;;;;\n# old;1\n"
           " Name ;HP;Speed;Skills;AI.Fight;;# Notes\nimp;;;\"[\"\"axe\"\"]\";false\n",
       }) {
    EXPECT_EQ(
        rows_of(csv),
        R"({ orc = { ai = { fight = true }, hp = 1200, skills = ["axe", "war cry"], speed = 2.5 }, )"
        R"(imp = { ai = { fight = false }, skills = ["axe"] } })")
        << csv;
  }
}

TEST(Spreadsheet, ReadsRangesPercentagesAndNames) {
  EXPECT_EQ(
      rows_of("Name,Kind,Damage,Hate Percent,state,bonus.Undead\n007,Melee,8-14,40%,1,\u22122\n"
              "b,,8..14,12.5 %,true\nc,,9"),
      R"({ 007 = { bonus = { Undead = -2 }, damage = [8, 14], hate_percent = 40, kind = "melee", )"
      R"(state = "1" }, b = { damage = [8, 14], hate_percent = 12.5, state = "true" }, )"
      R"(c = { damage = 9 } })");
}

TEST(Spreadsheet, ANumberThatCouldBeTwoIsRefusedUntilTheMarkIsKnown) {
  const std::string csv = "name;hp\norc;1.500\n";
  EXPECT_THAT(rows_of(csv), HasSubstr(R"(s.csv:2 (cell B2): "1.500" may be 1.5 or 1500; )"));
  EXPECT_EQ(rows_of(csv, ','), "{ orc = { hp = 1500 } }");
  EXPECT_EQ(rows_of(csv, '.'), "{ orc = { hp = 1.5 } }");
  EXPECT_THAT(rows_of(csv + "imp;2.5", ','),
              HasSubstr(R"(orc = { hp = 1500 }, imp = { hp = "2.5" })"));
  EXPECT_THAT(rows_of(csv + "imp;0,125"), HasSubstr("hp = 1500"));
  EXPECT_THAT(rows_of(csv + "imp;1.000.000"), HasSubstr("hp = 1500"));
  EXPECT_THAT(rows_of(csv + "imp;2.5"), HasSubstr("may be 1.5 or 1500"));
  EXPECT_THAT(rows_of("name;speed\norc;1.125\nimp;2.5"), HasSubstr("speed = 1.125"));
  EXPECT_THAT(rows_of(csv + "imp;0,5\nelf;0.5"), HasSubstr("may be 1.5 or 1500"));
}

TEST(Spreadsheet, NamesTheCellOfEachFault) {
  for (const auto& [csv, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"name,hp\norc,1\n\norc,2", R"(:4 (cell A4): "orc" is in row 2 already)"},
           {"name,hp\n,1", ":2 (cell A2): this row has no name"},
           {"name,speed\norc,1,5", R"(:2 (cell C2): "5" is in a column without a header)"},
           {"name,hp,HP\norc,1,2", ":1 (cell C1): the column \"hp\" gives the same key"},
           {"name,ai,ai.fight\n", "(cell C1)"},
           {"name,hp\norc,#REF!", "(cell B2): this cell has #REF!"},
           {"name,hp\n#N/A,1", "(cell A2): this cell has #N/A"},
           {"name,damage\naxe,14-Aug", "(cell B2): \"damage\" must be a number or a range"},
           {"name,damage\naxe,2026-08-14", "may turn 8-14 into a date"},
           {"name,hp\n\"orc,1\nimp,2", ":2: a double quote in this row is never closed"},
           {"name,hp\n\xe9lf,1", "(cell A2)"},
           {"unit,hp\norc,1", ":1: no row is a header"},
           {"", "no row is a header"},
           {"PK\3\4", "this is a workbook"},
       })
    EXPECT_THAT(rows_of(csv), HasSubstr(words)) << csv;
  EXPECT_EQ((Location{Location::in("s").file, 3, 28, true}.text()), "s:3 (cell AB3)");
}

class SharedValues : public League {};

TEST_F(SharedValues, AnEmptyCellKeepsWhatIsInheritedAndTheFilesOwnKeysWin) {
  edit_file(roster, "[skills]", "types.scissors.resist_poison = 5\n[skills]");
  write_file(at("game/patch.csv"), "name;hp;speed\nrock;;2,5\n");
  edit_file(duel, "spawn", "import.types = 'patch.csv'\nspawn");
  const auto scenario = load_file(duel);
  EXPECT_EQ(type_named(*scenario, "rock").hp, 50);
  EXPECT_EQ(type_named(*scenario, "rock").speed, 2 * one_tile + half_tile);
  EXPECT_EQ(type_named(*scenario, "scissors").stats[Stat::resist_poison], 500);
}

TEST_F(SharedValues, ASheetIsReadInTheScenariosEncoding) {
  write_file(sheet, read_file(sheet) + "\xe9lf,body\n");
  EXPECT_THAT(refusal({"run", duel}), AllOf(HasSubstr("cell A6"), HasSubstr("encoding")));
  EXPECT_EQ(load_file(duel, {"encoding=windows-1252", "spawn.home.type=\u00e9lf"})->types[1].name,
            "\u00e9lf");
}

TEST_F(SharedValues, ApplyChangesEachWhereItCameFromAndNamesTheOthersThatIncludeIt) {
  const std::string old_roster = read_file(roster);
  const json applied =
      json_of({"apply", duel, "--set", "types.rock.hp=60", "--set", "types.body.hp=55", "--set",
               "types.scissors.ai.sight_range=9", "--set", "tick_ms=50"});
  EXPECT_EQ(read_file(sheet),
            "name,like,hp,skills,resist_fire,resist_cold,resist_poison,ai.sight_range\n"
            "rock,body,60,burn,,100,,\nscissors,body,,chill,,,100,9\n"
            "paper,body,,sting,100,,,\ntwig,body,10,poke,,,,\n");
  edit_file(roster, "hp = 55", "hp = 50");
  EXPECT_EQ(read_file(roster), old_roster);
  EXPECT_THAT(read_file(duel), HasSubstr("tick_ms = 50"));
  for (const json& file : applied["files"])
    EXPECT_EQ(file["included_by"], file["file"] == duel ? json::array() : json::array({league}));
  EXPECT_EQ(applied["files"].size(), 3U);
}

TEST_F(SharedValues, ApplyKeepsASheetsLocaleAndEveryOtherByte) {
  write_file(
      at("game/skills.csv"),
      "\xef\xbb\xbfSkills;;\r\nName;Like;Damage;Range;Steal\r\n\"burn\"; poke ;8-14;7,5;10%\r\n");
  edit_file(roster, R"(burn = { like = "poke", element = "fire", damage = 10 })", "");
  edit_file(roster, "ticks", "import.skills = 'skills.csv'\nticks");
  (void)json_of({"apply", duel, "--set", "skills.burn.damage.1=15", "--set",
                 "skills.burn.range=6.125", "--set", "skills.burn.steal=12.5", "--set",
                 "skills.chill.damage.0=9"});
  EXPECT_EQ(read_file(at("game/skills.csv")),
            "\xef\xbb\xbfSkills;;\r\nName;Like;Damage;Range;Steal\r\n\"burn\"; poke "
            ";8..15;6,1250;12,5%\r\n");
  EXPECT_THAT(read_file(roster), HasSubstr(R"(element = "cold", damage = [9, 15] })"));
}

TEST_F(SharedValues, ApplyFindsASpawnInTheFileThatHasIt) {
  const Path more = write_file(at("game/more.toml"), R"(include = "duel.toml"
spawn = [{ name = "help", type = "twig", faction = "west", at = [0, 0] }, { name = "away", count = 2 }]
)");
  (void)json_of({"apply", more, "--set", "spawn.help.at.1=1", "--set", "spawn.away.count=3",
                 "--set", "spawn.away.type=paper"});
  EXPECT_THAT(read_file(more), HasSubstr(R"(at = [0, 1] }, { name = "away", count = 3 }])"));
  EXPECT_THAT(read_file(duel), HasSubstr(R"({ name = "away", type = "paper")"));
}

TEST_F(SharedValues, ApplyWritesNoFileIfOneValueIsBad) {
  const auto before = contents("game");
  for (const std::string& scenario : {duel, league}) {
    EXPECT_THAT(
        refusal({"apply", scenario, "--set", "types.body.hp=9", "--set", "types.twig.hp=-1"}),
        HasSubstr(R"("hp" must be)"));
  }
  EXPECT_EQ(contents("game"), before);
}

// A rock's 10 a second kills 20 life at tick 25, and 40 at tick 75; twice as many take twice as
// many blows.
TEST_F(SharedValues, TuneMeetsATargetInEachFightAndWritesTheSharedValueOnce) {
  const Path two = write_file(at("game/two.toml"), R"(include = "duel.toml"
spawn = [{ name = "more", type = "twig", faction = "east", at = [9, 3] }])");
  const json tuned = json_of({"tune", duel, two, "--vary", "types.scissors.hp=10..90:10", "--vary",
                              "spawn.more.count=0..6", "--target", "duel:ticks=76", "--target",
                              "two:ticks=151", "--apply"});
  EXPECT_EQ(tuned["values"], (json{{"types.scissors.hp", 40}, {"spawn.more.count", 3}}));
  EXPECT_EQ(tuned["targets"][1]["scenario"], "two");
  EXPECT_THAT(read_file(sheet), HasSubstr("scissors,body,40,"));
  EXPECT_THAT(read_file(two), HasSubstr("count = 3"));

  const Sets tune{"tune", duel, two, "--vary", "types.scissors.hp=10..90"};
  EXPECT_THAT(refusal(tune + Sets{"--target", "duel:ticks=5"}), HasSubstr("two has no target"));
  EXPECT_THAT(refusal(tune + Sets{"--target", "dual:ticks=5"}),
              HasSubstr(R"(did you mean "duel"?)"));
  EXPECT_THAT(refusal(tune + Sets{"--target", "ticks=5", "--target", "ticks=6"}),
              HasSubstr("duel:ticks has two targets"));
}

// Over most of the range each fight is always won or always lost, and both keys bear on the second.
TEST_F(SharedValues, TuneFindsAnEasyAndAHardFightAmongFlatWinRates) {
  write_file(at("game/easy.toml"), R"(include = "duel.toml"
skills.poke.damage = [1, 19]
types = { rock.skills = ["poke"], scissors.skills = ["poke"], rock.hp = 100 })");
  write_file(at("game/hard.toml"), R"(include = "easy.toml"
spawn = [{ name = "home", count = 2 }, { name = "more", type = "twig", faction = "east", at = [9, 3] }])");
  const json tuned =
      json_of({"tune", at("game/easy.toml"), at("game/hard.toml"), "--vary", "types.twig.hp=1..900",
               "--vary", "types.scissors.hp=1..900", "--target", "hard:wins.west=40%:5%",
               "--target", "easy:wins.west=90%:5%"});
  EXPECT_NEAR(tuned["targets"][0]["achieved"].get<double>(), 0.4, 0.05);
  EXPECT_NEAR(tuned["targets"][1]["achieved"].get<double>(), 0.9, 0.05);
}

TEST_F(SharedValues, SensitivityShowsEachFightAndReachesBases) {
  const Path frail =
      write_file(at("game/frail.toml"), "include = 'duel.toml'\ntypes.scissors.hp = 20");
  const Sets ask{"sensitivity",   duel,      frail, "--metric", "ticks", "--keys",
                 "types.body.hp", "--nudge", "20",  "--seeds",  "1..3"};
  const json found = json_of(ask);
  EXPECT_EQ(found["scenarios"][0]["effects"][0]["effect"], 25);  // One blow more.
  EXPECT_EQ(found["scenarios"][1]["scenario"], "frail");
  EXPECT_EQ(found["scenarios"][1]["effects"][0]["effect"], 0);
  EXPECT_THAT(command(ask).out, ContainsRegex("key +duel:ticks +frail:ticks"));
  EXPECT_EQ(command({"report", write_file(at("s.json"), found.dump()), "--out", at("s.html")}).code,
            0);
}

}  // namespace skirmish::test
