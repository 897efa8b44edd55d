#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/generic_pet.hpp"
#include "core/games/trial.hpp"
#include "core/models/pet/tables/hirelings.hpp"
#include "core/models/pet/tables/routines.hpp"
#include "core/models/pet/tables/summoning.hpp"

namespace skirmish::init {
namespace {

constexpr const char* pet_fight = R"(# {name} and its boss meet a pack of {enemy}.
{encoding}ticks = 6000
stop = "one_side_left"

[import]
d2 = {folders}

[map]
size = [90, 40]

[factions]
heroes = {{ monsters = "aggressive" }}
monsters = {{ heroes = "aggressive" }}

[d2]
difficulty = "{difficulty}"

# Formulas read the boss's level, and its skills: skills = {{ "Some Mastery" = 10 }}
[d2.boss.boss]
level = {level}
{weapon}
[skills.bolt]
kind = "ranged"
element = "{element}"
range = 14
damage = [{least}, {most}]
cooldown_ms = 1000

[types.boss]
model = "script"
hp = {hp}
level = {level}
speed = 6
skills = ["bolt"]
ai = {{ fight = true }}

[types.pet]
model = "pet"
ai = {{ {origin}, boss = "boss" }}

[types.enemy]
model = "pet"
level = {level}
ai = {{ monster = {enemy} }}

[[spawn]]
name = "boss"
type = "boss"
faction = "heroes"
at = [40, 20]

[[spawn]]
name = "pet"
type = "pet"
faction = "heroes"
at = [44, 22]

[[spawn]]
name = "enemies"
type = "enemy"
faction = "monsters"
count = {count}
at = [48, 20]
radius = 19
)";

bool can_fight(const pet::Row& monster) { return monster["A1MaxD"] > 0 && monster["Velocity"] > 0; }

/// Summoned monsters come first.
std::vector<PetChoice> pet_choices(const Value& tables) {
  std::vector<PetChoice> choices;
  std::map<std::string, pet::Row> monsters;
  for (const Value& row : d2::rows_of(tables, "monstats"))
    monsters[lowercase(row.key())] = pet::Row(row);
  for (const Value& row : d2::rows_of(tables, "skills")) {
    const auto summoned = monsters.find(lowercase(pet::Row(row).text("summon")));
    if (summoned != monsters.end()) choices.push_back({summoned->second, pet::Row(row)});
  }
  for (const Value& row : d2::rows_of(tables, "monstats")) {
    if (row.key().find('#') == std::string::npos) choices.push_back({pet::Row(row), {}});
  }
  return choices;
}

/// Throws if the name is that of a skill that summons no monster.
void require_summon(const Value& tables, const std::string& name) {
  for (const Value& cells : d2::rows_of(tables, "skills")) {
    const pet::Row row(cells);
    if (lowercase(row.name()) != lowercase(name)) continue;
    if (row.text("summon").empty())
      throw InputError(row.where(), quote(row.name()) + " has no summon, so it makes no pet");
    throw InputError(row.where("summon"),
                     fmt::format("summon of {} is {}, which is no row of monstats",
                                 quote(row.name()), quote(row.text("summon"))));
  }
}

PetChoice choose_pet(const Value& tables, const std::vector<PetChoice>& choices,
                     const Origin& origin, Draft& draft) {
  std::vector<std::string> names;
  std::vector<std::string> generic;
  for (const PetChoice& choice : choices) {
    if (origin.pet && lowercase(*origin.pet) == lowercase(choice.name()) && choice.skill)
      return choice;
    names.push_back(choice.name());
    if (choice.is_generic() && std::ranges::count(generic, choice.monster.name()) == 0)
      generic.push_back(choice.monster.name());
  }
  const auto chosen = std::ranges::find_if(choices, [&](const PetChoice& choice) {
    if (origin.pet) return lowercase(*origin.pet) == lowercase(choice.monster.name());
    return generic.empty() ? can_fight(choice.monster) : choice.is_generic();
  });
  if (chosen == choices.end()) {
    if (origin.pet) require_summon(tables, *origin.pet);
    throw InputError(origin.pet ? "no summoning skill or monster is called " + quote(*origin.pet) +
                                      suggestion(*origin.pet, names)
                                : path_text(origin.folder) + " has no monster that could be a pet");
  }
  if (!origin.pet) {
    draft.notes.push_back(fmt::format("The pet is {}; --pet chooses another{}.",
                                      quote(chosen->name()),
                                      generic.empty() ? "" : ", such as " + join(generic, ", ")));
  }
  return *chosen;
}

pet::Row choose_enemy(const std::vector<PetChoice>& choices, const PetChoice& pet,
                      const Origin& origin, Draft& draft) {
  std::vector<std::string> names;
  for (const PetChoice& choice : choices) {
    const pet::Row& row = choice.monster;
    if (choice.skill) continue;
    names.push_back(row.name());
    if (origin.enemy && lowercase(*origin.enemy) == lowercase(row.name())) return row;
    if (origin.enemy || choice.is_generic() || !can_fight(row) || row["petIgnore"] != 0 ||
        row.name() == pet.monster.name())
      continue;
    draft.notes.push_back(
        fmt::format("The enemy is {}; --enemy chooses another.", quote(row.name())));
    return row;
  }
  if (origin.enemy)
    throw InputError("no monster is called " + quote(*origin.enemy) +
                     suggestion(*origin.enemy, names));
  return pet.monster;
}

/// The numbers of the fight.
struct PetFight {
  PetChoice pet;
  pet::Row enemy;
  std::size_t difficulty = 0;
  int level = 1;
  std::string cells = {};
  Element element = Element::magic;
  std::int64_t bolt = 1;
  std::int64_t hp = 1;
  std::int64_t count = 6;

  [[nodiscard]] int skill_level() const { return std::max(level / 3, 1); }

  [[nodiscard]] bool is_made_of_an_item() const {
    return pet.skill["srvdofunc"] == pet::routine::iron_golem;
  }

  [[nodiscard]] std::string pet_keys() const {
    if (pet.hireling) return fmt::format("hireling = {}", *pet.hireling);
    if (!pet.skill) return "monster = " + quote(pet.name());
    return fmt::format("summon = {}, level = {}{}", quote(pet.name()), skill_level(),
                       is_made_of_an_item() ? ", gear = {}" : "");
  }

  /// A blade strikes with its boss's.
  [[nodiscard]] std::string weapon() const {
    if (pet::trap_kind(pet.monster) != pet::Trap::Kind::blade) return "";
    return fmt::format("stats = {{ mindamage = {}, maxdamage = {}, tohit = {} }}  # made up\n",
                       level / 2, level, 20 * level);
  }

  [[nodiscard]] std::string toml(const Origin& origin) const {
    return fmt::format(fmt::runtime(pet_fight), fmt::arg("name", quote(pet.name())),
                       fmt::arg("encoding", origin.encoding_line()),
                       fmt::arg("folders", origin.imports()),
                       fmt::arg("enemy", quote(enemy.name())),
                       fmt::arg("difficulty", choices(pet::Difficulty{})[difficulty]),
                       fmt::arg("level", level), fmt::arg("element", word_for(element)),
                       fmt::arg("least", bolt - bolt / 2),
                       fmt::arg("most", std::min(bolt + bolt / 2, limits::amount)),
                       fmt::arg("hp", hp), fmt::arg("count", count), fmt::arg("weapon", weapon()),
                       fmt::arg("origin", pet_keys())) +
           cells;
  }
};

/// The highest that monlvl.txt has, up to the one that is usual for the difficulty.
int usual_level(const Value& tables, std::size_t difficulty) {
  const int usual = std::array{30, 60, 84}[difficulty];
  const Value* levels = tables.find("monlvl");
  for (int level = usual; level > 0 && levels != nullptr; --level) {
    if (levels->find(std::to_string(level)) != nullptr) return level;
  }
  return usual;
}

/// Of the mercenaries that are this monster, the first that is hired in the highest difficulty up
/// to the fight's, unless one is `wanted`.
void choose_hireling(pet::Rows& rows, std::optional<int> wanted, PetFight& fight, Draft& draft) {
  std::vector<std::string> ids;
  int best = 0;
  for (const int id : pet::hireling_ids(rows)) {
    const pet::Hireling hireling(rows, id, fight.level, {});
    if (hireling.monster().name() != fight.pet.monster.name()) continue;
    ids.push_back(std::to_string(id));
    const int hired_in = hireling.row()["Difficulty"];
    const bool is_better = !fight.pet.hireling ||
                           (hired_in > best && hired_in <= static_cast<int>(fight.difficulty) + 1);
    if (wanted ? id != *wanted : !is_better) continue;
    best = hired_in;
    fight.pet.hireling = id;
    fight.pet.hired_with = hireling.skills();
  }
  if (fight.pet.hireling) {
    draft.notes.push_back(fmt::format(
        "The mercenary has the Id {} in hireling.txt, which has {} for {}; --pet takes those too.",
        *fight.pet.hireling, join(ids, ", "), quote(fight.pet.name())));
  } else if (lowercase(fight.pet.monster.text("AI")) == "hireable") {
    throw InputError(fight.pet.monster.where(),
                     quote(fight.pet.name()) +
                         " is a mercenary, but hireling.txt is missing or has no "
                         "row of its Class; name a folder that has one with --base");
  }
}

/// The boss fells an enemy in some six bolts, by the element that it resists least.
void arm_boss(const UnitType& enemy, PetFight& fight) {
  for (std::size_t i = 0; i < choices(Element{}).size(); ++i) {
    const auto element = static_cast<Element>(i);
    if (enemy.stats[resistance_to(element)] < enemy.stats[resistance_to(fight.element)])
      fight.element = element;
  }
  fight.bolt =
      std::clamp<std::int64_t>(enemy.hp / 6 + enemy.hp_regen.between(0, 1), 1, limits::amount);
}

/// Finds a pack that gets at the boss, and then the life with which the boss wins most fights.
void balance(const Trial& trial, PetFight& fight, Draft& draft) {
  constexpr int seeds = 20;
  constexpr std::int64_t largest_pack = 24;
  const auto outcome = [&](std::int64_t hp) {
    return trial.run(
        "heroes", seeds,
        {fmt::format("types.boss.hp={}", hp), fmt::format("spawn.enemies.count={}", fight.count)});
  };
  while (fight.count < largest_pack && outcome(1).losses < seeds * 9 / 10) fight.count *= 2;
  fight.hp = least_enough(1, limits::amount,
                          [&](std::int64_t hp) { return outcome(hp).losses <= seeds * 3 / 10; });
  const Trial::Outcome result = outcome(fight.hp);
  draft.notes.push_back(fmt::format(
      "The boss is made up. With its {} life, its side wins {} and loses {} of the seeds 1..{}.",
      fight.hp, result.wins, result.losses, seeds));
}

}  // namespace

Draft from_d2(const Origin& origin, const Registry& registry) {
  Value tables = Value::table();
  Warnings for_run_to_give;
  for (const std::filesystem::path& base : origin.bases)
    d2::import_folder(base, {}, tables, for_run_to_give, origin.encoding);
  d2::import_folder(origin.folder, {}, tables, for_run_to_give, origin.encoding);
  const std::string advice =
      "; if the mod holds only some tables, name the stock folder with --base";
  if (tables.find("monstats") == nullptr)
    throw InputError(path_text(origin.folder) + " has no monstats.txt" + advice);

  Scenario none;
  Setup setup(none, tables, registry, for_run_to_give);
  TableReader section(Input(tables, "d2"), "");
  pet::Rows rows(setup, section);
  Draft draft;
  const std::vector<PetChoice> choices = pet_choices(tables);
  std::optional<int> wanted_id;
  if (const auto number = parse_integer(origin.pet.value_or("")))
    wanted_id = static_cast<int>(std::clamp<std::int64_t>(*number, -1, 1'000'000));
  PetFight fight{
      wanted_id ? PetChoice{pet::Hireling(rows, *wanted_id, 1, Location::in("--pet")).monster(), {}}
                : choose_pet(tables, choices, origin, draft),
      {}};
  fight.enemy = choose_enemy(choices, fight.pet, origin, draft);
  const Value difficulty =
      Value::text(lowercase(origin.difficulty.value_or("normal")), Location::in("--difficulty"));
  fight.difficulty =
      static_cast<std::size_t>(Input(difficulty, "difficulty").choice<pet::Difficulty>());
  fight.level = origin.level.value_or(usual_level(tables, fight.difficulty));
  if (const Value* levels = tables.find("monlvl");
      origin.level && levels != nullptr && !levels->children().empty() &&
      levels->find(std::to_string(fight.level)) == nullptr)
    throw InputError(fmt::format("--level is {}, but monlvl.txt has no such row; its last is {}",
                                 fight.level, levels->children().back().key()));
  (void)rows.find("monstats", fight.pet.monster.name());  // Checks its cells.
  if (!fight.pet.skill) choose_hireling(rows, wanted_id, fight, draft);
  if (fight.is_made_of_an_item())
    draft.notes.emplace_back(
        "The golem is made of an item without stats. Put an item's stats in its \"gear\".");
  if (!fight.pet.is_generic() && !pet::trap_kind(fight.pet.monster)) {
    const Draft cells = generic_cells(rows, fight.pet, fight.skill_level(), fight.difficulty);
    fight.cells = cells.toml;
    draft.notes.insert(draft.notes.end(), cells.notes.begin(), cells.notes.end());
  }
  try {
    arm_boss(Trial(fight.toml(origin), origin, registry).type("enemy"), fight);
  } catch (const InputError& error) {
    throw InputError(error.where, error.cause + (tables.find("monlvl") == nullptr ? advice : ""));
  }
  balance(Trial(fight.toml(origin), origin, registry), fight, draft);
  draft.toml = fight.toml(origin);
  return draft;
}

}  // namespace skirmish::init
