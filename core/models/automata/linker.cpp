#include "core/models/automata/linker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/models/automata/schedule.hpp"
#include "core/models/automata/spellbook.hpp"

namespace skirmish::automata {
namespace {

bool is_one_of(int value, std::initializer_list<int> values) {
  return std::find(values.begin(), values.end(), value) != values.end();
}

/// Servers compare delays as unsigned numbers, so -1 never ends.
Milliseconds delay_of(const Row& row) { return row["DelayTime"] < 0 ? forever : row["DelayTime"]; }

/// Only the types that compare life, aggro or a distance look at their value.
int value_of(const RuleRow& rule) {
  return is_one_of(static_cast<int>(rule.type()), {4, 5, 7, 8, 11, 12})
             ? rule.row["TransitionValue"]
             : rule.row.peek("TransitionValue");
}

void check_element(Setup& setup, int id, const Row& row, const AiElement& element) {
  const Map& map = setup.scenario().map;
  const Tile aim{element.x, element.y};
  const bool has_place = element.type == ElementType::move_to ||
                         element.type == ElementType::teleport ||
                         element.type == ElementType::area_attack;
  if (has_place && !map.contains(aim))
    setup.require_floor(aim, row.where("X"), fmt::format("the aim of mu.element.{}", id));
  if (has_place && element.type != ElementType::area_attack &&
      (!map.walkable(aim) || map.safe(aim))) {
    setup.warn(row.where("X"), "blocked-place",
               fmt::format("the aim of mu.element.{} is in a {}", id,
                           map.safe(aim) ? "safe zone" : "wall"));
  }
  if (element.type == ElementType::change_ai && (element.x < 0 || element.x > 3)) {
    throw InputError(row.where("X"),
                     fmt::format("\"X\" of an AI change must be 0 for StartAI or 1 to 3 for "
                                 "AI1 to AI3, not {}",
                                 element.x));
  }
  if (!is_known_element(row["Type"])) {
    report_approximation(
        setup, row.where("Type"),
        fmt::format("element type {} has no known effect, and does nothing", row["Type"]));
  }
}

/// What a server does for a type of skill element that does nothing here. Empty if it does nothing
/// either.
std::string unsimulated_effect(int type) {
  if (type == 4) return "changes a player's AG, which is not simulated";
  if (type == 7) return "wears down a piece of a player's armour, which is not simulated";
  return type == 1
             ? ""
             : "has no known effect, and does nothing; other servers than MuEmu may give it one";
}

/// In MuEmu a repeat is a share that its strength gives, and a modifier counts down.
void add_muemu_states(Setup& setup, StateDef state, const std::string& name, SkillElement& element,
                      const Location& where) {
  Scenario& scenario = setup.scenario();
  for (const bool gain : {true, false}) {
    state.name = element.muemu_states[gain ? 0 : 1] =
        scenario.symbols.intern(name + (gain ? ".gain" : ".loss"));
    state.period = scenario.ticks_for(1000);
    state.fades = state.pulses.empty();
    for (Effect& pulse : state.pulses) {
      const bool life = element.type == SkillEffect::life;
      const EffectKind on_life = gain ? EffectKind::heal : EffectKind::drain;
      pulse = {.kind = life ? on_life : EffectKind::mana,
               .amount = life || gain ? 1 : -1,
               .percent = true};
    }
    setup.add_state(state, where);
  }
}

}  // namespace

bool Linker::is_dropped(Setup& setup, const std::string& table, int id, const Location& named_at,
                        Evaluator evaluator) const {
  if (evaluator != Evaluator::muemu || later_season_ || id < muemu_limit(table)) return false;
  setup.warn(named_at, "out-of-range",
             fmt::format("MuEmu drops every mu.{} from {} on, so {} counts as none", table,
                         muemu_limit(table), id));
  return true;
}

const AiUnit* Linker::unit(Setup& setup, int id, const Location& named_at) {
  if (id <= 0) return nullptr;
  if (units_.contains(id)) return &units_[id];
  const Value* cells = rows_.follow("unit", id, named_at);
  if (cells == nullptr) return nullptr;
  const Row row(*cells);
  accounts_.add("unit", id, row);
  AiUnit& unit = units_[id];
  unit.number = id;
  unit.delay = delay_of(row);
  unit.automaton = automaton(setup, row["Automata"], row.where("Automata"));
  if (unit.automaton != nullptr) unit.sure_rules = find_sure_rules(*unit.automaton);
  for (std::size_t state = 0; const char* column : element_columns)
    unit.elements[state++] = element(setup, row[column], row.where(column));
  return by_number_[static_cast<std::size_t>(id)] = &unit;
}

const Automaton* Linker::automaton(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (automata_.contains(id)) return &automata_[id];
  Symbols& symbols = setup.scenario().symbols;
  const Value* table = rows_.follow("automata", id, named_at);
  if (table == nullptr) return nullptr;
  Automaton& automaton = automata_[id];
  for (const RuleRow& rule : rule_rows(*table)) {
    const Row& row = rule.row;
    accounts_.add("automata", rule.name.substr(std::size("mu.automata")), row);
    if (const auto excess = rule.excess()) throw InputError(excess->where, excess->message);
    const std::uint32_t probe = setup.rule(rule.name, row.where());
    if (const auto impossibility = rule.impossibility()) setup.warnings().push_back(*impossibility);
    if (reason_for(rule.type()).empty()) continue;
    const std::optional<Finding> concealment = rule.concealment();
    if (concealment) hidden_rules_[&automaton].push_back(*concealment);
    automaton[static_cast<std::size_t>(rule.state)].push_back(
        {rule.type(), static_cast<State>(row["NextState"]), row["TransitionRate"], value_of(rule),
         delay_of(row), symbols.intern(rule.name), symbols.find(reason_for(rule.type())), probe,
         concealment.has_value()});
  }
  return &automaton;
}

const AiElement* Linker::element(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (elements_.contains(id)) return &elements_[id];
  const Value* cells = rows_.follow("element", id, named_at);
  if (cells == nullptr) return nullptr;
  const Row row(*cells);
  accounts_.add("element", id, row);
  AiElement& element = elements_[id];
  element = {static_cast<ElementType>(row["Type"]), row["SuccessRate"], row["TargetType"], row["X"],
             row["Y"]};
  check_element(setup, id, row, element);
  if (element.type == ElementType::change_ai)
    rows_.follow("group", element.target_type, row.where("TargetType"));
  return &element;
}

std::vector<SkillSlot> Linker::skills(Setup& setup, int monster_class, Evaluator evaluator) {
  std::vector<SkillSlot> slots;
  const Value* cells = rows_.find("skill", monster_class);
  if (cells == nullptr) return slots;
  const Row row(*cells);
  accounts_.add("skill", monster_class, row);
  for (int slot = 1; slot <= 10; ++slot) {
    const int type = row[fmt::format("Type{}", slot)];
    const std::string column = fmt::format("Unit{}", slot);
    if ((type < 0) != (row[column] < 0)) {
      setup.warn(row.where(), "half-slot",
                 fmt::format("skill slot {0} is unused: it needs both Type{0} and Unit{0}", slot));
    }
    if (type < 0 || row[column] < 0) continue;
    if (const SkillUnit* unit = skill_unit(setup, row[column], row.where(column), evaluator))
      slots.push_back({type, unit, slot - 1});
  }
  return slots;
}

const SkillUnit* Linker::skill_unit(Setup& setup, int id, const Location& named_at,
                                    Evaluator evaluator) {
  if (is_dropped(setup, "skill_unit", id, named_at, evaluator)) return nullptr;
  if (skill_units_.contains({id, evaluator})) return &skill_units_[{id, evaluator}];
  const Value* cells = rows_.follow("skill_unit", id, named_at);
  if (cells == nullptr) return nullptr;
  const Row row(*cells);
  accounts_.add("skill_unit", id, row);
  SkillUnit& unit = skill_units_[{id, evaluator}];
  const bool has_shape = row["ScopeType"] <= (evaluator == Evaluator::webzen ? 3 : 1);
  if (!has_shape)
    report_approximation(
        setup, row.where("ScopeType"),
        fmt::format("scope type {} has no known shape, so mu.skill_unit.{} reaches one recipient; "
                    "in the game it may reach an area",
                    row["ScopeType"], id));
  unit = {setup.action(fmt::format("mu.skill_unit.{}", id), row.where()),
          row["TargetType"],
          has_shape ? std::min(static_cast<Scope>(row["ScopeType"]), Scope::view) : Scope::one,
          row["ScopeValue"],
          {}};
  for (const char* column : {"Slot1", "Slot2", "Slot3", "Slot4", "Slot5"}) {
    if (is_dropped(setup, "skill_element", row[column], row.where(column), evaluator)) continue;
    if (const SkillElement* element = skill_element(setup, row[column], row.where(column))) {
      unit.elements.push_back(element);
    }
  }
  return &unit;
}

const SkillElement* Linker::skill_element(Setup& setup, int id, const Location& named_at) {
  if (id < 0) return nullptr;
  if (skill_elements_.contains(id)) return &skill_elements_[id];
  const Value* cells = rows_.follow("skill_element", id, named_at);
  if (cells == nullptr) return nullptr;
  const Row row(*cells);
  const int type = row["Type"];
  accounts_.add("skill_element", id, row);
  if (is_one_of(type, {1, 4, 7}) || !is_known_skill_element(type)) {
    if (const std::string effect = unsimulated_effect(type); !effect.empty())
      report_approximation(setup, row.where("Type"),
                           fmt::format("skill element type {} {}", type, effect));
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
        if (is_plain(skill) || (number != skill_numbers_.end() && number->second == element.magic))
          state.immune_to.push_back(skill.name);
      }
      break;
    case SkillEffect::poison:
      group = "poison";
      make_poison(scenario, state);
      break;
    case SkillEffect::full_immunity:
      group = "immunity";
      state.immune_physical = state.immune_magic = true;
      break;
    default:
      return;
  }
  state.group = scenario.symbols.intern("mu." + group);
  const std::string name = fmt::format("mu.{}.{}", group, id);
  state.name = element.state = scenario.symbols.intern(name);
  setup.add_state(state, where);

  if (element.type >= SkillEffect::life && element.type <= SkillEffect::damage)
    add_muemu_states(setup, state, name, element, where);
}

bool Linker::is_plain(const SkillDef& skill) const {
  return skill.element == Element::physical && skill.cost == 0 &&
         !skill_numbers_.contains(skill.name);
}

// MuEmu's "physical" is a plain hit, and its "magic" any skill.
void Linker::make_muemu_immunities(const Scenario& scenario, StateDef& physical,
                                   StateDef& magic) const {
  physical.immune_physical = magic.immune_magic = false;
  physical.immune_plain = true;
  for (const SkillDef& skill : scenario.skills)
    (is_plain(skill) ? physical : magic).immune_to.push_back(skill.name);
  for (const UnitType& type : scenario.types) {
    for (const SkillDef& skill : type.own_skills)
      (is_plain(skill) ? physical : magic).immune_to.push_back(skill.name);
  }
}

void Linker::warn_of_hidden_rules(Setup& setup, const AiUnit* unit) {
  if (unit == nullptr) return;
  for (const Finding& finding : std::exchange(hidden_rules_[unit->automaton], {}))
    setup.warnings().push_back(finding);
}

std::vector<Schedule> Linker::schedules(Setup& setup, int monster_class, Evaluator evaluator) {
  const std::vector<Row> rules = rows_.select("rule", "Monster", monster_class);
  std::vector<Schedule> all;
  for (const Row& row : rules) {
    if (evaluator == Evaluator::webzen || &row == &rules.back()) {
      all.push_back(schedule(setup, row));
    } else {
      setup.warn(row.where(), "never-fires",
                 "this rule never applies: the last one for a monster decides");
    }
  }
  return all;
}

Schedule Linker::schedule(Setup& setup, const Row& row) {
  accounts_.add("rule", "", row);
  Schedule schedule;
  schedule.unit = unit(setup, row["Unit"], row.where("Unit"));
  if (row["Condition"] != 1) {
    setup.warn(
        row.where("Condition"), "never-fires",
        fmt::format("condition {} never holds; only 1, the calendar, does", row["Condition"]));
    return schedule;
  }
  for (const char* column : {"Month", "Day", "WeekDay"}) {
    if (row[column] == 0)
      setup.warn(row.where(column), "never-fires",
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
  return schedule;
}

}  // namespace skirmish::automata
