#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class TraceImport : public Cli {
 protected:
  /// The replay's path, or the error.
  std::string import_text(const std::string& name, const std::string& text) {
    const Outcome outcome =
        command({"import", write_file(at(name + ".jsonl"), text), "--out", at(name + ".skr")});
    EXPECT_EQ(std::filesystem::exists(at(name + ".skr")), outcome.code == 0);
    return outcome.code == 0 ? at(name + ".skr") : outcome.err;
  }

  [[nodiscard]] std::string edited(const std::string& old, const std::string& by) const {
    std::string text = cellar;
    return text.replace(text.find(old), old.size(), by);
  }

  json diff_with(const std::string& text, const Sets& more = {}) {
    return json::parse(
        command(Sets{"diff", import_text("a", cellar), import_text("b", text), "--json"} + more)
            .out);
  }

  std::string cellar = read_file(source_path("examples/game/trace.jsonl"));
};

TEST_F(TraceImport, TheReplayHoldsWhatTheTraceSaid) {
  const std::string replay = import_text("a", cellar);
  const json summary = json::parse(command({"inspect", replay, "--json"}).out);
  EXPECT_EQ(summary["seed"], 7);
  EXPECT_EQ(summary["ticks"], 7);
  EXPECT_EQ(summary["winner"], "party");
  for (const auto& [metric, value] : {std::pair("party.gold", 12),
                                      {"all.damage_dealt", 38},
                                      {"party.damage_taken", 8},
                                      {"party.kills", 1},
                                      {"horde.deaths", 1},
                                      {"horde.survivors", 0},
                                      {"all.survivors", 1}})
    EXPECT_EQ(summary["metrics"][metric], value) << metric;
  EXPECT_EQ(
      json::parse(command({"inspect", replay, "--state", "--tick", "4", "--unit", "orc"}).out),
      json::parse(R"({"tick": 4, "unit": "orc", "type": "orc", "faction": "horde", "target": "hero",
              "position": [5, 4.5], "hp": 30, "status": "alive", "stamina": null,
              "mind": {"anger": 1, "reason": "chase"}})"));
  const Outcome why = command({"explain", replay, "--tick", "5", "--unit", "orc"});
  EXPECT_EQ(why.code, 0);
  EXPECT_THAT(why.out, AllOf(HasSubstr("since tick 1: chase"), HasSubstr("anger 1"),
                             HasSubstr("orc hit hero (8)")));
  EXPECT_THAT(command({"verify", replay}).err, HasSubstr("give --engine"));
}

TEST_F(TraceImport, OrderRepeatsAndSpellingChangeNoByte) {
  REQUIRE_UNIX();
  const std::string clean = read_file(import_text("a", cellar));
  std::vector<std::string_view> lines = split(cellar, '\n');
  std::swap(lines[1], lines[2]);
  std::reverse(lines.begin() + 7, lines.begin() + 11);
  lines.insert(lines.begin() + 4, R"({"hp": 50, "unit": "hero", "tick": 2.0, "status": "alive"})");
  std::string text = "\xEF\xBB\xBF";
  for (const std::string_view line : lines) text.append(line).append(" \r\n\r\n");
  EXPECT_TRUE(read_file(import_text("b", text)) == clean);
  EXPECT_EQ(shell("cat a.jsonl | $S import - --out c.skr").code, 0);
  EXPECT_TRUE(read_file(at("c.skr")) == clean);
  cellar = edited("\"stamina\": 7", R"("stamina": {"a": 1, "b": [{"x": 1, "y": null}]})");
  EXPECT_EQ(diff_with(edited(R"({"a": 1, "b": [{"x": 1, "y": null}]})",
                             R"({"b": [{"y": null, "x": 1}], "a": 1})"))["identical"],
            true);
}

TEST_F(TraceImport, ADiffNamesTheTickTheUnitAndTheField) {
  for (const auto& [old, by, first] : std::vector<std::array<std::string, 3>>{
           {"\"stamina\": 7", "\"stamina\": 6", R"([6, "hero", "stamina", 7, 6])"},
           {"\"stamina\": 7", "\"stamina\": null", R"([6, "hero", "stamina", 7, null])"},
           {"\"hp\": 42", R"("hp": 42, "burns": true)", R"([5, "hero", "burns", null, true])"},
           {"\"horde\"", "\"party\"", R"([0, "orc", "faction", "horde", "party"])"},
           {R"({"tick": 4,)", "{\"tick\": 3, \"unit\": 9}\n{\"tick\": 4,",
            R"([3, "9", "status", null, "alive"])"},
           {"\"end\": 7", "\"end\": 9", R"([7, null, "ticks", 7, 9])"}}) {
    const json found = diff_with(edited(old, by))["first"];
    EXPECT_EQ(json({found["tick"], found["unit"], found["field"], found["a"], found["b"]}),
              json::parse(first));
  }
  EXPECT_EQ(diff_with(edited("\"value\": 8", "\"value\": -8.25"))["first"]["b"]["value"], -8.25);
}

TEST_F(TraceImport, ADeathOrAStatusEndsASurvivorAndAStunDoesNot) {
  for (const auto& [text, survivors] : {std::pair(edited(R"(, "status": "dead")", ""), 1),
                                        {edited("\"stamina\": 7", R"("status": "stunned")"), 1},
                                        {edited("\"stamina\": 7", R"("status": "left")"), 0}})
    EXPECT_EQ(
        json::parse(
            command({"inspect", import_text("a", text), "--json"}).out)["metrics"]["all.survivors"],
        survivors);
}

TEST_F(TraceImport, TheMindCountsOnlyWhenStrict) {
  const std::string angrier = edited("\"anger\": 1", "\"anger\": 2");
  EXPECT_EQ(diff_with(angrier)["identical"], true);
  EXPECT_EQ(diff_with(angrier, {"--strict"})["first"]["field"], "mind.anger");
}

TEST_F(TraceImport, DecimalsCompareExactlyOrWithinATolerance) {
  const std::string noisy = edited("[5, 4.5]", "[5.000000000000001, 4.5]");
  EXPECT_EQ(diff_with(noisy)["first"]["tick"], 4);
  EXPECT_EQ(diff_with(noisy, {"--tolerance", "1e-9"})["identical"], true);
  EXPECT_EQ(
      diff_with(edited("\"value\": 8", "\"value\": 8.01"), {"--tolerance", "0.1"})["identical"],
      true);
  EXPECT_EQ(diff_with(edited("[5, 4.5]", "[5, 4.7]"), {"--tolerance", "0.1"})["identical"], false);
  EXPECT_EQ(diff_with(edited("42", "43"), {"--tolerance", "5"})["identical"], false);
  cellar = edited("\"seed\"", R"("tolerance": 0.001, "seed")");
  EXPECT_EQ(diff_with(noisy)["identical"], true);
  EXPECT_EQ(diff_with(noisy, {"--tolerance", "0"})["identical"], false);
}

TEST_F(TraceImport, AToleranceHoldsForWholeDecimalsAndMayNameAField) {
  const auto is_same = [&](const std::string& text, const Sets& options) {
    return diff_with(text, options)["identical"].get<bool>();
  };
  cellar = edited("\"stamina\": 7", R"("stamina": -890.0, "stats": {"heat": 1, "ammo": 5})");
  EXPECT_TRUE(is_same(edited("-890.0", "-891.0"), {"--tolerance", "5"}));
  EXPECT_FALSE(is_same(edited("-890.0", "-896.0"), {"--tolerance", "5"}));
  EXPECT_TRUE(is_same(edited("42", "43"), {"--tolerance", "hp=1"}));
  EXPECT_FALSE(is_same(edited("42", "43"), {"--tolerance", "stamina=9"}));
  EXPECT_TRUE(is_same(edited("\"heat\": 1", "\"heat\": 9"), {"--ignore", "stats.heat"}));
  EXPECT_FALSE(is_same(edited("\"ammo\": 5", "\"ammo\": 9"), {"--ignore", "stats.heat"}));
  EXPECT_TRUE(is_same(edited("\"value\": 8", "\"value\": 9"), {"--tolerance", "event.hit=1"}));
  EXPECT_FALSE(is_same(edited("-890.0", "NaN"), {"--tolerance", "1000000"}));
  EXPECT_THAT(command({"diff", at("a.skr"), at("b.skr"), "--ignore", "stamnia"}).out,
              HasSubstr("stamnia"));
}

TEST_F(TraceImport, NumbersAreReadAsEnginesWriteThem) {
  const std::string replay = import_text(
      "a", R"({"seed": 18446744073709551615, "tick_ms": 16.667, "map": {"size": [9.0, 9.0]}}
{"tick": 0.0, "unit": "a", "x": NaN, "y": -Infinity, "z": "NaN is text"}
{"tick": 6000.0, "unit": "a", "x": 1}
{"end": 6001.0})");
  const json state = json::parse(command({"inspect", replay, "--state", "--tick", "0"}).out);
  EXPECT_EQ(json({state["x"], state["y"], state["z"]}), json({"nan", "-inf", "NaN is text"}));
  std::string text = read_file(at("a.jsonl"));
  const std::string other = import_text("b", text.replace(text.find("\"x\": 1"), 6, "\"x\": 2"));
  EXPECT_THAT(command({"diff", replay, other}).out,
              AllOf(HasSubstr("18446744073709551615"), HasSubstr("tick 6000 (100.002 s)")));
}

TEST_F(TraceImport, ATraceThatIsCutShortIsKeptUpToThereButNeverPasses) {
  const std::string whole = import_text("whole", cellar);
  for (const std::size_t size : {cellar.find("{\"end"), cellar.find("\"stamina\": 7")}) {
    const Outcome outcome = command(
        {"import", write_file(at("cut.jsonl"), cellar.substr(0, size)), "--out", at("cut.skr")});
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, HasSubstr("cut off"));
    EXPECT_EQ(
        json::parse(command({"inspect", at("cut.skr"), "--state", "--tick", "5", "--unit", "hero"})
                        .out)["hp"],
        42);
    EXPECT_EQ(command({"view", at("cut.skr"), "--out", at("cut.html")}).code, 0);
    EXPECT_NE(command({"diff", whole, at("cut.skr")}).code, 0);
    EXPECT_NE(command({"diff", at("cut.skr"), at("cut.skr")}).code, 0);
    EXPECT_THAT(command({"diff", at("cut.skr"), import_text("b", edited("42", "41"))}).out,
                HasSubstr("hp 42 -> 41"));
  }
}

TEST_F(TraceImport, AFaultIsRefusedWithItsLine) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"", ": the trace is empty"},
           {"Loading...\n" + cellar, ":1: each line must be one JSON object"},
           {std::string("\xFF\xFE{\0", 4), ":1: this is UTF-16"},
           {cellar.substr(cellar.find('\n') + 1), ":1: the trace must begin with a header"},
           {cellar.substr(0, 100) + cellar.substr(cellar.find('\n')), ":2: the line is cut off"},
           {cellar + cellar, ":13: the trace goes on after its end"},
           {edited("[20, 10]", "[20]"), ":1: "},
           {edited("\"tick\": 4", "\"tick\": 0"), ":5: tick 0 comes after tick 1"},
           {edited("\"tick\": 4", "\"tick\": 4.5"), ":5: \"tick\" must be a whole number"},
           {edited("\"tick\": 4", "\"tick\": 99999999999"), ":5: tick 99999999999 is past"},
           {edited("\"tick\": 4, ", ""), ":5: a line needs \"tick\""},
           {edited("42", "many"), ":7: this is not JSON, at column"},
           {edited("42", "42, \"hp\": 41"), ":7: \"hp\" is given twice"},
           {edited("42", std::string(17, '[') + std::string(17, ']')), ":7: a value is nested"},
           {edited("{\"anger\": 1}", "3"), ":4: \"mind\" must be an object"},
           {edited("\"value\": 8", "\"crit\": true"), ":6: an event has only"},
           {edited("\"horde\"", "\"=cmd\""), ":2: \"=cmd\" can't be a name"},
           {edited("\"end\": 7", "\"end\": 3"), ":12: the end is at tick 3"},
           {edited("\"winner\"", "\"winer\""), ":12: unknown key \"winer\""}})
    EXPECT_THAT(import_text("bad", text), HasSubstr("bad.jsonl" + error));
  EXPECT_EQ(command({"import", write_file(at("t"), cellar), "--out", pair}).code, 2);
  EXPECT_EQ(read_file(pair), pair_toml);
}

TEST_F(TraceImport, ALongTraceWithManyFieldsComesBackWhole) {
  std::string text = "{}\n";
  for (int tick = 0; tick < 2500; ++tick) {
    for (int unit = 0; unit <= tick / 100; ++unit)
      text += fmt::format(R"({{"tick": {0}, "unit": "u#{1}", "f{2}": [{0}.5, "n{1}"]}})"
                          "\n",
                          tick, unit, tick % 70);
  }
  const std::string replay = import_text("a", text + R"({"end": 2500})");
  const json state =
      json::parse(command({"inspect", replay, "--state", "--tick", "2200", "--unit", "u#20"}).out);
  for (int tick = 2131; tick <= 2200; ++tick)
    EXPECT_EQ(state[fmt::format("f{}", tick % 70)], json({tick + 0.5, "n20"}));
}

}  // namespace skirmish::test
