#include "core/models/automata/linker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/models/automata/schedule.hpp"

namespace skirmish::automata {
namespace {

constexpr std::size_t most_rules = 30;

bool is_one_of(int value, std::initializer_list<int> values) {
  return std::find(values.begin(), values.end(), value) != values.end();
}

/// Servers compare delays as unsigned numbers, so -1 never ends.
Milliseconds delay_of(const Row& row) { return row["DelayTime"] < 0 ? forever : row["DelayTime"]; }

void check_element(Setup& setup, int id, const Row& row, const AiElement& element) {
  const Map& map = setup.scenario().map;
  const bool has_place = element.type == ElementType::move_to ||
                         element.type == ElementType::teleport ||
                         element.type == ElementType::area_attack;
  if (has_place && !map.contains({element.x, element.y})) {
    setup.require_floor({element.x, element.y}, row.where("X"),
                        fmt::format("the aim of mu.element.{}", id));
  }
  const Tile aim{element.x, element.y};
  if (has_place && element.type != ElementType::area_attack &&
      (!map.walkable(aim) || map.safe(aim))) {
    setup.warn(row.where("X"), fmt::format("the aim of mu.element.{} is in a {}", id,
                                           map.safe(aim) ? "safe zone" : "wall"));
  }
  if (element.type == ElementType::change_ai && (element.x < 0 || element.x > 3)) {
    throw InputError(row.where("X"),
                     fmt::format("\"X\" of an AI change must be 0 for StartAI or 1 to 3 for "
                                 "AI1 to AI3, not {}",
                                 element.x));
  }
  if (!is_one_of(row["Type"],
                 {1, 11, 12, 13, 21, 22, 23, 31, 32, 41, 51, 62, 64, 65, 66, 67, 68})) {
    setup.warn(row.where("Type"),
               fmt::format("element type {} has no known effect, and does nothing", row["Type"]));
  }
}

}  // namespace

std::string_view reason_for(Transition type) {
  constexpr std::array<std::string_view, 13> reasons{
      "no_enemy",     "in_enemy",    "out_enemy",   "",          "dec_hp",
      "dec_hp_per",   "immediately", "agro_up",     "agro_down", "",
      "group_summon", "group_heal",  "support_heal"};
  return reasons[static_cast<std::size_t>(type)];
}

const AiUnit* Linker::unit(Setup& setup, int id, const Location& named_at) {
  if (id <= 0) return nullptr;
  if (units_.contains(id)) return &units_[id];
  const Row row(rows_.get("unit", id, named_at));
  AiUnit& unit = units_[id];
  unit.number = id;
  unit.delay = delay_of(row);
  unit.automaton = automaton(setup, row["Automata"], row.where("Automata"));
  std::size_t state = 0;
  for (const char* column : {"ElementNormal", "ElementMove", "ElementAttack", "ElementHeal",
                             "ElementAvoid", "ElementHelp", "ElementSpecial", "ElementEvent"}) {
    unit.elements[state++] = element(setup, row[column], row.where(column));
  }
  return by_number_[static_cast<std::size_t>(id)] = &unit;
}

const Automaton* Linker::automaton(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (automata_.contains(id)) return &automata_[id];
  Symbols& symbols = setup.scenario().symbols;
  const Value& table = rows_.get("automata", id, named_at);
  Automaton& automaton = automata_[id];
  for (const auto& [state, bucket] : numbered(table, "state")) {
    std::size_t count = 0;
    for (const auto& [priority, entry] : numbered(*bucket, "priority")) {
      const std::vector<Input> ties = Input(*entry).one_or_more();
      for (std::size_t i = 0; i < ties.size(); ++i) {
        const Row row(ties[i].value());
        if (++count > most_rules) {
          throw InputError(row.where(),
                           fmt::format("state {} of automaton {} has more than {} rules", state, id,
                                       most_rules));
        }
        const auto type = static_cast<Transition>(row["TransitionType"]);
        if (reason_for(type).empty()) {
          setup.warn(row.where("TransitionType"),
                     fmt::format("a rule of type {} never fires", row["TransitionType"]));
          continue;
        }
        if (row["TransitionValue"] < 0 && is_one_of(row["TransitionType"], {4, 5, 8, 11, 12})) {
          setup.warn(row.where("TransitionValue"),
                     "this rule never fires: its type needs a \"TransitionValue\"");
        }
        const std::string name =
            fmt::format("mu.automata.{}.state.{}.priority.{}{}", id, state, priority,
                        ties.size() > 1 ? fmt::format(".{}", i) : "");
        automaton[static_cast<std::size_t>(state)].push_back(
            {type, static_cast<State>(row["NextState"]), row["TransitionRate"],
             row["TransitionValue"], delay_of(row), symbols.intern(name),
             symbols.find(reason_for(type))});
      }
    }
  }
  return &automaton;
}

const AiElement* Linker::element(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (elements_.contains(id)) return &elements_[id];
  const Row row(rows_.get("element", id, named_at));
  AiElement& element = elements_[id];
  element = {static_cast<ElementType>(row["Type"]), row["SuccessRate"], row["TargetType"], row["X"],
             row["Y"]};
  check_element(setup, id, row, element);
  if (element.type == ElementType::change_ai)
    rows_.get("group", element.target_type, row.where("TargetType"));
  return &element;
}

std::vector<SkillSlot> Linker::skills(Setup& setup, int monster_class) {
  std::vector<SkillSlot> slots;
  const Value* cells = rows_.find("skill", monster_class);
  if (cells == nullptr) return slots;
  const Row row(*cells);
  for (int slot = 1; slot <= 10; ++slot) {
    const int type = row[fmt::format("Type{}", slot)];
    const std::string column = fmt::format("Unit{}", slot);
    if ((type < 0) != (row[column] < 0)) {
      setup.warn(row.where(),
                 fmt::format("skill slot {0} is unused: it needs both Type{0} and Unit{0}", slot));
    }
    if (type >= 0 && row[column] >= 0)
      slots.push_back({type, skill_unit(setup, row[column], row.where(column))});
  }
  return slots;
}

const SkillUnit* Linker::skill_unit(Setup& setup, int id, const Location& named_at) {
  if (skill_units_.contains(id)) return &skill_units_[id];
  const Row row(rows_.get("skill_unit", id, named_at));
  SkillUnit& unit = skill_units_[id];
  unit = {setup.action(fmt::format("mu.skill_unit.{}", id)),
          row["TargetType"],
          static_cast<Scope>(row["ScopeType"]),
          row["ScopeValue"],
          {}};
  for (const char* column : {"Slot1", "Slot2", "Slot3", "Slot4", "Slot5"}) {
    if (const SkillElement* element = skill_element(setup, row[column], row.where(column))) {
      unit.elements.push_back(element);
    }
  }
  return &unit;
}

const SkillElement* Linker::skill_element(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (skill_elements_.contains(id)) return &skill_elements_[id];
  const Row row(rows_.get("skill_element", id, named_at));
  const int type = row["Type"];
  if (is_one_of(type, {1, 4, 7})) return nullptr;  // Nothing; AG; durability.
  if (!is_one_of(type, {0, 2, 3, 5, 6, 8, 9, 14, 16, 17, 18, 19, 20, 21})) {
    if (unknown_effects_.insert(type).second) {
      setup.warn(row.where("Type"),
                 fmt::format("skill element type {} has no known effect, and does nothing", type));
    }
    return nullptr;
  }
  SkillElement& element = skill_elements_[id];
  element = {static_cast<SkillEffect>(type),
             row["SuccessRate"],
             row["ContinuanceTime"],
             row["IncAndDecType"],
             row["IncAndDecValue"],
             row["NullifiedMagic"],
             {}};
  add_state(setup, id, element, row.where());
  return &element;
}

void Linker::add_state(Setup& setup, int id, SkillElement& element, const Location& where) {
  Scenario& scenario = setup.scenario();
  StateDef state;
  std::string group;
  switch (element.type) {
    case SkillEffect::stun:
      group = "stun";
      state.stun = true;
      break;
    case SkillEffect::life:
    case SkillEffect::mana:
      if (!element.repeats()) return;
      group = element.type == SkillEffect::life ? "life" : "mana";
      state.period = scenario.ticks_for(1000);
      state.pulses = {element.change_effect()};
      break;
    case SkillEffect::defence:
      group = "defence";
      state.modify[Stat::defence] = 1;
      break;
    case SkillEffect::damage:
      group = "damage";
      state.modify[Stat::attack] = state.modify[Stat::magic_attack] = 1;
      break;
    case SkillEffect::skill_immunity:
      group = "skill_immunity";
      state.immune_plain = true;
      for (const SkillDef& skill : scenario.skills) {
        const auto number = skill_numbers_.find(skill.name);
        const bool plain = skill.element == Element::physical && skill.cost == 0;
        if (number == skill_numbers_.end() ? plain : number->second == element.magic)
          state.immune_to.push_back(skill.name);
      }
      break;
    case SkillEffect::poison:
      group = "poison";
      state.period = scenario.ticks_for(2000);
      state.pulses = {{.kind = EffectKind::wound, .amount = 3, .percent = true}};
      break;
    case SkillEffect::full_immunity:
      group = "immunity";
      state.immune_physical = state.immune_magic = true;
      break;
    default:
      return;
  }
  state.group = scenario.symbols.intern("mu." + group);
  state.name = element.state = scenario.symbols.intern(fmt::format("mu.{}.{}", group, id));
  setup.add_state(std::move(state), where);
}

const Schedule* Linker::schedule(Setup& setup, int monster_class) {
  if (schedules_.contains(monster_class)) return &schedules_[monster_class];
  const std::vector<Row> rules = rows_.select("rule", "Monster", monster_class);
  if (rules.empty()) return nullptr;
  const Row& row = rules.back();
  for (std::size_t i = 0; i + 1 < rules.size(); ++i) {
    setup.warn(rules[i].where(), "this rule never applies: the last one for a monster decides");
  }
  Schedule& schedule = schedules_[monster_class];
  schedule.unit = unit(setup, row["Unit"], row.where("Unit"));
  if (row["Condition"] != 1) {
    setup.warn(
        row.where("Condition"),
        fmt::format("condition {} never holds; only 1, the calendar, does", row["Condition"]));
    return &schedule;
  }
  for (const char* column : {"Month", "Day", "WeekDay"}) {
    if (row[column] == 0)
      setup.warn(row.where(column),
                 fmt::format("\"{}\" counts from 1, so 0 never matches; -1 matches all", column));
  }
  const Scenario& scenario = setup.scenario();
  constexpr std::int64_t longest_ms = 10LL * 366 * 24 * 3600 * 1000;
  if (std::int64_t{scenario.ticks} * scenario.tick_ms > longest_ms) {
    throw InputError(row.where(), "a run with schedule rules can span at most ten years");
  }
  const CalendarRule rule{{row["Month"], row["Day"], row["WeekDay"], row["Hour"], row["Minute"]},
                          std::max(row["WaitTime"], 0),
                          std::max(row["ContinuanceTime"], 0)};
  schedule.changes = override_ticks(rule, clock_, scenario.ticks, scenario.tick_ms);
  return &schedule;
}

}  // namespace skirmish::automata
