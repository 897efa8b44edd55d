#include "tests/models/lua/desk.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class Anomalies : public Cli {
 protected:
  json run(const Sets& sets) {
    Sets arguments{"run", pair, "--anomalies", "--json", "--ticks", "400"};
    for (const std::string& set : Sets{"types.a.hp=9000", "types.b.hp=9000"} + sets)
      arguments = arguments + Sets{"--set", set};
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.err, "");
    return json::parse(outcome.out);
  }

  /// Each as "kind unit tick".
  std::vector<std::string> found(const Sets& sets) {
    std::vector<std::string> all;
    const json result = run(sets);
    for (const json& one : result["anomalies"])
      all.push_back(fmt::format("{} {} {}", one["kind"].get<std::string>(),
                                one["unit"].is_null() ? "-" : one["unit"].get<std::string>(),
                                one["tick"].get<int>()));
    return all;
  }

  Sets blocked{"map.walls=[[0, 4, 30, 1], [0, 6, 30, 1]]", "types.b.speed=0",
               "script=[{ tick = 20, unit = 'a', do = 'patrol', points = [[20, 5], [25, 5]] }]"};
};

TEST_F(Anomalies, AnOrdinaryFightAndAnOrdinaryPatrolHaveNone) {
  EXPECT_THAT(found({"types.a.ai.fight=true", "types.b.ai.fight=true"}), IsEmpty());
  EXPECT_THAT(
      found({"script=[{ tick = 0, unit = 'a', do = 'patrol', points = [[1, 9], [9, 9]] }]"}),
      IsEmpty());
}

TEST_F(Anomalies, AWandererThatEndsEachShortWalkIsNotStuck) {
  EXPECT_THAT(found(thinking("me:walk_to(5, me.now_ms // 1000 % 2 == 0 and 7 or 5)")), IsEmpty());
}

TEST_F(Anomalies, EachKindIsFoundWhereItBegins) {
  EXPECT_THAT(found(blocked), ElementsAre("stuck a 20"));
  EXPECT_THAT(found({"types.a.ai.fight=true"}),
              ElementsAre(testing::StartsWith("idle_under_fire b")));
  EXPECT_THAT(found(thinking("me:walk_to(5, me.now_ms // 300 % 2 == 0 and 15 or 0)")),
              ElementsAre(testing::StartsWith("direction_flips a")));
  EXPECT_THAT(found(thinking("me:set_target(me:enemies(9)[me.now_ms // 500 % 2 + 1])") +
                    Sets{"spawn.b.count=2"}),
              ElementsAre("never_hits a 0", "target_flips a 10"));
  EXPECT_THAT(found({"types.a.ai.fight=true", "types.b.resist_physical=100"}),
              ElementsAre("never_hits a 0"));
  EXPECT_THAT(found({"stop='one_side_left'"}), ElementsAre("stall - 0"));
}

TEST_F(Anomalies, EachComesWithACommandThatShowsIt) {
  REQUIRE_UNIX();
  for (const Sets& sets : {blocked, Sets{"stop='one_side_left'"}}) {
    const std::string line = run(sets)["anomalies"][0]["command"];
    const Outcome outcome = shell("\"$S\"" + line.substr(line.find(' ')));
    EXPECT_EQ(outcome.code, 0) << line << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(sets == blocked ? "decides: patrol" : "view.html"));
  }
}

TEST_F(Anomalies, AnExpectationForbidsThem) {
  for (const auto& [expect, failed] : {std::pair("anomaly = 'any'", 1),
                                       {"anomaly = 'stuck', unit = 'a'", 1},
                                       {"anomaly = 'stuck', unit = 'b'", 0},
                                       {"anomaly = 'target_flips'", 0},
                                       {"anomaly = 'any', max = 1", 0}})
    EXPECT_EQ(run(blocked + Sets{fmt::format("expect=[{{ {} }}]", expect)})["failed_runs"], failed)
        << expect;
}

TEST_F(Anomalies, ATraceHasThemToo) {
  REQUIRE_UNIX();
  std::string trace = "{\"tick_ms\": 100}\n";
  for (int tick = 0; tick < 20; ++tick)
    trace += fmt::format(R"({{"tick": {}, "unit": "moth", "position": [{}, 0]}})"
                         "\n",
                         tick, tick % 2);
  write_file(at("trace"), trace + R"({"end": 20})");
  const Outcome outcome = command({"run", write_file(pair, "expect = [{ anomaly = 'any' }]"),
                                   "--engine", "cat " + shell_quote(at("trace")), "--anomalies"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out,
              HasSubstr("moth direction_flips in 1 run, first in seed 1, ticks 2 to 9"));
}

TEST_F(Anomalies, TwoBotsThatCircleEachOtherDoNotTremble) {
  const Path file = write_file(at("bots.toml"), R"(ticks = 500
seeds = "1..20"
map.size = [40, 40]
factions = { a = { b = "aggressive" }, b = { a = "aggressive" } }
types.marine = { model = "bot", hp = 100000, ai = { weapons = ["pistol"], field_of_view = 360 } }
spawn = [{ name = "a", type = "marine", faction = "a", at = [17, 20] },
         { name = "b", type = "marine", faction = "b", at = [23, 20] }]
expect = [{ anomaly = "direction_flips" }, { event = "decide", reason = "fight" }])");
  const Outcome outcome = command({"run", file});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

}  // namespace skirmish::test
