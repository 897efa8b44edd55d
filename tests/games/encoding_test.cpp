#include "core/base/encoding.hpp"

#include "core/base/platform.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {

class Encoding : public Cli {
 protected:
  /// The name that the pair's scenario has, with these bytes at its top.
  std::string name_of(const std::string& top, const Sets& sets = {}) {
    warnings.clear();
    return load_document(write_file(at("s.toml"), top + "\n" + pair_toml), sets, builtin_models(),
                         warnings)
        .find("name")
        ->as_text();
  }
  /// The name of an element, imported from a file of MU's.
  std::string element_name(const std::string& file, const std::string& bytes,
                           const Sets& sets = {}) {
    warnings.clear();
    write_file(at(file), bytes);
    Value document = load_document(write_file(at("s.toml"), "import.mu = '" + file + "'"), sets,
                                   builtin_models(), warnings);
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
  EXPECT_EQ(name_of("name = \"\x95\x5c\"\nencoding = 'Shift_JIS'"), "表");
}

TEST_F(Encoding, AScenarioThatDoesNotDecodeIsRefusedUnlessOnlyItsCommentsDoNot) {
  EXPECT_EQ(name_of("# " + wolf + "\nname = 'wolf' # \"" + wolf), "wolf");
  EXPECT_THAT(warnings, IsEmpty());
  for (const std::string& top : {"\nname = '#" + wolf + "'", "\nfactions.\"" + wolf + "\" = {}",
                                 std::string("encoding = 'windows-1252'\nname = '\x81'")}) {
    const Outcome outcome = command({"run", write_file(at("ru.toml"), top + "\n" + pair_toml)});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("ru.toml:2: "), HasSubstr("`encoding = ")));
  }
}

TEST_F(Encoding, ALuaScriptMayHaveAnyBytesInItsCommentsAlone) {
  const auto load = [&](const std::string& source, const Sets& sets = {}) {
    write_file(at("k.lua"), source);
    return load_document(
               write_file(at("s.toml"), "types.k = { model = 'lua', ai.script = 'k.lua' }"), sets,
               builtin_models(), warnings)
        .find("lua")
        ->find("scripts")
        ->find("k.lua")
        ->as_text();
  };
  EXPECT_EQ(load("a = '\\'' -- \xe9\n--[=[ ]]\n\xe9 ]=]"),
            "a = '\\'' -- \ufffd\n--[=[ ]]\n\ufffd ]=]");
  for (const std::string& code :
       {"a = '--" + wolf + "'", "a = [[--" + wolf + "]]", "--[[]] a = '" + wolf + "'"}) {
    EXPECT_THAT([&] { load("\n" + code); }, testing::ThrowsMessage<InputError>(AllOf(
                                                HasSubstr("k.lua:2: "), HasSubstr("`encoding"))));
    EXPECT_THAT(load(code, {"encoding=windows-1251"}), HasSubstr("волк"));
  }
}

TEST_F(Encoding, NothingIsGuessedOfAGamesFile) {
  EXPECT_EQ(to_utf8(element_name("MonsterAIElement.txt", wolf_row)), "\ufffd\ufffd\ufffd\ufffd");
  EXPECT_THAT(warnings, IsEmpty());
  // These two bytes would be "é" in UTF-8.
  const std::string row = "0\n1 \"\xc3\xa9\" 0 1 100 1000 -1 -1 -1\nend\n";
  EXPECT_EQ(element_name("MonsterAIElement.txt", row, {"encoding=windows-1251"}), "Г©");
  EXPECT_EQ(element_name("MonsterAIElement.txt", "\xef\xbb\xbf" + row, {"encoding=windows-1251"}),
            "é");

  const std::string unmarked = encode(row, "UTF-16LE").value_or("");
  EXPECT_EQ(element_name("MonsterAIElement.txt", unmarked, {"encoding=UTF-16LE"}), "é");
  for (const auto& [bytes, line] : {std::pair(unmarked, ":1: "),
                                    {"0\n1 \"a\" 0 1 100 1\xa0"
                                     "000 -1 -1 -1\nend\n",
                                     ":2:15: "}}) {
    const std::string& file = bytes;
    EXPECT_THAT([&] { element_name("MonsterAIElement.txt", file); },
                testing::ThrowsMessage<InputError>(AllOf(HasSubstr(line), HasSubstr("`encoding"))));
  }
}

TEST_F(Encoding, ADiabloCellMustDecodeOnlyIfItIsRead) {
  write_file(at("d2/monstats.txt"), "Id\t*note\tAI\tminHP\tmaxHP\tnoRatio\nrat\t" + wolf +
                                        "\tZombie\t9\t9\t1\n" + "bat\t\t" + wolf + "\t9\t9\t1\n");
  const auto error_with = [&](const std::string& monster) {
    return load_error(pair_toml, {"import.d2=" + quote(at("d2")),
                                  "types.a={ model = 'pet', ai.monster = '" + monster + "' }"});
  };
  EXPECT_EQ(error_with("rat"), "no error");
  EXPECT_THAT(error_with("bat"), AllOf(HasSubstr("monstats.txt:3:"), HasSubstr("`encoding")));
}

TEST_F(Encoding, InitFindsAMonsterByANameThatNeedsTheEncodingOrAsksForThat) {
  const Sets init{
      "init",      "--from", write_files(at("mu"), with_edit(mu_files, "Marsh King", wolf)),
      "--monster", "волк",   "--level",
      "10"};
  EXPECT_THAT(command(init).err, AllOf(HasSubstr("Monster.txt:1:"), HasSubstr("--encoding")));
  EXPECT_EQ(command(init + Sets{"--encoding", "windows-1251"}).code, 0);
}

TEST_F(Encoding, RealServersWithBytesThatDoNotDecodeNeedNoSetting) {
  REQUIRE_SHARED("data/mu-servers");
  for (const char* server : {"classic-gx/Data/Monsters", "../mu/classic-partial-txt"}) {
    const Path files = shared_path("data/mu-servers") / server;
    EXPECT_THAT(command({"lint", files}).out, Not(HasSubstr("decode"))) << server;
    EXPECT_EQ(command({"diff", files, files}).code, 0) << server;
    EXPECT_EQ(load_error(pair_toml, {"import.mu=" + quote(files.string()), "mu.evaluator=muemu"}),
              "no error");
  }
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

TEST_F(Encoding, AStrayByteSpoilsNoOtherCellOfAFileInAStatedEncoding) {
  EXPECT_EQ(element_name("MonsterAIElement.txt",
                         "0\n2 \"caf\xe9\" 0 1 100 1000 -1 -1 -1 // caf\xe9\n"
                         "1 \"\xb0\xf8\xb0\xdd\" 0 1 100 1000 -1 -1 -1\nend\n",
                         {"encoding=CP949"}),
            "공격");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Encoding, AnXmlDeclarationThatCannotBeTrueIsRefused) {
  for (const std::string name : {"utf-16", "klingon"}) {
    EXPECT_THAT(
        [&] {
          element_name("MonsterAIElement.xml", "<?xml version='1.0' encoding='" + name + "'?><a/>");
        },
        testing::ThrowsMessage<InputError>(AllOf(HasSubstr("xml:1: "), HasSubstr(name))));
  }
}

TEST_F(Encoding, EveryCommandThatReadsTextTakesTheOptionAndRefusesAnUnknownName) {
  const std::string file = write_file(at("s.toml"), "name = '" + wolf + "'\n" + pair_toml);
  for (const Sets& start : {Sets{"run", file},
                            {"check", file, "--golden", at("g"), "--update"},
                            {"bench", file},
                            {"lint", file}}) {
    const Outcome read = command(start + Sets{"--encoding", "windows-1251"});
    EXPECT_EQ(read.code, 0) << read.err;
    EXPECT_THAT(command(start + Sets{"--encoding", "klingon"}).err,
                HasSubstr("unknown encoding \"klingon\""));
  }
  EXPECT_TRUE(std::filesystem::exists(at("g/волк.golden")));
  EXPECT_THAT(
      command({"init", "--from", source_path("scenarios/pet/barrow"), "--encoding", "CP949"}).out,
      HasSubstr("\nencoding = \"CP949\"\n"));
}

TEST_F(Encoding, AMapOfAnotherTypeIsNotTakenForSquares) {
  const auto import = [&](const std::string& type) {
    return import_moving_ai_map(
        write_file(at("m.map"), "type " + type + "\nheight 1\nwidth 1\nmap\n.\n"), {});
  };
  EXPECT_EQ(import("Octile").children().size(), 1U);
  for (const std::string type : {"hex", "tile"}) {
    EXPECT_THAT([&] { import(type); },
                testing::ThrowsMessage<InputError>(HasSubstr("m.map:1: a map of type \"" + type)));
  }
}

}  // namespace skirmish::test
