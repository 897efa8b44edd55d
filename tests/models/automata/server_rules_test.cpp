#include <set>

#include "tests/models/automata/lab.hpp"

namespace skirmish::test {
namespace {

const Sets by_muemu{"mu.evaluator='muemu'"};
const Sets by_webzen{"mu.evaluator='webzen'", "mu.period_ms=100"};
const Sets special = once("Type=23");

Sets second_at(int x, int y) {
  return {"spawn.q.wait=false", fmt::format("spawn.q.at=[{}, {}]", x, y)};
}

bool reaches(const Sets& sets, const std::string& scope, Tile tile) {
  return Fight(lab_toml, sets + special + skill(2, "Type=20", "TargetType=1, " + scope) +
                             second_at(tile.x, tile.y) + Sets{"types.mob.attack_rate=9"})
             .run(0)
             .hp("q") < 100000;
}

/// Of 4 blows by the player, in the ticks after the monster has acted.
std::size_t blows_felt(const Sets& sets) {
  return Fight(lab_toml,
               sets + Sets{"types.player.attack_rate=9", "script=[{tick=1, unit='p', do='fight'}]"})
      .run(4)
      .events("hit", "p")
      .size();
}

}  // namespace

TEST(ServerRules, TheBoxIsTheStockOneWhateverItsValue) {
  const std::string box = "ScopeType=1, ScopeValue=2";
  for (const Sets& server : {by_muemu, by_webzen}) {
    EXPECT_TRUE(reaches(server, box, {30, 21}));
    EXPECT_FALSE(reaches(server, box, {31, 20}));
    EXPECT_FALSE(reaches(server, box, {25, 22}));
  }
  EXPECT_FALSE(reaches({}, box, {23, 20}));
}

TEST(ServerRules, WebzensScopesTwoAndThreeReachAllInView) {
  for (const std::string scope : {"ScopeType=2", "ScopeType=3"}) {
    EXPECT_TRUE(reaches(by_webzen, scope, {5, 35}));
    EXPECT_FALSE(reaches(by_webzen, scope, {4, 20}));
    EXPECT_FALSE(reaches(by_muemu, scope, {20, 23}));
  }
}

TEST(ServerRules, WebzenAimsAtTheCasterByFiveAndNotByTwo) {
  const auto recipient = [](const Sets& sets, int type) {
    return Fight(lab_toml, sets + special + skill(2, "Type=1", fmt::format("TargetType={}", type)))
        .run(0)
        .targets_of("cast", "m")
        .at(0);
  };
  EXPECT_EQ(recipient(by_webzen, 5), "m");
  EXPECT_EQ(recipient(by_webzen, 2), "p");
  EXPECT_EQ(recipient(by_muemu, 5), "p");
  EXPECT_EQ(recipient(by_muemu, 2), "m");
}

TEST(ServerRules, AKillerForgetsItsTargetEvenIfItKilledAnother) {
  const auto later_target = [](const Sets& evaluator) {
    Fight fight(lab_toml, evaluator + special +
                              skill(2, "Type=20", "TargetType=1, ScopeType=0, ScopeValue=5") +
                              second_at(20, 22) + Sets{"types.mob.attack_rate=9", life("q", 1)});
    EXPECT_EQ(fight.run(0).target("m"), "p");
    EXPECT_EQ(fight.hp("q"), 0);
    return fight.run(30).target("m");
  };
  EXPECT_EQ(later_target({}), "p");
  EXPECT_EQ(later_target(by_muemu), "");
  EXPECT_EQ(later_target(by_webzen), "");
}

TEST(ServerRules, WebzensMonsterWithoutSkillsHitsTwice) {
  EXPECT_EQ(Fight(lab_toml, by_webzen + once("Type=21")).run(0).hp("p"), 100000 - 2 * 10);
  EXPECT_EQ(Fight(lab_toml, by_muemu + once("Type=21")).run(0).hp("p"), 100000 - 10);
}

TEST(ServerRules, MuEmusImmunityGoesByPlainHitOrSkillAndNotByElement) {
  // Immune to "physical" for a second, and to "magic" for a minute. The player begins after 2 s.
  const auto is_felt = [](const Sets& sets) {
    return Fight(lab_toml,
                 sets + once("Type=64, X=1, Y=60") +
                     Sets{"types.player.attack_rate=9", "script=[{tick=20, unit='p', do='fight'}]"})
               .run(22)
               .count("hit", "p") > 0;
  };
  const Sets numbered{"mu.skill_numbers.hit=41"};
  EXPECT_TRUE(is_felt(by_muemu));
  EXPECT_FALSE(is_felt(by_muemu + numbered));
  EXPECT_TRUE(is_felt(numbered));
  EXPECT_FALSE(is_felt(numbered + Sets{"types.mob.ai.evaluator='muemu'"}));
}

TEST(ServerRules, TheTimeOfAnImmunityIsReadAsEachServerDoes) {
  const auto immune = [](int type, int time, int target_type = 2) {
    return special + skill(2, fmt::format("Type={}, ContinuanceTime={}", type, time),
                           fmt::format("TargetType={}", target_type));
  };
  for (const int type : {16, 21}) {
    EXPECT_EQ(blows_felt(by_muemu + immune(type, -1)), 0);
    EXPECT_GT(blows_felt(immune(type, -1)), 0);
    EXPECT_EQ(blows_felt(by_webzen + immune(type, 1000, 5)), 0);
    EXPECT_GT(blows_felt(by_webzen + immune(type, 999, 5)), 0);
  }
}

TEST(ServerRules, MuEmuHasNoRoomForHighSkillIds) {
  const auto hits = [](const Sets& sets, int unit, int element) {
    return Fight(lab_toml,
                 sets + special +
                     Sets{fmt::format("mu.skill.1={{Type1=2, Unit1={}}}", unit),
                          fmt::format("mu.skill_unit.{}={{TargetType=1, Slot1={}}}", unit, element),
                          fmt::format("mu.skill_element.{}={{Type=20}}", element)})
        .run(0)
        .count("hit", "m");
  };
  EXPECT_EQ(hits(by_muemu, 199, 99), 1);
  EXPECT_EQ(hits(by_muemu, 200, 99), 0);
  EXPECT_EQ(hits(by_muemu, 199, 100), 0);
  EXPECT_EQ(hits(by_webzen, 200, 100), 1);
}

TEST(ServerRules, ATeleportProtectsUntilTheSecondCheckAfter100Ms) {
  const Sets shot{"skills.hit.damage=1", "types.player.ai.fight=true"};
  for (const Sets& jump : {once("Type=66, X=22, Y=23"), special + skill(2, "Type=17")}) {
    const auto scenario = load(lab_toml, jump + shot);
    std::set<Tick> ends;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
      Fight fight(scenario, seed);
      const Tick end = fight.run(30).ticks_of("state_off", "m").at(0);
      EXPECT_EQ(fight.count("immune"), end);
      ends.insert(end);
    }
    EXPECT_THAT(ends, ElementsAre(12, 13, 14, 15, 16, 17, 18, 19, 20, 21));
  }
}

TEST(ServerRules, ATeleportingMonsterNeitherWalksNorJumpsAndMissesInTheLastSecond) {
  const auto then = [](int type) {
    return once("Type=66, X=22, Y=23") +
           Sets{rule(2, 0, "NextState=2, TransitionType=6"),
                rule(0, 0, "NextState=6, TransitionType=6"),
                rule(6, 0, "NextState=2, TransitionType=6"),
                "mu.unit.1.ElementSpecial=1",
                "mu.unit.1.ElementAttack=2",
                fmt::format("mu.element.2={{Type={}, X=30, Y=30}}", type)};
  };
  EXPECT_EQ(Fight(lab_toml, then(21)).run(40).count("miss", "m"), 10);
  for (const int type : {12, 66}) {
    Fight fight(lab_toml, then(type));
    EXPECT_EQ(fight.run(12).tile("m"), (Tile{22, 23}));
    EXPECT_NE(fight.run(30).tile("m"), (Tile{22, 23}));
  }
}

TEST(ServerRules, KillingABystanderCostsTheTargetItsAggroUntilItComesBackIntoView) {
  for (const Sets& evaluator : {Sets{}, by_muemu, by_webzen}) {
    Fight fight(lab_toml, by_muemu + evaluator + always("Type=23") + second_at(20, 22) +
                              skill(2, "Type=20", "TargetType=1, ScopeType=0, ScopeValue=5") +
                              Sets{"script=[{tick=0, unit='q', do='set', hp=10}, "
                                   "{tick=20, unit='p', do='cast', skill='hit', target='m'}, "
                                   "{tick=50, unit='p', do='set', at=[50, 20]}, "
                                   "{tick=80, unit='p', do='set', at=[21, 20]}]"});
    EXPECT_THAT(fight.run(79).ticks_of("hit", "m"), ElementsAre(0, 0));
    EXPECT_GT(fight.run(95).count("hit", "m"), 2);
  }
}

TEST(ServerRules, AHealReachesOnlyItsAllyWhateverItsScope) {
  Fight fight(lab_toml, once("Type=31") + Sets{life("m", 500)} +
                            skill(21, "Type=2, IncAndDecType=11, IncAndDecValue=70",
                                  "TargetType=1, ScopeType=0, ScopeValue=5"));
  EXPECT_THAT(fight.run(0).targets_of("heal"), ElementsAre("m"));
  EXPECT_EQ(fight.hp("m"), 570);
}

TEST(ServerRules, MuEmuNeverRespawnsAMember) {
  const Sets sets = with_group + Sets{"mu.group.1.member.1.RegenType=0", life("g#1", 0)};
  EXPECT_EQ(Fight(lab_toml, sets + by_muemu).run(200).count("spawn", "g#1"), 1);
  EXPECT_EQ(Fight(lab_toml, sets + by_webzen).run(200).count("spawn", "g#1"), 2);
}

}  // namespace skirmish::test
