#pragma once

#include "core/scenario/load/imports.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// A roster in which rock beats scissors, which beat paper, which beats rock, and twigs lose to
/// all. Each of the three ignores the element of the one that it beats. `duel` has a rock and
/// scissors.
class League : public Cli {
 protected:
  std::string sheet = write_file(at("game/units.csv"),
                                 "name,like,hp,skills,resist_fire,resist_cold,resist_poison\n"
                                 "rock,body,,burn,,100,\n"
                                 "scissors,body,,chill,,,100\n"
                                 "paper,body,,sting,100,,\n"
                                 "twig,body,10,poke,,,\n");
  std::string roster = write_file(at("game/roster.toml"), R"(import.types = "units.csv"
ticks = 500
stop = "one_side_left"
map.size = [12, 5]
factions = { west = { east = "aggressive" }, east = { west = "aggressive" } }
types.body = { model = "script", hp = 50, ai.fight = true }
[skills]
poke = { kind = "ranged", damage = [1, 2] }
burn = { like = "poke", element = "fire", damage = 10 }
chill = { like = "burn", element = "cold" }
sting = { like = "burn", element = "poison" }
)");
  std::string duel = write_file(at("game/duel.toml"), R"(include = "roster.toml"
spawn = [
  { name = "home", type = "rock", faction = "west", at = [2, 2] },
  { name = "away", type = "scissors", faction = "east", at = [9, 2] },
]
[variants]
paper = { "spawn.away.type" = "paper" }
frail = { types.scissors.hp = 20, "skills.burn.damage" = 20 }
)");
  std::string league = write_file(at("game/league.toml"), R"(include = "roster.toml"
[tournament]
sides = [{ faction = "west", at = [2, 2] }, { faction = "east", at = [9, 2] }]
[tournament.entrants]
twigs = [{ type = "twig" }]
rocks = [{ type = "rock" }]
papers = [{ type = "paper" }]
scissors = [{ type = "scissors" }]
)");

  static const UnitType& type_named(const Scenario& scenario, const std::string& name) {
    return scenario.types.at(static_cast<std::size_t>(
        std::ranges::find(scenario.types, name, &UnitType::name) - scenario.types.begin()));
  }

  /// What a command says when it refuses its input.
  static std::string refusal(const Sets& arguments) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 2) << outcome.out << outcome.err;
    return outcome.err;
  }

  static json json_of(const Sets& arguments) {
    const Outcome outcome = command(arguments + Sets{"--json"});
    EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    return json::parse(outcome.out);
  }
};

}  // namespace skirmish::test
