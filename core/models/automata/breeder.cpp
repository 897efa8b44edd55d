#include "core/models/automata/breeder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/models/automata/classes.hpp"

namespace skirmish::automata {
namespace {

/// What a server does with this class, and Skirmish does not.
void report_class(Setup& setup, const Row& row, const Location& named_at,
                  const TypeConfig& type_config, const ServerSettings& server) {
  constexpr int balgass = 349;
  constexpr int hunts_monsters = 100;
  const int number = type_config.monster_class;
  const auto report = [&](const char* what) {
    report_approximation(setup, named_at, class_text(number, row) + " " + what);
  };
  if (is_npc(number, row))
    report("can be hurt here; in MuEmu its class or a Level of 0 makes it an NPC, which can't be");
  if (row["Attribute"] == hunts_monsters)
    report("hunts players here; in the game the default AI hunts monsters if the Attribute is 100");
  if (number == balgass && type_config.map == crywolf_map)
    report(
        "fights without the contracts of Crywolf's altars here; in the game another elf may take "
        "the place of one who falls");
  const bool has_code =
      code_of(number).attack != OwnAttack::hit || adds_a_hit(number) || number == maya_class;
  if (has_code && (type_config.params.evaluator == Evaluator::webzen || server.later_season))
    report("attacks as in MuEmu's Season 6 here; this server is another, and its code may differ");
}

/// Where MuEmu's poison is not 3% at every other second.
void report_poisons(Setup& setup, const UnitType& type, const TypeConfig& type_config) {
  const Evaluator evaluator = type_config.params.evaluator;
  const bool has_ai_unit =
      std::ranges::any_of(type_config.ai, [](const AiUnit* unit) { return unit != nullptr; });
  const Symbol poisoned = setup.scenario().symbols.find("mu.poisoned");
  bool poisons = poisoned && std::ranges::count(type.own_skills, poisoned, &SkillDef::state) > 0;
  for (const SkillSlot& slot : type_config.skills) {
    for (const SkillElement* element : slot.unit->elements) {
      if (element->type != SkillEffect::poison) continue;
      poisons = true;
      if (element->magic <= 0 || !has_ai_unit || evaluator == Evaluator::webzen) continue;
      report_approximation(
          setup, type.where,
          fmt::format("the delayed poison of {} takes 3% of life here; from a monster with an AI "
                      "unit, MuEmu takes the monster's object number for the percentage, which is "
                      "often deadly",
                      setup.scenario().symbols.name(slot.unit->action)));
    }
  }
  if (poisons && evaluator == Evaluator::muemu) {
    report_approximation(
        setup, type.where,
        "a poison hurts every 2 seconds here, even if it is renewed; in MuEmu it hurts whenever an "
        "even number of its seconds is left, so frequent renewals weaken it, and an odd duration "
        "hurts once more");
  }
}

}  // namespace

void Breeder::adopt_class(Setup& setup, int monster_class, int map, const Location& named_at,
                          bool has_ai_unit, UnitType& type, TypeConfig& type_config) {
  const Row row(rows_.get("monster", monster_class, named_at));
  take_stats(row, rates_, has_ai_unit, type, type_config);
  take_custom_row(setup, monster_class, map, named_at, type);
  if (const std::string_view code = own_code_of(monster_class); !code.empty()) {
    report_approximation(setup, named_at,
                         fmt::format("{} has server code of its own that is not simulated: {}",
                                     class_text(monster_class, row), code));
  }
  type_config.nature = nature_of(monster_class, row);
  const Conduct conduct = type_config.nature.conduct;
  if (conduct == Conduct::trap) type.solid = false;
  accounts_.add("monster", monster_class, row, conduct == Conduct::trap);
  if (const Value* elite = rows_.find("elite", monster_class))
    accounts_.add("elite", monster_class, Row(*elite));
  type_config.monster_class = monster_class;
  type_config.map = map;
  report_class(setup, row, named_at, type_config, config_.server);
  type_config.skills = linker_.skills(setup, monster_class, type_config.params.evaluator);
  type_config.schedules = linker_.schedules(setup, monster_class, type_config.params.evaluator);
  if (monster_class == selupan_class && !has_ai_unit) {
    spellbook_.teach_selupan(setup, row, type, type_config);
  } else if (monster_class == selupan_class) {
    report_approximation(setup, named_at,
                         "Selupan has an AI unit here, so the code of his event is not simulated");
  } else if (!type_config.has_attack_skills() && (has_ai_unit || conduct != Conduct::passive)) {
    spellbook_.teach(setup, row, type, type_config);
  }
}

std::map<int, const Value*> Breeder::custom_rows(int monster_class) {
  const Value* rows = rows_.find("custom_monster", monster_class);
  return rows != nullptr ? numbered(*rows, "map") : std::map<int, const Value*>();
}

void Breeder::take_custom_row(Setup& setup, int monster_class, int map, const Location& named_at,
                              UnitType& type) {
  const std::map<int, const Value*> rows = custom_rows(monster_class);
  if (const auto row = rows.find(rows.contains(map) ? map : -1); row != rows.end()) {
    customise(Row(*row->second), type);
    accounts_.add("custom_monster", fmt::format("{}.map.{}", monster_class, row->first),
                  Row(*row->second));
  }
  if (map < 0 && rows.upper_bound(-1) != rows.end()) {
    setup.warn(named_at, "no-map",
               fmt::format("this monster is on no map, so the row of mu.custom_monster for map "
                           "{} does not count; a type names its map in `ai.map`",
                           rows.rbegin()->first));
  }
}

void Breeder::add_breed(Setup& setup, TypeId id, TypeConfig type_config, UnitType& type) {
  for (const AiUnit* unit : type_config.ai) {
    if (type_config.params.evaluator != Evaluator::spec) linker_.warn_of_hidden_rules(setup, unit);
  }
  if (type_config.ai[0] == nullptr) allow_default_ai(setup);
  if (type_config.routine != Routine::none && !std::exchange(config_.has_routines, true))
    config_.reasons.event_code = setup.reason("event_code");
  config_.widest_viewport = std::max(config_.widest_viewport, type_config.params.viewport.range);

  const auto& actions = config_.actions;
  type.actions = {actions.attack, actions.area_attack, actions.immunity, actions.reinforce,
                  actions.teleport};
  for (const SkillSlot& slot : type_config.skills) type.actions.push_back(slot.unit->action);
  for (const Spell& spell : type_config.spells) {
    if (spell.action && spell.action != actions.area_attack) type.actions.push_back(spell.action);
  }
  type.uses_skills = false;
  type.uses_damage = true;
  type.hears = notice_mask(NoticeKind::attacked, NoticeKind::message);
  type.asks_who_targets = false;
  type.formula = &formula_;
  config_.type_configs.add(id, std::move(type_config));
}

void Breeder::allow_default_ai(Setup& setup) {
  if (std::exchange(config_.has_default_ai, true)) return;
  const auto reason = [&](const char* name) { return setup.reason(name); };
  config_.instincts = {reason("rest"),   reason("wander"), reason("sees_enemy"),  reason("chase"),
                       reason("strike"), reason("no_way"), reason("lost_target"), reason("flee")};
}

void Breeder::add_minions(Setup& setup, TypeId summoner) {
  constexpr int most_alive = 1000;
  const TypeConfig own = config_.type_configs[summoner];
  const int first = first_minion_of(own.monster_class);
  if (first < 0 || !Spellbook::summons(own)) return;
  const Location where = setup.scenario().types[summoner].where;
  for (const int minion : {first, first + 1}) {
    if (rows_.find("monster", minion) == nullptr) {
      report_approximation(setup, where,
                           fmt::format("class {} summons class {}, but there is no mu.monster.{}",
                                       own.monster_class, minion, minion));
      continue;
    }
    UnitType type = setup.blank_type(fmt::format("mu.monster.{}", minion));
    TypeConfig type_config;
    type_config.params = own.params;
    adopt_class(setup, minion, own.map, where, false, type, type_config);
    type_config.nature.leash = 0;
    type_config.leaves_with_summoner = own.routine == Routine::selupan;
    // The spell gives them an Attribute of its own.
    type_config.nature.flees |= own.routine != Routine::selupan;
    add_breed(setup, static_cast<TypeId>(setup.scenario().types.size()), std::move(type_config),
              type);
    SkillDef call;
    call.name = setup.action(fmt::format("mu.summon.{}", minion));
    call.kind = SkillKind::summon;
    call.summon = setup.add_type(std::move(type), where);
    call.summon_cap = most_alive;
    setup.scenario().types[summoner].own_skills.push_back(call);
    setup.scenario().types[summoner].actions.push_back(call.name);
    config_.type_configs[summoner].summons.push_back(call.name);
  }
}

void Breeder::finish(Setup& setup) {
  for (const TypeId id : std::vector(config_.type_configs.types())) add_minions(setup, id);
  for (const TypeId id : config_.type_configs.types()) {
    const TypeConfig& type_config = config_.type_configs[id];
    UnitType& type = setup.scenario().types[id];
    if (type_config.nature.conduct == Conduct::trap || type_config.routine == Routine::maya)
      type.immunities.elements = ~0U;
    report_poisons(setup, type, type_config);
    if (!can_be_pushed(type_config.monster_class)) type.immunities.push = true;
    for (SkillDef& skill : type.own_skills) {
      if (skill.is_attack()) skill.amount = type.damage;
    }
  }
}

}  // namespace skirmish::automata
