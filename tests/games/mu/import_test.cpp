#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

class MuImport : public testing::Test {
 protected:
  /// The tables from one file, on one line; or the error, with the folder's path left out.
  std::string import(const std::string& name, const std::string& bytes) {
    Value tables = Value::table();
    try {
      mu::import_folder(write_file(folder.path() / name, bytes), {}, tables, warnings);
    } catch (const InputError& error) {
      return std::string(error.what()).substr(folder.path().string().size() + 1);
    }
    return print_inline(tables);
  }

  TemporaryFolder folder;
  Warnings warnings;
};

namespace {

constexpr const char* one_element =
    R"({ element = { 7 = { Name = "Go on", Class = 1, Type = 12, SuccessRate = 100, DelayTime = 300, TargetType = -1, X = 4, Y = 5 } } })";

std::size_t count_leaves(const Value& table, std::size_t depth) {
  std::size_t count = depth == 0 ? 1 : 0;
  for (const Value& child : table.children())
    count += depth == 0 ? 0 : count_leaves(child, depth - 1);
  return count;
}

}  // namespace

TEST_F(MuImport, TextIsATokenStreamWithCommentsStarsAndCutFractions) {
  for (const char* text :
       {"0\n7 \"Go on\" 1 12 100 300 * 4 5\nend",
        "\xef\xbb\xbf// c\r\n0\r\n7\t\"Go on\"\r\n1 12 100 // more\r\n 300.9 -1 4 5//x\r\nEND\r\n",
        "0 7 \"Go on\" 1 12 100 300 * 4 5 end"}) {
    EXPECT_EQ(import("MonsterAIElement.txt", text), one_element) << text;
  }
}

TEST_F(MuImport, XmlGivesTheSameTableAsText) {
  EXPECT_EQ(import("monsteraielement.XML", R"(<MonsterAIElement><!-- c -->
<Element Number="7" Description="Go on" class="1" Type="12" SuccessRate=" 100" DelayTime="300" TargetType="*" X="4" Y="5"/>
</MonsterAIElement>)"),
            one_element);
}

TEST_F(MuImport, ARepeatedIdReplacesTheRowWithAWarning) {
  EXPECT_EQ(import("MonsterAIElement.txt",
                   "0\n7 \"Old\" 0 1 1 1 1 1 1\n7 \"Go on\" 1 12 100 300 * 4 5\nend"),
            one_element);
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr(":3: mu.element.7 is given again, and replaces line 2")));
}

TEST_F(MuImport, RulesOfEqualPriorityAreAllKept) {
  EXPECT_THAT(
      import("MonsterAIAutomata.txt", "0\n1 \"a\" 3 0 1 6 9 * * 0\n1 \"b\" 3 0 2 6 9 * * 0\nend"),
      AllOf(HasSubstr(R"(priority = { 3 = [{ Name = "a")"), HasSubstr(R"({ Name = "b")")));
}

TEST_F(MuImport, SkillRowsMayHaveFiveSlots) {
  EXPECT_THAT(import("MonsterSkill.txt",
                     "0\n1 \"a\" 0 1 0 2 0 3 0 4 0 5\n2 \"b\" 0 1 0 2 0 3 0 4 0 6\nend"),
              HasSubstr("Unit5 = 6 } }"));
}

TEST_F(MuImport, FaultsNameFileLineAndCause) {
  const std::string good = "8 \"b\" 1 12 100 300 * 4 5\nend";
  const std::vector<std::array<std::string, 3>> cases{
      {"txt", "0\n7 \"a\" 1 12 100 300 * 4\n" + good, ":2: the row has 8 cells; expected 9"},
      {"txt", "0\n7 \"a\" 1 12 100 300 * 4 5 6\n" + good, ":2: the row has 10 cells; expected 9"},
      {"txt", "0\n7 \"a\" 1 x2 100 300 * 4 5\n" + good,
       R"(:2:9: "Type" must be a number or *, not "x2")"},
      {"txt", "0\n7 \"a 1 12 100 300 * 4 5\n" + good, ":2:3: the name has no closing quote"},
      {"txt", "0\n7 \"a\" 1 12 100 300 * 4 5\n", ":2: the file ends without \"end\""},
      {"txt", good, ":1: expected a section number"},
      {"xml", "<R>\n<E Number='1' Typ='2'/></R>",
       R"(:2:15: unknown attribute "Typ"; did you mean "Type"?)"},
      {"xml", "<R>\n<E Number='1'/></R>", R"(:2:2: <E> lacks the attribute "Type")"},

      {"xml", "<R>\n\n<E Number=1/></R>", ":3:11: bad XML"},
  };
  for (const auto& [extension, text, message] : cases) {
    const std::string name = "MonsterAIElement." + extension;
    EXPECT_THAT(import(name, text), testing::StartsWith(name + message));
  }
}

TEST_F(MuImport, ALongRowIsNotMadeUpForByAShortOne) {
  EXPECT_THAT(import("MovePath_1.dat", "2\n3 1 5 5 9\n3 1 6\nend"),
              HasSubstr(":2: the row has 5 cells"));
}

TEST_F(MuImport, AMisnamedFileIsRefusedUnlessAnotherGivesItsTable) {
  REQUIRE_UNIX();
  write_file(folder.path() / "Monster.txt", "");
  write_file(folder.path() / "MonsterSkills.xml", "");
  std::filesystem::create_symlink("loop", folder.path() / "loop");
  Value tables = Value::table();
  EXPECT_THAT([&] { mu::import_folder(folder.path(), {}, tables, warnings); },
              testing::ThrowsMessage<InputError>(HasSubstr("MonsterSkills.xml: this seems meant")));
  write_file(folder.path() / "MonsterSkill.txt", "0\nend");
  mu::import_folder(folder.path(), {}, tables, warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("MonsterSkills.xml: not read")));
}

TEST_F(MuImport, ALineBreakInASpreadsheetsCellIsNamed) {
  EXPECT_THAT(import("MonsterAIElement.txt", "0\n7;\"Go\non\";1;12;100;300;*;4;5\nend"),
              HasSubstr(":2:3: this quoted cell holds a line break"));
}

TEST_F(MuImport, LaterFoldersWinFileByFileAndTheScenarioWinsCellByCell) {
  write_file(folder.path() / "stock/MonsterAIElement.txt", "0\n1 \"gone\" 0 1 100 0 * * *\nend");
  write_file(folder.path() / "stock/MovePath/MovePath_35.dat", "2\n3 34 5 6\nend");
  write_file(folder.path() / "my mod/MonsterAIElement.txt",
             "0\n7 \"Go on\" 1 12 100 300 * 4 5\nend");
  const auto path =
      write_file(folder.path() / "s.toml", "import.mu = ['stock', 'my mod']\nmu.element.7.X = 9");
  const Value document = load_document(path, {"mu.element.7.Y=8"}, builtin_models(), warnings);
  EXPECT_THAT(print_inline(document),
              AllOf(Not(HasSubstr("gone")), Not(HasSubstr("import")), HasSubstr("X = 9, Y = 8"),
                    HasSubstr("waypoint = [{ Type = 3, Map = 34, X = 5, Y = 6 }]")));
  EXPECT_THAT(document.find("mu")->find("element")->find("7")->find("Type")->where().text(),
              testing::EndsWith("my mod/MonsterAIElement.txt:2:13"));
}

// The figures are those of EXPECTED.md beside the data.
TEST_F(MuImport, RealServersGiveTheExpectedCounts) {
  REQUIRE_SHARED("data/mu");
  using Counts = std::array<std::size_t, 8>;
  for (const auto& [set, expected] :
       {std::pair("muemu-s6-txt", Counts{15, 210, 69, 53, 17, 81, 576, 221}),
        std::pair("classic-gx-txt", Counts{12, 164, 59, 49, 17, 81, 372, 221})}) {
    Value tables = Value::table();
    mu::import_folder(shared_path("data/mu") / set, {}, tables, warnings);
    const auto count = [&](const char* table, std::size_t depth) {
      return count_leaves(*tables.find(table), depth);
    };
    EXPECT_EQ(
        (Counts{count("automata", 1), count("automata", 5), count("element", 1), count("unit", 1),
                count("group", 1), count("group", 3), count("monster", 1), count("waypoint", 1)}),
        expected)
        << set;
  }
}

TEST(MovingAiMap, ReadsEveryTileLetterAndNamesFaults) {
  const TemporaryFolder folder;
  const auto import = [&](const std::string& rows) -> std::string {
    try {
      return print_inline(
          import_moving_ai_map(write_file(folder.path() / "m.map",
                                          "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n" + rows),
                               {}));
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_EQ(import(".GS@\r\nOTW.\r\n"), R"(["...#", "###."])");
  EXPECT_THAT(import("....\n..x.\n"), HasSubstr("m.map:6:3: unknown tile \"x\""));
  EXPECT_THAT(import("....\n...\n"), HasSubstr("m.map:6: the row has 3 tiles"));
  EXPECT_THAT(import("....\n"), HasSubstr("the map has 1 rows, but its height is 2"));
}

}  // namespace skirmish::test
