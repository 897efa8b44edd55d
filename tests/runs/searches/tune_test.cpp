#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// `a` strikes once, for 1 to 1000, so it wins against `hp` life with the chance (1001 - hp) /
/// 1000.
class Balancing : public Cli {
 protected:
  json ask(const std::string& verb, const Sets& more, int code = 0) {
    const Outcome outcome = command(Sets{verb, fight, "--json"} + more);
    EXPECT_EQ(outcome.code, code) << outcome.err;
    warnings = outcome.err;
    return json::parse(outcome.out);
  }

  std::string fight = write_file(at("blow.toml"), R"(ticks = 3
stop = "one_side_left"
map.size = [9, 3]
factions = { red = { blue = "aggressive" }, blue = {} }
skills.blow = { kind = "melee", damage = [1, 1000] }
types.a = { model = "script", hp = 50, skills = ["blow"], ai.fight = true }
types.b = { model = "script", hp = 900 }  # the victim
spawn = [{ name = "a", type = "a", faction = "red", at = [1, 1] }, { name = "b", type = "b", faction = "blue", at = [2, 1] }]
)");
  std::string warnings;
};

TEST_F(Balancing, TuneFindsAKnownAnswerNineTimesInTenWithFewRuns) {
  constexpr int trials = 100;
  std::array<int, 3> right{};
  double runs = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const int answer = 200 + 6 * trial;
    const double target = (1001 - answer) / 1000.0;
    const json found = json::parse(command({"tune", fight, "--json", "--vary", "types.b.hp=1..3000",
                                            "--target", fmt::format("wins.red={}:0.05", target),
                                            "--seed", std::to_string(1'000'000 * trial)})
                                       .out);
    const auto holds = [](const json& ends, double value) {
      return ends[0] <= value && value <= ends[1] ? 1 : 0;
    };
    right[0] += holds(found["interval"], target);
    right[1] +=
        holds(found["interval"], (1001 - found["values"]["types.b.hp"].get<int>()) / 1000.0);
    right[2] += holds(found["value_interval"], answer);
    runs += found["runs"].get<double>() / trials;
  }
  RecordProperty("figures", fmt::format("{} {} {} {}", right[0], right[1], right[2], runs));
  EXPECT_THAT(right, Each(Ge(90)));
  // A sweep that is as exact has a variant for every 50 life, each with about 350 seeds.
  EXPECT_LT(runs, 3000.0 / 50 * 350 / 5);
}

TEST_F(Balancing, TuneGivesOneAnswerAtAnyJobsAndWarnsOfDraws) {
  const Sets question{"--vary", "types.b.hp=1..1000", "--target", "wins.red=60%"};
  const json found = ask("tune", question + Sets{"--jobs", "1"});
  EXPECT_EQ(found, ask("tune", question + Sets{"--jobs", "3"}));
  EXPECT_NEAR(found["values"]["types.b.hp"].get<int>(), 401, 50);
  EXPECT_THAT(warnings, HasSubstr("ran out of ticks"));
  (void)ask("tune",
            question + Sets{"--set", "script=[{ tick = 2, unit = 'a', do = 'set', hp = 0 }]",
                            "--set", "factions.blue.red='aggressive'"});
  EXPECT_EQ(warnings, "");
}

TEST_F(Balancing, ATargetOutOfReachGivesTheNearest) {
  const json found =
      ask("tune", {"--vary", "types.b.hp=700..900", "--target", "wins.red=0.6", "--apply"}, 1);
  EXPECT_EQ(found["reached"], false);
  EXPECT_EQ(found["values"]["types.b.hp"], 700);
  EXPECT_NEAR(found["achieved"].get<double>(), 0.3, 0.05);
  EXPECT_THAT(read_file(fight), HasSubstr("hp = 900"));
  const Outcome step = command({"tune", fight, "--set", "skills.blow.damage=500", "--vary",
                                "types.b.hp=1..1000", "--target", "wins.red=0.5"});
  EXPECT_EQ(step.code, 1);
  EXPECT_THAT(step.out, HasSubstr("jumps past the target between 500 and 501"));
}

TEST_F(Balancing, TuneAppliesItsAnswer) {
  const json found =
      ask("tune", {"--vary", "types.b.hp=100..900:100", "--target", "wins.red=0.7", "--apply"});
  EXPECT_EQ(found["values"]["types.b.hp"], 300);
  EXPECT_THAT(read_file(fight), HasSubstr("hp = 300 }  # the victim\n"));
}

// With blows from 1 to D against H life, it wins (D + 1 - H) / D and deals H - H (H - 1) / 2D.
TEST_F(Balancing, SeveralKeysMeetSeveralTargets) {
  const Sets knobs{"--vary", "types.b.hp=50..900", "--vary", "skills.blow.damage.1=200..3000"};
  const json both = ask(
      "tune", knobs + Sets{"--target", "wins.red=0.5:0.05", "--target", "a.damage_dealt=300:15"});
  EXPECT_NEAR(both["values"]["types.b.hp"].get<int>(), 400, 45);
  EXPECT_NEAR(both["values"]["skills.blow.damage.1"].get<int>(), 800, 130);
  const json most =
      ask("tune", knobs + Sets{"--target", "wins.red=0.8:0.05", "--maximize", "a.damage_dealt"});
  EXPECT_NEAR(most["values"]["types.b.hp"].get<int>(), 600, 160);
  EXPECT_LT(ask("tune", {"--vary", "types.b.hp=50..900", "--minimize",
                         "a.damage_dealt"})["values"]["types.b.hp"],
            55);
}

TEST_F(Balancing, ABadQuestionIsRefused) {
  for (const auto& [vary, target, error] : std::vector<std::array<std::string, 3>>{
           {"types.b.hp=9..1", "wins.red=0.5", "LOW below HIGH"},
           {"types.b.hp", "wins.red=0.5", "expected KEY=LOW..HIGH"},
           {"types.b.hp=0..9", "wins.red=0.5", "--vary types.b.hp=0"},
           {"types.b.hpp=1..9", "wins.red=0.5", "did you mean \"hp\""},
           {"types.b.hp=1..9", "wins.red=60", "a share from 0 to 1"},
           {"types.b.hp=1..9", "wins.rde=0.5", "no faction"}})
    EXPECT_THAT(command({"tune", fight, "--vary", vary, "--target", target}).err, HasSubstr(error));
}

TEST_F(Balancing, SensitivityRanksPlantedEffectsAndGivesZeroForNone) {
  // Each `a` kills its own victim outright, so a tenth more life is a tenth more damage.
  std::string toml =
      "ticks = 3\nmap.size = [9, 60]\nfactions = { red = { blue = 'aggressive' }, blue = {} }\n"
      "skills.blow = { kind = 'melee', damage = 9999 }\ntypes.a = { model = 'script', hp = 50, "
      "skills = ['blow'], ai.fight = true }\n";
  for (int i = 1; i <= 11; ++i)
    toml += fmt::format("types.v{} = {{ model = 'script', hp = {} }}\n", i, i * 7 % 12 * 100);
  for (int i = 1; i <= 11; ++i)
    toml += fmt::format(
        "[[spawn]]\nname = 'a{0}'\ntype = 'a'\nfaction = 'red'\nat = [1, {1}]\n"
        "[[spawn]]\nname = 'v{0}'\ntype = 'v{0}'\nfaction = 'blue'\nat = [2, {1}]\n",
        i, 5 * i);
  write_file(fight, toml);
  const json found = ask(
      "sensitivity", {"--metric", "all.damage_dealt", "--keys", "types.*.hp", "--seeds", "1..10"});
  EXPECT_EQ(found["variants"], 25);
  for (std::size_t rank = 0; rank < 11; ++rank) {
    const int life = 11 - static_cast<int>(rank);
    EXPECT_EQ(found["effects"][rank]["key"], fmt::format("types.v{}.hp", life * 7 % 12));
    EXPECT_EQ(found["effects"][rank]["effect"], life * 10);
  }
  EXPECT_EQ(found["effects"][11]["effect"], 0);
  EXPECT_EQ(found["effects"][11]["interval"], json({0, 0}));
}

TEST_F(Balancing, AnEffectOnWinsHasAnIntervalAndAPatternMustFit) {
  const json effects = ask("sensitivity", {"--metric", "wins.red", "--keys", "types.b.*,skills.*",
                                           "--seeds", "1..2000"})["effects"];
  // A life of 810 or 990, and blows of 0..900 or 2..1100, against 0.101 as it is.
  ASSERT_EQ(effects.size(), 2);
  for (const json& one : effects)
    EXPECT_THAT(one["key"] == "types.b.hp" ? -0.09 : 0.091,
                AllOf(Ge(one["interval"][0].get<double>()), Le(one["interval"][1].get<double>())));
  EXPECT_THAT(command({"sensitivity", fight, "--metric", "ticks", "--keys", "types.b.hq"}).err,
              HasSubstr("did you mean \"types.b.hp\""));
}

TEST_F(Balancing, ARankingMarksWhatCannotBeToldFromTheBest) {
  const Sets sweep{"--sweep", "types.b.hp=100,101,200,900", "--seeds", "1..200", "--rank",
                   "wins.red"};
  const json ranking = ask("run", sweep)["ranking"];
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(ranking[i]["tied_with_best"], i < 2) << i;
  EXPECT_THAT(command(Sets{"run", fight} + sweep).out,
              AllOf(HasSubstr("=2  types.b.hp=101"), HasSubstr("marks the 1 ")));
}

TEST_F(Balancing, TheTableHasARowForEachRunAndNoEmptyKey) {
  const Sets run{"run",     fight,
                 "--set",   "skills.blow.damage=500",
                 "--seeds", "1..2",
                 "--sweep", "types.b.hp=400,600",
                 "--sweep", "types.b.ai.role='tank'",
                 "--out",   at("out")};
  ASSERT_EQ(command(run + Sets{"--metrics", "a.damage_*", "--table", at("t.csv")}).code, 0);
  EXPECT_EQ(read_file(at("t.csv")),
            "scenario,seed,types.b.hp,types.b.ai.role,winner,ticks,wins.red,wins.blue,a.damage_"
            "dealt,a.damage_taken,failed,ending\n"
            "blow,1,400,tank,red,1,1,0,400,0,0,win\nblow,2,400,tank,red,1,1,0,400,0,0,win\n"
            "blow,1,600,tank,undecided,3,0,0,500,0,0,timeout\nblow,2,600,tank,undecided,3,0,0,500,"
            "0,0,timeout\n");
  EXPECT_EQ(command({"table", at("out"), "--metrics", "a.*"}).out, read_file(at("t.csv")));
  EXPECT_EQ(std::ranges::count(read_file(at("out/metrics.csv")), '\n'), 1 + 4 * 4);
  EXPECT_EQ(command(run + Sets{"--resume"}).code, 2);
  EXPECT_THAT(command(run + Sets{"--metrics", "c.*"}).err, HasSubstr("no metric has such a name"));
  EXPECT_EQ(command({"table", at("out"), "--out", fight}).code, 2);
}

TEST_F(Balancing, InspectTakesASpanOfTicks) {
  const std::string out =
      command({"inspect", run_pair("a"), "--state", "--tick", "9..11", "--unit", "b"}).out;
  std::vector<std::pair<int, int>> seen;
  for (const std::string_view line : split(trim(out), '\n'))
    seen.emplace_back(json::parse(line)["tick"], json::parse(line)["hp"]);
  EXPECT_THAT(seen, ElementsAre(std::pair(9, 90), std::pair(10, 80), std::pair(11, 80)));
}

TEST_F(Balancing, TheyAllWorkOnAGamesOwnEngine) {
  REQUIRE_UNIX();
  write_file(fight,
             "ticks = 9\ngame = { force = 7, list = [1, 13, 2] }\nexpect = [{ metric = 'all.omen', "
             "max = 0 }]");
  const Sets engine{
      "--engine",
      R"(read -r in; f=${in#*force\":}; case $in in *[,[]13*) o=1;; *) o=0;; esac; printf '{}\n{"end": 1, "metrics": {"harm": %s, "omen": %s}}' $((3 * ${f%%,*})) $o)"};
  EXPECT_EQ(ask("tune", engine + Sets{"--vary", "game.force=1..100", "--target",
                                      "all.harm=120"})["values"]["game.force"],
            40);
  EXPECT_EQ(ask("sensitivity", engine + Sets{"--metric", "all.harm", "--keys", "game.force",
                                             "--seeds", "1..9"})["effects"][0]["effect"],
            3);
  (void)ask("shrink", engine + Sets{"--out", at("small.toml")});
  EXPECT_THAT(read_file(at("small.toml")), HasSubstr("list = [13]"));
}

TEST_F(Balancing, ARunThatEndsInAnErrorGivesNoAnswer) {
  // The victim's script fails in a tenth of the seeds, and only with a life above 900.
  write_file(at("victim.lua"),
             "return { think = function(me) if me.max_hp > 900 and math.random(10) == 1 then "
             "error('oops') end end }");
  std::string before = read_file(fight);
  const std::string script = R"("script", hp = 900)";
  write_file(fight, before.replace(before.find(script), script.size(),
                                   R"("lua", ai.script = "victim.lua", hp = 900)"));
  for (const Sets& arguments :
       {Sets{"tune", fight, "--vary", "types.b.hp=800..1000", "--target", "wins.red=0.05",
             "--apply"},
        Sets{"sensitivity", fight, "--metric", "wins.red", "--keys", "types.b.hp"}}) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 2) << arguments[0];
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("stopped with an error; seed "), HasSubstr("oops")));
  }
  EXPECT_EQ(read_file(fight), before);
}

TEST_F(Balancing, TuneWritesNoKeyThatChangesNothing) {
  const std::string before = read_file(fight);
  const Sets mana{"--vary", "types.a.mana=1..100", "--apply"};
  (void)ask("tune", mana + Sets{"--maximize", "a.damage_dealt"});
  EXPECT_THAT(warnings, ContainsRegex("types.a.mana=[0-9]+ changes nothing"));
  EXPECT_EQ(read_file(fight), before);
  (void)ask("tune",
            mana + Sets{"--vary", "types.b.hp=100..900:200", "--target", "wins.red=0.7:0.05"});
  EXPECT_THAT(read_file(fight), AllOf(HasSubstr("hp = 300 }"), Not(HasSubstr("mana"))));
}

TEST_F(Balancing, TuneWritesNoValueThatBreaksAPassingExpectation) {
  const std::string plain = read_file(fight);
  const Sets question{"--vary", "types.b.hp=100..900:100", "--target", "wins.red=0.7", "--apply"};
  // With 900 life red wins one fight in ten, and with 300 seven. The second never held.
  for (const auto& [expect, code] : {std::pair("metric = 'wins.red', max = 0.5", 1),
                                     {"field = 'hp', unit = 'b', ever = true, equals = -1", 0},
                                     {"metric = 'a.damage_dealt', max = 900", 0}}) {
    write_file(fight, plain + "expect = [{ " + expect + " }]\n");
    (void)ask("tune", question, code);
    EXPECT_THAT(read_file(fight), HasSubstr(code == 0 ? "hp = 300" : "hp = 900")) << expect;
    EXPECT_EQ(
        warnings.find("blow.toml:9:11: the answer breaks this expectation") != std::string::npos,
        code == 1);
  }
}

TEST_F(Balancing, AKeyThatCannotBeNudgedHasNoEffectOfZero) {
  // Neither no ticks nor twice as many are allowed.
  const json found =
      ask("sensitivity", {"--set", "ticks=1000000000", "--set", "types.b.hp=1", "--nudge", "100",
                          "--metric", "ticks", "--keys", "ticks", "--seeds", "1..2"});
  EXPECT_EQ(found["effects"], json::array());
  EXPECT_EQ(found["unknown"], json({"ticks"}));
}

TEST_F(Balancing, ShrinkDoesNotCallAChangeThatStopsTheRunNoDifference) {
  const Outcome outcome = command(
      {"shrink", fight, "--set", "types.b={ model = 'lua', hp = 900, ai.script = 's' }", "--set",
       "lua.scripts.s='return { think = function() error(1) end }'", "--out", at("small.toml")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("stopped with an error; seed 1"));
}

TEST_F(Balancing, ShrinkDoesNotCallAFailingShareOfWinsFine) {
  const Outcome outcome =
      command({"shrink", fight, "--failing", "--set", "expect=[{ metric = 'wins.red', min = 0.9 }]",
               "--seeds", "1..20", "--out", at("small.toml")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("expected at least 0.9. No one run shows that"));
}

}  // namespace skirmish::test
