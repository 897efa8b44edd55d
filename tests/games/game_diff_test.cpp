#include "tests/support/cli_fixture.hpp"
#include "tests/support/mu_folder.hpp"

namespace skirmish::test {

class GameDiff : public Cli {
 protected:
  Outcome diff(const Files& a, const Files& b, const Sets& more = {}) {
    return command(Sets{"diff", write_files(at("a"), a), write_files(at("b"), b)} + more);
  }

  const Files d2{{"monstats.txt", "Id\t*note\tLevel\nrat\t\xe9\t1\nbat\t\t2\n"}};
};

TEST_F(GameDiff, OfMuFoldersNamesCellsRowsAndUnreadFiles) {
  Files changed = with_edit(mu_files, "50 500", "45 500");
  changed["Notes.txt"] = "mine";
  const Outcome diff =
      command({"diff", write_files(at("a"), mu_files), write_files(at("b"), changed)});
  EXPECT_THAT(
      diff.out,
      AllOf(
          ContainsRegex(
              "mu.automata.1.state.2.priority.0.TransitionValue +50 +45 .*MonsterAIAutomata.txt:6"),
          HasSubstr("Notes.txt is only on this side")));
}

TEST_F(GameDiff, AFileInAnyFolderWithinCounts) {
  for (Files files : {mu_files, d2}) {
    files["Terrain/Old/Terrain1.att"] = "open";
    EXPECT_EQ(diff(files, files).code, 0);
    const Outcome outcome = diff(files, with_edit(files, "open", "wall"));
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("b/Terrain/Old/Terrain1.att differs"));
  }
}

TEST_F(GameDiff, WhatIsNotSimulatedCountsButCommentsAndSpacingDoNot) {
  Files mu = with_edit(mu_files, "Marsh King", "\xb0\xf8");
  mu["MonsterSetBase.txt"] = "0\n8 4 0 5 5 3\n8 4 0 9\nend\n";
  mu["MonsterAIRule.xml"] =
      "<MonsterAI><Rule Number='1' MonsterIndex='7' Colour='red'/></MonsterAI>";
  EXPECT_EQ(diff(mu, with_edit(mu, "\n", "  // note\r\n")).code, 0);
  for (const auto& [old, fresh] : {std::pair("\xb0\xf8", "\xb0\xf9"),
                                   {"5 5 3\n", "5 5 4\n"},
                                   {"4 0 9\n", "4 0 8\n"},
                                   {"'red'", "'blue'"}})
    EXPECT_EQ(diff(mu, with_edit(mu, old, fresh)).code, 1) << fresh;

  EXPECT_EQ(diff(d2, with_edit(d2, "\n", "\r\n")).code, 0);
  for (const auto& [old, fresh] : {std::pair("\xe9", "\xe8"),
                                   {"Level\n", "Level\tNew\n"},
                                   {"rat\t\xe9\t1\nbat\t\t2\n", "bat\t\t2\nrat\t\xe9\t1\n"}})
    EXPECT_EQ(diff(d2, with_edit(d2, old, fresh)).code, 1) << fresh;
}

TEST_F(GameDiff, AnOptionThatDoesNotApplyIsRefused) {
  const auto expect_refusal = [](const Outcome& outcome, const std::string& option) {
    EXPECT_EQ(outcome.code, 2) << option;
    EXPECT_THAT(outcome.err, HasSubstr(option + " does not apply"));
  };
  for (const Sets& option : {Sets{"--tolerance", "banana"}, {"--strict"}, {"--ledger-only"}})
    expect_refusal(diff(d2, d2, option), option[0]);
  const std::string replay = run_pair("out");
  for (const Sets& arguments :
       {Sets{"diff", replay, replay, "--json", "--ledger-only"},
        {"diff", replay, replay, "--json", "--encoding", "CP949"},
        {"diff", at("out"), at("out"), "--json", "--encoding", "CP949"},
        {"verify", replay, "--engine", "game", "--threads", "2"},
        {"explain", replay, "--tick=0", "--unit=a", "--engine-timeout", "5"}})
    expect_refusal(command(arguments), arguments[4]);
}

}  // namespace skirmish::test
