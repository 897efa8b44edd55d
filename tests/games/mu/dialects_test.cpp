#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/tokens.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {
namespace {

/// How a dialect writes a table: attributes are in the order of the text file, and "-" drops one.
struct XmlForm {
  std::string text_file;
  std::string root;
  std::string tag;
  std::string attributes;
};

const std::string rule_columns =
    " Priority CurrentState NextState TransitionType TransitionRate TransitionValueType "
    "TransitionValue ";
const std::string ai_classes =
    " AIClassNormal AIClassMove AIClassAttack AIClassHeal AIClassAvoid AIClassHelp AIClassSpecial "
    "AIClassEvent";
const std::string element_tail = " Name Class Type SuccessRate DelayTime TargetType X Y";
const std::string group_columns =
    "Number Guid Monster Rank StartAI AI1 AI2 AI3 CreateType Map X Y Dir RegenType";

std::string monster_columns(const std::string& id, const std::string& life,
                            const std::string& rates, const std::string& regen) {
  return fmt::format(
      "{} - Name Level {} - DamageMin DamageMax Defense - {} MoveRange - AttackRange ViewRange "
      "MoveSpeed AttackSpeed {}",
      id, life, rates, regen);
}

const std::map<std::string, std::vector<XmlForm>> xml_dialects{
    {"spec",
     {{"MonsterAIAutomata.txt", "MonsterAIAutomata", "Automata",
       "Number Description" + rule_columns + "DelayTime"},
      {"MonsterAIElement.txt", "MonsterAIElement", "Element", "Number" + element_tail},
      {"MonsterAIUnit.txt", "MonsterAIUnit", "Unit",
       "Number Name DelayTime Automata" + replaced(ai_classes, "AIClass", "Element")},
      {"MonsterAIGroup.txt", "MonsterAIGroup", "Group", group_columns},
      {"Monster.txt", "Monster", "Info",
       monster_columns("Index", "HP", "AttackRate DefenseRate", "RegenTime")}}},
    {"igcn",
     {{"MonsterAIAutomata.txt", "MonsterAI", "Automata",
       "Number Name" + rule_columns + "DelayTime"},
      {"MonsterAIElement.txt", "MonsterAI", "Element", "Number" + element_tail},
      {"MonsterAIUnit.txt", "MonsterAI", "Unit", "Number Name DelayTime Automata" + ai_classes},
      {"MonsterAIGroup.txt", "MonsterAI", "Group",
       "Number GUID MonsterIndex Rank StartAI AI01 AI02 AI03 CreateType MapNumber StartX StartY "
       "Dir RegenType"},
      {"Monster.txt", "MonsterList", "Monster",
       monster_columns("Index", "HP", "AttackRate BlockRate", "RegenTime")},
      {"MonsterSkillUnit.txt", "MonsterSkill", "Unit",
       "Number Name TargetType ScopeType ScopeValue Delay ElementSlot0 ElementSlot1 ElementSlot2 "
       "ElementSlot3 ElementSlot4"}}},
    {"avemulator",
     {{"MonsterAIAutomata.txt", "MonsterAIAutomata", "State",
       "Number Name" + rule_columns + "DelayTime"},
      {"MonsterAIElement.txt", "MonsterAIElement", "Element", "Index" + element_tail},
      {"MonsterAIUnit.txt", "MonsterAIUnit", "Unit", "Index Name DelayTime Automata" + ai_classes},
      {"MonsterAIGroup.txt", "MonsterAIGroup", "Member", group_columns},
      {"Monster.txt", "MonsterManager", "Monster",
       monster_columns("Index", "Life", "AttackRate DefenseRate", "RegenTime")}}},
    {"s18",
     {{"MonsterAIAutomata.txt", "MonsterAiAutomata", "Data", "ID Name" + rule_columns + "Delay"},
      {"MonsterAIElement.txt", "MonsterAiElement", "Data",
       "ID Name State Class Rate Delay Target X Y"},
      {"MonsterAIUnit.txt", "MonsterAiUnit", "Data",
       "ID Name Delay Atutomata" + replaced(ai_classes, "AIClass", "")},
      {"Monster.txt", "MonsterList", "Monster",
       monster_columns("ID", "Life", "AttackSuccesRate DefenseSuccesRate", "RespawnTimeMin")}}},
};

/// The files get names that say nothing.
Files in_xml(Files files, const std::vector<XmlForm>& forms) {
  for (const XmlForm& form : forms) {
    const mu::Layout& layout =
        *mu::layout_named(std::filesystem::path(form.text_file).stem().string());
    const std::vector<std::string> attributes = words(form.attributes);
    Warnings none;
    std::string xml = "<" + form.root + ">\n";
    for (const Value& row : mu::read_text_rows(files.at(form.text_file), {}, layout, none)) {
      xml += "<" + form.tag;
      for (std::size_t i = 0; i < attributes.size(); ++i) {
        if (attributes[i] != "-")
          xml += fmt::format(" {}='{}'", attributes[i],
                             replaced(print_inline(row.children()[i]), "\"", ""));
      }
      xml += "/>\n";
    }
    files.erase(form.text_file);
    files[fmt::format("{}.xml", &form - forms.data())] = xml + "</" + form.root + ">";
  }
  return files;
}

std::string utf16(const std::string& ascii, bool little) {
  std::string bytes = little ? "\xff\xfe" : "\xfe\xff";
  for (const char c : ascii) bytes += little ? std::string{c, 0} : std::string{0, c};
  return bytes;
}

/// As a spreadsheet would save it.
std::string with_separator(const std::string& text, char separator, const std::string& quotes) {
  std::string out;
  bool in_name = false;
  for (const char c : text) {
    in_name = in_name != (c == '"');
    out += c == '"' ? quotes : std::string(1, c == ' ' && !in_name ? separator : c);
  }
  return replaced(out, "\n", std::string{separator, separator, '\r', '\n'});
}

}  // namespace

class Dialects : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(command({"init", "--from", write_files(data, mu_files), "--out", scenario}).code, 0);
  }

  std::uint64_t hash_of(const Files& files) {
    write_files(data, files);
    return Fight(load_file(scenario)).run().simulation.hash();
  }

  Value tables_of(const Files& files) {
    Value tables = Value::table();
    mu::import_folder(write_files(data, files), {}, tables, warnings);
    return tables;
  }

  TemporaryFolder folder;
  Path data = folder.path() / "My Server" / "Monster";
  Path scenario = folder.path() / "fight.toml";
  Warnings warnings;
};

TEST_F(Dialects, EachIsKnownByItsContentAndGivesTheSameRunAsText) {
  const std::uint64_t hash = hash_of(mu_files);
  EXPECT_NE(hash_of(with_edit(mu_files, "* 50 500", "* 60 500")), hash);
  for (const auto& [name, forms] : xml_dialects) {
    EXPECT_EQ(hash_of(in_xml(mu_files, forms)), hash) << name;
    const std::vector<mu::Source> sources = mu::find_sources(data, {}, warnings);
    for (const mu::Source& source : sources) {
      EXPECT_EQ(choices(source.form.dialect)[static_cast<std::size_t>(source.form.dialect)],
                source.path.extension() == ".xml" ? name : "text");
    }
    EXPECT_THAT(warnings, IsEmpty());
  }
}

TEST_F(Dialects, TextFilesUnderOtherNamesAreKnownByTheirRows) {
  Files renamed{{"notes.txt", "0\n1 2 3\nend\n1\n4 5\nend"}};
  for (const auto& [name, text] : mu_files) renamed[fmt::format("{}.txt", renamed.size())] = text;
  // Class 7 and skill types under 100 would pass for an AI unit too.
  renamed.erase("6.txt");
  renamed["MonsterSkill.txt"] = mu_files.at("MonsterSkill.txt");
  EXPECT_EQ(tables_of(renamed), tables_of(mu_files));
}

TEST_F(Dialects, TextAsPeopleSaveItGivesTheSameTables) {
  const Value clean = tables_of(mu_files);
  const std::vector<std::function<std::string(const std::string&)>> savers{
      [](const std::string& text) { return "\xef\xbb\xbf" + replaced(text, "\n", " \r\n\r\n  "); },
      [](const std::string& text) { return replaced(text, "\n", "\r"); },
      [](const std::string& text) { return utf16(text, true); },
      [](const std::string& text) { return utf16(text, false); },
      [](const std::string& text) { return with_separator(text, ',', ""); },
      [](const std::string& text) { return with_separator(text, ';', "\""); },
      [](const std::string& text) { return with_separator(text, '\t', ""); },
      [](const std::string& text) { return with_separator(text, '\t', R"(""")"); }};
  for (const auto& save : savers) {
    Files files;
    for (const auto& [name, text] : mu_files) files[lowercase(name)] = save(text);
    EXPECT_EQ(tables_of(files), clean) << files.at("monsteraielement.txt");
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Dialects, NamesAndCommentsThatDoNotDecodeLeaveTheFightAsItIs) {
  EXPECT_EQ(hash_of(with_edit(with_edit(mu_files, "Marsh King", "\xb0\xf8\xb0\xdd"), "end\n",
                              "// G\xe1rd\xe9\nend\n")),
            hash_of(mu_files));
}

TEST_F(Dialects, MalformedXmlLoadsAsOnAServerWithWarnings) {
  const Value tables = tables_of({{"a.xml", R"(<MonsterAI>
<Automata Number="1" Name="R&D &lt; >" Priority="0" CurrentState="0" NextState="1" TransitionRate="5" TransitionRate="100" TransitionValueType="-1" TransitionValue="8" DelayTime="9"/>
<Automata Number="2" Name="&amp;" Priority="0" CurrentState="0" NextState="1" TransitionType="6" TransitionRate="1" TransitionValueType="-1" TransitionValue="8" Colour="3"/>
</MonsterAI>)"}});
  EXPECT_THAT(print_inline(tables),
              AllOf(HasSubstr(R"(Name = "R&D < >")"), HasSubstr("TransitionRate = 5"),
                    HasSubstr("TransitionType = 0"), HasSubstr("DelayTime = 0")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(:2:22: a bare "&")"),
                                    HasSubstr("rename the first to TransitionType"),
                                    HasSubstr(R"("Colour" is not read)"),
                                    HasSubstr(":3:2: <Automata> lacks DelayTime")));
}

TEST_F(Dialects, AnS18GroupTakesItsClassAndPlaceFromTheScenario) {
  Files files = in_xml(mu_files, xml_dialects.at("s18"));
  files.erase("MonsterAIGroup.txt");
  files["MonsterAiData.xml"] =
      "<MonsterAiData><Data Group='1' ID='0' AIOrder1='1' AIOder2='2' AIOder3='2' AIOder4='2' "
      "AITime1='0'/></MonsterAiData>";
  write_files(data, files);
  EXPECT_THAT(command({"run", scenario}).err,
              HasSubstr("set mu.group.1.member.0.Monster in the scenario"));
  ASSERT_EQ(command({"init", "--from", data, "--out", folder.path() / "s18.toml"}).code, 0);
  EXPECT_THAT(Fight(load_file(folder.path() / "s18.toml")).run().values_of("ai_change"),
              ElementsAre(2));
}

TEST_F(Dialects, OfTwoFilesForATableItsNameDecidesAndThenTheFormatOfTheOthers) {
  Files files = mu_files;
  files["Old.xml"] = files["Monster.xml"] = "<Monster/>";
  EXPECT_EQ(tables_of(files), tables_of(mu_files));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Monster.xml: not read, as Monster.txt holds"),
                                    HasSubstr("Old.xml: not read, as Monster.txt holds")));
  files["AI/MonsterAutomata.txt"] = "0\nend";
  EXPECT_THROW(tables_of(files), InputError);

  files = {{"Monster.txt", mu_files.at("Monster.txt")}, {"Monster.xml", "<Monster/>"}};
  EXPECT_THROW(tables_of(files), InputError);
  files["MonsterAIUnit.xml"] = "<MonsterAIUnit/>";
  EXPECT_THAT(tables_of(files).table_at("monster").children(), IsEmpty());
}

TEST_F(Dialects, TerrainIsOpenSafeOrBlockedAndMustBeWhole) {
  const auto import = [&](const std::string& bytes) {
    return mu::import_terrain(write_file(folder.path() / "t.att", bytes), {}, warnings);
  };
  const std::string bytes("\x09\x02\x02\x00\x01\x04\x08\x05\x10\x02\x00\x00", 12);
  EXPECT_EQ(print_inline(import(bytes)), R"([".+#", "###", "#.."])");
  for (const std::string& wrong : {bytes.substr(0, 10), bytes + "x"}) {
    EXPECT_THAT([&] { import(wrong); },
                testing::ThrowsMessage<InputError>(HasSubstr("takes 12 bytes, but the file has")));
  }
  EXPECT_EQ(import(std::string("\0\xff\xff", 3) + std::string(65'537, '\0')).children().size(),
            256U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a server doesn't read the rest either")));
}

TEST_F(Dialects, AScenarioInUtf16OrLatinFindsItsFilesByWindowsPaths) {
  const std::uint64_t hash = hash_of(mu_files);
  const std::string text =
      replaced(read_file(scenario), "\"My Server/Monster\"", "'my server\\MONSTER'");
  for (const std::string& saved : {utf16(text, true), "# caf\xe9\r\n" + text}) {
    write_file(scenario, saved);
    EXPECT_EQ(hash_of(mu_files), hash);
  }
}

TEST(D2Files, AsSpreadsheetsSaveThemTheyGiveTheSameTables) {
  const TemporaryFolder folder;
  const auto load_skills = [&](const std::string& name, const std::string& text) {
    Warnings warnings;
    write_files(folder.path() / "d", {{name, text}});
    return load_document(write_file(folder.path() / "s.toml", "import.d2 = 'd'"), {},
                         builtin_models(), warnings);
  };
  const Value clean = load_skills("skills.txt", "skill\taitype\tpetmax\nCall\t3\tmin(lvl,2)\n");
  EXPECT_EQ(
      load_skills("Skills.CSV", "PETMAX,skill, aitype \r\n,,\r\n\"min(lvl,2)\",\"Call\",3\r\n"),
      clean);
  EXPECT_EQ(load_skills("skills.txt", "sep=;\nskill;aitype;petmax\nCall;3;min(lvl,2)\n"), clean);
  EXPECT_EQ(
      load_skills("skills.txt",
                  utf16("skill\taitype\tpetmax\r\nCall\t3\t\"\"\"min(lvl,2)\"\"\"\r\n", true)),
      clean);
}

}  // namespace skirmish::test
