#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/models/automata/columns.hpp"
#include "core/models/automata/rows.hpp"
#include "core/scenario/load/row_account.hpp"
#include "tests/models/automata/lab.hpp"

namespace skirmish::test {
namespace {

/// Counts the cells of `other` anywhere within `value`, and notes those that are not catalogued.
std::size_t check_others(const std::string& table, const Value& value,
                         std::set<std::string>& unknown) {
  std::size_t cells = 0;
  for (const Value& child : value.children()) {
    if (value.key() != mu::other_cells) {
      cells += check_others(table, child, unknown);
    } else if (++cells; !automata::is_catalogued(table, child.key())) {
      unknown.insert(table + "." + child.key());
    }
  }
  return cells;
}

/// A fight with a type for every class, every group, and the spawn lists' monsters on map 0.
Value fight_with_all(const Value& tables) {
  std::string types = "[types]\n";
  std::string spawns;
  for (const auto& [id, row] : automata::numbered(tables, "monster")) {
    if (row->find("HP")->as_integer() < 1 || row->find("DamageMin")->as_integer() < 0) continue;
    types += fmt::format("m{0} = {{ model = 'automata', ai.monster = {0} }}\n", id);
    if (spawns.empty())
      spawns = fmt::format("[[spawn]]\nname = 'm'\ntype = 'm{}'\nfaction = 'a'\nat = [1, 1]\n", id);
  }
  for (const auto& [id, row] : automata::numbered(tables, "group"))
    spawns += fmt::format(
        "[[spawn]]\nname = 'g{0}'\nmodel = 'automata'\ngroup = {0}\nfaction = 'a'\n", id);
  if (tables.find("spawn") != nullptr)
    spawns +=
        "[[spawn]]\nname = 'wild'\nmodel = 'automata'\nmap = 0\nevents = true\nfaction = 'a'\n";
  Value document = parse_toml(
      "name = 'all'\nticks = 1\nmap.size = [256, 256]\nfactions.a = {}\n" + types + spawns,
      "all.toml");
  document.set("mu", tables).set("evaluator", Value::text("webzen"));
  return document;
}

}  // namespace

TEST(MuAccounts, ACellWithAnEffectIsReportedWithItAndOneWithoutIsNot) {
  EXPECT_THAT(
      approximations({"mu.monster.1.ItemRate=5", "mu.monster.1.other={DamageAbsorption=0}"}),
      IsEmpty());
  EXPECT_THAT(approximations({"mu.monster.1.other={DamageAbsorption=30}"}),
              ElementsAre("DamageAbsorption = 30 in mu.monster.1 is not simulated; in the game it "
                          "changes the damage that the monster takes"));
  EXPECT_THAT(approximations({"mu.elite.1={DmgAbsorb=3}"}),
              ElementsAre(HasSubstr("in mu.elite.1")));
  EXPECT_THAT(approximations({"mu.monster.1.other={Colour=0}"}),
              ElementsAre(HasSubstr("is not known")));
}

TEST(MuAccounts, ARowThatTheFightDoesNotReachIsNot) {
  EXPECT_THAT(approximations({plain_class(2), "mu.monster.2.other={Colour=3}"}), IsEmpty());
}

TEST(MuAccounts, AResistanceCountsOnlyAgainstPlayersWhoseSkillsAfflict) {
  const Sets resistant{"mu.monster.1.Resistance2=3"};
  EXPECT_THAT(approximations(resistant), IsEmpty());
  EXPECT_THAT(
      approximations(resistant + Sets{"states.ill={pulse_damage=1}", "skills.hit.state='ill'"}),
      ElementsAre(HasSubstr("Resistance2 = 3")));
}

TEST(MuAccounts, AValueThatNoRuleCanSimulateIsReported) {
  EXPECT_THAT(approximations(skill(0, "Type=1")), IsEmpty());
  EXPECT_THAT(approximations(skill(0, "Type=4")), ElementsAre(HasSubstr("AG")));
  EXPECT_THAT(approximations(skill(0, "Type=7")), ElementsAre(HasSubstr("armour")));
  EXPECT_THAT(approximations(skill(0, "Type=20", "TargetType=1, ScopeType=4")),
              ElementsAre(HasSubstr("scope type 4")));
  EXPECT_THAT(approximations(once("Type=72")), ElementsAre(HasSubstr("element type 72")));
}

TEST(MuAccounts, NoColumnOfARealServerIsUnknown) {
  REQUIRE_SHARED("data/mu");
  REQUIRE_SHARED("data/mu-servers");
  std::size_t others = 0;
  for (const std::string& name :
       words("mu/igcn-xml mu/igcn-s19-xml mu/classic-gx-txt mu/muemu-s6-txt mu/classic-partial-txt "
             "mu/classic-partial-txt/Monster.xml mu-servers/muemu-s6/Data/Monster "
             "mu-servers/classic-gx/Data/Monsters mu-servers/igcn/IGCData/Monsters "
             "mu-servers/s13/Data/Monster mu-servers/s17/Data/Monster")) {
    const Path folder = shared_path("data/" + name);
    Warnings warnings;
    Value tables = Value::table();
    mu::import_folder(folder, {}, tables, warnings);
    for (const std::filesystem::path& list : mu::find_spawn_lists({folder}, warnings))
      mu::read_spawn_list(list, {}, "", tables, warnings);
    std::set<std::string> unknown;
    for (const Value& table : tables.children())
      others += check_others(table.key(), table, unknown);

    const RowAccounts accounts;
    (void)load_scenario(fight_with_all(tables), builtin_models(), warnings);
    EXPECT_GT(accounts.rows.size(), 300U) << name;
    for (const RowAccounts::Row& row : accounts.rows)
      unknown.insert(row.unknown.begin(), row.unknown.end());
    EXPECT_THAT(unknown, IsEmpty()) << name;
  }
  EXPECT_GE(others, 753U * 7 + 817 * 11);  // Those of the monsters of s13 and s17 alone.
}

TEST(MuAccounts, WhatAServerMakesOfAClassIsReported) {
  EXPECT_THAT(approximations({"mu.monster.1.Level=0"}), ElementsAre(HasSubstr("an NPC")));
  EXPECT_THAT(approximations(of_class(230)), ElementsAre(HasSubstr("an NPC")));
  EXPECT_THAT(approximations({"mu.monster.1.Attribute=100"}),
              ElementsAre(HasSubstr("hunts monsters")));
  EXPECT_THAT(approximations({plain_class(349), "mu.group.1.member.0.Monster=349",
                              "mu.group.1.member.0.Map=34"}),
              ElementsAre(HasSubstr("another elf")));
  EXPECT_THAT(approximations(of_class(275)), IsEmpty());
  for (const char* server : {"mu.evaluator='webzen'", "mu.server.later_season=true"})
    EXPECT_THAT(approximations(of_class(275) + Sets{server}), ElementsAre(HasSubstr("Season 6")));
}

TEST(MuAccounts, MuEmusPoisonsAreReported) {
  const Sets poison = skill(0, "Type=19, IncAndDecValue=6");
  EXPECT_THAT(approximations(poison), IsEmpty());
  for (const Sets& sets : {poison, Sets{"mu.monster.1.AttackType=1"}})
    EXPECT_THAT(approximations(sets + Sets{"mu.evaluator='muemu'"}),
                ElementsAre(HasSubstr("renewed")));
  EXPECT_THAT(approximations(poison + Sets{"mu.skill_element.1.NullifiedMagic=300"}),
              ElementsAre(HasSubstr("delayed poison of mu.skill_unit.1")));
}

TEST(MuAccounts, OnlyTheStandardRulesReadMagicDefense) {
  const auto is_read = [](const Sets& sets) {
    const RowAccounts accounts;
    (void)load(lab_toml, sets + Sets{"mu.monster.1.MagicDefense=5"});
    return std::ranges::any_of(accounts.rows, [](const RowAccounts::Row& row) {
      return std::ranges::count(row.read, std::string("MagicDefense")) > 0;
    });
  };
  EXPECT_FALSE(is_read({}));
  EXPECT_TRUE(is_read({"combat=standard"}));
}

}  // namespace skirmish::test
