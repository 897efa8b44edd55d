#include "core/base/encoding.hpp"

#include "core/import/imports.hpp"
#include "core/import/moving_ai.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class Encoding : public Cli {
 protected:
  /// The name that the pair's scenario has, with these bytes at its top.
  std::string name_of(const std::string& top, const Sets& sets = {}) {
    warnings.clear();
    return load_document(write_file(at("s.toml"), top + "\n" + pair_toml), sets, warnings)
        .find("name")
        ->as_text();
  }
  /// The name of an element, imported from a file of MU's.
  std::string element_name(const std::string& file, const std::string& bytes,
                           const Sets& sets = {}) {
    warnings.clear();
    write_file(at(file), bytes);
    Value document =
        load_document(write_file(at("s.toml"), "import.mu = '" + file + "'"), sets, warnings);
    return document.table_at("mu").table_at("element").table_at("1").find("Name")->as_text();
  }

  const std::string wolf = "\xe2\xee\xeb\xea";  // In Windows-1251.
  const std::string wolf_row = "0\n1 \"" + wolf + "\" 0 1 100 1000 -1 -1 -1\nend\n";
  Warnings warnings;
};

TEST_F(Encoding, AScenarioIsReadInTheEncodingThatItOrTheCommandStates) {
  EXPECT_EQ(name_of("encoding = 'windows-1252'\nname = 'c\x9cur'"), "cœur");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(name_of("name = '" + wolf + "'", {"encoding=windows-1251"}), "волк");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(name_of("encoding = 'windows-1251'\nname = 'волк'"), "волк");
  // The second byte of this character is a backslash.
  EXPECT_EQ(name_of("name = \"\x95\x5c\"", {"encoding=Shift_JIS"}), "表");
}

TEST_F(Encoding, TextWithoutAStatedEncodingIsLatinOneWithAWarningThatNamesTheKey) {
  EXPECT_EQ(name_of("\nname = 'caf\xe9'"), "café");
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("s.toml:2: this is not UTF-8"),
                                          HasSubstr("`encoding = "), HasSubstr("--encoding"))));
  element_name("MonsterAIElement.txt", wolf_row);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("MonsterAIElement.txt:2: this is not UTF-8")));
}

TEST_F(Encoding, TheKeyReachesImportsAndAnXmlDeclarationOutranksIt) {
  EXPECT_EQ(element_name("MonsterAIElement.txt", wolf_row, {"encoding=windows-1251"}), "волк");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(
      element_name(
          "MonsterAIElement.xml",
          "<?xml version='1.0' encoding='windows-1251'?><MonsterAI><Element Number='1' Name='" +
              wolf +
              "' Class='0' Type='1' SuccessRate='1' DelayTime='0' TargetType='0' X='0' "
              "Y='0'/></MonsterAI>",
          {"encoding=CP949"}),
      "волк");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Encoding, ACellThatIsNotInTheStatedEncodingGetsAWarning) {
  EXPECT_EQ(element_name("MonsterAIElement.txt",
                         "0\n1 \"\xb0\xf8\xb0\xdd\" 0 1 100 1000 -1 -1 -1 // caf\xe9\n2 "
                         "\"caf\xe9\" 0 1 100 1000 -1 -1 -1\nend\n",
                         {"encoding=CP949"}),
            "공격");
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr(":3: this is neither UTF-8 nor the stated `encoding`, CP949")));
}

TEST_F(Encoding, EveryCommandThatReadsTextTakesTheOptionAndRefusesAnUnknownName) {
  const std::string file = write_file(at("s.toml"), "name = '" + wolf + "'\n" + pair_toml);
  for (const Sets& start : {Sets{"run", file},
                            {"check", file, "--golden", at("g"), "--update"},
                            {"bench", file},
                            {"lint", file}}) {
    const Outcome read = command(start + Sets{"--encoding", "windows-1251"});
    EXPECT_EQ(read.code, 0) << read.err;
    EXPECT_THAT(read.out + read.err, Not(HasSubstr("not UTF-8")));
    EXPECT_THAT(command(start + Sets{"--encoding", "klingon"}).err,
                HasSubstr("unknown encoding \"klingon\""));
  }
  EXPECT_TRUE(std::filesystem::exists(at("g/волк.golden")));
  EXPECT_THAT(
      command({"init", "--from", source_path("scenarios/pet/barrow"), "--encoding", "CP949"}).out,
      HasSubstr("\nencoding = \"CP949\"\n"));
}

TEST_F(Encoding, AMapOfHexagonsIsNotTakenForSquares) {
  const auto import = [&](const std::string& type) {
    (void)import_moving_ai_map(
        write_file(at("m.map"), "type " + type + "\nheight 1\nwidth 1\nmap\n.\n"), {}, warnings);
  };
  import("Octile");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT([&] { import("hex"); },
              testing::ThrowsMessage<InputError>(HasSubstr("m.map:1: a map of type \"hex\"")));
  import("tile");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("read as octile")));
}

TEST_F(Encoding, AGuessInACommentNeedsNoWarning) {
  EXPECT_EQ(
      decode_text("// caf\xe9\t\xe9\n1\t\xe9\n", {.comment = "//"}, Location::in("f"), warnings),
      "// café\té\n1\té\n");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].where.line, 2);
}

}  // namespace skirmish::test
