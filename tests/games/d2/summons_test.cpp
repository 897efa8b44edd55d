#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/generic_pet.hpp"
#include "tests/support/context.hpp"

// The stock summons and mercenaries, on the real tables.
namespace skirmish::test {
namespace {

Value tables_in(const std::vector<std::string>& folders) {
  Warnings warnings;
  Value tables = Value::table();
  for (const std::string& folder : folders)
    d2::import_folder(shared_path("data/" + folder), {}, tables, warnings);
  return tables;
}

/// A boss of level 60, a place for its pet, and a dummy.
std::string field_for(const std::vector<std::string>& folders, const std::string& types) {
  const auto paths = names_of(folders, [](const std::string& folder) {
    return quote(shared_path("data/" + folder).string());
  });
  return fmt::format(R"(ticks = 400
import.d2 = [{}]
map.size = [60, 60]
factions = {{ a = {{ b = "aggressive" }}, b = {{ a = "aggressive" }} }}
spawn = [
  {{ name = "boss", type = "dummy", faction = "a", at = [25, 30] }},
  {{ name = "pet", type = "pet", faction = "a", at = [30, 30] }},
  {{ name = "foe", type = "dummy", faction = "b", at = [34, 30] }},
]
d2.boss.boss = {{ level = 60, stats = {{ mindamage = 10, maxdamage = 20 }} }}
types.dummy = {{ model = "script", hp = 1000000 }}
{}
)",
                     join(paths, ", "), types);
}

/// A base, plus a step for each level in the bands 2-8, 9-16 and 17-22.
std::int64_t banded(int base, std::array<int, 3> steps, int level) {
  return base + steps[0] * (std::min(level, 8) - 1) + steps[1] * std::clamp(level - 8, 0, 8) +
         steps[2] * std::clamp(level - 16, 0, 6);
}

/// What a skill's cells come to at one level, worked by hand for a boss of level 60.
struct Worked {
  const char* skill;
  const char* monster;
  int level;
  int life_percent = 0;
  Range added = {};
  int damage_percent = 0;
  int to_hit = 0;
  int defence = 0;
  int defence_percent = 0;
  Range cold = {};
};

std::vector<Worked> worked_at(int n) {
  const int level = std::min(n + 45, 60);
  const int past = n - 1;
  const std::int64_t bones = banded(0, {0, 1, 2}, n);
  return {{"Raise Skeleton",
           "necroskeleton",
           level,
           50 * std::max(n - 3, 0),
           {bones, bones},
           7 * std::max(n - 3, 0),
           15 * n,
           15 * n},
          {"Clay Golem", "claygolem", level, 35 * past, {}, 35 * past, 20 * n},
          {"BloodGolem", "bloodgolem", level, 20 * past, {}, 55 * past},
          {"IronGolem", "irongolem", level, 0, {}, 0, 0, 35 * n},
          // Strength is 25 a level, and dexterity 12.
          {"Valkyrie",
           "valkyrie",
           level,
           20 * past,
           {},
           25 * n,
           40 * n + 5 * 12 * n,
           12 * n / 4,
           10 * past},
          {"Raven",
           "druidhawk",
           58 + n,
           0,
           {banded(2, {1, 4, 8}, n), banded(4, {2, 5, 9}, n)},
           0,
           100 + 30 * past},
          {"Summon Spirit Wolf",
           "spiritwolf",
           60,
           10 * n,
           {1, 2},
           0,
           125 + 45 * past,
           0,
           7 * n + 50 + 10 * past,
           {banded(2, {1, 3, 4}, n), banded(6, {1, 3, 4}, n)}},
          {"Summon Fenris",
           "fenris",
           60,
           10 * n + 50 + 15 * past,
           {banded(7, {2, 4, 8}, n), banded(12, {3, 5, 9}, n)},
           0,
           150 + 20 * past,
           0,
           4 * n},
          {"Summon Grizzly",
           "druidbear",
           60,
           10 * n,
           {banded(30, {10, 15, 20}, n), banded(60, {10, 15, 20}, n)},
           25 + 10 * past,
           300 + 20 * past},
          {"Summon Goatman",
           "wargoatman",
           level,
           35 * past,
           {2 * n - 1, 2 * n - 1},
           10 * n,
           140 + 40 * past,
           100 + 20 * past}};
}

Range damage_in_sheet(const Scenario& scenario, const UnitType& type) {
  Value sheet = Value::table();
  scenario.models[type.model]->describe(scenario,
                                        static_cast<TypeId>(&type - scenario.types.data()), sheet);
  const auto& ends = sheet.table_at("skills").table_at("mode_attack").find("damage")->children();
  return {ends[0].as_integer(), ends[1].as_integer()};
}

}  // namespace

TEST(StockSummons, TenHaveTheLifeDamageAttackRatingAndDefenceOfTheGamesRules) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  const Value tables = tables_in({"d2/d2r-3.0"});
  const std::array<std::string, 3> difficulties{"normal", "nightmare", "hell"};
  std::string types = "types.pet = { model = 'script', hp = 1 }\n";
  const auto name_for = [](const Worked& one, int n, std::size_t d) {
    return fmt::format("{}_{}_{}", one.monster, n, d);
  };
  const auto for_each_case = [&](auto&& visit) {
    for (const int n : {1, 10, 20}) {
      for (const Worked& one : worked_at(n)) {
        for (std::size_t d = 0; d < 3; ++d) visit(one, n, d);
      }
    }
  };
  for_each_case([&](const Worked& one, int n, std::size_t d) {
    types += fmt::format(
        "types.{} = {{ model = 'pet', ai = {{ summon = '{}', level = {}, difficulty = '{}', boss = "
        "'boss', "
        "generic = true, mode_attack_mode = 'A1', mode_attack_type = 'melee' }} }}\n",
        name_for(one, n, d), one.skill, n, difficulties[d]);
  });
  const auto scenario = load(field_for({"d2/d2r-3.0"}, types));
  const auto type_named = [&](const std::string& name) -> const UnitType& {
    return *std::ranges::find(scenario->types, name, &UnitType::name);
  };
  for_each_case([&](const Worked& one, int n, std::size_t d) {
    SCOPED_TRACE(name_for(one, n, d));
    const std::string suffix = std::array{"", "(N)", "(H)"}[d];
    const pet::Row row(*tables.find("monstats")->find(one.monster));
    const pet::Row level(*tables.find("monlvl")->find(std::to_string(one.level)));
    const UnitType& type = type_named(name_for(one, n, d));
    const int life =
        (row[d == 0 ? "minHP" : "MinHP" + suffix] + row[d == 0 ? "maxHP" : "MaxHP" + suffix]) / 2;
    EXPECT_EQ(type.hp, life * (100 + one.life_percent) / 100);
    EXPECT_EQ(type.stats[Stat::attack_rate],
              row["A1TH" + suffix] + level["L-TH" + suffix] + one.to_hit);
    EXPECT_EQ(type.stats[Stat::defence_rate],
              (row["AC" + suffix] + level["L-AC" + suffix] + one.defence) *
                  (100 + one.defence_percent) / 100);
    const Range damage = damage_in_sheet(*scenario, type);
    EXPECT_EQ(
        damage.low,
        (row["A1MinD" + suffix] + one.added.low) * (100 + one.damage_percent) / 100 + one.cold.low);
    EXPECT_EQ(damage.high,
              (row["A1MaxD" + suffix] + one.added.high) * (100 + one.damage_percent) / 100 +
                  one.cold.high);
  });

  // As Blizzard's guide, the Arreat Summit, publishes them.
  for (const auto& [name, life, low, high] : {std::tuple("necroskeleton_1_0", 21, 1, 2),
                                              {"necroskeleton_10_0", 94, 4, 5},
                                              {"necroskeleton_20_0", 199, 37, 39},
                                              {"claygolem_10_0", 415, 8, 20}}) {
    EXPECT_EQ(type_named(name).hp, life) << name;
    EXPECT_EQ(damage_in_sheet(*scenario, type_named(name)).low, low) << name;
    EXPECT_EQ(damage_in_sheet(*scenario, type_named(name)).high, high) << name;
  }
}

TEST(StockSummons, AllThatFightButTheShadowsRunWithNothingReported) {
  REQUIRE_SHARED("data/d2/d2r-3.0");
  // The copy of the tables lacks these rows. They are as github.com/blizzhackers/d2data has them.
  const std::string missing_rows = R"(
d2.monstats2.infernosentry = { SizeX = 0, BaseW = "hth", InfernoLen = 14 }
d2.missiles.taintedfireball = { pSrvDoFunc = 1, pSrvHitFunc = 1, Vel = 20, Range = 50, CollideType = 3, CollideKill = 1, Size = 1, Skill = "Tainted Fire Ball", EType = "fire" }
)";
  const Value tables = tables_in({"d2/d2r-3.0"});
  Scenario none;
  Warnings ignored;
  const Registry registry;
  skirmish::Setup setup(none, tables, registry, ignored);
  TableReader section(Input(tables, "d2"), "");
  pet::Rows rows(setup, section);
  std::vector<std::string> reported;
  for (const std::string_view name : split(
           "Valkyrie,Hydra,Raise Skeleton,Clay Golem,Raise Skeletal "
           "Mage,BloodGolem,IronGolem,FireGolem,"
           "Raven,Plague Poppy,Oak Sage,Summon Spirit Wolf,Heart of Wolverine,Summon Fenris,"
           "Spirit of Barbs,Summon Grizzly,Blade Sentinel,Charged Bolt Sentry,Wake of Fire Sentry,"
           "Shadow Warrior,Lightning Sentry,Inferno Sentry,Death Sentry,Shadow Master,Summon "
           "Goatman,"
           "Summon Tainted,Summon Defiler",
           ',')) {
    const pet::Row skill = rows.find("skills", name);
    const init::PetChoice choice{rows.find("monstats", skill.text("summon")), skill};
    const std::string ai = choice.monster.text("AI");
    const bool is_simulated =
        choice.is_generic() || ai.ends_with("Sentry") || ai == "Hydra" || ai == "BladeCreeper";
    const std::string pet = fmt::format(
        "types.pet = {{ model = 'pet', ai = {{ summon = '{}', level = 10, boss = 'boss', gear = "
        "{{}} }} }}",
        name);
    Warnings warnings;
    Fight fight(load(field_for({"d2/d2r-3.0"}, pet + missing_rows) +
                         (is_simulated ? "" : init::generic_cells(rows, choice, 10, 0).toml),
                     {}, &warnings));
    if (std::ranges::count(warnings, std::string(approximated), &Finding::code) > 0)
      reported.emplace_back(name);
    const bool only_gives_states = ai == "Totem" || name == "Summon Defiler";
    EXPECT_GT(only_gives_states ? fight.run().count("state_on", "pet")
                                : static_cast<double>(fight.run().metric("pet.damage_dealt")),
              0)
        << name;
  }
  EXPECT_THAT(reported, ElementsAre("Shadow Warrior", "Shadow Master"));
}

TEST(StockMercenaries, HaveTheStatsAndSkillsOfTheirRowAndLevel) {
  REQUIRE_SHARED("data/d2-more/d2r");
  // Its row of level 43, and 17 levels more.
  Fight fight(
      field_for({"d2/d2r-3.0", "d2-more/d2r"},
                "types.pet = { model = 'pet', ai = { hireling = 9, boss = 'boss', generic = true, "
                "gather_type = 'all', difficulty = 'nightmare' } }"),
      {"d2.skills.Jab.aitype=4", "d2.skills.Thorns.aitype=6"});
  const int dexterity = 91 + 17 * 12 / 8;
  EXPECT_EQ(fight.run(0).hp("pet"), 630 + 17 * 25);
  EXPECT_EQ(fight.stat("pet", Stat::attack_rate), 428 + 17 * 24 + 5 * dexterity);
  EXPECT_EQ(fight.stat("pet", Stat::defence_rate), 419 + 17 * 19 + dexterity / 4);
  EXPECT_EQ(fight.stat("pet", Stat::resist_fire), (86 + 17 * 7 / 4 - 40) * 100);
  EXPECT_EQ(fight.run().metric("pet.skill.Thorns"), 1);
  EXPECT_NEAR(fight.count("hit", "pet") + fight.count("miss", "pet"),
              2.0 * static_cast<double>(fight.metric("pet.skill.Jab")), 1);
  EXPECT_GT(fight.metric("pet.skill.Jab"), 10);
}

TEST(StockTables, ABosssBloodOathAndAMercenarysUnusedSkillAreReported) {
  REQUIRE_SHARED("data/d2-more/d2r");
  Warnings warnings;
  (void)load(field_for({"d2/d2r-3.0", "d2-more/d2r"},
                       "types.pet = { model = 'pet', ai = { hireling = 10, boss = 'boss', generic "
                       "= true, gather_type = 'all' } }"),
             {"d2.boss.boss.skills={'Blood Oath'=3}", "d2.skills.Holy Freeze.aitype=0"}, &warnings);
  for (const char* words :
       {"does not react to absorbresisteddamage", "\"Holy Freeze\" has no aitype"})
    EXPECT_THAT(warnings,
                testing::Contains(AllOf(testing::Field(&Finding::code, approximated),
                                        testing::Field(&Finding::message, HasSubstr(words)))));
}

TEST(StockMercenaries, RegenerateByDamageRegenOnceAnItemChangesTheirLife) {
  REQUIRE_SHARED("data/d2-more/d2r");
  const auto a_second = [](const std::string& gear) {
    Fight fight(
        field_for({"d2/d2r-3.0", "d2-more/d2r"},
                  "types.pet = { model = 'pet', ai = { hireling = 9, boss = 'boss', gear = {" +
                      gear + "} } }"),
        {"d2.monstats.act2hire.DamageRegen=4"});
    return fight.world().type(fight.id("pet")).hp_regen.thousandths;
  };
  const int life = 630 + 17 * 25;
  EXPECT_EQ(a_second(""), life * 256 / 2000 * 25 * 1000 / 256);
  EXPECT_EQ(a_second("item_maxhp_percent = 100"), 2 * life * 4 / 16 * 25 * 1000 / 256);
}

TEST(StockTables, NoCellOfAnyRealTableIsOfAnUnknownColumn) {
  for (const std::string folder :
       {"d2/d2r-3.0", "d2/lod-1.13", "d2-more/d2r", "d2-more/lod-1.13", "d2-mods/abyss"}) {
    REQUIRE_SHARED("data/" + folder);
    const Value tables = tables_in({folder});
    Scenario none;
    Warnings warnings;
    const Registry registry;
    skirmish::Setup setup(none, tables, registry, warnings);
    TableReader section(Input(tables, "d2"), "");
    const RowAccounts accounts;
    pet::Rows rows(setup, section);
    for (const Value& table : tables.children()) {
      for (const Value& row : table.children()) rows.involve(rows.find(table.key(), row.key()));
    }
    rows.finish();
    std::set<std::string> unknown;
    for (const RowAccounts::Row& row : accounts.rows)
      unknown.insert(row.unknown.begin(), row.unknown.end());
    EXPECT_GT(accounts.rows.size(), 100) << folder;
    EXPECT_THAT(unknown, IsEmpty()) << folder;
  }
}

}  // namespace skirmish::test
