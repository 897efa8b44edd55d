#include <pugixml.hpp>

#include "core/base/version.hpp"
#include "core/replay/frames.hpp"
#include "core/runs/goldens/golden.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

namespace fs = std::filesystem;

/// Two scenarios, `one` and `two`, with goldens for their two seeds.
class Check : public Cli {
 protected:
  Check() {
    write("one");
    write("two");
    EXPECT_EQ(check({"--update"}).code, 0);
  }

  void write(const std::string& name, const std::string& first = "", const std::string& last = "") {
    write_file(at("s/" + name + ".toml"),
               (first.empty() ? "seeds = '1..2'" : first) + "\n" + pair_toml +
                   "\n[[script]]\ntick = 0\nunit = 'a'\ndo = 'fight'\n" + last);
  }
  Outcome check(const Sets& more = {}) {
    return command(Sets{"check", at("s"), "--golden", at("s/golden")} + more);
  }
  std::string verdicts(const Sets& more = {}) {
    const Outcome outcome = check(more + Sets{"--json"});
    std::string text = std::to_string(outcome.code);
    const json result = json::parse(outcome.out);
    for (const json& one : result["scenarios"]) text += " " + one["verdict"].get<std::string>();
    return text;
  }

  const std::string stop = "[[script]]\ntick = 15\nunit = 'a'\ndo = 'stop'\n";
};

TEST_F(Check, NamesTheScenarioTickUnitAndDecisionInEveryForm) {
  EXPECT_EQ(verdicts(), "0 same same");
  write("two", "", stop);
  const Outcome outcome =
      check({"--junit", at("j.xml"), "--markdown", at("m.md"), "--out", at("evidence")});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(
      outcome.out,
      HasSubstr(
          "two       changed  2 of 2 seeds; seed 1 from tick 15, a target: in_range -> no_order"));
  EXPECT_THAT(outcome.out, HasSubstr("a  target b -> none"));
  EXPECT_THAT(read_file(at("m.md")), HasSubstr("| two | changed |"));
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file(at("j.xml").c_str()));
  EXPECT_EQ(junit.select_nodes("//testcase").size(), 2U);
  EXPECT_THAT(junit.select_node("//testcase[@name='two']/failure").node().text().get(),
              HasSubstr("target b -> none"));
  EXPECT_EQ(command({"diff", at("evidence/two.before.skr"), at("evidence/two.after.skr")}).code, 1);
}

TEST_F(Check, UpdateAcceptsAChangeAndLeavesTheRestUntouched) {
  const auto before = contents("s/golden");
  write("one", "", "[skills.unused]\nkind = 'melee'\ndamage = 1\n");
  write("two", "", stop);
  EXPECT_EQ(verdicts({"--update"}), "0 same changed");
  const auto after = contents("s/golden");
  EXPECT_EQ(after.size(), before.size());
  for (const auto& [path, bytes] : before)
    EXPECT_EQ(after.contains(path) && after.at(path) == bytes, path.starts_with("one")) << path;
  EXPECT_EQ(verdicts(), "0 same same");
}

TEST_F(Check, UpdateRefusesAFailedExpectation) {
  const auto before = contents("s/golden");
  write("one", "", stop);
  write("two", "", "[[expect]]\nmetric = 'b.deaths'\nmax = 0\n");
  EXPECT_EQ(verdicts({"--update"}), "1 changed failed");
  EXPECT_TRUE(contents("s/golden") == before);
}

TEST_F(Check, AMissingStaleOrEmptySetFails) {
  EXPECT_EQ(verdicts({"--seeds", "1..3"}), "1 missing missing");
  EXPECT_EQ(verdicts({"--seeds", "2"}), "0 same same");
  write("one", "seeds = 1");
  fs::remove(at("s/two.toml"));
  EXPECT_EQ(verdicts(), "1 stale stale");
  EXPECT_EQ(verdicts({"--update"}), "0 stale stale");
  EXPECT_EQ(contents("s/golden").size(), 2U);

  fs::remove(at("s/golden") / Golden::read(at("s/golden/one.golden")).replay_path(1));
  EXPECT_EQ(verdicts(), "1 stale");
  write_file(at("s/golden/one.golden"), "format = 1\nsource = '../one.toml'\n");
  EXPECT_EQ(verdicts(), "1 missing");
  fs::remove_all(at("s/golden"));
  EXPECT_EQ(verdicts(), "1 missing");
}

TEST_F(Check, OfOneScenarioLeavesTheOthersGoldensBe) {
  EXPECT_EQ(command({"check", at("s/one.toml"), "--golden", at("s/golden"), "--update"}).code, 0);
  EXPECT_EQ(verdicts(), "0 same same");
}

TEST_F(Check, AGoldenThatCannotBeReadIsAnErrorThatUpdateMends) {
  write_file(at("s/golden/one.golden"), "<<<<<<< ours\n");
  EXPECT_THAT(check().err, HasSubstr("one.golden:1"));
  EXPECT_EQ(verdicts({"--update"}), "0 missing same");
  write_file(at("s/golden/one.golden"), "format = 4\n");
  EXPECT_THAT(check({"--update"}).err, HasSubstr("use a newer Skirmish"));
}

TEST_F(Check, APassingCheckPlaysItsReplaysAndKnowsWhoseTheyAre) {
  const Golden golden = Golden::read(at("s/golden/one.golden"));
  const Path first = at("s/golden") / golden.replay_path(1);
  const fs::path second = at("s/golden") / golden.replay_path(2);
  EXPECT_EQ(command({"verify", first}).code, 0);
  EXPECT_THAT(command({"verify", first, "--strict"}).err,
              HasSubstr("holds only behaviour and reasons"));

  // Its checksums and hashes are right, but its ticks don't unpack.
  std::ostringstream bytes;
  replay::FrameWriter writer(bytes);
  replay::Frame frame;
  for (replay::FrameReader reader(second); frame.kind != replay::FrameKind::ending;) {
    reader.read(frame);
    if (frame.kind == replay::FrameKind::chunk)
      std::fill(frame.payload.end() - 40, frame.payload.end(), '\xff');
    writer.write(frame.kind, frame.payload);
  }
  EXPECT_EQ(command({"inspect", write_file(second, bytes.str()), "--scenario"}).code, 0);
  EXPECT_EQ(check().code, 3);
  write_file(second, read_file(first));
  EXPECT_EQ(verdicts(), "1 stale same");
  EXPECT_EQ(verdicts({"--update"}), "0 stale same");
  EXPECT_EQ(verdicts(), "0 same same");
}

TEST_F(Check, NoUpdateDeletesOrTakesOverTheGoldenOfALiveScenario) {
  const auto update = [&](const char* path) {
    return command({"check", at(path), "--golden", at("s/golden"), "--update"});
  };
  fs::create_directories(at("s/a"));
  fs::create_directories(at("s/b"));
  fs::rename(at("s/one.toml"), at("s/a/one.toml"));
  fs::rename(at("s/two.toml"), at("s/a/two.toml"));
  EXPECT_EQ(update("s/a/one.toml").code, 0);
  EXPECT_EQ(verdicts({"--update"}), "0 same same");
  EXPECT_EQ(Golden::read(at("s/golden/two.golden")).source, "../a/two.toml");

  fs::rename(at("s/a/two.toml"), at("s/b/two.toml"));
  EXPECT_THAT(command({"check", at("s/a"), "--golden", at("s/golden")}).out,
              HasSubstr("it has moved to"));
  EXPECT_EQ(update("s/a").code, 0);
  fs::rename(at("s/b/two.toml"), at("two.toml"));
  EXPECT_THAT(update("s/a/one.toml").err, HasSubstr("two.golden is of no scenario"));
  fs::rename(at("two.toml"), at("s/b/two.toml"));
  EXPECT_THAT(command({"check", write_file(at("other/two.toml"), pair_toml), "--golden",
                       at("s/golden"), "--update"})
                  .err,
              HasSubstr("two.golden belongs to"));
  EXPECT_EQ(verdicts(), "0 same same");
}

TEST_F(Check, ALinkedFolderIsCheckedOnceAndALinkToNothingIsToldOf) {
  REQUIRE_UNIX();
  fs::create_directories(at("library"));
  fs::rename(at("s/two.toml"), at("library/two.toml"));
  for (const auto& [name, target] : {std::pair("s/linked", "../library"),
                                     {"s/again", "../library"},
                                     {"library/loop", "../s"},
                                     {"s/gone", "../nothing"}})
    fs::create_directory_symlink(target, at(name));
  EXPECT_EQ(verdicts(), "0 same same");
  EXPECT_THAT(check().err, HasSubstr("s/gone: this link leads nowhere"));
}

TEST_F(Check, NoGreenReportOutlastsACheckThatStopped) {
  const Sets reports{"--junit", at("j.xml"), "--markdown", at("m.md")};
  for (const Sets& fault :
       {Sets{"--set", "ticks=never"}, {"--jobs", "0"}, {"--nonsense"}, {"--seeds", "x"}}) {
    ASSERT_EQ(check(reports).code, 0);
    ASSERT_EQ(check(fault + reports).code, 2);
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_file(at("j.xml").c_str()));
    EXPECT_THAT(junit.select_node("//error").node().attribute("message").value(),
                HasSubstr(fault[0]));
    EXPECT_THAT(read_file(at("m.md")), HasSubstr("no verdict"));
  }
  EXPECT_EQ(check({"--set", "types.a.hp=1", "--out", at("evidence")}).code, 1);
  EXPECT_EQ(check({"--out", at("evidence")}).code, 0);
  EXPECT_THAT(contents("evidence"), IsEmpty());
}

TEST_F(Check, JunitHoldsNoCharacterThatXmlForbids) {
  write("one", R"(name = "a\uFFFFb")");
  EXPECT_EQ(check({"--junit", at("j.xml")}).code, 1);
  EXPECT_THAT(read_file(at("j.xml")),
              AllOf(HasSubstr("name=\"a\uFFFDb\""), Not(HasSubstr("\uFFFF"))));
}

TEST_F(Check, TheSummaryGivesWinsAndFiguresBeforeAndAfter) {
  // Ten blows of 10 kill, and ten of 9 don't.
  const Sets weaker{"--set", "skills.hit.damage=9"};
  const Outcome outcome = check(weaker + Sets{"--markdown", at("m.md"), "--junit", at("j.xml")});
  for (const std::string& text : {outcome.out, read_file(at("j.xml"))})
    EXPECT_THAT(text, ContainsRegex("one, over 2 seeds +before +after\nwins.red +100% +0%\n"));
  EXPECT_THAT(read_file(at("m.md")), AllOf(HasSubstr("| wins.red | 100% | 0% |"),
                                           HasSubstr("| red.damage&#95;dealt | 100 | 90 |")));
  EXPECT_EQ(json::parse(check(weaker + Sets{"--json"}).out)["scenarios"][0]["figures"][0],
            json({{"metric", "wins.red"}, {"a", 1}, {"b", 0}}));
  write("one", "", "[[expect]]\nmetric = 'wins.blue'\nmin = 0.5\n");
  EXPECT_EQ(verdicts(), "1 failed same");
}

TEST_F(Check, ItTellsAChangeOfSkirmishFromOneOfTheScenario) {
  const auto cause = [&](const Sets& more) {
    return json::parse(check(more + Sets{"--json"}).out)["scenarios"][0]["cause"];
  };
  edit_file(at("s/golden/one.golden"), fmt::format("rules = {}", rules_revision), "rules = 999");
  EXPECT_EQ(cause({}), json());
  EXPECT_EQ(cause({"--set", "types.a.hp=7"}), "scenario");
  fs::remove_all(at("s/golden"));
  ASSERT_EQ(check({"--update", "--replay-seeds", "0"}).code, 0);
  EXPECT_EQ(cause({"--set", "types.a.hp=7"}), "unknown");
  edit_file(at("s/golden/one.golden"), "ticks = 100", "ticks = 99");
  EXPECT_EQ(cause({}), "program");
  edit_file(at("s/golden/one.golden"), fmt::format("rules = {}", rules_revision), "rules = 999");
  EXPECT_EQ(cause({}), "skirmish");
}

TEST_F(Check, UnitsThatChangeSidesInAnUndecidedFightAreAChange) {
  write("one", "seeds = 1", "[[script]]\ntick = 0\nunit = 'a'\ndo = 'stop'\n");
  ASSERT_EQ(check({"--update"}).code, 0);
  EXPECT_THAT(check({"--set", "spawn.a.faction=blue", "--set", "spawn.b.faction=red"}).out,
              HasSubstr("1 of 1 seeds; seed 1 from tick 0, a faction: red -> blue"));
}

TEST(Goldens, TheBundledScenariosMatchTheirs) {
  const Outcome outcome =
      command({"check", source_path("scenarios"), "--golden", source_path("scenarios/golden")});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

TEST_F(Check, AChangeOfSidesIsFoundWithoutAReplay) {
  fs::remove_all(at("s/golden"));
  write("one", "seeds = 1", "[[script]]\ntick = 0\nunit = 'a'\ndo = 'stop'\n");
  ASSERT_EQ(check({"--update", "--replay-seeds", "0"}).code, 0);
  EXPECT_THAT(check({"--set", "spawn.a.faction=blue", "--set", "spawn.b.faction=red"}).out,
              HasSubstr("1 of 1 seeds; a faction: red -> blue"));
}

TEST_F(Check, ARenamedFactionKeepsItsFigures) {
  REQUIRE_UNIX();
  ASSERT_EQ(shell("$S run s/one.toml --out a && sed -i s/red/crimson/g s/one.toml && $S run "
                  "s/one.toml --out b")
                .code,
            0);
  EXPECT_EQ(json::parse(check({"--json"}).out)["scenarios"][0]["figures"][0],
            json({{"metric", "wins.crimson"}, {"a", 1}, {"b", 1}}));
  EXPECT_EQ(shell("$S diff a b && $S diff a/replays/one/1.skr b/replays/one/1.skr").code, 0);
  EXPECT_THAT(shell("$S compare a b").out, HasSubstr("differs in 0 of 2 seeds"));
}

TEST_F(Check, RemovingALinkToScenariosLeavesTheirGoldensStale) {
  REQUIRE_UNIX();
  ASSERT_EQ(
      shell("mkdir lib && mv s/two.toml lib && ln -s ../lib s/lib && rm s/golden/two.golden").code,
      0);
  ASSERT_EQ(check({"--update"}).code, 0);
  EXPECT_EQ(verdicts(), "0 same same");
  fs::remove(at("s/lib"));
  EXPECT_EQ(verdicts(), "1 same stale");
}

TEST_F(Check, AScenarioThatMovedOutOfTheFolderOfItsGoldensKeepsItsGolden) {
  REQUIRE_UNIX();
  ASSERT_EQ(
      shell("mkdir other && mv s/two.toml other && $S check s --golden s/golden --update").code, 0);
  EXPECT_EQ(Golden::read(at("s/golden/two.golden")).source, "../../other/two.toml");
}

TEST_F(Check, ItKeepsFilesThatItDidNotWriteAndLinksToItsReports) {
  REQUIRE_UNIX();
  ASSERT_EQ(shell("$S run s --out r && $S report r --out one.html && touch real.xml && ln -s "
                  "real.xml link.xml")
                .code,
            0);
  EXPECT_EQ(check({"--out", at(""), "--junit", at("link.xml")}).code, 0);
  EXPECT_TRUE(fs::exists(at("one.html")));
  EXPECT_TRUE(fs::is_symlink(at("link.xml")));
  EXPECT_THAT(read_file(at("real.xml")), HasSubstr("<testcase"));

  write_file(at("s/golden/one.golden"), "what another tool expects");
  EXPECT_EQ(check({"--update"}).code, 2);
  EXPECT_EQ(read_file(at("s/golden/one.golden")), "what another tool expects");
}

}  // namespace skirmish::test
