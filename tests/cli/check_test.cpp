#include <pugixml.hpp>

#include "core/batch/golden.hpp"
#include "core/replay/cursor.hpp"
#include "tests/cli/cli_fixture.hpp"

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
  write_file(at("s/golden/one.golden"), "format = 2\n");
  EXPECT_THAT(check({"--update"}).err, HasSubstr("use a newer Skirmish"));
}

TEST(Goldens, TheBundledScenariosMatchTheirs) {
  const Outcome outcome =
      command({"check", source_path("scenarios"), "--golden", source_path("scenarios/golden")});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

// A passing `check` reads only their hashes.
TEST(Goldens, TheirReplaysPlayToTheEnd) {
  int played = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_path("scenarios/golden"))) {
    if (entry.path().extension() != ".skr") continue;
    const replay::Replay stored(entry.path());
    replay::Cursor cursor(stored);
    while (cursor.advance()) continue;
    EXPECT_EQ(cursor.state().ticks, stored.ending().ticks) << entry.path();
    ++played;
  }
  EXPECT_GT(played, 0);
}

}  // namespace skirmish::test
