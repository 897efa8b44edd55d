// Holds the shortcuts of batches, and of the commands that read them, to the plain ways.
#include "core/document/json.hpp"
#include "core/report/heat_map.hpp"
#include "tests/runs/batch_fixture.hpp"

namespace skirmish::test {

TEST_F(Batches, EachVariantOfAWideSweepRunsAsItDoesAloneAtAnyJobs) {
  const Sets sweep = no_replays + Sets{"--sweep", "types.a.hp=81..120"};
  run(duel("one", "1..2") + sweep + Sets{"--jobs", "1"});
  run(duel("three", "1..2") + sweep + Sets{"--jobs", "3"});
  EXPECT_EQ(contents("one"), contents("three"));

  run(duel("alone", "1..2") + no_replays + Sets{"--set", "types.a.hp=120"});
  EXPECT_EQ(read_file(at("one/resolved/pair/types.a.hp=120.toml")),
            read_file(at("alone/resolved/pair.toml")));
  json swept = json::parse(read_file(at("one/summary.json")))["scenarios"].back();
  swept["variant"] = "";
  EXPECT_EQ(swept, json::parse(read_file(at("alone/summary.json")))["scenarios"][0]);
}

TEST_F(Batches, VariantsShareASchemaOnlyIfTheyHaveTheSame) {
  Warnings warnings;
  const Registry registry = builtin_models();
  for (const char* sweep : {"types.a.hp=1,2", "types.a.skills=[],['hit']", "spawn.0.name=x,y",
                            "spawn.a.faction=red,blue",
                            "expect=[{metric='wins.red', min=0.1}],[{metric='wins.red', min=0.2}]",
                            "expect=[{event='hit'}],[{event='cast'}]",
                            "factions={red={}, blue={}},{blue={}, red={}}"}) {
    for (const BatchEntry& entry : load_batch({{pair}, {}, {sweep}}, registry, warnings)) {
      EXPECT_EQ(LedgerWriter::lines_of(*entry.info->schema),
                LedgerWriter::lines_of(ResultSchema::of(entry.load()->scenario())))
          << sweep;
    }
  }
}

TEST_F(Batches, AVariantThatIsAskedForTwiceIsLoadedAgainAsItWas) {
  Warnings warnings;
  const Registry registry = builtin_models();
  const auto entries = load_batch({{pair}, {}, {"types.a.hp=1..40"}}, registry, warnings);
  const auto kept = entries.back().load();
  const auto again = entries.back().load();
  EXPECT_NE(kept, again);
  EXPECT_EQ(kept->scenario().resolved, again->scenario().resolved);
}

TEST_F(Batches, VariantsThatAreRunEarlyGiveWhatTheyDoInTurn) {
  Warnings warnings;
  const Registry registry = builtin_models();
  BatchRequest request{{pair},
                       {"types.a.ai.fight=true", "skills.hit.damage=[5, 15]", "seeds='3,5..6'",
                        "expect=[{metric='b.deaths', min=1}]"},
                       {"types.b.hp=80..119"}};
  const auto run_into = [&](const char* out) {
    const std::vector<BatchEntry> entries = load_batch(request, registry, warnings);
    EXPECT_EQ(entries[1].early != nullptr, request.run_early.has_value());
    (void)run_batch(entries, {.out = at(out)}, warnings, [](const RunResult& /*run*/) {});
    return contents(out);
  };
  const auto in_turn = run_into("in_turn");
  request.run_early = RunOptions();
  EXPECT_EQ(run_into("early"), in_turn);
}

TEST_F(Batches, TheFirstFaultyVariantIsReportedAtAnyJobs) {
  for (const char* jobs : {"1", "3"}) {
    const Outcome outcome =
        command({"run", pair, "--sweep", "types.a.hp=5,6,0,-1", "--jobs", jobs});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("types.a.hp=0"));
  }
}

TEST_F(Batches, ASummaryTooLargeForMemoryIsLaidOutAsAnyJsonIsAndFitsItsRows) {
  run(duel("a", "1..2") + no_replays + Sets{"--sweep", "types.a.hp=1..300"});
  const std::string text = read_file(at("a/summary.json"));
  ASSERT_GT(text.size(), 4U << 20U);
  const Value summary = parse_json(text, "summary.json");
  EXPECT_TRUE(print_json(summary, JsonStyle::indented) + "\n" == text);

  const std::string rows = read_file(at("a/metrics.csv"));
  std::map<std::string, std::vector<double>> values;
  for (const std::string_view row : split(rows, '\n')) {
    if (!row.starts_with("pair,types.a.hp=77,")) continue;
    const std::vector<std::string_view> cells = split(row, ',');
    values[fmt::format("{}.{}", cells[3], cells[4])].push_back(std::stod(std::string(cells[5])));
  }
  const Value& metrics = *summary.find("scenarios")->children().at(76).find("metrics");
  ASSERT_EQ(metrics.children().size(), values.size());
  for (const auto& [name, both] : values) {
    const auto stated = [&, &name = name](const char* key) {
      return metrics.find(name)->find(key)->as_decimal();
    };
    EXPECT_EQ(stated("min"), std::min(both.at(0), both.at(1))) << name;
    EXPECT_EQ(stated("max"), std::max(both[0], both[1])) << name;
    EXPECT_NEAR(stated("mean"), (both[0] + both[1]) / 2, 1e-9) << name;
    EXPECT_NEAR(stated("deviation"), std::abs(both[0] - both[1]) / std::sqrt(2.0), 1e-9) << name;
  }
}

TEST(JsonText, WholeDecimalsHaveTheDigitsOfTheLibrary) {
  for (const double value : {0.0, -0.0, 1.0, -3.0, 1200.0, 0.5, 123456789012345.0, 1e14,
                             999999999999999.0, 1e15, 1e16, 1e300}) {
    std::string text;
    append_json_decimal(text, value);
    EXPECT_EQ(text, json(value).dump());
  }
}

TEST_F(Batches, FoldersWithoutReplaysDifferAsTheirReplaysDoAtAnyJobs) {
  const std::vector<std::pair<std::string, Sets>> changes{
      {"script/duel", {"types.knight.hp=90"}},
      {"script/duel", {"skills.sword.damage=[14, 23]"}},
      {"script/duel", {"types.archer.dodge=30", "skills.bow.cooldown_ms=1040"}},
      {"script/duel", {"ticks=100"}},
      {"script/duel", {"spawn.knight.count=2", "spawn.knight.radius=1"}},
      {"script/duel",
       {"skills.axe={kind='melee', damage=9}", "types.knight.skills=['axe', 'sword']"}},
      {"hate/raid", {"types.drake.speed=2"}},
      {"pet/barrow", {"d2.monstats.wisp.Velocity=5"}},
      {"lua/wolves", {"tick_ms=50"}}};
  for (const auto& [name, sets] : changes) {
    const Sets before{
        "run", fmt::format("{}/{}.toml", scenarios, name), "--seeds", "1..8", "--set", "ticks=400"};
    Sets after = before;
    for (const std::string& set : sets) after = after + Sets{"--set", set};
    const auto diff = [&](const Sets& keeping, const char* jobs) {
      EXPECT_LE(command(before + keeping + Sets{"--out", at("a")}).code, 1);
      EXPECT_LE(command(after + keeping + Sets{"--out", at("b")}).code, 1);
      return command({"diff", at("a"), at("b"), "--json", "--jobs", jobs}).out;
    };
    const std::string of_replays = diff({}, "1");
    EXPECT_THAT(of_replays, HasSubstr("\"cause\"")) << sets[0];
    EXPECT_EQ(diff(no_replays, "1"), of_replays) << sets[0];
    EXPECT_EQ(diff(no_replays, "3"), of_replays) << sets[0];
  }
}

TEST_F(Batches, TheTextOfAWideDiffWithoutReplaysHasTheExamplesThatReplaysGive) {
  // The later variants fight for longer, so more of their runs differ and they rank first.
  const Sets sweep{"run",     fmt::format("{}/script/duel.toml", scenarios),
                   "--seeds", "1..6",
                   "--sweep", "ticks=60..108:2"};
  const auto diff = [&](const Sets& keeping) {
    EXPECT_LE(command(sweep + keeping + Sets{"--out", at("a")}).code, 1);
    EXPECT_LE(command(sweep + keeping +
                      Sets{"--out", at("b"), "--set", "skills.sword.damage=[15, 23]", "--set",
                           "types.archer.dodge=20"})
                  .code,
              1);
    const std::string text = command({"diff", at("a"), at("b")}).out;
    return text.substr(0, text.find("The first in full"));
  };
  const std::string of_replays = diff({});
  EXPECT_THAT(of_replays, HasSubstr("more causes"));
  EXPECT_EQ(diff(no_replays), of_replays);
}

TEST_F(Batches, AHeatMapOfASimulationIsThatOfItsReplay) {
  for (const char* name : {"hate/raid", "pet/barrow", "bot/cloister", "script/gatehouse"}) {
    const auto scenario = load_file(fmt::format("{}/{}.toml", scenarios, name), {"ticks=1200"});
    Simulation simulation(scenario, 1);
    const Value live = report::HeatMap::of(simulation).to_value(scenario->map);
    const replay::Replay replay(record(scenario, at("run.skr")));
    EXPECT_THAT(live.children(), Not(IsEmpty()));
    EXPECT_EQ(print_inline(live),
              print_inline(report::HeatMap::of(replay).to_value(scenario->map)));
  }
}

TEST_F(Batches, GoldensAreTheSameAtAnyJobs) {
  for (const char* jobs : {"1", "3"})
    run({"check", pair, "--seeds", "1..7", "--golden", at(jobs), "--update", "--jobs", jobs});
  EXPECT_EQ(contents("1").size(), 8);
  EXPECT_EQ(contents("1"), contents("3"));
}

}  // namespace skirmish::test
