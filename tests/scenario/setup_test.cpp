#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

std::string pair_with(const std::string& old_text, const std::string& new_text) {
  std::string text = pair_toml;
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

}  // namespace

TEST(BadInput, NamesFileLineColumnAndCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"hp = 100", "hp = 'many'",
       R"(13:6: "hp" must be a whole number from 1 to 2147483647, not "many")"},
      {"hp = 100", "hp = 1.5", R"(13:6: "hp" must be a whole number)"},
      {"hp = 100", "hp = 0", R"(13:6: "hp" must be a whole number from 1)"},
      {"hp = 100", "hp = 1\nspede = 2",
       R"(14:1: unknown key "spede" for a type; did you mean "speed"?)"},
      {"hp = 100", "hp = 1\nai = { fihgt = true }",
       R"(14:8: unknown key "fihgt" for model "script"; did you mean "fight"?)"},
      {"hp = 100\n", "", R"(11:1: missing key "hp")"},
      {"hp = 100", "hp = ", "13:6: "},
      {"hp = 100", "hp = 1\ndodge = 101",
       R"(14:9: "dodge" must be a number from 0 to 100, not 101)"},
      {"hp = 100", "hp = 1\nspeed = nan", "14:9: expected a finite number"},
      {"[\"hit\"]", "['hti']", R"(14:11: unknown skill "hti"; did you mean "hit"?)"},
      {"\"script\"", "'scirpt'", R"(12:9: unknown model "scirpt"; did you mean "script"?)"},
      {"type = \"a\"", "type = 'knight'", R"(21:8: unknown type "knight"; expected one of: a, b)"},
      {"faction = \"red\"", "faction = 'green'", R"(22:11: unknown faction "green")"},
      {"{ blue =", "{ bleu =", R"(6:9: unknown faction "bleu")"},
      {"\"aggressive\"", "'angry'", R"(6:16: unknown attitude "angry")"},
      {"[map]", "[mpa]", R"(3:2: unknown key "mpa" at the top level; did you mean "map"?)"},
      {"[30, 20]", "[30, 20]\nwalls = [[5, 5, 1, 1]]", R"(24:6: "at" is [5, 5], in a wall)"},
      {"[5, 5]", "[30, 5]", R"(23:6: "at" is [30, 5], off the map, which ends at [29, 19])"},
      {"[5, 5]", "[5, 5]\ncount = 6\nradius = 1",
       "25:10: 6 solid units don't fit on the 5 free tiles there"},
      {"name = \"b\"", "name = 'a'", R"(25:8: there is already a spawn "a")"},
      {"name = \"b\"", "name = 'b,c'", R"(25:8: "b,c" can't be a name)"},
      {"tick_ms = 100", "name = '../up'", "1:8: "},
      {"damage = 10", "damage = [9, 3]", R"(10:10: "damage" must be [low, high] in that order)"},
      {"damage = 10", "damage = 1\nheal = 3",
       R"(11:1: unknown key "heal" for a skill of kind "melee")"},
      {"size = [30, 20]", "rows = ['...', '..']", "4:16: the row has 2 tiles, but the first has 3"},
      {"size = [30, 20]", "rows = ['.x.']", R"(4:9: unknown tile "x" at x = 1)"},
      {"size = [30, 20]", "file = 'nowhere.map'", "4:8: cannot read nowhere.map"},
  };
  for (const auto& [old_text, new_text, message] : cases) {
    EXPECT_THAT(load_error(pair_with(old_text, new_text)),
                testing::StartsWith("test.toml:" + message));
  }
}

TEST(BadInput, OrdersAndExpectationsAreCheckedAtLoad) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"script=[{tick=0, unit='c', do='fight'}]", R"(unknown unit or spawn "c")"},
      {"script=[{tick=0, unit='a#1', do='fight'}]", "the spawn has only a"},
      {"script=[{tick=0, unit='a', do='dance'}]", R"(unknown script order "dance")"},
      {"script=[{tick=0, unit='a', do='move'}]", R"(missing key "to")"},
      {"script=[{tick=0, unit='a', do='fight', to=[1,1]}]",
       R"(unknown key "to" for the order "fight")"},
      {"script=[{tick=0, unit='a', do='set', hp=101}]", "from 0 to 100, not 101"},
      {"script=[{tick=0, unit='a', do='cast', skill='hit'}]", R"(missing key "target")"},
      {"script=[{tick=0, unit='a', do='attack', target='a'}]", "can't be its own target"},
      {"script=[{tick=0, unit='a', do='cast', skill='hit', target='a'}]",
       "can't be its own target"},
      {"expect=[{metric='a.death', min=1}]", R"(did you mean "deaths"?)"},
      {"expect=[{metric='z.deaths', min=1}]", R"(unknown subject "z")"},
      {"expect=[{metric='a.deaths'}]", R"(needs "min" or "max")"},
      {"expect=[{event='hti'}]", R"(did you mean "hit"?)"},
      {"expect=[{event='hit', reason='whim'}]", R"(unknown reason "whim")"},
      {"seeds='5..1'", "not a seed or a rising range"},
      {"skills.hit.cost=5", "costs 5 mana, but the type has only 0"},
  };
  for (const auto& [set, message] : cases)
    EXPECT_THAT(load_error(pair_toml, {set}), HasSubstr(message));
}

TEST(BadInput, AnOverrideIsNamedInPlaceOfALine) {
  EXPECT_THAT(load_error(pair_toml, {"types.a.hpp=3"}),
              testing::StartsWith("--set types.a.hpp=3: unknown key \"hpp\""));
}

TEST(Setup, AnOrderPastTheLastTickIsWarnedOf) {
  Warnings warnings;
  (void)load(pair_toml,
             {"script=[{tick=99, unit='a', do='stop'}, {tick=100, unit='a', do='stop'}]"},
             &warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("never given")));
}

TEST(Setup, MapsHaveWallsSafeZonesAndRooms) {
  const auto scenario = load(pair_toml, {"map.walls=[[0,0,2,1]]", "map.safe=[[1,0,2,2]]",
                                         "map.rooms=[[0,0,9,9],[8,8,2,2]]"});
  const Map& map = scenario->map;
  EXPECT_FALSE(map.walkable({1, 0}));
  EXPECT_TRUE(map.safe({2, 1}));
  EXPECT_FALSE(map.safe({3, 1}));
  EXPECT_THAT((std::array{map.room({7, 8}), map.room({8, 8}), map.room({10, 8})}),
              ElementsAre(1, 2, 0));
}

TEST(Setup, DurationsRoundUpToTicks) {
  const auto scenario = load(pair_toml);
  EXPECT_THAT((std::array{scenario->ticks_for(0), scenario->ticks_for(1), scenario->ticks_for(100),
                          scenario->ticks_for(101)}),
              ElementsAre(0, 1, 1, 2));
}

}  // namespace skirmish::test
