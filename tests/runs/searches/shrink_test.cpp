#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// Among a hundred units, one sulks when it is hurt. That is the planted fault.
class Shrink : public Cli {
 protected:
  json shrink(const Sets& more = {}) {
    const Outcome outcome = command(Sets{"shrink", siege, "--out", small, "--json"} + more);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return json::parse(outcome.out);
  }

  std::string siege = write_file(at("siege.toml"), R"(ticks = 400
seeds = "3..5"
map = { size = [60, 30], walls = [[30, 0, 1, 8], [30, 22, 1, 8], [5, 2, 3, 1]] }
factions = { red = { blue = "aggressive" }, blue = { red = "aggressive" }, birds = {} }
states.cursed = { defence = -1 }
skills.sword = { kind = "melee", damage = [5, 9] }
skills.spare = { kind = "ranged", damage = 1, range = 3 }
types.man = { model = "script", hp = 60, skills = ["sword", "spare"], ai.fight = true }
types.odd = { model = "lua", hp = 60, skills = ["sword"], ai.script = "odd" }
types.bird = { model = "script", hp = 1 }
lua.scripts.odd = """
return { reasons = { "fight", "sulk" }, params = { mood = 1 }, think = function(me, _, params)
  local enemy = me:enemies(60)[1]
  if enemy and me.name == "odd#37" and me.life < 100 and params.mood > 0 then return me:because("sulk"), me:stand() end
  me:because("fight")
  me:attack(enemy)
end }"""
spawn = [
  { name = "odd", type = "odd", faction = "red", count = 45, at = [20, 15] },
  { name = "men", type = "man", faction = "blue", count = 50, at = [40, 15] },
  { name = "birds", type = "bird", faction = "birds", count = 5, at = [3, 27] },
]
script = [{ tick = 5, unit = "birds#2", do = "leave" }, { tick = 9, unit = "men#4", do = "set", hp = 30 }]
expect = [{ metric = "all.deaths", max = 1000 }, { metric = "odd.reason.sulk", max = 0 }]
)");
  std::string small = at("small.toml");
};

TEST_F(Shrink, AFaultAmongAHundredUnitsComesDownToTwoWithTheirNames) {
  const json result = shrink({"--jobs", "3"});
  EXPECT_EQ(result["before"]["units"], 100);
  EXPECT_EQ(result["after"]["units"], 2);
  const std::string text = read_file(small);
  EXPECT_THAT(text, AllOf(HasSubstr("only = [37]"), HasSubstr("seeds = 3"), Not(HasSubstr("bird")),
                          Not(HasSubstr("cursed")), Not(HasSubstr("all.deaths")),
                          Not(HasSubstr("[[script]]"))));
  EXPECT_EQ(command({"run", small}).code, 1);
  EXPECT_EQ(
      command({"run", small, "--ticks", std::to_string(result["after"]["ticks"].get<int>() - 1)})
          .code,
      0);
  EXPECT_EQ(shrink({"--jobs", "1"}), result);
  EXPECT_EQ(read_file(small), text);
  const json again =
      json::parse(command({"shrink", small, "--out", at("again.toml"), "--json"}).out);
  EXPECT_EQ(again["after"], again["before"]);
}

TEST_F(Shrink, ItKeepsTheDifferenceThatAChangeMakes) {
  EXPECT_EQ(shrink({"--set", "types.odd.ai.mood=0"})["after"]["units"], 2);
  command({"run", small, "--out", at("a")});
  command({"run", small, "--out", at("b"), "--set", "types.odd.ai.mood=0"});
  EXPECT_EQ(command({"diff", at("a"), at("b")}).code, 1);
  EXPECT_EQ(command({"shrink", siege, "--out", small, "--set", "types.odd.ai.mood=2"}).code, 1);
  EXPECT_EQ(
      command({"shrink", siege, "--out", small, "--set", "types.odd.ai.mood=0", "--failing"}).code,
      1);
}

TEST_F(Shrink, ItKeepsTheDifferenceFromAnotherBuild) {
  REQUIRE_UNIX();
  // In this one, a sword does more. It also knows no pinned names, as an older build doesn't.
  const std::string other =
      "sh " + shell_quote(write_file(at("other.sh"), "grep -q '^only' \"$2\" && exit 2\nexec " +
                                                         shell_quote(SKIRMISH_PROGRAM) +
                                                         " \"$@\" --set skills.sword.damage=20"));
  EXPECT_EQ(shrink({"--against", other})["after"]["units"], 2);
  EXPECT_THAT(command({"shrink", siege, "--out", small, "--against", at("none")}).err,
              HasSubstr("exited with 127"));
  EXPECT_EQ(command({"shrink", siege, "--out", small, "--against", SKIRMISH_PROGRAM}).code, 1);
}

TEST_F(Shrink, ItKeepsAnErrorAndOverwritesNoFileOfTheUsers) {
  edit_file(siege, R"(me:because("sulk"))", "me.nose");
  EXPECT_EQ(shrink()["after"]["units"], 2);
  EXPECT_THAT(command({"run", small}).out, HasSubstr("nose"));
  EXPECT_EQ(command({"shrink", siege, "--out", pair}).code, 2);
}

TEST(PinnedSpawns, KeepTheirNumbersAndPlaces) {
  Fight fight(pair_toml, {"spawn.a.only=[3, 17]", "spawn.a.at=[[1, 2], [9, 8]]"});
  EXPECT_EQ(fight.run(0).tile("a#3"), (Tile{1, 2}));
  EXPECT_EQ(fight.tile("a#17"), (Tile{9, 8}));
  EXPECT_THAT(load_error(pair_toml, {"spawn.a.only=[3, 3]"}), HasSubstr("must rise"));
  EXPECT_THAT(load_error(pair_toml, {"spawn.a.only=[3]", "spawn.a.count=2"}),
              HasSubstr("not both"));
  EXPECT_THAT(load_error(pair_toml, {"spawn.a.at=[[1, 2], [9, 8]]"}),
              HasSubstr("2 points for 1 units"));
}

}  // namespace skirmish::test
