#include "core/models/pet/tables/routines.hpp"

#include <fmt/core.h>

#include <map>

namespace skirmish::pet {

bool is_simulated_start(int number) {
  return is_among(number, {0, 1, 4, 5, 11, 14, 15, 20, 23, start_routine::bash,
                           start_routine::berserk, 53, 67, start_routine::double_swing, 70});
}

std::string describe_routine(const std::string& column, int number) {
  static const std::map<std::string, std::map<int, const char*>> deeds{
      {"srvdofunc",
       {{3, "throws a weapon"},
        {8, "fires a fan of missiles"},
        {10, "fires a missile that seeks its target"},
        {11, "adds charged bolts to a blow"},
        {12, "shoots at several enemies in turn"},
        {13, "strikes several enemies in turn"},
        {14, "adds chain lightning to a blow"},
        {15, "gives the summon a share of its boss's life, for a limited time"},
        {21, "hurts and knocks back from afar"},
        {22, "fires a ring of missiles"},
        {23, "leaves fire where its user walks"},
        {24, "lays a wall of fire"},
        {26, "fires a missile that leaps from enemy to enemy"},
        {28, "brings missiles down on the target"},
        {29, "strikes nearby enemies with lightning, again and again"},
        {33, "hurts and knocks back from afar"},
        {35, "strikes with both claws, and builds charges"},
        {42, "kicks several times"},
        {43, "scatters missiles on the ground"},
        {44, "sets down a moving blade"},
        {46, "strikes with both claws"},
        {47, "blinds enemies, and lowers their defence"},
        {48, "fires missiles for as long as it is held"},
        {49, "gives the summon its boss's skills, and items of its own"},
        {50, "adds a burst of fire to a kick"},
        {51, "stuns and converts enemies"},
        {52, "teleports to the target and kicks it"},
        {54, "hurts nearby enemies, again and again"},
        {58, "revives a corpse as a pet"},
        {59, "turns monsters on the target"},
        {60, "raises a row of summons, for a limited time"},
        {61, "makes monsters attack at random"},
        {62, "raises a ring of summons round the target, for a limited time"},
        {63, "turns a corpse into a cloud of poison"},
        {64, "costs its user life for each blow"},
        {67, "runs at the target and knocks it back"},
        {68, "spreads its state by a ring of missiles"},
        {70, "strikes with both weapons"},
        {71, "makes the target come and fight in melee"},
        {73, "fires a missile in a spiral"},
        {74, "throws both weapons"},
        {76, "strikes all along a path"},
        {77, "leaps, and knocks back those near where it lands"},
        {78, "leaps at the target and strikes it"},
        {79, "may convert the target"},
        {80, "strikes from the sky, and releases bolts"},
        {82, "turns corpses into life and mana"},
        {91, "spawns a monster"},
        {96, "heals the target"},
        {97, "brings a dead monster back"},
        {116, "changes its user's shape"},
        {117, "fires several crawling missiles"},
        {118, "fires wandering missiles"},
        {120, "builds a state with each hit"},
        {121, "gives a poison that spreads"},
        {122, "steals life and mana"},
        {123, "raises a volcano"},
        {124, "keeps a storm round its user"},
        {150, "strikes with a shield, and stuns"}}},
      {"srvstfunc",
       {{6, "adds the skill's element to a blow"},
        {7, "strikes a slow and heavy blow"},
        {63, "eats a corpse, for its boss's life or mana"}}},
      {"pSrvDoFunc",
       {{2, "leaves clouds as it flies"},
        {5, "burns where it lies"},
        {6, "leaves fire as it flies"},
        {7, "seeks a target"},
        {10, "rains missiles on an area"},
        {15, "throws off missiles as it flies"}}},
      {"pSrvHitFunc",
       {{2, "releases a ring of clouds"},
        {3, "bursts when it ends"},
        {7, "heals friends, and hurts only some monsters"},
        {9, "bursts, and leaves fire"},
        {10, "passes all but its target"},
        {12, "leaps on to another enemy"},
        {14, "bursts, and leaves fire"},
        {20, "releases bolts at nearby enemies"},
        {21, "gives the skill's state"},
        {29, "releases a ring of missiles"},
        {36, "leaves a missile where it lands"}}}};
  const char* deed = "runs code of its own";
  if (const auto known = deeds.find(column); known != deeds.end() && known->second.contains(number))
    deed = known->second.at(number);
  return fmt::format("{} {} (which in the game {})", column, number, deed);
}

}  // namespace skirmish::pet
