#include "core/commands/registry.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class IdleChanges : public Cli {
 protected:
  static Warnings warnings_of(const std::string& file, const Sets& sets) {
    Warnings warnings;
    (void)load_scenario(load_document(file, sets, builtin_models(), warnings), builtin_models(),
                        warnings);
    std::erase_if(warnings, [](const Finding& finding) { return finding.code == "approximated"; });
    return warnings;
  }
};

TEST_F(IdleChanges, ADefinitionThatNoUnitCanUseGetsAWarning) {
  write_file(
      pair,
      std::string(pair_toml) +
          "\n[states.blessed]\n[states.hexed]\n[skills.hex]\nkind = 'debuff'\nstate = 'hexed'\n");
  for (const auto& [set, words] :
       {std::pair("states.blesed.defence=4", "states.blesed; did you mean \"blessed\"?"),
        {"factions.rde.blue=neutral", "factions.rde; did you mean \"red\"?"},
        {"states.hexed.defence=4", "no unit uses states.hexed"},
        {"skills.hex.range=3", "no unit uses skills.hex"}})
    EXPECT_THAT(warnings_of(pair, {set}), ElementsAre(HasSubstr(words)));
  EXPECT_THAT(warnings_of(pair, {"types.a.skills=['hex']", "states.hexed.defence=4",
                                 "factions.red.blue=neutral"}),
              IsEmpty());
  EXPECT_THAT(load_error(pair_toml, {"skills.hti.damage=4"}),
              HasSubstr("has no skills.hti; did you mean \"hit\"?"));
}

TEST_F(IdleChanges, ACellThatNoRuleReadsGetsAWarning) {
  const std::string witch = source_path("scenarios/automata/bog-witch.toml");
  EXPECT_THAT(warnings_of(witch, {"mu.automata.1.state.2.priority.0.TransitionValue=70"}),
              IsEmpty());
  EXPECT_THAT(warnings_of(witch, {"mu.automata.1.state.2.priority.1.TransitionValue=70"}),
              ElementsAre(HasSubstr("reads \"TransitionValue\" in mu.automata.1")));
  EXPECT_THAT(warnings_of(witch, {"mu.element.1.DelayTime=5"}),
              ElementsAre(HasSubstr("reads \"DelayTime\" in mu.element.1")));
  EXPECT_THAT(warnings_of(witch, {"mu.element.99.Type=1"}),
              ElementsAre(HasSubstr("no unit uses mu.element.99")));
  const std::string barrow = source_path("scenarios/pet/barrow.toml");
  EXPECT_THAT(warnings_of(barrow, {"d2.monstats.lynx.AC=5"}), IsEmpty());
  EXPECT_THAT(warnings_of(barrow, {"d2.monstats.lynx.AC(H)=5"}),
              ElementsAre(HasSubstr("reads \"AC(H)\"")));
}

TEST_F(IdleChanges, ASweepWarnsOnceAndAlsoOfAKeyThatChangedNoRun) {
  const Outcome outcome =
      command({"run", pair, "--sweep", "states.x.defence=1..5", "--sweep", "types.a.hp=1,2",
               "--sweep", "types.a.dodge=1,2", "--set", "types.a.hp=3"});
  EXPECT_THAT(split(trim(outcome.err), '\n'),
              ElementsAre(HasSubstr("--set types.a.hp=3: this changes nothing"),
                          HasSubstr("--sweep states.x.defence: this changes nothing"),
                          HasSubstr("--sweep states.x.defence: its values all gave the same"),
                          HasSubstr("--sweep types.a.dodge: its values all gave the same")));
}

TEST_F(IdleChanges, AnExpectationThatOutlastsTheRunsGetsAWarning) {
  EXPECT_THAT(warnings_of(pair, {"expect=[{event='hit', max=0, from_tick=99, by_tick=100}]"}),
              IsEmpty());
  EXPECT_THAT(warnings_of(pair, {"expect=[{event='hit', max=0, by_tick=500}]"}),
              ElementsAre(HasSubstr("only up to the last tick, 99")));
  EXPECT_THAT(
      command({"run", pair, "--set", "stop=one_side_left", "--set", "types.a.ai.fight=true",
               "--set", "types.b.hp=1", "--set", "expect=[{event='hit', max=0, from_tick=50}]"})
          .err,
      HasSubstr("every run ended before its from_tick"));
}

TEST_F(IdleChanges, ASpeedThatTheTickRoundsFarOffGetsAWarning) {
  // A 4096th of a tile in each millisecond is 0.244 tiles a second; 4 is 2% off sixteen of those.
  EXPECT_THAT(warnings_of(pair, {"tick_ms=1", "types.a.speed=0.1"}),
              ElementsAre(HasSubstr("\"a\" walks 0.244 tiles a second and not 0.1")));
  EXPECT_THAT(warnings_of(pair, {"tick_ms=1", "types.a.speed=0"}), IsEmpty());
}

TEST_F(IdleChanges, ANameOfAnotherKindDoesNotPutADefinitionInUse) {
  EXPECT_THAT(warnings_of(pair, {"states.hit.defence=4"}),
              ElementsAre(HasSubstr("no unit uses states.hit")));
  EXPECT_THAT(warnings_of(pair, {"factions.hit.blue=neutral"}),
              ElementsAre(HasSubstr("no unit uses factions.hit")));
}

TEST_F(IdleChanges, AnExpectationThatNoEventCanMatchGetsAWarning) {
  const auto warnings = [&](const std::string& keys) {
    return warnings_of(pair, {"expect=[{ max = 0, " + keys + " }]"});
  };
  for (const auto& [keys, words] :
       {std::pair("event = 'hit', reason = 'in_range'", "a hit event has no reason"),
        {"event = 'hit', detail = 'chase'", R"("chase" is no skill or state)"},
        {"event = 'leave', target = 'b'", "a leave event has no target"},
        {"event = 'miss', value = 3", "a miss event has no value"}})
    EXPECT_THAT(warnings(keys), ElementsAre(HasSubstr(words)));
  EXPECT_THAT(warnings("event = 'cast', reason = 'in_range', detail = 'hit', target = 'b'"),
              IsEmpty());
}

}  // namespace skirmish::test
