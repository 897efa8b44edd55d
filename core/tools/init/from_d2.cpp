#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/d2/folder.hpp"
#include "core/models/pet/rows.hpp"
#include "core/tools/init/init.hpp"

namespace skirmish::init {
namespace {

constexpr const char* pet_fight = R"(# {name} follows its boss into a pack of {enemy}.
ticks = 3000
stop = "one_side_left"

[import]
d2 = {folder}

[map]
size = [90, 40]

[factions]
heroes = {{ monsters = "aggressive" }}
monsters = {{ heroes = "aggressive" }}

# Formulas read the boss's level, and its skills: skills = {{ "Some Mastery" = 10 }}
[d2.boss.boss]
level = 30

[types.boss]
model = "script"
hp = 100000
level = 30
speed = 9

[types.pet]
model = "pet"
ai = {{ {origin}, boss = "boss"{generic} }}

[types.enemy]
model = "pet"
ai = {{ monster = {enemy} }}

[[spawn]]
name = "boss"
type = "boss"
faction = "heroes"
at = [8, 20]

[[spawn]]
name = "pet"
type = "pet"
faction = "heroes"
at = [5, 20]

[[spawn]]
name = "enemies"
type = "enemy"
faction = "monsters"
count = 6
at = [70, 20]
radius = 5

[[script]]
tick = 25
unit = "boss"
do = "move"
to = [58, 20]
)";

struct PetChoice {
  pet::Row monster;
  pet::Row skill;  // That summons it, if any does.

  [[nodiscard]] bool is_generic() const { return lowercase(monster.text("AI")) == "genericpet"; }
  [[nodiscard]] const std::string& name() const { return skill ? skill.name() : monster.name(); }
};

bool can_fight(const pet::Row& monster) { return monster["A1MaxD"] > 0 && monster["Velocity"] > 0; }

/// Summoned monsters come first.
std::vector<PetChoice> pet_choices(const Value& tables) {
  std::vector<PetChoice> choices;
  std::map<std::string, pet::Row> monsters;
  for (const Value& row : tables.find("monstats")->children())
    monsters[lowercase(row.key())] = pet::Row(row);
  const Value* skills = tables.find("skills");
  for (const Value& row :
       skills != nullptr ? std::span(skills->children()) : std::span<const Value>()) {
    const auto summoned = monsters.find(lowercase(pet::Row(row).text("summon")));
    if (summoned != monsters.end()) choices.push_back({summoned->second, pet::Row(row)});
  }
  for (const Value& row : tables.find("monstats")->children())
    choices.push_back({pet::Row(row), {}});
  return choices;
}

PetChoice choose_pet(const std::vector<PetChoice>& choices, const Origin& origin, Draft& draft) {
  std::vector<std::string> names;
  std::vector<std::string> generic;
  for (const PetChoice& choice : choices) {
    if (origin.pet && (lowercase(*origin.pet) == lowercase(choice.name()) ||
                       lowercase(*origin.pet) == lowercase(choice.monster.name())))
      return choice;
    names.push_back(choice.name());
    if (choice.is_generic() && std::ranges::count(generic, choice.monster.name()) == 0)
      generic.push_back(choice.monster.name());
  }
  if (origin.pet)
    throw InputError("no summoning skill or monster is called " + quote(*origin.pet) +
                     suggestion(*origin.pet, names));
  const auto chosen = std::ranges::find_if(choices, [&](const PetChoice& choice) {
    return generic.empty() ? can_fight(choice.monster) : choice.is_generic();
  });
  if (chosen == choices.end())
    throw InputError(origin.folder.string() + " has no monster that could be a pet");
  draft.notes.push_back(fmt::format("The pet is {}; --pet chooses another{}.",
                                    quote(chosen->name()),
                                    generic.empty() ? "" : ", such as " + join(generic, ", ")));
  return *chosen;
}

}  // namespace

Draft from_d2(const Origin& origin) {
  Value tables = Value::table();
  Warnings for_run_to_give;
  d2::import_folder(origin.folder, {}, tables, for_run_to_give, origin.encoding);
  if (tables.find("monstats") == nullptr)
    throw InputError(origin.folder.string() + " has no monstats.txt");
  Draft draft;
  const std::vector<PetChoice> choices = pet_choices(tables);
  const PetChoice pet = choose_pet(choices, origin, draft);
  if (!pet.is_generic())
    draft.notes.push_back(
        fmt::format("{} has the AI {}, so it is given the generic pet's usual parameters.",
                    quote(pet.monster.name()), quote(pet.monster.text("AI"))));

  const auto enemy = std::ranges::find_if(choices, [&](const PetChoice& choice) {
    return !choice.skill && !choice.is_generic() && can_fight(choice.monster) &&
           choice.monster["petIgnore"] == 0;
  });
  draft.toml = fmt::format(
      fmt::runtime(pet_fight), fmt::arg("name", quote(pet.name())),
      fmt::arg("folder", origin.path_to(origin.folder)),
      fmt::arg("enemy", quote((enemy != choices.end() ? enemy->monster : pet.monster).name())),
      fmt::arg("origin",
               fmt::format(fmt::runtime(pet.skill ? "summon = {}, level = 10" : "monster = {}"),
                           quote(pet.name()))),
      fmt::arg("generic",
               pet.is_generic() ? "" : R"(, generic = true, mode_attack_type = "melee")"));
  return draft;
}

}  // namespace skirmish::init
