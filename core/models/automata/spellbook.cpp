#include "core/models/automata/spellbook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/models/automata/classes.hpp"

namespace skirmish::automata {
namespace {

// The game's numbers.
enum SpellNumber : std::uint8_t {
  poison_spell = 1,
  meteorite = 2,
  lightning = 3,
  fire_ball = 4,
  ice = 7,
  evil_spirit = 9,
  power_wave = 11,
  energy_ball = 17,
  decay = 38,
  ice_storm = 39,
  monster_area_attack = 50,
  monster_summon = 200,
  wards_off_skills = 201,
  wards_off_hits = 202,
};

/// The spells whose victims a player's client names. MuEmu names none for a monster.
bool needs_a_client(int number) {
  return std::ranges::count(std::array{5, 8, 10, 12, 13, 14, 24, 47, 52, 55, 78}, number) > 0;
}

/// Whether that attack ever casts the spell at this place of a monster's list.
bool is_cast(OwnAttack attack, std::size_t place) {
  switch (attack) {
    case OwnAttack::hit:
      return false;
    case OwnAttack::first_spell:
    case OwnAttack::first_spell_or_hit:
    case OwnAttack::aimed_first_spell:
      return place == 0;
    case OwnAttack::second_spell:
      return place == 1;
    case OwnAttack::first_or_second_spell:
    case OwnAttack::mostly_second_spell:
      return place <= 1;
    case OwnAttack::spell_and_blast:
      return place >= 1 && place <= 6;
  }
  return false;
}

/// Its damage is filled in once the type's own keys are read.
SkillDef own_hit(Symbol name) {
  SkillDef skill;
  skill.name = name;
  skill.kind = SkillKind::ranged;
  return skill;
}

}  // namespace

void make_poison(Scenario& scenario, StateDef& state) {
  state.group = scenario.symbols.intern("mu.poison");
  state.period = scenario.ticks_for(2000);
  state.pulses = {{.kind = EffectKind::wound, .amount = 3, .percent = true}};
}

void Spellbook::teach(Setup& setup, const Row& row, UnitType& type, TypeConfig& type_config) {
  const int monster_class = type_config.monster_class;
  const int attack_type =
      row.has("AttackType") ? row["AttackType"] : code_of(monster_class).stock_attack_type;
  const std::vector<Lesson> lessons = lessons_for(row, attack_type, type_config);
  for (std::size_t place = 0; place < lessons.size(); ++place) {
    type_config.spells.push_back(is_cast(type_config.own_attack, place)
                                     ? spell_for(setup, row, lessons[place], type, type_config)
                                     : Spell());
    if (is_cast(type_config.own_attack, place))
      type_config.spells.back().number = lessons[place].number;
  }
  const auto report = [&](const char* what) {
    report_approximation(setup, row.where("AttackType"),
                         fmt::format("with an AttackType of {}, {} {}", attack_type,
                                     class_text(monster_class, row), what));
  };
  if (attack_type >= 100 && attack_type != 150)
    report("blasts one time in five here, as with 150; in MuEmu that attack does nothing");
  // The server takes these for the classes of players who cast by their energy.
  if (attack_type > 0 && (monster_class == 0 || monster_class == 3 || monster_class == 5))
    report("casts with its own damage here; in MuEmu it has only the spell's, from Skill.txt");
  if (lessons.empty() && type_config.own_attack != OwnAttack::hit) {
    setup.warn(row.where("AttackType"), "never-attacks",
               fmt::format("{} attacks with spells, but learns none while its AttackType is 0",
                           class_text(monster_class, row)));
  }
}

std::vector<Spellbook::Lesson> Spellbook::lessons_for(const Row& row, int attack_type,
                                                      TypeConfig& type_config) {
  const ClassCode code = code_of(type_config.monster_class);
  const Value* custom = rows_.find("custom_skill", type_config.monster_class);
  type_config.own_attack = code.attack;
  if (code.attack == OwnAttack::hit && custom != nullptr) {
    type_config.own_attack = OwnAttack::mostly_second_spell;
  } else if (code.attack == OwnAttack::hit && attack_type > 0 && attack_type < 100) {
    type_config.own_attack = OwnAttack::first_spell;
  }
  std::vector<Lesson> lessons;
  const auto learn = [&](int number, const Value* cell) {
    if (attack_type > 0 && number > 0 && std::ranges::count(lessons, number, &Lesson::number) == 0)
      lessons.push_back({number, cell});
  };
  learn(attack_type == 150 ? monster_area_attack : attack_type, row.cell("AttackType"));
  for (const int number : code.spells) learn(number, nullptr);
  if (custom == nullptr) return lessons;
  const Row given(*custom);
  accounts_.add("custom_skill", type_config.monster_class, given);
  for (const char* column : {"Skill1", "Skill2"}) learn(given[column], given.cell(column));
  return lessons;
}

// The areas are those of the stock Skill.txt.
Spell Spellbook::spell_for(Setup& setup, const Row& row, const Lesson& lesson, UnitType& type,
                           const TypeConfig& type_config) {
  using enum Spell::Form;
  const auto report = [&](const char* what) {
    report_approximation(setup, lesson.cell != nullptr ? lesson.cell->where() : row.where(),
                         fmt::format("the spell {} of {} {}", lesson.number,
                                     class_text(type_config.monster_class, row), what));
  };
  const auto afflicting = [&](const char* name, Stat resistance, int seconds) {
    return add_affliction(setup, name, resistance, seconds, type);
  };
  switch (lesson.number) {
    case poison_spell:
      return {on_target, 0, 1, afflicting("mu.spell.poison", Stat::resist_poison, 20)};
    case ice:
      return {on_target, 0, 1, afflicting("mu.spell.ice", Stat::resist_cold, 10)};
    case lightning:
      if (config_.server.lightning_pushes)
        report(
            "only hits here; in the game it also knocks its victim a tile, unless the server's "
            "DisableLightningEffect is 1");
      return {on_target};
    case meteorite:
    case fire_ball:
    case power_wave:
    case energy_ball:
      return {on_target};
    case evil_spirit:
      return {round_caster, 6, 10, config_.actions.area_attack};
    case monster_area_attack:
      return {round_caster, 6, 20, config_.actions.area_attack};
    case decay:
      return {round_aim, 4, 10, afflicting("mu.spell.decay", Stat::resist_poison, 10)};
    case ice_storm:
      return {round_aim, 4, 10, afflicting("mu.spell.ice_storm", Stat::resist_cold, 10)};
    case monster_summon:
      return {summon};
    case wards_off_skills:
      return {magic_immunity};
    case wards_off_hits:
      return {physical_immunity};
    default:
      break;
  }
  const bool is_muemus =
      type_config.params.evaluator == Evaluator::muemu && !config_.server.later_season;
  if (needs_a_client(lesson.number) && lesson.cell == nullptr) return {nothing};
  if (needs_a_client(lesson.number) && is_muemus) {
    report("does nothing here, as in MuEmu's published source; other builds may let it hit");
    return {nothing};
  }
  report("is a plain hit here; in the game it may have an area, a multiplier and an effect");
  return {on_target};
}

Symbol Spellbook::add_affliction(Setup& setup, const char* name, Stat resistance, int seconds,
                                 UnitType& type) {
  Scenario& scenario = setup.scenario();
  SkillDef skill = own_hit(setup.action(name));
  const bool poisons = resistance == Stat::resist_poison;
  skill.state = scenario.symbols.intern(poisons ? "mu.poisoned" : "mu.iced");
  skill.state_duration = scenario.ticks_for(std::int64_t{seconds} * 1000);
  StateDef& state = setup.edit_state(skill.state);
  if (poisons) {
    make_poison(scenario, state);
  } else {
    // A player's step takes 700 ms in place of 400.
    state.modify[Stat::speed_percent] = -certain * 3 / 7;
  }
  formula_.add_rule(skill.name, {.resistance = resistance});
  type.own_skills.push_back(skill);
  return skill.name;
}

void Spellbook::teach_selupan(Setup& setup, const Row& row, UnitType& type,
                              TypeConfig& type_config) {
  Symbols& symbols = setup.scenario().symbols;
  const auto hit = [&](const char* name, int percent) {
    formula_.add_rule(symbols.intern(name), {.damage_percent = percent});
    return type.own_skills.emplace_back(own_hit(symbols.intern(name))).name;
  };
  config_.selupan = {hit("mu.selupan.fall", 250), hit("mu.selupan.poison", 200),
                     hit("mu.selupan.ice_storm", 220), hit("mu.selupan.ice_strike", 230),
                     symbols.intern("mu.selupan.rage")};
  setup.edit_state(config_.selupan.rage).modify[Stat::attack] = 1;
  type_config.routine = Routine::selupan;
  report_approximation(setup, row.where(),
                       "Selupan fights from his spawn on here; in the game he appears only once "
                       "the players have destroyed his spider eggs");
  if (type_config.skills.empty()) {
    setup.warn(row.where(), "never-attacks",
               fmt::format("{} attacks only by his row of mu.skill, and has none",
                           class_text(selupan_class, row)));
  }
  constexpr int place_of_rage = 9;
  for (const SkillSlot& slot : type_config.skills) {
    const auto may_fail = [](const SkillElement* element) { return element->success_rate < 99; };
    if (slot.place == place_of_rage && std::ranges::any_of(slot.unit->elements, may_fail))
      report_approximation(setup, row.where(),
                           "Selupan's rage never fails here; in the game a failed roll leaves the "
                           "bonus of the last that succeeded");
  }
  if (type.hp > limits::amount / 100) {
    report_approximation(
        setup, row.where("HP"),
        fmt::format("Selupan's patterns go by his life here; in MuEmu that sum overflows while he "
                    "has more than {}",
                    limits::amount / 100));
  }
}

bool Spellbook::summons(const TypeConfig& type_config) {
  return type_config.routine == Routine::selupan ||
         std::ranges::count(type_config.spells, Spell::Form::summon, &Spell::form) > 0;
}

}  // namespace skirmish::automata
