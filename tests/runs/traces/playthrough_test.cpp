#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// The game's hero has the sum of its inputs so far as its `x`. With the argument "bug", an input
/// of 7 counts twice once there has been one of 8 and one of 9.
class Playthrough : public Cli {
 protected:
  void SetUp() override {
    REQUIRE_UNIX();
    write_file(at("game.sh"), R"~(echo 'Engine 1.0'; echo '{"scenario": "sum"}'
tr -d ' ' | tee "$0.request" | tr '{' '\n' | awk -F '[:,}]' -v bug="$1" '
  /"ticks":/ { sub(/.*"ticks":/, ""); ticks = $1 }
  /^"tick":/ && $2 < ticks {
    x += $4 * (bug && $4 == 7 && seen[8] && seen[9] ? 2 : 1); seen[$4] = 1
    print "{\"tick\": " $2 ", \"unit\": \"hero\", \"x\": " x "}"
  }
  END { print "{\"end\": " ticks "}" }'
)~");
  }

  /// The inputs come in the ticks 0, 2, 4 and so on.
  std::string record(const std::string& name, const std::vector<int>& inputs) {
    std::string text = R"({"scenario": "sum", "seed": 3, "game": {"mode": "hard"}})";
    int x = 0;
    int tick = 0;
    for (const int input : inputs) {
      text += fmt::format(
          "\n{{\"tick\": {0}, \"input\": {1}}}\n{{\"tick\": {0}, \"unit\": \"hero\", \"x\": {2}}}",
          tick, input, x += input);
      tick += 2;
    }
    std::filesystem::create_directories(at("plays"));
    return write_file(at("plays/" + name), text + fmt::format("\n{{\"end\": {}}}\n", tick));
  }

  std::string good = "sh " + shell_quote(at("game.sh"));
  std::string bad = good + " bug";
};

TEST_F(Playthrough, TheGameIsSentTheSettingsTheTicksAndTheInputs) {
  command({"import", record("a.jsonl", {8, 9, 7}), "--out", at("a.skr")});
  const Outcome outcome = command({"verify", at("a.skr"), "--engine", good});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  json request = json::parse(read_file(at("game.sh.request")));
  request.erase("trace");
  EXPECT_EQ(request, json::parse(R"({"scenario": "sum", "seed": 3, "ticks": 6,
      "game": {"mode": "hard"},
      "inputs": [{"tick": 0, "input": 8}, {"tick": 2, "input": 9}, {"tick": 4, "input": 7}]})"));
}

TEST_F(Playthrough, ADifferenceAndAnExplanationShowTheInputsBeforeThem) {
  const std::string play = record("a.jsonl", {8, 9, 7, 555});
  EXPECT_THAT(command({"verify", play, "--engine", bad}).out,
              AllOf(HasSubstr("from tick 4"), HasSubstr("hero  x 24 -> 31"), HasSubstr("tick 4  7"),
                    Not(HasSubstr("tick 6  555"))));
  command({"import", play, "--out", at("a.skr")});
  EXPECT_THAT(command({"explain", at("a.skr"), "--tick", "3", "--unit", "hero"}).out,
              AllOf(HasSubstr("tick 2  9"), Not(HasSubstr("tick 4  7"))));
  EXPECT_EQ(command({"verify", play, "--engine", bad, "--tolerance", "x=7"}).code, 0);
  EXPECT_EQ(command({"verify", play, "--engine", bad, "--tolerance", "x=6"}).code, 1);
  EXPECT_EQ(command({"verify", play, "--engine", bad, "--ignore", "x"}).code, 0);
}

TEST_F(Playthrough, EachOfAFolderHasItsOwnVerdict) {
  record("calm.jsonl", {7, 8, 9});
  record("wild.jsonl", {8, 9, 7});
  write_file(at("plays/broken.jsonl"), "{}\n{\"tick\": -1}\n");
  const Outcome outcome = command({"verify", at("plays"), "--engine", bad, "--json", "--junit",
                                   at("j.xml"), "--markdown", at("m.md"), "--out", at("out")});
  EXPECT_EQ(outcome.code, 1);
  std::vector<std::string> verdicts;
  const json result = json::parse(outcome.out);
  for (const json& one : result["replays"]) verdicts.push_back(one["verdict"]);
  EXPECT_THAT(verdicts, ElementsAre("failed", "same", "changed"));
  EXPECT_THAT(read_file(at("j.xml")),
              AllOf(HasSubstr(R"(name="skirmish verify" tests="3" failures="2")"),
                    HasSubstr("broken.jsonl:2")));
  EXPECT_THAT(read_file(at("m.md")), HasSubstr("| wild | changed | from tick 4, hero x |"));
  EXPECT_EQ(command({"diff", at("out/wild.before.skr"), at("out/wild.after.skr")}).code, 1);
  EXPECT_TRUE(std::filesystem::exists(at("out/wild.html")));
}

TEST_F(Playthrough, OneThatIsCutShortNeverPasses) {
  const std::string whole = read_file(record("a.jsonl", {1, 2, 3}));
  write_file(at("plays/a.jsonl"), whole.substr(0, whole.find("{\"end")));
  const Outcome outcome = command({"verify", at("plays/a.jsonl"), "--engine", good});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("cut"));
  EXPECT_EQ(command({"verify", at("plays"), "--engine", good}).code, 1);
}

TEST_F(Playthrough, TwoThousandInputsShrinkToTheThreeThatMatterThoughTheSearchIsStopped) {
  std::vector<int> inputs(2000, 1);
  inputs[100] = 8;
  inputs[900] = 9;
  inputs[1700] = 7;
  const Sets shrink{
      "shrink",       record("a.jsonl", inputs), "--engine", bad, "--against", good, "--out",
      at("small.skr")};
  const Outcome stopped = command(shrink + Sets{"--budget", "24"});
  EXPECT_EQ(stopped.code, 1);
  EXPECT_LT(std::ranges::count(command({"inspect", at("small.skr"), "--inputs"}).out, '\n'), 2000);
  const Outcome outcome = command(shrink + Sets{"--resume"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  const std::string left = command({"inspect", at("small.skr"), "--inputs"}).out;
  std::vector<int> kept;
  for (const std::string_view line : split(trim(left), '\n'))
    kept.push_back(json::parse(line)["input"]);
  EXPECT_THAT(kept, ElementsAre(8, 9, 7));
  EXPECT_EQ(command({"verify", at("small.skr"), "--engine", good}).code, 0);
  EXPECT_EQ(command({"verify", at("small.skr"), "--engine", bad}).code, 1);
}

TEST_F(Playthrough, ShrinkNamesTheSeedThatTheGameGets) {
  for (const std::string seed : {"3", "-5", "9223372036854775819"}) {
    std::string trace = read_file(record("a.jsonl", {8, 9, 7}));
    trace.replace(trace.find('3'), 1, seed);
    const Sets shrink{"shrink",    write_file(at("b.jsonl"), trace),
                      "--engine",  bad,
                      "--against", good,
                      "--out",     at(seed + ".skr")};
    EXPECT_THAT(command(shrink).out, HasSubstr("With seed " + seed + ","));
    // In JSON, a number that a double can't hold is text.
    EXPECT_EQ(json::parse(command(shrink + Sets{"--json"}).out)["seed"],
              seed.size() > 15 ? json(seed) : json::parse(seed));
  }
}

TEST_F(Playthrough, TheSharedExampleAndTheGameWithABannerAreTaken) {
  REQUIRE_SHARED("cases/engine");
  EXPECT_EQ(command({"run", shared_path("cases/engine/game.toml"), "--engine",
                     shell_quote(shared_path("cases/engine/banner.sh"))})
                .code,
            0);
  command({"import", shared_path("examples/playthrough.jsonl"), "--out", at("a.skr")});
  EXPECT_THAT(command({"inspect", at("a.skr"), "--inputs"}).out, HasSubstr("attack"));
}

TEST_F(Playthrough, LintChecksAnEnginesScenario) {
  const auto lint = [&](const std::string& text) {
    return command({"lint", write_file(at("game.toml"), text + "\n[game]\nforce = 1\n")});
  };
  EXPECT_EQ(lint("tick_ms = 16.667\nignore = ['heat']\ntolerance = { position = 0.5 }").code, 0);
  for (const auto& [text, error] :
       {std::pair("tics = 5", "game.toml:1:"),
        {"inputs = [{ tick = 5, input = 1 }, { tick = 4, input = 1 }]", "in order of tick"},
        {"tolerance = { position = -1 }", "position"}}) {
    const Outcome outcome = lint(text);
    EXPECT_NE(outcome.code, 0) << text;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(error));
  }
}

}  // namespace skirmish::test
