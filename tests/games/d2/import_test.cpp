#include <map>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/sheet.hpp"
#include "core/models/pet/tables/calc.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

Value d2_tables(const std::filesystem::path& folder, Warnings& warnings) {
  Value tables = Value::table();
  d2::import_folder(folder, {}, tables, warnings);
  return tables;
}

std::int64_t number_in(const Value& row, const std::string& column) {
  return row.find(column) != nullptr ? row.find(column)->as_integer() : 0;
}

std::int64_t column_sum(const Value& table, const std::string& column) {
  std::int64_t sum = 0;
  for (const Value& row : table.children()) sum += number_in(row, column);
  return sum;
}

/// How many cells name a row, how many of them only in another case, and how many dangle.
std::array<int, 3> references(const Value& from, const std::vector<std::string>& columns,
                              const Value& to) {
  std::array<int, 3> counts{};
  for (const Value& row : from.children()) {
    for (const std::string& column : columns) {
      const Value* cell = row.find(column);
      if (cell == nullptr) continue;
      ++counts[0];
      if (to.find(cell->as_text()) != nullptr) continue;
      const bool loosely = std::any_of(
          to.children().begin(), to.children().end(),
          [&](const Value& other) { return lowercase(other.key()) == lowercase(cell->as_text()); });
      ++counts[loosely ? 1 : 2];
    }
  }
  return counts;
}

struct D2Figures {
  std::string folder;
  std::vector<std::tuple<std::string, std::size_t, std::size_t>>
      files;  // With columns and records.
  std::map<std::int64_t, int> aitypes;
  std::vector<std::int64_t> sums;
  std::vector<std::array<int, 3>> references;
  std::array<int, 4> petmax_formulas_grouped_pets;
};

void expect_figures(const D2Figures& expected, Warnings& warnings) {
  const std::filesystem::path folder = shared_path("data/d2/" + expected.folder);
  for (const auto& [file, columns, records] : expected.files) {
    const d2::Sheet sheet = d2::read_sheet(read_text_file(folder / file), {});
    EXPECT_EQ(sheet.header.cells.size(), columns) << file;
    EXPECT_EQ(sheet.records.size(), records) << file;
  }
  const Value tables = d2_tables(folder, warnings);
  const Value& monsters = *tables.find("monstats");
  const Value& skills = *tables.find("skills");
  std::map<std::int64_t, int> aitypes;
  std::array<int, 4> counts{};
  for (const Value& skill : skills.children()) {
    ++aitypes[number_in(skill, "aitype")];
    if (const Value* petmax = skill.find("petmax")) {
      ++counts[0];
      counts[1] += petmax->is(Value::Kind::text) ? 1 : 0;
    }
  }
  for (const Value& state : tables.find("states")->children())
    counts[2] += number_in(state, "group") != 0 ? 1 : 0;
  for (const Value& monster : monsters.children())
    counts[3] +=
        monster.find("AI") != nullptr && monster.find("AI")->as_text() == "GenericPet" ? 1 : 0;
  EXPECT_EQ(aitypes, expected.aitypes);
  EXPECT_EQ(counts, expected.petmax_formulas_grouped_pets);

  std::vector<std::int64_t> sums;
  for (const char* column : {"threat", "Velocity", "aip1", "ResFi(H)", "maxHP"})
    sums.push_back(column_sum(monsters, column));
  for (const char* column : {"reqlevel", "aibonus", "TargetCorpse", "TargetAlly", "TargetPet",
                             "progressive", "finishing", "repeat"}) {
    sums.push_back(column_sum(skills, column));
  }
  EXPECT_EQ(sums, expected.sums);
  EXPECT_THAT(
      expected.references,
      ElementsAre(references(monsters,
                             {"Skill1", "Skill2", "Skill3", "Skill4", "Skill5", "Skill6", "Skill7",
                              "Skill8"},
                             skills),
                  references(monsters, {"MonStatsEx"}, *tables.find("monstats2")),
                  references(skills, {"aurastate", "auratargetstate"}, *tables.find("states")),
                  references(skills, {"summon"}, monsters),
                  references(skills, {"pettype"}, *tables.find("pettype"))));
}

}  // namespace

TEST(D2Import, TheResurrectedTablesGiveTheExpectedFigures) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  Warnings warnings;
  expect_figures({"d2r-3.0",
                  {{"monstats.txt", 273, 751},
                   {"monlvl.txt", 31, 111},
                   {"monstats2.txt", 127, 645},
                   {"pettype.txt", 25, 30},
                   {"skills.txt", 322, 429},
                   {"states.txt", 75, 287}},
                  {{0, 370},
                   {1, 10},
                   {2, 3},
                   {3, 7},
                   {4, 17},
                   {5, 8},
                   {6, 6},
                   {10, 2},
                   {11, 4},
                   {12, 1},
                   {13, 1}},
                  {6023, 4253, 35859, 25583, 207743, 4085, 30, 20, 4, 6, 9, 6, 3},
                  {{807, 0, 0}, {751, 0, 1}, {170, 0, 0}, {35, 4, 0}, {40, 0, 6}},
                  {33, 10, 33, 3}},
                 warnings);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST(D2Import, TheOldTablesGiveTheExpectedFigures) {
  REQUIRE_SHARED("data/d2/lod-1.13");
  Warnings warnings;
  expect_figures(
      {"lod-1.13",
       {{"MonStats.txt", 255, 734},
        {"MonLvl.txt", 31, 111},
        {"MonStats2.txt", 126, 609},
        {"PetType.txt", 22, 20},
        {"Skills.txt", 256, 357},
        {"States.txt", 72, 185}},
       {{0, 325}, {1, 6}, {2, 1}, {3, 7}, {4, 8}, {5, 4}, {10, 2}, {11, 2}, {12, 1}, {13, 1}},
       {5880, 4059, 35433, 24633, 203073, 3291, 0, 18, 2, 3, 6, 5, 3},
       {{775, 0, 0}, {734, 0, 0}, {121, 0, 0}, {32, 4, 0}, {31, 0, 0}},
       {28, 6, 13, 0}},
      warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"cr_lancer8\" is on line")));
}

TEST(D2Import, FindsColumnsByNameAndCleansCells) {
  const TemporaryFolder folder;
  write_file(folder.path() / "SKILLS.TXT",
             "*Id\tAITYPE\tSkill\tpetmax\tunread\r\n1\t 4 "
             "\tBash\t\"min(lvl,3)\"\tx\r\n\r\nExpansion\t0\n2\t\tZeal\n3\t5\tbash\n");
  Warnings warnings;
  const Value skills = *d2_tables(folder.path(), warnings).find("skills");
  ASSERT_EQ(skills.children().size(), 3U);
  EXPECT_EQ(number_in(*skills.find("Bash"), "aitype"), 4);
  EXPECT_EQ(skills.find("Bash")->find("petmax")->as_text(), "min(lvl,3)");
  EXPECT_THAT(skills.find("Bash")->find("petmax")->where().text(),
              testing::EndsWith("SKILLS.TXT:2:12"));
  EXPECT_THAT(skills.find("Zeal")->children(), IsEmpty());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("SKILLS.TXT:6: \"bash\" is on line 2 too")));
}

TEST(D2Import, WarnsOfAMisspeltColumnAndReadsBareCarriageReturns) {
  const TemporaryFolder folder;
  write_file(folder.path() / "monstats.txt", "Id\tVelocty\tRun\rwolf\t1\t2\r");
  Warnings warnings;
  EXPECT_EQ(column_sum(*d2_tables(folder.path(), warnings).find("monstats"), "Run"), 2);
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr(
                  R"(:1:4: the column "Velocty" is not read; is it a slip for "Velocity"?)")));
}

TEST(D2Import, ALaterFileReplacesItsTableAndSetReachesOneCell) {
  const TemporaryFolder folder;
  write_file(folder.path() / "stock/monstats.txt", "Id\taip1\nwolf\t1\nbear\t2\n");
  write_file(folder.path() / "stock/states.txt", "state\tgroup\nrage\t3\n");
  write_file(folder.path() / "mod/MonStats.txt", "Id\taip1\taip1(N)\nwolf\t5\t6\n");
  Warnings warnings;
  const Value document =
      load_document(write_file(folder.path() / "s.toml", "import.d2 = ['stock', 'mod']"),
                    {"d2.monstats.wolf.aip1(N)=9"}, builtin_models(), warnings);
  const Value& monsters = *document.find("d2")->find("monstats");
  EXPECT_EQ(monsters.children().size(), 1U);
  EXPECT_EQ(number_in(*monsters.find("wolf"), "aip1"), 5);
  EXPECT_EQ(number_in(*monsters.find("wolf"), "aip1(N)"), 9);
  EXPECT_NE(document.find("d2")->find("states"), nullptr);
}

TEST(D2Import, BadFilesAreRefusedWithTheirPlace) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "monstats.txt:1: the first line must name the columns"},
           {"Name\taip1\n", "\"Id\" must be one"},
           {"Id\taip1\tAIP1\n", "monstats.txt:1:9: there is already a column \"aip1\""},
           {"Id\t*note\taip1\nwolf\t\"fast\nand frail\"\t2\n",
            "txt:2:6: this quoted cell holds a line break"},
           {"Id,*note,aip1\r\nwolf,\"\nfrail\",2\r\n",
            "txt:2:6: this quoted cell holds a line break"},
           {"Id\t*note\taip1\nwolf\t\"fast\t7\"\n", "txt:2:6: this quoted cell holds a tab"},
           {"Id\taip1\nw\xf6lf\t1\n", "monstats.txt:2: \"w\ufffdlf\" has bytes that don't decode"},
           {"Id\taip1\nwolf\t1\t2\n", "monstats.txt:2:8: \"2\" is in column 3"}}) {
    const TemporaryFolder folder;
    write_file(folder.path() / "monstats.txt", text);
    EXPECT_THAT(load_error("import.d2 = " + quote(folder.path().string())), HasSubstr(words));
  }
  const TemporaryFolder empty;
  EXPECT_THAT(load_error("import.d2 = " + quote(empty.path().string())),
              HasSubstr("holds no Diablo II tables"));
}

TEST(D2Import, ASkillKeepsItsNumberAfterRowsWithARepeatedNameOrNone) {
  const TemporaryFolder folder;
  write_file(folder.path() / "skills.txt",
             "skill\tId\nBash\t0\nBash\t1\n\t2\nExpansion\nZeal\t3\n");
  Warnings warnings;
  const Value skills = *d2_tables(folder.path(), warnings).find("skills");
  ASSERT_EQ(skills.children().size(), 4U);
  EXPECT_EQ(skills.children()[3].key(), "Zeal");
}

TEST(D2Import, AQuoteThatNothingClosesIsJustACharacter) {
  const d2::Sheet sheet = d2::read_sheet("Id\t*note\nwolf\t\"fast\nbear\t\"slow\"\n", {});
  ASSERT_EQ(sheet.records.size(), 2U);
  EXPECT_EQ(sheet.records[0].cells[1].text, "\"fast");
}

TEST(D2Import, AnimDataBesideTheExcelFolderIsReadAndADamagedOneRefused) {
  std::string record = std::string("SKA1HTH\0\20\0\0\0\340\0\0\0", 16) + std::string(144, '\0');
  record[16 + 4] = 3;  // A sound.
  record[16 + 10] = 1;
  const std::string sound =
      std::string("\1\0\0\0", 4) + record + std::string(std::size_t{255} * 4, '\0');
  const TemporaryFolder folder;
  write_file(folder.path() / "excel/monseq.txt",
             "sequence\tevent\njab\t\njab\t1\njab\t3\njab\t2\n");
  write_file(folder.path() / "animdata.d2", sound);
  Warnings warnings;
  const Value tables = d2_tables(folder.path() / "excel", warnings);
  const Value& attack = *tables.find("animdata")->find("SKA1HTH");
  EXPECT_EQ(number_in(attack, "frames"), 16);
  EXPECT_EQ(number_in(attack, "speed"), 224);
  EXPECT_EQ(attack.find("events")->as_text(), "10");
  EXPECT_EQ(number_in(*tables.find("monseq")->find("jab"), "frames"), 4);
  EXPECT_EQ(tables.find("monseq")->find("jab")->find("events")->as_text(), "1 3");
  for (const auto& [bytes, words] : std::vector<std::pair<std::string, std::string>>{
           {sound.substr(0, 100), "at byte 0: block 1 says that it has 1 records"},
           {sound.substr(0, 166), "at byte 164: it ends before block 2"},
           {sound + "x", "it goes on after its 256 blocks"},
           {sound.substr(0, 4) + "\1" + sound.substr(5),
            "at byte 4: a record's name is not text"}}) {
    write_file(folder.path() / "animdata.d2", bytes);
    EXPECT_THAT(lowercase(load_error("import.d2 = " + quote((folder.path() / "excel").string()))),
                AllOf(HasSubstr("animdata.d2"), HasSubstr(words)));
  }
}

TEST(D2Calc, ANameInQuotesMayHoldAnApostrophe) {
  const auto lookup = [](const d2::Reference& reference) {
    return reference.subject == "Korlic's Bash" ? 4 : 0;
  };
  EXPECT_EQ(d2::Calc("skill('Korlic's Bash'.lvl) + 1").evaluate(lookup), 5);
}

}  // namespace skirmish::test
