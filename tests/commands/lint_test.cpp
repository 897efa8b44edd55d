#include <fmt/core.h>

#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {

class Lint : public Cli {
 protected:
  /// Each error and warning as "file:line code", with no folder.
  static std::vector<std::string> findings(const Sets& arguments) {
    const json report = json::parse(command(Sets{"lint", "--json"} + arguments).out);
    std::vector<std::string> lines;
    for (const json& finding : report["findings"]) {
      if (finding["severity"] == "note") continue;
      lines.push_back(fmt::format(
          "{}:{} {}", std::filesystem::path(finding["file"].get<std::string>()).stem().string(),
          finding["line"].get<int>(), finding["code"].get<std::string>()));
    }
    return lines;
  }

  std::vector<std::string> after_edit(const std::string& old, const std::string& fresh) {
    return findings({write_files(at("mu"), with_edit(mu_files, old, fresh))});
  }

  std::vector<std::string> of_scenario(const std::string& toml) {
    return findings({write_file(at("s.toml"), toml)});
  }
};

using testing::Contains;
using testing::IsSupersetOf;

TEST_F(Lint, ASoundFolderHasCountsAndNoFindings) {
  const Outcome outcome = command({"lint", write_files(at("mu"), mu_files), "--json"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(
      json::parse(outcome.out)["counts"],
      json::parse(
          R"({"automata":4,"rules":22,"elements":6,"units":4,"groups":2,"members":3,"monsters":2})"));
  EXPECT_THAT(findings({at("mu")}), IsEmpty());
}

TEST_F(Lint, AMonsterThatNeverAttacks) {
  EXPECT_THAT(after_edit("4 \"Strike\" 0 1 2 1", "4 \"Strike\" 0 1 0 1"),
              Contains("MonsterAIAutomata:20 never-attacks"));
  EXPECT_THAT(after_edit("100 4 1 2 3", "100 4 1 2 1"),
              ElementsAre("MonsterAIUnit:5 never-attacks"));
}

TEST_F(Lint, AMonsterThatGoesPassiveMoreOftenThanNot) {
  EXPECT_THAT(after_edit("0 2 2 1 70", "0 2 2 1 50"), IsEmpty());
  EXPECT_THAT(after_edit("0 2 2 1 70", "0 2 2 1 49"),
              ElementsAre("MonsterAIAutomata:15 goes-passive"));
}

TEST_F(Lint, PhasesThatNeverAdvance) {
  EXPECT_THAT(after_edit("0 2 7 5 100", "0 2 1 5 100"), Contains("MonsterAIUnit:2 phases-stuck"));
  EXPECT_THAT(after_edit("7 68 100 0 1 1", "7 68 100 0 1 0"),
              Contains("MonsterAIElement:7 phases-stuck"));
  EXPECT_THAT(after_edit("* * * * 6", "* * * * 1"), Contains("MonsterAIUnit:2 phases-stuck"));
}

TEST_F(Lint, AMonsterThatHealsForEver) {
  EXPECT_THAT(after_edit("0 3 0 6", "0 3 3 6"), ElementsAre("MonsterAIAutomata:17 heals-forever"));
  EXPECT_THAT(after_edit("2 \"Think\" 0 3 0 6 100 * * 100\n", ""),
              ElementsAre("MonsterAIAutomata:11 heals-forever"));
}

TEST_F(Lint, ASummonThatNeverFires) {
  for (const auto& [old, fresh] :
       {std::pair("22 20 * 1", "22 20 * *"), {"21 1 30 2", "21 1 21 2"}, {"6 62 100", "6 1 100"}})
    EXPECT_THAT(after_edit(old, fresh), ElementsAre("MonsterAIAutomata:10 summon-never-fires"))
        << old;
}

TEST_F(Lint, RulesThatCanNeverFire) {
  EXPECT_THAT(after_edit("1 1 1 2 100", "1 1 1 1 100"),
              ElementsAre("MonsterAIAutomata:5 shadowed", "MonsterAIAutomata:22 shadowed"));
  EXPECT_THAT(after_edit("4 \"Chase\" 1 1 1 2", "4 \"Chase\" 1 1 1 3"),
              ElementsAre("MonsterAIAutomata:22 never-fires"));
  EXPECT_THAT(after_edit("4 \"Chase\" 1 1", "4 \"Chase\" 2 1"),
              ElementsAre("MonsterAIAutomata:22 priority-gap"));
  EXPECT_THAT(after_edit("4 \"Strike\" 0 1", "4 \"Old\" 0 1 0 6 9 * * 0\n4 \"Strike\" 0 1"),
              ElementsAre("MonsterAIAutomata:21 repeated-id"));
}

TEST_F(Lint, StatesWithNoWayInNoWayOutOrNoElement) {
  EXPECT_THAT(after_edit("3 \"Stand\"", "3 \"Lost\" 0 5 0 6 100 * * 0\n3 \"Stand\""),
              ElementsAre("MonsterAIAutomata:19 unreachable-state"));
  EXPECT_THAT(after_edit("2 \"Go on\" 0 7 0 6 100 * * 300\n", ""), Contains(HasSubstr("no-exit")));
  EXPECT_THAT(after_edit("100 2 1 2 3 4", "100 2 1 2 3 *"),
              ElementsAre("MonsterAIUnit:3 no-element"));
}

TEST_F(Lint, ErrorsExitWithOneAndReadAsACompilersDo) {
  const Files files = with_edit(with_edit(mu_files, "100 4 1 2 3", "100 4 1 9 3"),
                                "3 \"Stand\" 0 0 0 6 100", "3 \"Stand\" 0 0 0 6 101");
  const Outcome outcome = command({"lint", write_files(at("mu"), files)});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("MonsterAIUnit.txt:5: error: unit 4 names element 9, which no row "
                              "defines; add the row, or write -1 for none [dangling-id]\n"),
                    HasSubstr("MonsterAIAutomata.txt:19: error: \"TransitionRate\" must be a whole "
                              "number from 0 to 100, not 101")));
  EXPECT_EQ(command({"lint", at("nothing")}).code, 2);
}

TEST_F(Lint, MoreThanThirtyRulesAndAnUnreadableFileDoNotHideEachOther) {
  std::string rules;
  for (int i = 0; i < 30; ++i) rules += fmt::format("3 \"More\" {} 0 0 6 1 * * 0\n", i);
  EXPECT_THAT(
      findings({write_files(
          at("mu"), with_edit(with_edit(mu_files, "3 \"Stand\" 0", rules + "3 \"Stand\" 29"),
                              "\"Hit\" 2", "\"Hit\" x"))}),
      IsSupersetOf({"MonsterAIAutomata:49 too-many-rules", "MonsterAIElement:4 unreadable"}));
}

TEST_F(Lint, APartialModLiesOverItsBase) {
  write_files(at("mod"), {{"MonsterAIUnit.txt", mu_files.at("MonsterAIUnit.txt")}});
  EXPECT_THAT(findings({at("mod")}),
              ElementsAre("MonsterAIUnit:2 missing-table", "MonsterAIUnit:2 missing-table"));
  EXPECT_THAT(findings({at("mod"), "--base", write_files(at("stock"), mu_files)}), IsEmpty());
}

TEST_F(Lint, AGraphHasAnEdgeForEachRuleAndDashesTheDeadOnes) {
  const std::string dot =
      command({"lint", write_files(at("mu"), with_edit(mu_files, "1 1 1 2 100", "1 1 1 1 100")),
               "--graph", "1"})
          .out;
  EXPECT_THAT(dot, AllOf(HasSubstr("s2 -> s7 [label=\"0: dec_hp_per 50\""),
                         HasSubstr("(shadowed)\", tooltip=\"line 5\", style=dashed")));
  EXPECT_EQ(std::ranges::count(dot, '>'), 7);
  EXPECT_THAT(command({"lint", at("mu"), "--graph", "9"}).err,
              HasSubstr("has no automaton 9; it has 1, 2, 3, 4"));
}

TEST_F(Lint, DiabloTablesAreCheckedAsFarAsPetsUseThem) {
  const std::string mod =
      write_files(at("d2"), {{"monstats.txt",
                              "Id\tAI\taip4(N)\taip5\taip5(N)\tSkill1\tSkill2\n"
                              "dog\tGenericPet\t1\t9\t3\tBite\tBrak\n"
                              "rat\tZombie\t\t\t\tNibble\t\n"},
                             {"skills.txt",
                              "skill\taitype\tsummon\tpetmax\tcalc1\nAttack\nBite\t0\nBark\t4\nCall"
                              "\t3\tdog\tlvl+*2\tskill('Gone'.lvl)\n"}});
  EXPECT_THAT(findings({mod}),
              ElementsAre("monstats:2 dangling-id", "monstats:2 dead-end", "monstats:2 dead-end",
                          "monstats:2 mode-attack", "monstats:2 sweet-spot", "skills:3 no-aitype",
                          "skills:5 formula", "skills:5 formula"));
  EXPECT_THAT(findings({mod, "--all"}), Contains("monstats:3 dangling-id"));
  EXPECT_THAT(command({"lint", mod}).out, HasSubstr("did you mean \"Bark\"?"));
}

TEST_F(Lint, AScenariosErrorsComeAllAtOnceAndWithoutTheirEchoes) {
  EXPECT_THAT(of_scenario(R"(map.size = [9, 9]
factions = { a = { b = "aggressive" }, b = {} }
[skills.hit]
kind = "mele"
damage = -1
[types.wolf]
model = "hate"
hp = -5
speed = "fast"
colour = 3
skills = ["hit"]
ai.alert_rnage = 4
[types.ghost]
model = "spirit"
hp = 1
[[spawn]]
name = "wolves"
type = "wolf"
faction = "a"
at = [20, 1]
[[spawn]]
name = "ghost"
type = "ghost"
faction = "b"
at = [1, 1]
[[spawn]]
name = "cub"
type = "wolf"
faction = "b"
at = [2, 2]
count = -1
[[expect]]
metric = "wolves.kills"
min = 1
[[expect]]
metric = "cub.kils"
min = 1
)"),
              ElementsAre("s:1 invalid", "s:4 invalid", "s:5 invalid", "s:8 invalid", "s:9 invalid",
                          "s:10 invalid", "s:12 invalid", "s:14 invalid", "s:20 invalid",
                          "s:31 invalid", "s:36 invalid"));
}

TEST_F(Lint, UnusedSkillsAndTypesAndFactionsThatCanNeverFight) {
  EXPECT_THAT(of_scenario(R"(ticks = 9
map.size = [9, 9]
factions.a = { b = "aggressive" }
factions.b = {}
factions.c = {}
skills.hit = { kind = "melee", damage = 1 }
skills.spare = { kind = "melee", damage = 1 }
types.man = { model = "script", hp = 1, skills = ["hit"] }
types.extra = { model = "script", hp = 1 }
spawn = [{ name = "a", type = "man", faction = "a", at = [1, 1] }, { name = "b", type = "man", faction = "b", at = [2, 1] }, { name = "c", type = "man", faction = "c", at = [3, 1] }]
)"),
              ElementsAre("s:5 never-fights", "s:7 unused-skill", "s:9 unused-type"));
}

TEST_F(Lint, AFolderGetsAllThatItHoldsChecked) {
  Files files = mu_files;
  files["bad.toml"] = "ticks = 'x'";
  files["Terrain/Terrain9.att"] = "short";
  files["Other/excel/missiles.txt"] = "Missile\tVel\nbolt\tfast\n";
  EXPECT_THAT(findings({write_files(at("mu"), files)}),
              IsSupersetOf({"bad:1 invalid", "Terrain9:1 unreadable"}));
  EXPECT_THAT(command({"lint", at("mu")}).out, HasSubstr("excel/missiles.txt"));

  write_files(at("work/mod/mu"), with_edit(mu_files, "100 4 1 2 3", "100 4 1 9 3"));
  write_files(at("work/excel"),
              {{"missiles.txt", "Missile\tVel\nbolt\tfast\n"}, {"weapons.txt", ""}});
  write_file(at("work/pair.toml"), pair_toml);
  EXPECT_THAT(findings({at("work")}),
              IsSupersetOf({"missiles:2 bad-value", "MonsterAIUnit:5 dangling-id"}));
  EXPECT_THAT(
      command({"lint", at("work")}).out,
      AllOf(HasSubstr("Skirmish reads: excel/weapons.txt [not-read]"), HasSubstr("scenarios 1")));
}

TEST_F(Lint, AnOptionThatDoesNotApplyIsRefused) {
  const std::string mu = write_files(at("mu"), mu_files);
  for (const Sets& arguments : {Sets{pair, "--all"},
                                {mu, "--all"},
                                {mu, "--all", "--graph", "1"},
                                {pair, "--base", mu},
                                {pair, "--base", mu, "--graph", "1"}}) {
    const Outcome outcome = command(Sets{"lint"} + arguments);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(arguments[1]), HasSubstr("leave it out")));
  }
}

TEST_F(Lint, TheBundledScenariosHaveNoErrors) { EXPECT_EQ(command({"lint", scenarios}).code, 0); }

// The figures and anomalies are those of EXPECTED.md beside the data.
TEST_F(Lint, RealServersGiveTheExpectedCountsAndAnomalies) {
  REQUIRE_SHARED("data/mu");
  const std::vector<std::tuple<std::string, std::vector<int>, std::vector<std::string>>> sets{
      {"muemu-s6-txt", {15, 210, 69, 53, 17, 81, 576}, {}},
      {"classic-partial-txt", {0, 0, 59, 50, 33, 197, 499}, {"MonsterAIUnit:10 missing-table"}},
      {"classic-gx-txt",
       {12, 164, 59, 49, 17, 81, 372},
       {"MonsterAIUnit:65 dangling-id", "MonsterAIUnit:66 dangling-id",
        "MonsterAIElement:51 repeated-id"}},
      {"igcn-xml", {14, 192, 64, 49, 17, 81, 674}, {"IGC_Monster_Skill_Element:84 repeated-id"}},
      {"igcn-s19-xml",
       {19, 258, 66, 54, 20, 84, 892},
       {"Monster_AI_Automata:252 repeated-attribute", "Monster_AI_Automata:269 repeated-attribute",
        "Monster_AI_Automata:286 repeated-attribute", "Monster_AI_Automata:303 repeated-attribute",
        "Monster_AI_Automata:318 priority-gap", "Monster_Skill_Element:178 malformed-xml"}}};
  for (const auto& [set, counts, anomalies] : sets) {
    const std::string path = shared_path("data/mu/" + set);
    const std::string text = command({"lint", path}).out;
    EXPECT_THAT(
        text,
        HasSubstr(fmt::format(
            "automata {}, rules {}, elements {}, units {}, groups {}, members {}, monsters {}.",
            counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6])));
    EXPECT_THAT(findings({path}), IsSupersetOf(anomalies)) << set;
    EXPECT_THAT(text, AllOf(Not(HasSubstr("group 23")), Not(HasSubstr("never-attacks")),
                            Not(HasSubstr("no-exit"))));
    for (const char* unit : {"unit 62", "unit 65"})
      EXPECT_EQ(
          text.find(unit + std::string(" has no element for state 4 (avoid)")) != std::string::npos,
          counts[0] > 0)
          << set;
  }
}

TEST_F(Lint, CoverageListsWhatNeverFiredInAnyRunByFileAndLine) {
  ASSERT_EQ(
      command({"init", "--from", write_files(at("mu"), mu_files), "--out", at("f.toml")}).code, 0);
  const Sets run{"run", at("f.toml"), "--coverage"};
  const std::string phase =
      "MonsterAIAutomata.txt:6: the rule \"mu.automata.1.state.2.priority.0\" never fired";
  EXPECT_THAT(
      command(run + Sets{"--ticks", "100"}).out,
      AllOf(HasSubstr(phase), HasSubstr("MonsterSkillUnit.txt:2: the skill \"mu.skill_unit.1\""),
            HasSubstr("the reason \"automata.dec_hp_per\""), Not(HasSubstr("automata.in_enemy")),
            Not(HasSubstr("\"triple_shot\""))));
  EXPECT_THAT(command(run + Sets{"--sweep", "ticks=100,9000"}).out,
              AllOf(Not(HasSubstr(phase)), HasSubstr("automata.element_failed"),
                    Not(HasSubstr("automata.agro_up"))));
}

}  // namespace skirmish::test
