#include "core/document/toml.hpp"
#include "tests/support/league_fixture.hpp"

namespace skirmish::test {

class Include : public League {};
class Like : public League {};
class NamedVariants : public League {};

TEST_F(Include, TheLaterFileWinsAndTheScenarioWinsOverAll) {
  write_file(at("game/a.toml"), "types.rock = { hp = 1, mana = 1, level = 1 }");
  write_file(at("game/b.toml"), "types.rock = { hp = 2, mana = 2 }");
  const auto scenario = load_file(write_file(
      at("game/top.toml"), "include = ['duel.toml', 'a.toml', 'b.toml']\ntypes.rock.hp = 3"));
  const UnitType& rock = type_named(*scenario, "rock");
  EXPECT_THAT((std::array<std::int64_t, 3>{rock.hp, rock.mana, rock.level}), ElementsAre(3, 2, 1));
  EXPECT_EQ(scenario->name, "top");
}

TEST_F(Include, AFileThatTwoOthersIncludeIsLaidOnlyOnce) {
  write_file(at("game/a.toml"), "include = 'duel.toml'\nticks = 7");
  write_file(at("game/b.toml"), "include = './duel.toml'");
  EXPECT_EQ(load_file(write_file(at("game/top.toml"), "include = ['a.toml', 'b.toml']"))->ticks, 7);
}

TEST_F(Include, SpawnsMergeByNameAndOrdersAndExpectationsAddUp) {
  write_file(at("game/easy.toml"), R"(include = "duel.toml"
script = [{ tick = 1, unit = "home", do = "stop" }]
expect = [{ metric = "wins.west", min = 0.9 }, { metric = "all.deaths", max = 9 }])");
  const Path hard = write_file(at("game/hard.toml"), R"(include = "easy.toml"
map.rows = ["............", "............", "............"]
spawn = [{ name = "away", count = 3 }, { name = "help", type = "twig", faction = "west", at = [0, 0] }]
script = [{ tick = 2, unit = "away", do = "stop" }]
expect = [{ metric = "wins.west", max = 0.5 }])");
  const auto scenario = load_file(hard);
  EXPECT_THAT(names_of(scenario->spawns, &Spawn::name), ElementsAre("home", "away", "help"));
  EXPECT_EQ(scenario->spawns[1].units.size(), 3U);
  EXPECT_EQ(scenario->script.size(), 2U);
  EXPECT_EQ(scenario->map.height(), 3);
  ASSERT_EQ(scenario->expectations.size(), 2U);
  EXPECT_EQ(scenario->expectations[0].min, std::nullopt);
  EXPECT_THAT(load_file(write_file(at("game/free.toml"), "include = 'hard.toml'\nexpect = []"))
                  ->expectations,
              IsEmpty());
}

TEST_F(Include, PathsStartAtTheFileThatHasThem) {
  write_file(at("game/ground.map"),
             "type octile\nheight 3\nwidth 10\nmap\n@.........\n..........\n..........");
  write_file(at("game/idle.lua"), "return { think = function() end }");
  write_file(at("game/more.toml"), R"(include = "duel.toml"
map.file = "ground.map"
types.body = { model = "lua", ai.script = "idle.lua" })");
  const Path far = write_file(at("elsewhere/far.toml"), "include = '../game/more.toml'");
  EXPECT_FALSE(load_file(far)->map.walkable({0, 0}));
  EXPECT_THAT(load_file(far)->model_names, ElementsAre("lua"));

  write_file(at("elsewhere/idle.lua"), "return { think = print }");
  write_file(far, "include = '../game/more.toml'\ntypes.rock.ai.script = 'idle.lua'");
  EXPECT_THAT(refusal({"run", far}), HasSubstr(R"(would both be called "idle.lua")"));
}

TEST_F(Include, ACycleAndAMissingFileAreRefusedWhereTheyAreNamed) {
  write_file(roster, "\ninclude = 'duel.toml'");
  EXPECT_THAT(refusal({"run", duel}),
              HasSubstr(fmt::format("{0}:2:11: this makes a cycle: {1} includes {0} includes {1}",
                                    roster, duel)));
  EXPECT_THAT(refusal({"run", at("game")}), HasSubstr("this makes a cycle"));
  write_file(roster, "include = 'gone.toml'");
  EXPECT_THAT(command({"run", duel}).err,
              AllOf(HasSubstr("roster.toml:1:11"), HasSubstr("gone.toml")));
}

TEST_F(Include, AChainOfFilesHasALimit) {
  for (int i = 0; i < 70; ++i)
    write_file(at(fmt::format("{}.toml", i)), fmt::format("include = '{}.toml'", i + 1));
  EXPECT_THAT(refusal({"run", at("0.toml")}),
              HasSubstr("64.toml:1:11: files can include each other at most 64 deep"));
}

TEST_F(Include, AFaultIsNamedInItsOwnFileEvenIfThisFightHasNoUseForIt) {
  edit_file(sheet, "twig,body,10", "twig,body,lots");
  EXPECT_THAT(refusal({"run", duel}),
              HasSubstr(R"(units.csv:5 (cell C5): "hp" must be a whole number)"));
  EXPECT_THAT(refusal({"run", duel, "--sweep", "types.rock.hp=5,6"}), HasSubstr("cell C5"));
  edit_file(roster, R"(element = "poison")", R"(elemnt = "poison")");
  EXPECT_THAT(refusal({"run", duel}), HasSubstr(R"(roster.toml:11:26: unknown key "elemnt")"));
}

TEST_F(Include, ASharedTypeMayNameSpawnsThatOnlyOtherFightsHave) {
  write_file(roster, read_file(roster) + R"(mend = { kind = "heal", heal = 5 }
[types.medic]
like = "body"
skills = ["mend"]
ai.priorities = [{ cast = "mend", on = "tank" }])");
  EXPECT_THAT(names_of(load_file(duel)->types, &UnitType::name), ElementsAre("rock", "scissors"));
  EXPECT_THAT(refusal({"run", duel, "--set", "spawn.home.type=medic"}),
              HasSubstr(R"(unknown unit or spawn "tank")"));
}

TEST_F(Include, ATagIsKnownThoughOnlyATypeOfAnotherFightHasIt) {
  write_file(at("game/ask.lua"),
             "return { think = function(me) assert(not me:has_tag('small')) end }");
  const Outcome outcome = command({"run", write_file(at("game/tags.toml"), R"(include = "duel.toml"
types.twig.tags = "small"
types.rock.ai.priorities = [{ cast = "burn", target_tag = "small" }]
types.scissors = { model = "lua", ai.script = "ask.lua" }
skills.burn.bonus.small = 5)"),
                                   "--out", at("out")});
  EXPECT_EQ(outcome.out.find("stopped"), std::string::npos) << outcome.out;
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(command({"verify", at("out/replays/tags/1.skr")}).code, 0);
}

TEST_F(Include, AReplayStandsAlone) {
  ASSERT_EQ(command({"run", duel, "--out", at("out")}).code, 0);
  std::filesystem::remove_all(at("game"));
  EXPECT_EQ(command({"verify", at("out/replays/duel/1.skr"), "--strict"}).code, 0);
  EXPECT_EQ(command({"run", at("out/resolved/duel.toml")}).code, 0);
}

TEST_F(Include, AFolderRunsItsScenariosButNotTheirSharedFiles) {
  std::filesystem::remove(league);
  write_file(at("game/sub/hard.toml"), "include = '../duel.toml'\ntypes.rock.hp = 5");
  const json batch = json_of({"run", at("game")});
  ASSERT_EQ(batch["scenarios"].size(), 2U);
  EXPECT_EQ(batch["scenarios"][0]["scenario"], "duel");
  EXPECT_EQ(batch["scenarios"][1]["scenario"], "hard");
  EXPECT_EQ(json_of({"lint", at("game")})["findings"], json::array());
  write_file(at("game/stray.toml"), "ticks = 5");
  EXPECT_THAT(refusal({"run", at("game")}), HasSubstr("stray.toml"));
}

TEST_F(Include, AnotherSpreadsheetCanTakeThePlaceOfTheImportedOne) {
  write_file(at("game/next.csv"), "name,like,skills\nrock,body,burn\nscissors,body,chill\n");
  const auto scenario = load_file(duel, {"import.types=next.csv"});
  EXPECT_EQ(type_named(*scenario, "rock").stats[Stat::resist_cold], 0);
  const json batch = json_of({"run", duel, "--sweep", "import.types=units.csv,next.csv"});
  EXPECT_EQ(batch["scenarios"][0]["wins"]["west"], 1);
  EXPECT_EQ(batch["scenarios"][1]["draws"], 1);
}

TEST_F(Include, ASharedFileAmongTheArgumentsIsNotRunAndASheetIsNoGamesTable) {
  EXPECT_EQ(json_of({"run", duel, roster})["runs"], 1);
  EXPECT_THAT(refusal({"run", roster}), HasSubstr("name a scenario that includes it"));
  write_file(at("game/skills.csv"), "name,like\nprod,poke\n");
  edit_file(roster, "ticks", "import.skills = 'skills.csv'\nticks");
  EXPECT_EQ(json_of({"lint", at("game")})["findings"], json::array());
}

TEST_F(Like, ABaseOfSharedRowsNeedNotBeWholeInAFightThatHasNoneOfThem) {
  write_file(at("more.csv"), "name,like,hp\nimp,base,5\n");
  EXPECT_EQ(load_file(pair, {"import.types=more.csv", "types.base.model=script"})->types.size(),
            2U);
}

TEST_F(Like, ShrinkKeepsWhatAChangeOfABaseOrAVariantNeeds) {
  for (const char* change : {"types.body.hp=20", "variant=paper"}) {
    const std::string small = at("small.toml");
    ASSERT_EQ(command({"shrink", duel, "--set", change, "--out", small}).code, 0) << change;
    EXPECT_NE(Fight(load_file(small)).run().simulation.hash(),
              Fight(load_file(small, {change})).run().simulation.hash());
  }
}

TEST_F(Like, AChangeToABaseReachesAllThatDoNotSayOtherwise) {
  const auto scenario = load_file(duel, {"types.body.hp=70", "types.scissors.hp=30"});
  EXPECT_EQ(type_named(*scenario, "rock").hp, 70);
  EXPECT_EQ(type_named(*scenario, "scissors").hp, 30);
  const SkillDef& chill = *scenario->skill(scenario->symbols.find("chill"));
  EXPECT_EQ(chill.kind, SkillKind::ranged);
  EXPECT_EQ(chill.amount.low, 10);
  EXPECT_EQ(chill.element, Element::cold);
}

TEST_F(Like, AnInheritedListCanBeChangedByIndexWithoutTouchingItsBase) {
  const auto scenario = load_file(duel, {"skills.burn.damage=[4, 6]", "skills.chill.damage.1=9"});
  const auto damage = [&](const char* name) {
    const Range range = scenario->skill(scenario->symbols.find(name))->amount;
    return std::pair(range.low, range.high);
  };
  EXPECT_THAT(damage("chill"), testing::Pair(4, 9));
  EXPECT_THAT(damage("burn"), testing::Pair(4, 6));
}

TEST_F(Like, ABaseNeedNotBeWholeAndAnotherModelDropsItsAi) {
  const auto scenario = load(pair_toml, {"types.base={ model = 'script', ai.fight = true }",
                                         "types.a={ like = 'base', hp = 5 }",
                                         "types.b={ like = 'a', model = 'hate', damage = 1 }"});
  EXPECT_THAT(scenario->model_names, ElementsAre("script", "hate"));
  EXPECT_EQ(type_named(*scenario, "b").hp, 5);
}

TEST_F(Like, ACycleAndAnUnknownBaseAreRefused) {
  EXPECT_THAT(refusal({"run", duel, "--set", "types.body.like=rock"}),
              HasSubstr("this makes a cycle: rock is like body is like rock"));
  edit_file(sheet, "paper,body", "paper,bodi");
  EXPECT_THAT(refusal({"run", duel}),
              HasSubstr(R"(units.csv:4 (cell B4): unknown type "bodi"; did you mean "body"?)"));
}

// A rock's burn does 10 a second from tick 0, at 25 ticks a second.
TEST_F(NamedVariants, RunBesideTheUnchangedScenario) {
  ASSERT_EQ(command({"run", duel, "--variants", "all", "--out", at("out")}).code, 0);
  EXPECT_THAT(read_file(at("out/runs.csv")),
              AllOf(HasSubstr("duel,,1,101,west"), HasSubstr("duel,paper,1,101,east"),
                    HasSubstr("duel,frail,1,1,west")));
  EXPECT_EQ(json_of({"run", duel, "--variants", "frail"})["scenarios"].size(), 2U);
  EXPECT_EQ(json_of({"run", duel})["scenarios"].size(), 1U);
  EXPECT_EQ(command({"verify", at("out/replays/duel/frail/1.skr")}).code, 0);
}

TEST_F(NamedVariants, ComeAfterSetAndBeforeASweep) {
  const json batch = json_of({"run", duel, "--set", "types.scissors.hp=30", "--variants", "frail",
                              "--sweep", "skills.burn.damage=5,10"});
  std::vector<std::pair<std::string, int>> ticks;
  for (const json& one : batch["scenarios"])
    ticks.emplace_back(one["variant"], one["ticks"]["max"]);
  EXPECT_THAT(ticks, ElementsAre(testing::Pair("skills.burn.damage=5", 126),
                                 testing::Pair("skills.burn.damage=10", 51),
                                 testing::Pair("frail;skills.burn.damage=5", 76),
                                 testing::Pair("frail;skills.burn.damage=10", 26)));
}

TEST_F(NamedVariants, OneIsChosenWithSetAndMayChangeTheMapOrTheSheet) {
  EXPECT_EQ(type_named(*load_file(duel, {"variant=frail"}), "scissors").hp, 20);
  write_file(at("game/next.csv"), "name,like,skills\nrock,body,burn\nscissors,body,chill\n");
  write_file(duel, read_file(duel) +
                       "next = { import.types = 'next.csv' }\nwide = { map.size = [40, 5] }");
  VariantDocuments documents;
  for (const Sets& sets :
       {Sets{"map.safe=[]"}, {"variant=wide", "map.safe=[]"}, {"variant=next"}, {}})
    EXPECT_EQ(print_toml(documents.read(duel, sets)), print_toml(read_document(Path(duel), sets)));
  EXPECT_EQ(type_named(*load_file(duel, {"variant=next"}), "rock").stats[Stat::resist_cold], 0);
}

TEST_F(NamedVariants, SlipsAreNamed) {
  EXPECT_THAT(refusal({"run", duel, "--variants", "frial"}), HasSubstr(R"(did you mean "frail"?)"));
  EXPECT_THAT(refusal({"run", pair, "--variants", "all"}), HasSubstr("no scenario has [variants]"));
  write_file(duel, read_file(duel) + "idle = { types.twig.hp = 5 }\nslip = { types.rokc.hp = 5 }");
  EXPECT_THAT(command({"run", duel, "--variants", "idle"}).err,
              HasSubstr("duel.toml:9:26: this changes nothing, as no unit uses types.twig"));
  const char* slip = R"(the scenario has no types.rokc; did you mean "rock"?)";
  EXPECT_THAT(refusal({"run", duel, "--variants", "slip"}),
              AllOf(HasSubstr("duel.toml:10:"), HasSubstr(slip)));
  EXPECT_THAT(command({"lint", duel}).out, HasSubstr(slip));
}

TEST_F(NamedVariants, AnErrorElsewhereNamesTheVariantAndNoKeyIsChangedTwice) {
  write_file(duel,
             read_file(duel) + R"(twice = { ticks = 5, "map.size" = [9, 9], map.size = [8, 8] }
small.map.size = [3, 3])");
  EXPECT_THAT(refusal({"run", duel, "--variants", "small"}),
              HasSubstr("off the map, which ends at [2, 2] (with variant=small)"));
  EXPECT_THAT(refusal({"run", duel, "--variants", "twice"}), HasSubstr("changes map.size twice"));
  EXPECT_THAT(refusal({"apply", duel, "--set", "variants.paper.ticks=5"}),
              HasSubstr("does not write variants"));
}

TEST(EmptySpawn, AnswersToTheNamesOfItsUnits) {
  Fight fight(pair_toml, {"spawn.b.count=0", "script=[{ tick = 0, unit = 'b#3', do = 'spawn' }]"});
  EXPECT_EQ(fight.run().metric("all.spawns"), 1);
}

TEST(EmptySpawn, NeverEntersAndLeavesTheFightAsIfItWereNotThere) {
  const std::string fight = std::string(pair_toml) + R"(
[[spawn]]
name = "help"
type = "b"
faction = "blue"
at = [9, 9]
count = 0
[[script]]
tick = 300
unit = "help"
do = "spawn"
[[script]]
tick = 0
unit = "help"
do = "attack"
target = "a"
[[expect]]
event = "hit"
unit = "help"
max = 0
)";
  const Sets sets{"types.a.ai.fight=true", "stop=one_side_left", "ticks=400"};
  Fight with(fight, sets);
  Fight without(pair_toml, sets);
  EXPECT_EQ(with.run().simulation.ticks(), without.run().simulation.ticks());
  EXPECT_EQ(with.simulation.hash(), without.simulation.hash());
  EXPECT_EQ(with.simulation.winner(), without.simulation.winner());
  EXPECT_EQ(Fight(fight, sets + Sets{"stop=never"}).run().metric("help.spawns"), 0);
  EXPECT_EQ(
      Fight(fight, sets + Sets{"stop=never", "spawn.help.count=2"}).run(1).metric("help.spawns"),
      2);
}

}  // namespace skirmish::test
