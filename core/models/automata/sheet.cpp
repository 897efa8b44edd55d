#include <algorithm>

#include "core/document/record.hpp"
#include "core/models/automata/config.hpp"

namespace skirmish::automata {

void fill_sheet(const Scenario& scenario, const TypeConfig& type_config, Value& sheet) {
  Value& ai = sheet.table_at("ai");
  if (type_config.monster_class >= 0) ai.set("monster", Value::integer(type_config.monster_class));
  if (type_config.ai[0] != nullptr) ai.set("unit", Value::integer(type_config.ai[0]->number));
  ai.set("attack_range", Value::integer(type_config.attack_range));
  ai.set("move_range", Value::integer(type_config.move_range));
  if (const Nature& nature = type_config.nature; type_config.ai[0] == nullptr) {
    ai.set("default_ai", Value::text(word_for(nature.conduct)));
    ai.set("view_range", Value::integer(nature.view_range));
    ai.set("attack_ms", Value::integer(nature.attack_delay));
    ai.set("leash", Value::integer(nature.leash));
  }
  if (type_config.routine != Routine::none)
    ai.set("event_code", Value::text(type_config.routine == Routine::maya ? "maya" : "selupan"));
  for (const SkillSlot& slot : type_config.skills) {
    sheet.table_at("skills")
        .table_at(scenario.symbols.name(slot.unit->action))
        .set("kind", Value::text("type " + std::to_string(slot.type)));
  }
}

bool is_possible(const Config& config, Symbol reason) {
  const auto& instincts = config.instincts;
  if (reason == instincts.flee)
    return std::ranges::any_of(config.type_configs.types(),
                               [&](TypeId id) { return config.type_configs[id].nature.flees; });
  std::set<Symbol> possible{instincts.rest,        instincts.wander,         instincts.sees_enemy,
                            instincts.chase,       instincts.strike,         instincts.no_way,
                            instincts.lost_target, config.reasons.event_code};
  for (const AiUnit* unit : config.units) {
    if (unit == nullptr || unit->automaton == nullptr) continue;
    possible.insert({config.reasons.no_rule, config.reasons.element_failed});
    for (const std::vector<Rule>& rules : *unit->automaton) {
      for (const Rule& rule : rules) possible.insert(rule.reason);
    }
  }
  return possible.contains(reason);
}

}  // namespace skirmish::automata
