#include "tests/models/hate/den.hpp"

namespace skirmish::test::den {
namespace {

const std::string a_leads = cast(0, "a", "shout") + "," + cast(0, "b", "x");  // 500 and 100.
const Sets misdirects{"skills.y={kind='hate', range=60, transfer_percent=60, cooldown_ms=0}"};

}  // namespace

TEST(HateDecay, EachWholeSecondTakesAShareAndThenSomePoints) {
  const Sets fading = script({a_leads}) + ai("hate_decay_percent=10") + ai("hate_decay=50");
  EXPECT_EQ(hates(fading, 8), (Hates{{"a", 500}, {"b", 100}}));
  EXPECT_EQ(hates(fading, 9), (Hates{{"a", 400}, {"b", 40}}));
  EXPECT_EQ(hates(fading, 19), (Hates{{"a", 310}, {"b", 1}}));
  EXPECT_EQ(hates(script({a_leads}), 19), (Hates{{"a", 500}, {"b", 100}}));
}

TEST(HateTransfer, ItMovesAShareOnEveryListAndTheMonsterChoosesAgain) {
  Fight fight(toml, misdirects + at("n", 31, 31) +
                        script({a_leads, cast(1, "a", "x", "n"), cast(5, "a", "y", "c")}));
  EXPECT_EQ(fight.run(4).target("m"), "a");
  EXPECT_EQ(hates(fight.run(6)), (Hates{{"a", 200}, {"b", 100}, {"c", 300}}));
  EXPECT_EQ(hates(fight, "n"), (Hates{{"a", 40}, {"c", 60}}));
  EXPECT_EQ(fight.target("m"), "c");
  EXPECT_THAT(fight.values_of("hate_transfer", "m"), ElementsAre(300));
  EXPECT_EQ(fight.metric("m.hate_transferred"), 300);
}

TEST(HateTransfer, APlayerWithARoleGivesItToATank) {
  Fight fight(toml,
              misdirects + script({cast(0, "a", "shout")}) +
                  Sets{"types.player.ai={role='damage', priorities=[{cast='y', targeted=true}]}",
                       "types.novice.ai={role='tank', fight=false}", "spawn.c.type='novice'",
                       "spawn.b.wait=true", "types.player.skills=['y', 'shout']"});
  EXPECT_THAT(fight.run(10).targets_of("hate_transfer"), AllOf(Not(IsEmpty()), Each("c")));
}

TEST(HateTransfer, ItNeedsAFriendAndTakesNoOtherHateKey) {
  EXPECT_THAT(load_error(toml, misdirects + script({cast(0, "a", "y", "")})), HasSubstr("target"));
  EXPECT_THAT(load_error(toml, misdirects + Sets{"skills.y.hate=5"}),
              HasSubstr(R"(unknown key "hate")"));
}

TEST(HateControl, WithItsKeyAMonsterTurnsFromAStunnedOrAfraidTargetAndComesBack) {
  for (const char* control : {"stun=true", "fear=true, speed_percent=-100"}) {
    const Sets held = Sets{fmt::format("states.s={{duration_ms=1000, {}}}", control)} +
                      script({a_leads, order(5, "a", "do='apply', state='s'")});
    EXPECT_EQ(Fight(toml, held).run(14).target("m"), "a");
    Fight fight(toml, held + ai("turns_from_controlled=true"));
    EXPECT_EQ(fight.run(6).target("m"), "b") << control;
    EXPECT_EQ(fight.reason("m"), "not_controlled");
    EXPECT_EQ(fight.run(15).target("m"), "b");
    EXPECT_EQ(fight.run(16).target("m"), "a");
  }
}

TEST(HateShields, AbsorbedDamageDrawsHateAndAResetFillsTheShield) {
  Fight fight(toml, Sets{"types.mob.shield=500"} +
                        script({cast(0, "a", "x"), order(5, "a", "do='leave'")}));
  EXPECT_EQ(hates(fight.run(1)), (Hates{{"a", 100}}));
  EXPECT_EQ(fight.world().shield(fight.id("m")), 400);
  EXPECT_EQ(fight.run(30).world().shield(fight.id("m")), 500);
}

}  // namespace skirmish::test::den
