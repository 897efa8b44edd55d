#include <fmt/core.h>

#include <set>

#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// `pet` and its boss, and two dummies: one 2 squares off and one 10.
std::string pen(const std::string& set, const std::string& ai) {
  return fmt::format(R"(ticks = 500
import.d2 = {}
map.size = [60, 60]
factions = {{ a = {{ b = "aggressive" }}, b = {{ a = "aggressive" }} }}
types.dummy = {{ model = "script", hp = 100000000 }}
types.pet = {{ model = "pet", ai = {{ {} }} }}
spawn = [
  {{ name = "boss", type = "dummy", faction = "a", at = [25, 30] }},
  {{ name = "pet", type = "pet", faction = "a", at = [30, 30] }},
  {{ name = "near", type = "dummy", faction = "b", at = [32, 30] }},
  {{ name = "far", type = "dummy", faction = "b", at = [30, 40] }},
])",
                     quote(shared_path("data/d2/" + set).string()), ai);
}

}  // namespace

TEST(StockPets, FollowAMovingBossThroughRoomsAndFight) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  const auto scenario = load_file(source_path("tests/games/warlock.toml"));
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Fight fight(scenario, seed);
    std::map<std::string, std::set<int>> rooms;
    while (!fight.simulation.finished()) {
      fight.simulation.step();
      for (const char* pet : {"goatman", "tainted", "defiler"})
        rooms[pet].insert(scenario->map.room(fight.tile(pet)));
    }
    for (const auto& [pet, visited] : rooms) {
      EXPECT_THAT(visited, ElementsAre(0, 1, 2, 3)) << pet;
      EXPECT_LE(squared_distance(fight.tile(pet), fight.tile("warlock")), 10 * 10) << pet;
    }
    EXPECT_GT(fight.metric("goatman.skill.Goatman Cleave"), 0);
    EXPECT_GT(fight.metric("tainted.damage_dealt"), 0);
    EXPECT_GT(fight.count("state_on", "tainted"), 0);  // It is born with its aura.
    EXPECT_GT(fight.metric("defiler.skill.Health Link"), 0);
    EXPECT_EQ(fight.metric("defiler.hits"), 0);
    EXPECT_EQ(fight.simulation.winner(), "heroes");
  }
}

TEST(StockPets, HaveTheExpectedCellsAndBaseRatings) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  Warnings warnings;
  Value tables = Value::table();
  d2::import_folder(shared_path("data/d2/d2r-3.0"), {}, tables, warnings);
  const std::vector<std::vector<std::int64_t>> expected{
      {30, 30, 60, 10, 0, 0, 0,  0,  1, 4, 4,   0,   0, 15, 1, 0, 25,
       0,  0,  0,  0,  8, 8, 10, 15, 0, 1, 100, 100, 3, 4,  2, 2, 0},
      {30, 30, 60, 10, 0, 0, 0,  0,  1, 0, 0,   0,   0,  15,  0, 1, 25,
       10, 0,  0,  0,  6, 6, 10, 15, 0, 1, 127, 127, 76, 113, 0, 3, 0},
      {30, 30, 60, 10, 0, 2, 0,  0,  1, 4, 2,   0,   0,  15, 0, 0, 25,
       10, 0,  0,  0,  6, 6, 10, 15, 0, 1, 140, 140, 32, 91, 0, 2, 0}};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Value& row = tables.find("monstats")->children()[742 + i];
    EXPECT_EQ(row.key(), (std::array{"wargoatman", "warbighead", "warputriddefiler"}[i]));
    std::vector<std::int64_t> cells;
    const auto take = [&](const Value& from, const std::string& column) {
      cells.push_back(from.find(column) != nullptr ? from.find(column)->as_integer() : 0);
    };
    for (int aip = 1; aip <= 7; ++aip) {
      for (const char* suffix : {"", "(N)", "(H)"}) take(row, fmt::format("aip{}{}", aip, suffix));
    }
    for (const char* column : {"Velocity", "Run", "threat", "aidel", "aidist", "noRatio", "minHP",
                               "maxHP", "A1MinD", "A1MaxD"})
      take(row, column);
    for (const char* column : {"MeleeRng", "SizeX", "mRN"})
      take(*tables.find("monstats2")->find(row.find("MonStatsEx")->as_text()), column);
    EXPECT_EQ(cells, expected[i]);
  }

  // Each also gets 10 for a near target, and the melee bonus of 1.
  const Deliberation goatman = Fight(pen("d2r-3.0", "monster = 'wargoatman'"), {}).trace("pet");
  for (const auto& [name, base] :
       {std::pair("Stun", 1), {"Berserk", 1}, {"Frenzy", 11}, {"Cleave", 21}}) {
    EXPECT_EQ(candidate(goatman, "skill", std::string("Goatman ") + name).total, base + 11);
  }
}

TEST(StockPets, ALevelTwentyGoatmanIsFarStrongerThanALevelOne) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  const std::string text = pen("d2r-3.0", "summon = 'Summon Goatman', boss = 'boss'");
  Fight weak(text, {"types.pet.ai.level=1"});
  Fight strong(text, {"types.pet.ai.level=20"});
  Fight masterful(text, {"d2.boss.boss.skills={'Summon Goatman'=20, 'Demonic Mastery'=10}"});
  EXPECT_EQ(weak.run().hp("pet"), 100);
  EXPECT_EQ(strong.run().hp("pet"), 100 + 35 * 19);
  EXPECT_EQ(strong.stat("pet", Stat::attack), 1 + 2 * 19);
  EXPECT_EQ(strong.stat("pet", Stat::damage_percent), (100 + 10 * 20) * 100);
  EXPECT_EQ(masterful.stat("pet", Stat::damage_percent), (100 + 10 * 20 + 10 * 10) * 100);
  // Its last swing may not have landed.
  EXPECT_GE(weak.metric("pet.skill.mode_attack") + 1, weak.metric("pet.decisions"));
  // The least of their hits, as a crushing blow would outweigh all the rest.
  EXPECT_GT(std::ranges::min(strong.values_of("hit", "pet")),
            20 * std::ranges::min(weak.values_of("hit", "pet")));
}

TEST(StockTables, EveryMonsterAndEverySkillWithAnAitypeRuns) {
  for (const std::string set : {"d2r-3.0", "lod-1.13"}) {
    REQUIRE_SHARED("data/d2/" + set);
    Warnings warnings;
    Value tables = Value::table();
    d2::import_folder(shared_path("data/d2/" + set), {}, tables, warnings);
    std::string skills;
    std::string more;
    for (const Value& skill : tables.find("skills")->children()) {
      // With two auras, a pet would swap them for ever.
      if (skill.find("aitype") != nullptr && skill.find("aitype")->as_integer() != 6)
        skills += quote(skill.key()) + " = 12, ";
      if (skill.find("summon") == nullptr) continue;
      more += fmt::format("\ntypes.s{} = {{ model = 'pet', ai = {{ summon = {}, level = 20 }} }}",
                          skill.where().line, quote(skill.key()));
    }
    for (const Value& monster : tables.find("monstats")->children()) {
      more += fmt::format(
          "\ntypes.m{} = {{ model = 'pet', hp = 9, ai = {{ monster = {}, difficulty = 'hell' }} }}",
          monster.where().line, quote(monster.key()));
    }
    const std::string ai =
        "monster = 'fallen1', generic = true, boss = 'boss', gather_type = 'all', choose_type = "
        "'roll', skills = { " +
        skills + "Might = 1 }";
    Fight fight(pen(set, ai) + more, {"ticks=5000", "types.pet.hp=1000"});
    EXPECT_GT(fight.run().metric("pet.damage_dealt"), 1000) << set;
    EXPECT_GT(fight.metric("pet.reason.summon"), 0) << set;
  }
}

}  // namespace skirmish::test
