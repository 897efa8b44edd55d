#include "core/games/mu/init/fight.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace skirmish::init {
namespace {

/// Life, damage and defence are in tenths of a point for each level.
struct Hero {
  const char* name;
  const char* skill;
  int number;  // The game's, for the skill.
  const char* shape;
  int first_life;
  int life;
  int damage;
  int defence;
};

constexpr std::array<Hero, 5> heroes{{
    {"knight", "twisting_slash", 41, R"(kind = "area", range = 2, radius = 2)", 110, 75, 34, 20},
    {"wizard", "evil_spirit", 9, R"(kind = "area", element = "magic", range = 6, radius = 3)", 60,
     50, 40, 13},
    {"elf", "triple_shot", 24, R"(kind = "ranged", range = 6)", 80, 50, 33, 15},
    {"gladiator", "power_slash", 56, R"(kind = "melee", range = 3)", 110, 60, 41, 16},
    {"lord", "fire_burst", 61, R"(kind = "ranged", range = 5)", 90, 62, 37, 17},
}};
constexpr const Hero& elf = heroes[2];

int life_of(const Hero& hero, int level) { return hero.first_life + hero.life * (level - 1) / 10; }

std::string type_of(const Hero& hero, const char* name, const Party& party, const char* movement) {
  const int level = party.level;
  const bool heals = &hero == &elf;
  return fmt::format(
      R"(
[types.{}]
model = "script"
level = {}
hp = {}
mana = {}  # its potions
defence = {}
attack_rate = {}
defence_rate = {}
{}
skills = ["potion", {}"{}"]
ai.fight = true
ai.priorities = [{{ cast = "potion", on = "self", hp_below = 60 }}{}]
)",
      name, level, life_of(hero, level), party.potions, 4 + hero.defence * level / 10,
      30 + 7 * level, 3 + level, movement, heals ? R"("heal", )" : "", hero.skill,
      heals ? R"(, { cast = "heal", target_hp_below = 80 })" : "");
}

}  // namespace

std::string party_types(const Party& party) {
  const int level = party.level;
  const int cooldown = std::max(1000 - level * 8 / 5, 360) / 40 * 40;
  std::string skills = fmt::format(
      "# The party is made up, for level {}. Put in your players' figures to see how they would "
      "fare.\n[skills]\n"
      "potion = {{ kind = \"heal\", heal = {}, cost = 1, cooldown_ms = 1000 }}\n"
      "heal = {{ kind = \"heal\", heal = {}, range = 6, cooldown_ms = 2000 }}\n",
      level, life_of(heroes[0], level) * 3 / 10, 5 + level);
  std::string types;
  for (const Hero& hero : heroes) {
    const int damage = 8 + hero.damage * level / 10;
    skills += fmt::format("{} = {{ {}, damage = [{}, {}], cooldown_ms = {} }}\n", hero.skill,
                          hero.shape, damage, damage * 4 / 3, cooldown);
    types += type_of(hero, hero.name, party, "speed = 4");
  }
  if (party.has_priestesses)
    types += type_of(elf, "priestess", party,
                     "speed = 0  # she holds an altar, from which nothing pushes her\n"
                     "immune_to = [\"push\"]");
  return skills + types;
}

std::vector<std::string> party_names() {
  std::vector<std::string> names(heroes.size());
  std::ranges::transform(heroes, names.begin(), &Hero::name);
  return names;
}

std::string party_spawns(Tile start) {
  std::string spawns;
  for (const Hero& hero : heroes) {
    spawns += fmt::format(
        "\n[[spawn]]\nname = \"{0}\"\ntype = \"{0}\"\nfaction = \"party\"\nat = [{1}, {2}]\n",
        hero.name, start.x, start.y);
  }
  return spawns;
}

std::string party_lines(const std::vector<std::string>& items, bool with_priestess) {
  std::vector<std::string> numbers;
  std::string worn = items.empty() ? "" : "# Some skills kill those who lack these items.\n";
  for (const Hero& hero : heroes) {
    numbers.push_back(fmt::format("{} = {}", hero.skill, hero.number));
    if (!items.empty()) worn += fmt::format("items.{} = [{}]\n", hero.name, join(items, ", "));
  }
  if (with_priestess && !items.empty())
    worn += fmt::format("items.priestess = [{}]\n", join(items, ", "));
  return "skill_numbers = { " + join(numbers, ", ") +
         " }\nshort_push = [\"wizard\", \"elf\"]  # a push moves these classes by 2 tiles at "
         "most\n" +
         worn;
}

int level_to_hunt(int monster_level) {
  const int level = std::clamp(monster_level, 1, highest_mu_level);
  return std::min(level + level * level / 45, highest_mu_level);
}

}  // namespace skirmish::init
