#include <thread>

#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {

class Apply : public Cli {
 protected:
  Outcome apply(const Sets& sets, const Sets& more = {}) {
    Sets arguments{"apply", pair};
    for (const std::string& set : sets) arguments = arguments + Sets{"--set", set};
    return command(arguments + more);
  }

  static std::string replaced(std::string text, const std::string& old, const std::string& by) {
    return text.replace(text.find(old), old.size(), by);
  }

  /// The pair, and tables for it to import.
  void import(const std::string& line, const std::string& more = "") {
    write_file(pair, line + "\n" + pair_toml + more);
  }

  /// Neither a dry run nor a real one may change a file.
  void expect_refusal(const Sets& sets, const std::string& words, const Sets& more = {}) {
    const auto before = contents("");
    for (const Sets& manner : {Sets{"--dry-run"}, Sets{}}) {
      const Outcome outcome = apply(sets, more + manner);
      EXPECT_EQ(outcome.code, 2) << words;
      EXPECT_THAT(outcome.err, HasSubstr(words));
      EXPECT_TRUE(contents("") == before) << words;
    }
  }

  std::string monstats =
      "Id\tname\tminHP\taip1\tAI\taip2\r\nrat\tr\xE9t\t 30\t\tZombie\r\nbat\t\t\"9\"\t1\t\t2\r\n";
};

TEST_F(Apply, AScenarioKeepsEveryOtherByte) {
  const std::string text =
      "\xEF\xBB\xBF# caf\xC3\xA9\r\nticks   = 1_0 # few\r\nmap = { size = [9,9] }\r\nfactions.r = "
      "{}\r\n"
      "skills.\"\xC3\xA9p\xC3\xA9\x65\" = { kind = 'melee', damage = [1,  2] "
      "}\r\n\r\n[types.a]\r\nmodel = 'script'\r\nhp=5\r\nai.fight = false\r\n\r\n"
      "[[spawn]]\r\nname = 'a'\r\ntype = 'a'\r\nfaction = 'r'\r\nat = [1, 1]";
  for (const auto& [set, old, by] : std::vector<std::array<std::string, 3>>{
           {"ticks=250", "1_0", "250"},
           {"types.a.hp=75", "hp=5", "hp=75"},
           {"skills.\xC3\xA9p\xC3\xA9\x65.damage=[1, 9]", " 2]", " 9]"},
           {"skills.\xC3\xA9p\xC3\xA9\x65.damage=4", "[1,  2]", "4"},
           {"skills.\xC3\xA9p\xC3\xA9\x65.cost=3", "2] }", "2], cost = 3 }"},
           {"types.a.ai.period_ms=80", "false\r\n", "false\r\nai.period_ms = 80\r\n"},
           {"spawn.a.count=2", "[1, 1]", "[1, 1]\r\ncount = 2"}}) {
    write_file(pair, text);
    EXPECT_EQ(apply({set}, {"--dry-run"}).code, 0) << set;
    EXPECT_EQ(read_file(pair), text);
    const Outcome outcome = apply({set});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(read_file(pair), replaced(text, old, by));
  }
}

TEST_F(Apply, AMuFileKeepsItsEncodingAndSpacing) {
  const std::string row =
      "7\t1\t\"\xB8\xF3\xBD\xBA\"  50 600\t0 20 30 5 0 90 9 3 0 1 5 400 1000 10 2 0 0 0 0 0 0 0 0 "
      "// \xC0\xCF\r\nend\r\n";
  import("import.mu = 'mu'");
  write_file(at("mu/Monster.txt"), row);
  const Outcome outcome =
      apply({"mu.monster.7.HP=12000", "mu.monster.7.Level=-1", "mu.monster.7.DamageMax=31"});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("-1  7"), HasSubstr("-1 12000")));
  EXPECT_EQ(read_file(at("mu/Monster.txt")), replaced(row, "50 600\t0 20 30", "-1 12000\t0 20 31"));

  const auto wide = [](const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes += c == '~' ? std::string("\x20\xAC") : std::string{c, '\0'};
    return bytes;
  };
  const std::string xml =
      "<MonsterAIElement>\r\n<!-- ~ --><Info Number='1' Name=\"~\" Type = '11' "
      "SuccessRate='50'/>\r\n</MonsterAIElement>";
  write_file(at("mu/MonsterAIElement.xml"), wide(xml));
  const Outcome second = apply({"mu.element.1.SuccessRate=5", "mu.element.1.Type=21"});
  EXPECT_EQ(second.code, 0) << second.err;
  EXPECT_TRUE(read_file(at("mu/MonsterAIElement.xml")) ==
              wide(replaced(replaced(xml, "'50'", "'5'"), "'11'", "'21'")));
}

TEST_F(Apply, ADiabloTableGetsEmptyAndMissingCellsToo) {
  import("import.d2 = 'd2'");
  write_file(at("d2/monstats.txt"), monstats);
  const Outcome outcome = apply({"d2.monstats.rat.minHP=31", "d2.monstats.rat.aip1=4",
                                 "d2.monstats.rat.aip2=6", "d2.monstats.bat.minHP=10"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(read_file(at("d2/monstats.txt")),
            "Id\tname\tminHP\taip1\tAI\taip2\r\nrat\tr\xE9t\t "
            "31\t4\tZombie\t6\r\nbat\t\t\"10\"\t1\t\t2\r\n");
}

TEST_F(Apply, AnimDataIsNeverWritten) {
  import("import.d2 = 'd2'");
  std::string bytes = std::string("\1\0\0\0SKA1HTH\0\20\0\0\0\340", 17);
  bytes.resize(160 + 256 * 4);
  write_file(at("d2/AnimData.d2"), bytes);
  EXPECT_THAT(apply({"d2.animdata.SKA1HTH.speed=200"}).err, HasSubstr("this is a binary file"));
  EXPECT_EQ(read_file(at("d2/AnimData.d2")), bytes);
}

TEST_F(Apply, TheBaseIsNeverWrittenAndOverridesMoveIntoTheMod) {
  const std::string cells = "\n[d2.monstats.rat]\nAI = 'GenericPet'  # was Zombie\naip1 = 30\n";
  import("import.d2 = ['base', 'mod']", cells);
  write_file(at("base/monstats.txt"), monstats);
  write_file(at("mod/states.txt"), "state\nnone\n");
  EXPECT_THAT(apply({}, {"--overrides"}).err, HasSubstr("this game has no AI \"GenericPet\""));
  EXPECT_FALSE(std::filesystem::exists(at("mod/monstats.txt")));
  monstats += "imp\t\t\t\tGenericPet\r\n";
  write_file(at("base/monstats.txt"), monstats);
  const std::string before = read_file(pair);
  EXPECT_THAT(apply({"d2.monstats.rat.aip1=25"}, {"--overrides"}).out,
              HasSubstr("a new copy of the base's"));
  EXPECT_EQ(read_file(at("base/monstats.txt")), monstats);
  EXPECT_EQ(read_file(at("mod/monstats.txt")), replaced(monstats, "\tZombie", "25\tGenericPet"));
  EXPECT_EQ(read_file(pair), replaced(before, cells, "\n"));

  const Outcome diff = command({"diff", at("base"), at("mod"), "--json"});
  EXPECT_EQ(diff.code, 1);
  const json changed = json::parse(diff.out)["cells"];
  ASSERT_EQ(changed.size(), 2);
  EXPECT_EQ(json({changed[0]["key"], changed[0]["a"], changed[0]["b"], changed[0]["line"]}),
            json({"d2.monstats.rat.AI", "Zombie", "GenericPet", 2}));
  EXPECT_EQ(changed[1]["key"], "d2.monstats.rat.aip1");
  EXPECT_EQ(command({"diff", at("base"), at("base")}).code, 0);
}

TEST_F(Apply, ItWritesAllFilesOrNone) {
  REQUIRE_UNIX();
  import("import.d2 = 'd2'");
  write_file(at("d2/monstats.txt"), monstats);
  const auto before = contents("");
  for (const auto& [set, error] : {std::pair("types.a.hp=0", "\"hp\" must be"),
                                   {"d2.monstats.rat.aip3=1", "has no column \"aip3\""},
                                   {R"(d2.monstats.bat.AI=" x")", "would be read back as"}}) {
    EXPECT_THAT(apply({"ticks=7", "d2.monstats.rat.minHP=31", set}).err, HasSubstr(error));
    EXPECT_TRUE(contents("") == before) << set;
  }
  std::filesystem::permissions(at("d2/monstats.txt"), std::filesystem::perms::owner_read);
  for (const Sets& manner : {Sets{"--dry-run"}, Sets{}})
    EXPECT_THAT(apply({"ticks=7", "d2.monstats.rat.minHP=31"}, manner).err, HasSubstr("read-only"));
  EXPECT_TRUE(contents("") == before);
}

TEST_F(Apply, TheBaseIsNotWrittenWhetherItLiesInTheModOrRoundIt) {
  for (const auto& [base, mod] :
       {std::pair<std::string, std::string>("a/base", "a"), {"b", "b/mod"}}) {
    import(fmt::format("import.d2 = ['{}', '{}']", base, mod));
    write_file(at(base + "/monstats.txt"), monstats);
    write_file(at(mod + "/states.txt"), "state\nnone\n");
    EXPECT_EQ(apply({"d2.monstats.rat.minHP=31"}, {"--dry-run"}).code, 0);
    EXPECT_FALSE(std::filesystem::exists(at(mod + "/monstats.txt")));
    for (const std::string life : {"31", "32"}) {
      EXPECT_EQ(apply({"d2.monstats.rat.minHP=" + life}).code, 0);
      EXPECT_EQ(read_file(at(mod + "/monstats.txt")), replaced(monstats, "30", life));
    }
    EXPECT_EQ(read_file(at(base + "/monstats.txt")), monstats);
  }
}

TEST_F(Apply, TheBaseIsNotWrittenThroughALink) {
  REQUIRE_UNIX();
  namespace fs = std::filesystem;
  import("import.d2 = ['base', 'mod']");
  write_file(at("stock/monstats.txt"), monstats);
  write_file(at("mod/states.txt"), "state\nnone\n");
  fs::create_directory(at("base"));
  fs::create_symlink(at("stock/monstats.txt"), at("base/monstats.txt"));
  fs::create_hard_link(at("stock/monstats.txt"), at("mod/monstats.txt"));
  expect_refusal({"d2.monstats.rat.minHP=31"}, "the base is never written");
  fs::remove(at("mod/monstats.txt"));
  fs::create_symlink(at("base/monstats.txt"), at("mod/monstats.txt"));
  expect_refusal({"d2.monstats.rat.minHP=31"}, "the base is never written");
  fs::remove(at("mod/monstats.txt"));
  EXPECT_EQ(apply({"d2.monstats.rat.minHP=31"}).code, 0);
  EXPECT_EQ(read_file(at("stock/monstats.txt")), monstats);
}

TEST_F(Apply, TheSpawnListsOfABaseAreNotWritten) {
  write_files(at("Data/Monster"), mu_files);
  write_file(at("Data/Events/Kanturu/KanturuMonsterSetBase.txt"), "0\n6 8 4 30 5 5 *\nend\n");
  write_file(at("mods/mine/MonsterSkill.txt"), mu_files.at("MonsterSkill.txt"));
  import("import = { mu = ['Data/Monster', 'mods/mine'], mu_spawns = 'Data/Monster' }");
  expect_refusal({"mu.spawn.0.X=6"}, "the base is never written");
}

TEST_F(Apply, AValueIsCheckedEvenInARowThatTheFightDoesNotUse) {
  write_files(at("mu"), mu_files);
  write_file(at("d2/monstats.txt"), "Id\tLevel\tminHP\tSkill1\tEl1Type\nrat\t1\t9\nbat\tx\t9\n");
  write_file(at("d2/skills.txt"), "skill\tpetmax\nBite\n");
  write_file(at("d2/missiles.txt"), "Missile\tVel\tDmgSymPerCalc\nbolt\n");
  const std::string imports = "import = { mu = 'mu', d2 = 'd2' }\nmu.evaluator = 'muemu'";
  import(imports);
  for (const auto& [set, words] : {std::pair("d2.monstats.rat.Level=abc", "must be a whole number"),
                                   {"d2.monstats.rat.minHP=1,5", "must be a whole number"},
                                   {"d2.monstats.rat.minHP=-5", "runs from 0"},
                                   {"d2.monstats.rat.Skill1=Bight", "no row of skills"},
                                   {"d2.monstats.rat.El1Type=fier", "is no element"},
                                   {"d2.monstats.bat.minHP=y", "must be a whole number"},
                                   {"d2.skills.Bite.petmax=lvl+*2", "is broken"},
                                   {"d2.missiles.bolt.Vel=fast", "must be a whole number"},
                                   {"d2.missiles.bolt.DmgSymPerCalc=1+*2", "is broken"},
                                   {"mu.monster.8.HP=-5", "from -1 to"},
                                   {"mu.element.1.SuccessRate=101", "from 0 to 100"},
                                   {"mu.unit.4.ElementMove=9", "names element 9"},
                                   {"mu.monster.8.Name=a\"b", "nothing was changed"}})
    expect_refusal({set}, words);
  EXPECT_EQ(apply({"d2.monstats.rat.Skill1=Bite", "mu.unit.4.ElementMove=1"}).code, 0);
  EXPECT_EQ(apply({"d2.monstats.bat.Level=2"}).code, 0);
  import(imports + "\nd2.monstats.rat.Level = 'abc'");
  expect_refusal({}, "pair.toml:3:", {"--overrides"});
}

TEST_F(Apply, AGamesFileGetsNoNameOfARowThatOnlyTheScenarioHas) {
  expect_refusal({}, "--overrides needs a scenario that imports", {"--overrides"});
  write_file(at("d2/monstats.txt"), "Id\tSkill1\nrat\n");
  write_file(at("d2/skills.txt"), "skill\taitype\nBite\t4\n");
  import("import.d2 = 'd2'\nd2.skills.Gnaw.aitype = 4\nd2.monstats.rat.Skill1 = 'Gnaw'");
  expect_refusal({}, "\"Gnaw\", which is no row of skills", {"--overrides"});
}

TEST_F(Apply, ANameIsWrittenInTheFilesEncodingOrNotAtAll) {
  const std::string rows = replaced(mu_files.at("Monster.txt"), "Guard", "\xe2\xee\xeb\xea");
  const std::string file = write_file(at("mu/Monster.txt"), rows);
  import("import.mu = 'mu'");
  expect_refusal({"mu.monster.7.Name=Кун"}, "Monster.txt:2: ");
  expect_refusal({"mu.monster.7.Name=\xca\xf3\xed"}, "is not UTF-8");
  expect_refusal({"mu.monster.7.Name=Кун"}, "`encoding`, windows-1252",
                 {"--encoding", "windows-1252"});
  import("encoding = 'windows-1251'\nimport.mu = 'mu'");
  for (const std::string& before : {rows, mu_files.at("Monster.txt")}) {
    write_file(file, before);
    EXPECT_EQ(apply({"mu.monster.7.Name=Кун"}).code, 0);
    EXPECT_EQ(read_file(file), replaced(before, "Marsh King", "\xca\xf3\xed"));
  }

  const std::string xml =
      "<?xml version='1.0' encoding='CP949'?><MonsterAIElement>"
      "<Info Number='1' Name='\xb0\xf8' Type='11'/></MonsterAIElement>";
  write_file(at("mu/MonsterAIElement.xml"), xml);
  EXPECT_EQ(apply({"mu.element.1.Name=가"}).code, 0);
  EXPECT_EQ(read_file(at("mu/MonsterAIElement.xml")), replaced(xml, "\xb0\xf8", "\xb0\xa1"));
}

TEST_F(Apply, AScenarioKeepsItsEncodingAndCommentsThatDoNotDecode) {
  for (const auto& [before, set, after] :
       {std::array<std::string, 3>{"name = 'a' # \xe2\xee", "name=b", "name = \"b\" # \xe2\xee"},
        {"encoding = 'windows-1251'\nname = '\xe2\xee'", "name=Кун",
         "encoding = 'windows-1251'\nname = \"\xca\xf3\xed\""}}) {
    import(before);
    EXPECT_EQ(apply({set}).code, 0);
    EXPECT_EQ(read_file(pair), after + "\n" + pair_toml);
  }
}

TEST_F(Apply, SeveralAtOnceLoseNoEditEvenFromDifferentScenarios) {
  constexpr int writers = 6;
  std::string before = "Id\tminHP\n";
  std::string after = before;
  for (int i = 0; i < writers; ++i) {
    before += fmt::format("m{}\t1\n", i);
    after += fmt::format("m{}\t2\n", i);
    write_file(at(fmt::format("{}.toml", i / 2)), std::string("import.d2 = 'd2'\n") + pair_toml);
  }
  write_file(at("d2/monstats.txt"), before);
  std::vector<std::thread> threads;
  threads.reserve(writers);
  for (int i = 0; i < writers; ++i) {
    threads.emplace_back([&, i] {
      const Outcome outcome = command({"apply", at(fmt::format("{}.toml", i / 2)), "--set",
                                       fmt::format("d2.monstats.m{}.minHP=2", i)});
      EXPECT_EQ(outcome.code, 0) << outcome.err;
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(read_file(at("d2/monstats.txt")), after);
}

TEST_F(Apply, AFileStaysTheSameFileWithItsOwnerModeAndLinks) {
  REQUIRE_UNIX();
  import("import.d2 = 'd2'");
  write_file(at("real.txt"), monstats);
  ASSERT_EQ(shell("mkdir d2 && ln -s ../real.txt d2/monstats.txt && ln real.txt twin.txt && "
                  "chmod 640 real.txt && { chown 1234:1234 real.txt || true; }")
                .code,
            0);
  const std::string facts = "stat -c '%i %u %g %a %h %F' real.txt d2/monstats.txt && ls . d2";
  const std::string before = shell(facts).out;
  EXPECT_EQ(apply({"d2.monstats.rat.minHP=5"}).code, 0);
  EXPECT_EQ(shell(facts).out, before);
  EXPECT_EQ(read_file(at("twin.txt")), replaced(monstats, "30", "5"));
}

TEST_F(Apply, AListGainsAndLosesEntriesAndKeepsItsComments) {
  // H, D and S stand for three expectations, and in a section for their keys.
  const auto spelt = [](const std::string& text) {
    std::string toml;
    const std::map<char, const char*> events{{'H', "hit"}, {'D', "death"}, {'S', "spawn"}};
    const char* form =
        text.find("[[") != std::string::npos ? R"(event = "{}")" : R"({{ event = "{}" }})";
    for (const char c : text)
      toml +=
          events.contains(c) ? fmt::format(fmt::runtime(form), events.at(c)) : std::string(1, c);
    return toml;
  };
  for (const auto& [before, list, after] : std::vector<std::array<std::string, 3>>{
           {"expect = [\n  # bug 1\n  H, # why\n]", "[H, D]",
            "expect = [\n  # bug 1\n  H, # why\n  D,\n]"},
           {"expect = [\n  H # why\n]", "[S, H, D]", "expect = [\n  S,\n  H, # why\n  D,\n]"},
           {"expect = [\n  H,\n  # bug 2\n  D,\n]", "[D]", "expect = [\n  # bug 2\n  D,\n]"},
           {"expect = [H, D] # all", "[S, H]", "expect = [S, H] # all"},
           {"expect = []", "[H]", "expect = [H]"},
           {"[[expect]] # a\nH", "[H, D]", "[[expect]] # a\nH\n\n[[expect]]\nD"},
           {"# a\n[[expect]]\nH", "[D, H]", "[[expect]]\nD\n\n# a\n[[expect]]\nH"},
           {"[[expect]]\nH\n# b\n[[expect]]\nD", "[D]", "# b\n[[expect]]\nD"},
           {"[[expect]]\n# a\nH\nmin = 1", "[D]", "[[expect]]\n# a\nD"}}) {
    const auto scenario = [&](const std::string& part) {
      return part.starts_with("expect") ? spelt(part) + "\n" + pair_toml
                                        : pair_toml + spelt(part) + "\n";
    };
    write_file(pair, scenario(before));
    const Outcome outcome = apply({"expect=" + spelt(list)});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(read_file(pair), scenario(after));
  }
  import("expect = [\n  # bug 1\n  { event = 'hit' },\n]");
  EXPECT_EQ(apply({"expect=[]"}).code, 0);
  EXPECT_EQ(read_file(pair), std::string("expect = [\n  # bug 1\n]\n") + pair_toml);
  import("skills.kick = { kind = 'melee', damage = [1, # low\n 2] }");
  expect_refusal({"skills.kick.damage=4"}, "a comment within skills.kick.damage would be lost");
}

}  // namespace skirmish::test
