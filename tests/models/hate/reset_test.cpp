#include "tests/models/hate/den.hpp"

namespace skirmish::test::den {
namespace {

/// `a` takes the monster to 400 life and leaves at tick 20. `b` does the same from tick 40.
Sets two_pulls(std::vector<std::string> orders) {
  orders.insert(orders.end(),
                {cast(0, "a", "x"), order(20, "a", "do='leave'"), cast(40, "b", "x")});
  return script(orders) + Sets{"skills.x.damage=600"};
}

std::string phase(const std::string& unit, const std::string& rest) {
  return fmt::format("{{when={{unit='m', hp_below=50}}, unit='{}', {}}}", unit, rest);
}

}  // namespace

TEST(HateReset, APhaseEndsWithItAndBeginsAgainInTheNextFight) {
  const Sets sets = two_pulls({phase("m", "do='apply', state='blessed'")});
  Fight fight(toml, sets);
  EXPECT_THAT(fight.run(60).ticks_of("state_on"), ElementsAre(1, 41));
  EXPECT_THAT(fight.ticks_of("state_off"), ElementsAre(20));
  Fight kept(toml, sets + ai("reset_clears=false"));
  EXPECT_THAT(kept.run(60).ticks_of("state_on"), ElementsAre(1));
  EXPECT_THAT(kept.ticks_of("state_off"), IsEmpty());
}

TEST(HateReset, AnOrderThatIsWaitingIsDropped) {
  Fight fight(toml, two_pulls({phase("m", "do='apply', state='blessed', after_ms=3000")}));
  EXPECT_THAT(fight.run(80).ticks_of("order_dropped"), ElementsAre(20));
  EXPECT_THAT(fight.ticks_of("state_on"), ElementsAre(71));
}

TEST(HateReset, TheAddsOfAPhaseLeaveAndTheirDeathsAreCountedAfresh) {
  Fight fight(
      toml, two_pulls({phase("n", "do='spawn'"), order(10, "n", "do='set', hp=0"),
                       order(50, "n", "do='set', hp=0"),
                       "{when={event='death', unit='n'}, unit='m', do='apply', state='cursed'}"}));
  EXPECT_THAT(fight.run(60).ticks_of("spawn", "n"), ElementsAre(1, 41));
  EXPECT_THAT(fight.ticks_of("leave", "n"), ElementsAre(20));
  EXPECT_THAT(fight.ticks_of("state_on"), ElementsAre(11, 51));
}

TEST(HateReset, ACountOfDeathsInItsOwnSpawnStands) {
  Fight fight(toml,
              Sets{"spawn.m.count=2"} +
                  script({order(0, "m#0", "do='set', hp=0"), cast(0, "a", "x", "m#1"),
                          order(20, "a", "do='leave'"), order(40, "m#1", "do='set', hp=0"),
                          "{when={event='death', unit='m', count=2}, unit='n', do='spawn'}"}));
  EXPECT_THAT(fight.run(50).ticks_of("reset"), ElementsAre(20));
  EXPECT_THAT(fight.ticks_of("spawn", "n"), ElementsAre(41));
}

TEST(HateReset, AnOrderMayWaitForIt) {
  Fight fight(toml, two_pulls({order(50, "b", "do='leave'"),
                               "{when={event='reset', unit='m', count=2}, unit='n', do='spawn'}"}));
  EXPECT_THAT(fight.run(60).ticks_of("spawn", "n"), ElementsAre(51));
}

TEST(HateReset, ItKeepsTheStatesThatItEnteredWith) {
  Fight fight(toml, two_pulls({order(0, "m", "do='apply', state='blessed'"),
                               order(5, "m", "do='apply', state='cursed'")}));
  const std::vector<Seen> ended = fight.run(30).events("state_off");
  ASSERT_EQ(ended.size(), 1);
  EXPECT_EQ(ended[0].detail, "cursed");
}

TEST(HateReset, ItsCooldownsEnd) {
  Fight fight(toml, two_pulls({}) + Sets{"types.mob.skills=['y']", "skills.y.cooldown_ms=600000",
                                         "types.mob.damage=0"});
  EXPECT_THAT(fight.run(60).ticks_of("cast", "m"), ElementsAre(1, 41));
}

TEST(HateReset, HarmThatLingersFromAFledPlayerBeginsNoFight) {
  for (const char* skill : {"{kind='debuff', state='cursed'}",
                            "{kind='ground', radius=3, damage=1, duration_ms=20000}"}) {
    Fight fight(toml,
                ai("reset_clears=false") +
                    Sets{"states.cursed={pulse_damage=1}", std::string("skills.curse=") + skill} +
                    script({cast(0, "a", "curse"), order(15, "a", "do='set', at=[90, 30]")}));
    EXPECT_THAT(fight.run(100).ticks_of("reset"), ElementsAre(15)) << skill;
  }
}

}  // namespace skirmish::test::den
