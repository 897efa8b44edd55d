#include "tests/commands/query_fixture.hpp"

namespace skirmish::test {

TEST_F(Queries, RunsAndMetricsAreTheCsvFiles) {
  run_batch("out", {raid, pair, "--seeds", "1,2,9223372036854775807", "--sweep", "ticks=90,200"});
  EXPECT_EQ(ask("SELECT * FROM runs").out, read_file(at("out/runs.csv")));
  EXPECT_EQ(ask("SELECT * FROM metrics").out, read_file(at("out/metrics.csv")));
}

TEST_F(Queries, EventsAreThoseOfInspectInItsOrderWithOrWithoutReplays) {
  run_batch("out", {raid, "--seeds", "1..2"});
  run_batch("bare", Sets{raid, "--seeds", "1..2"} + without_replays);
  json expected = json::array();
  for (const json& event : inspected(at("out/replays/raid/2.skr"), "--events")) {
    json row{
        {"scenario", "raid"}, {"variant", ""}, {"seed", 2},         {"target", nullptr},
        {"detail", nullptr},  {"value", 0},    {"reason", nullptr}, {"sequence", expected.size()}};
    row.update(event);
    expected.push_back(row);
  }
  ASSERT_GT(expected.size(), 1000U);
  for (const char* name : {"out", "bare"})
    EXPECT_EQ(rows("SELECT * FROM events WHERE seed = 2", name), expected) << name;
}

TEST_F(Queries, UnitsAreTheLastStateOfInspectWithOrWithoutReplays) {
  run_batch("out", {raid, "--seed", "1"});
  run_batch("bare", Sets{raid, "--seed", "1"} + without_replays);
  std::vector<json> expected = inspected(at("out/replays/raid/1.skr"), "--state");
  ASSERT_EQ(expected.size(), 6U);
  for (json& unit : expected) {
    unit.erase("tick");
    unit.update({{"scenario", "raid"},
                 {"variant", ""},
                 {"seed", 1},
                 {"spawn", unit["unit"]},
                 {"owner", nullptr},
                 {"fields", json::object()}});
  }
  for (const char* name : {"out", "bare"}) {
    json units = rows("SELECT * FROM units", name);
    for (json& unit : units) {
      for (const char* key : {"position", "states", "fields", "mind"})
        unit[key] = json::parse(unit[key].get<std::string>());
    }
    EXPECT_EQ(units, json(expected)) << name;
  }
}

TEST_F(Queries, EveryWayToAskWhoDiedFirstGivesTheSeedsThatInspectShows) {
  const Sets deadly{raid,
                    "--seeds",
                    "13..24",
                    "--set",
                    "skills.taunt.range=1",
                    "--set",
                    "skills.shield_slam.hate_percent=0",
                    "--set",
                    "types.drake.damage=[200,300]"};
  run_batch("out", deadly);
  run_batch("bare", deadly + without_replays);
  std::string expected;
  for (int seed = 13; seed <= 24; ++seed) {
    std::map<std::string, json> deaths;
    for (const json& event :
         inspected(at(fmt::format("out/replays/raid/{}.skr", seed)), "--events")) {
      if (event["event"] == "death") deaths[event["unit"]] = event;
    }
    if (deaths.contains("healer") && deaths.contains("tank") &&
        deaths["healer"]["tick"] < deaths["tank"]["tick"])
      expected += fmt::format("{},{}\n", seed, deaths["healer"]["target"].get<std::string>());
  }
  ASSERT_THAT(std::ranges::count(expected, '\n'), AllOf(Ge(1), Le(11)));
  for (const char* sql :
       {"SELECT seed, h.target FROM events h JOIN events t USING (scenario, variant, seed, event) "
        "WHERE event = 'death' AND h.unit = 'healer' AND t.unit = 'tank' AND h.tick < t.tick",
        "WITH d AS (SELECT * FROM events WHERE event = 'death') SELECT seed, h.target FROM d h "
        "JOIN d t USING (seed) WHERE h.unit = 'healer' AND t.unit = 'tank' AND h.tick < t.tick",
        "SELECT seed, max(CASE WHEN event = 'death' AND unit = 'healer' THEN target END) FROM "
        "events "
        "GROUP BY seed HAVING min(CASE WHEN event = 'death' AND unit = 'healer' THEN tick END) < "
        "min(CASE WHEN event = 'death' AND unit = 'tank' THEN tick END)",
        "SELECT seed, target FROM events h WHERE event = 'death' AND unit = 'healer' AND EXISTS "
        "(SELECT 1 FROM events WHERE seed = h.seed AND event = 'death' AND unit = 'tank' AND tick "
        "> h.tick)"}) {
    for (const char* name : {"out", "bare"})
      EXPECT_EQ(answer(sql + std::string(" ORDER BY seed"), {}, name), expected) << name << sql;
  }
}

// SQLite can use no index for a column behind a "+", and then tests every row itself.
TEST_F(Queries, AFilterThatSkipsRowsGivesWhatTestingEveryRowDoes) {
  run_batch("out", {source_path("scenarios/script/duel.toml"), "--seeds", "1..24", "--sweep",
                    "types.knight.hp=100,150,200"});
  const auto check = [&](const std::string& start, std::string condition) {
    std::string plain = condition;
    std::ranges::replace(plain, '@', '+');
    std::erase(condition, '@');
    const std::string expected = answer(start + plain);
    EXPECT_THAT(expected, Not(testing::StartsWith("0,"))) << condition;
    for (const char* jobs : {"1", "3"})
      EXPECT_EQ(answer(start + condition, {"--jobs", jobs}), expected) << condition;
  };
  for (const char* condition :
       {"@seed > 2.5 AND @seed <= 7", "@seed < 1e30 AND @tick >= 100", "@seed < 'text'",
        "@seed = 3.0", "@seed IN (2, 9.0, 'x', NULL) AND @event IN ('hit', 'death')",
        "@target IS NULL", "@event = 'HIT' COLLATE NOCASE", "@event = 'death' OR @unit = 'archer'",
        "@variant = 'types.knight.hp=150' AND @sequence BETWEEN 3 AND 5",
        "(@seed, @unit) IN (SELECT seed, unit FROM units WHERE status = 'dead')"})
    check("SELECT count(*), sum(seed * sequence) FROM events WHERE ", condition);
  for (const char* condition :
       {"@b.seed = a.seed AND @b.variant = a.variant AND @b.tick BETWEEN a.tick - 50 AND a.tick",
        "@b.tick = a.tick AND @b.event = 'hit'", "@b.unit = a.target AND @b.event = a.event",
        "@b.seed = a.seed + 1 AND @b.event IN ('cast', 'spawn')"})
    check(
        "SELECT count(*), sum(a.seed * b.sequence) FROM events a CROSS JOIN events b WHERE a.event "
        "= 'death' AND ",
        condition);
  check("SELECT count(*), sum(seed) FROM metrics m WHERE metric = 'distance' AND value > ",
        "(SELECT avg(value) FROM metrics WHERE @metric = m.metric AND @subject = m.subject AND "
        "@seed < 9)");
}

TEST_F(Queries, ANumberInQuotesFindsItsSeedAndRunsComeInTheOrderAskedFor) {
  run_pairs("1..2,9007199254740993", {"--sweep", "types.b.hp=30,100"});
  EXPECT_EQ(answer("SELECT variant, tick FROM events WHERE event = 'death' AND seed = '2'"),
            "types.b.hp=30,20\ntypes.b.hp=100,90\n");
  EXPECT_EQ(
      answer(
          "SELECT seed, count(*) FROM events WHERE event = 'hit' GROUP BY seed ORDER BY seed DESC"),
      "9007199254740993,13\n2,13\n1,13\n");
  EXPECT_EQ(answer("SELECT count(*) FROM units WHERE seed = 9007199254740992"), "0\n");
  EXPECT_EQ(rows("SELECT max(seed) AS seed FROM units")[0]["seed_text"], "9007199254740993");
}

TEST_F(Queries, AFilterOnRunsNeedsNoOtherRunsReplay) {
  run_pairs("1..9");
  for (const int seed : {1, 5, 9}) spoil_replay(seed);
  for (const char* jobs : {"1", "4"}) {
    for (const auto& [sql, hits] : std::vector<std::pair<std::string, const char*>>{
             {"events WHERE seed = 2", "10\n"},
             {"events WHERE seed IN (2, 6, 8)", "30\n"},
             {"events WHERE seed > 1 AND seed < 5", "30\n"},
             {"events WHERE variant = 'other'", "0\n"},
             {"events WHERE seed IN (SELECT seed FROM runs WHERE seed % 2 = 0)", "40\n"},
             {"events JOIN runs r USING (seed) WHERE r.seed % 4 != 1", "60\n"}})
      EXPECT_EQ(answer("SELECT count(*) FROM " + sql + " AND event = 'hit'", {"--jobs", jobs}),
                hits)
          << sql;
    EXPECT_EQ(answer("SELECT seed FROM events WHERE seed > 3 LIMIT 1", {"--jobs", jobs}), "4\n");
    expect_failure(ask("SELECT count(*) FROM events WHERE seed > 1", {"--jobs", jobs}), 3,
                   "5.skr is cut or changed");
  }
  EXPECT_EQ(answer("SELECT sum(value) FROM metrics WHERE subject = 'b' AND metric = 'deaths'"),
            "9\n");
}

TEST_F(Queries, AnotherRunsReplayIsRefused) {
  run_pairs("1..2");
  copy_over(at("out/replays/pair/1.skr"), at("out/replays/pair/2.skr"));
  expect_failure(ask("SELECT count(*) FROM units"), 3, "is not the replay of pair, seed 2");
}

TEST_F(Queries, OnlyRunsWithoutAReplayNeedTheirScenario) {
  run_pairs("1", {"--sweep", "types.b.hp=30,500", "--set", "expect=[{metric='b.deaths', max=0}]",
                  "--replays", "failed"});
  const std::string hits = "SELECT count(*) FROM events WHERE event = 'hit'";
  EXPECT_EQ(answer(hits), "13\n");
  for (const auto& file : files_under(at("out/resolved")))
    write_file(file, read_file(file) + "# x\n");
  EXPECT_EQ(answer(hits + " AND variant = 'types.b.hp=30'"), "3\n");
  expect_failure(ask(hits), 3, "500.toml is cut or changed");
}

TEST_F(Queries, ARunThatThisBuildPlaysOtherwiseIsADifference) {
  // Format 1 has no checksums, so its hash can be changed as another build would have.
  copy_fixture("v1/results");
  edit_file(at("out/runs.ledger"), "d5139b03d898404b", "0000000000000001");
  expect_failure(ask("SELECT count(*) FROM events"), 3, "is not the replay of still, seed 1");
  std::filesystem::remove_all(at("out/replays"));
  expect_failure(ask("SELECT * FROM events"), 1,
                 "hash d5139b03d898404b after 25 ticks, and not 0000000000000001");
  expect_failure(command({"query", at("out"), "--out", at("all.db")}), 1, "still, seed 1");
  EXPECT_FALSE(std::filesystem::exists(at("all.db")));
}

TEST_F(Queries, FoldersOfOlderFormatsAreRead) {
  // In 25 ticks, `a` strikes three times for 10.
  const std::string sql =
      "SELECT seed, ending, sum(value), hp FROM runs JOIN events e USING (seed) JOIN units u USING "
      "(seed) "
      "WHERE event = 'hit' AND u.unit = e.target GROUP BY seed";
  for (const char* fixture : {"v1/results", "v2/results"}) {
    copy_fixture(fixture);
    EXPECT_EQ(ask("SELECT * FROM metrics").out, read_file(at("out/metrics.csv")));
    EXPECT_EQ(answer(sql), "1,timeout,30,70\n2,timeout,30,70\n");
    std::filesystem::remove_all(at("out/replays"));
    EXPECT_EQ(answer(sql), "1,timeout,30,70\n2,timeout,30,70\n");
    EXPECT_THAT(ask(sql).err, HasSubstr("replays are missing"));
  }
  copy_fixture("v2/game/0");
  EXPECT_EQ(answer("SELECT seed, unit, hp, value FROM units JOIN metrics USING (seed) WHERE metric "
                   "= 'gold'"),
            "1,hero,10,1.5\n3,hero,10,3.5\n");
  EXPECT_THAT(ask("SELECT 1").err, HasSubstr("only shard 0/2"));
}

TEST_F(Queries, RunsThatStoppedWithAnErrorAreOnlyInTheirOwnTable) {
  write_file(at("frail.lua"), R"(return { params = { fails = 0 }, reasons = { "wait" },
    think = function(me, _, params)
      if params.fails == 1 then error("boom") end
      me:because("wait")
      return me:stand()
    end })");
  EXPECT_EQ(
      command({"run", pair, "--out", at("out"), "--set", "types.a.model=lua", "--set",
               "types.a.ai.script='" + at("frail.lua") + "'", "--sweep", "types.a.ai.fails=1,0"})
          .code,
      2);
  for (const std::string table : {"runs", "metrics", "units", "events"})
    EXPECT_EQ(answer("SELECT DISTINCT variant FROM " + table), "types.a.ai.fails=0\n");
  EXPECT_EQ(answer("SELECT variant, seed FROM errors WHERE error LIKE '%boom%'"),
            "types.a.ai.fails=1,1\n");
  EXPECT_THAT(ask("SELECT 1").err, HasSubstr("1 of the 2 runs stopped with an error"));
}

class GameQueries : public Queries {
 protected:
  void SetUp() override {
    REQUIRE_UNIX();
    run_batch("out",
              Sets{write_file(at("cave.toml"), "seeds = '1..6'\n[game]\n"), "--engine", game} +
                  without_replays);
  }

  /// It counts its starts in the file `starts`.
  const std::string game = "sh " + shell_quote(write_file(at("game.sh"), R"(
    echo >>"$(dirname "$0")/starts"
    echo '{}'
    echo '{"tick": 0, "unit": "007", "hp": 2.5, "ammo": [1, 2], "mind": {"plan": "hide"}}'
    echo '{"tick": 0, "unit": "007", "event": "shout", "value": '"${LOUD:-0.25}"'}'
    echo '{"tick": 1, "unit": "007", "event": "wave"}'
    echo '{"tick": 1, "unit": "007", "event": "bow"}'
    echo '{"end": 2}')"));

  /// How often the query starts the game.
  std::size_t starts_for(const std::string& sql, const std::string& expected) {
    write_file(at("starts"), "");
    EXPECT_EQ(answer(sql, {"--engine", game, "--jobs", "2"}), expected) << sql;
    return read_file(at("starts")).size();
  }
};

TEST_F(GameQueries, AGameWithoutReplaysIsRunAgainAndHeldToItsHash) {
  const std::string sql =
      "SELECT unit, value, hp, fields ->> '$.ammo[1]', mind ->> 'plan' FROM events JOIN units "
      "USING (seed, unit) "
      "WHERE seed = 4 AND event = 'shout' AND unit = '007'";
  expect_failure(ask(sql), 2, "give --engine COMMAND");
  EXPECT_EQ(starts_for(sql, "007,0.25,2.5,2,hide\n"), 1U);
  expect_failure(ask(sql, {"--engine", "LOUD=9 " + game}), 1,
                 "cave, seed 4 has no replay, and when");
  expect_failure(ask(sql, {"--engine", "false"}), 2, "seed 4");
}

TEST_F(GameQueries, AJoinReadsEachRunOnceAndNoQueryReadsOneMoreThanTwice) {
  EXPECT_EQ(starts_for("SELECT count(*) FROM runs JOIN metrics USING (seed) WHERE metric = "
                       "'deaths' AND subject = 'all'",
                       "6\n"),
            0U);
  EXPECT_EQ(starts_for("SELECT count(*) FROM events a, events b, units WHERE a.event = 'wave' AND "
                       "b.event = 'bow'",
                       "216\n"),
            6U);
  EXPECT_LE(starts_for("SELECT (SELECT count(*) FROM events WHERE event IN ('wave', 'x')), "
                       "(SELECT count(*) FROM events WHERE event IN ('bow', 'y')), "
                       "(SELECT count(*) FROM events WHERE event IN ('shout', 'z'))",
                       "6,6,6\n"),
            12U);
}

}  // namespace skirmish::test
