#include "tests/models/pet/yard.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test::yard {

class Sheet : public Cli {
 protected:
  /// The pet has s1 and the weaker s2, and its summoning skill teaches it s3.
  Outcome show(const std::string& verb, const Sets& more = {}) {
    Sets arguments{verb, write_file(at("yard.toml"), toml)};
    for (const std::string& set :
         skill(1, melee, "SrcDam=128, calc1=50, aibonus=9") + skill(2, melee) + foes({{2, 0}}) +
             Sets{"d2.skills.s3={aitype=4}", "types.pet.ai={summon='call', level=4, boss='b'}",
                  "ticks=30",
                  "d2.skills.call={summon='dog', petmax=9, calc1=100, sumskill1='s3', "
                  "sumsk1calc='lvl', "
                  "passivestat1='damagepercent', passivecalc1=20}"})
      arguments = arguments + Sets{"--set", set};
    return command(arguments + more);
  }
};

TEST_F(Sheet, ShowsResolvedStatsAndWhatIsGathered) {
  const std::string out = show("sheet", {"--type", "pet"}).out;
  EXPECT_THAT(out,
              AllOf(HasSubstr("hp 200"), HasSubstr("leash_distance 30"), Not(HasSubstr("hero"))));
  EXPECT_THAT(out, ContainsRegex("s1 +melee +1 +17 +physical +3 +yes"));  // 10 x (100 + 20 + 50)%.
  EXPECT_THAT(out, ContainsRegex("s3 +4 +no +\"gather_type\""));
  EXPECT_THAT(show("sheet", {"--type", "pet", "--set", "d2.monstats.dog.AI='Zombie'"}).out,
              ContainsRegex("mode_attack +melee +12 "));
  EXPECT_THAT(show("sheet", {"--type", "pte"}).err, HasSubstr("did you mean \"pet\"?"));
}

TEST_F(Sheet, CoverageTalliesEachSkillAndLeavesOutWhatCannotApply) {
  // It acts at ticks 0, 10 and 20 of each of two runs.
  const Outcome outcome = show("run", {"--coverage", "--seeds", "1..2", "--threads", "2"});
  EXPECT_THAT(outcome.out, ContainsRegex("s1 +6 +6 +0 +0 +0"));
  EXPECT_THAT(outcome.out, ContainsRegex("s2 +6 +0 +6 +0 +0 +beaten by s1 \\(6\\)"));
  EXPECT_THAT(outcome.out, ContainsRegex("s3 +0 +0 +0 +0 +0 +not gathered"));
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("pet.warp"), Not(HasSubstr("pet.heal")),
                    Not(HasSubstr("pet.boss_warped")), Not(HasSubstr("script.patrol"))));
  EXPECT_THAT(outcome.err, HasSubstr("\"s3\" is not gathered"));
  EXPECT_THAT(
      show("run", {"--coverage", "--set", "script=[{tick=1, unit='b', do='set', at=[44, 50]}]"})
          .out,
      HasSubstr("pet.boss_warped"));
}

TEST_F(Sheet, AResumedBatchStillTalliesItsKeptRuns) {
  const Sets batch{"--seeds", "1..3", "--out", at("out")};
  ASSERT_EQ(show("run", batch).code, 0);
  EXPECT_THAT(show("run", batch + Sets{"--resume", "--coverage"}).out, ContainsRegex("s1 +9 +9"));
}

TEST_F(Sheet, LintFindsPetsThatCannotFightAndSkillsThatAreNeverGathered) {
  write_file(at("d2/monstats.txt"),
             "Id\tAI\taip1\taip1(N)\taip3(H)"
             "\tSkill1\nmute\tGenericPet\t30\t30\t\t\nstoat\tGenericPet\t30\t30\t\tAttack\n"
             "roller\tGenericPet\t30\t30\t1\tAttack\n");
  write_file(at("d2/skills.txt"),
             "skill\taitype\tsummon\tsumskill1\tsumskill2\tsumsk2calc\nAttack\nMaul\t4\nLore\t4\nCa"
             "ll\t\troller\tMaul\tLore\tskill('Lore'.lvl)\n");
  EXPECT_THAT(
      command({"lint", at("d2")}).out,
      AllOf(HasSubstr("\"mute\" can't fight"), HasSubstr("\"stoat\" can't fight: its only skill"),
            HasSubstr("\"roller\" never gathers \"Maul\""), HasSubstr("warnings 3")));
}

}  // namespace skirmish::test::yard
