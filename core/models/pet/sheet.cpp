#include <algorithm>
#include <set>

#include "core/document/record.hpp"
#include "core/models/pet/caster.hpp"
#include "core/models/pet/config.hpp"

// What the model tells `sheet` and `--coverage`.
namespace skirmish::pet {
namespace {

/// With the type's own bonuses, before any state, critical hit, defence or resistance. A blast that
/// may not happen adds only to the most.
Value damage_range(const UnitType& type, const Damage& damage) {
  Value range = Value::array();
  for (const bool most : {false, true}) {
    const std::int64_t weapon =
        (most ? damage.weapon.high : damage.weapon.low) + type.stats[Stat::attack];
    std::int64_t total = percent_of(weapon * damage.weapon_share / 128,
                                    type.stats[Stat::damage_percent] / 100 + damage.percent);
    total = std::max<std::int64_t>(total + damage.flat, 0);
    for (const Blast& blast : damage.blasts) {
      if (most || blast.chance == certain) total += most ? blast.amount.high : blast.amount.low;
    }
    range.append(Value::integer(total));
  }
  return range;
}

bool has_teleport(const Scenario& scenario, const UnitType& type) {
  return std::ranges::any_of(
      type.skills, [&](Symbol name) { return scenario.skill(name)->kind == SkillKind::teleport; });
}

/// It errs toward yes.
bool may_teleport(const Config& config, const Scenario& scenario) {
  const auto is_placed = [](const Order& order) { return order.at.has_value(); };
  return std::ranges::any_of(scenario.script, is_placed) ||
         std::ranges::any_of(scenario.triggers, is_placed, &engine::Trigger::order) ||
         std::ranges::any_of(scenario.types,
                             [&](const UnitType& type) { return has_teleport(scenario, type); }) ||
         std::ranges::any_of(config.pets, [&](const auto& pets) {
           const UnitType& boss = scenario.types[scenario.identities[pets.first.raw()].type];
           return scenario.model_names[boss.model] != "script";
         });
}

void add_reasons(const Config& config, const TypeConfig& type_config, std::set<Symbol>& possible) {
  const auto& reasons = config.reasons;
  const Params& params = type_config.params;
  if (!type_config.generic)
    return possible.insert({reasons.simple_attack, reasons.simple_chase, reasons.simple_idle});
  possible.insert(reasons.idle);
  if (params.wander_chance > 0) possible.insert(reasons.ambient);
  if (params.choose_type == Params::roll) possible.insert(reasons.fallback);
  if (params.choose_type == Params::roll && type_config.attack) possible.insert(reasons.approach);
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    const AiType type = pet_skill.type;
    possible.insert(reasons.skill[static_cast<std::size_t>(type)]);
    if (is_shot(type) || type == AiType::melee || type == AiType::steal)
      possible.insert(reasons.approach);
    if (is_shot(type) && params.ranged_min > 0) possible.insert(reasons.back_off);
    if (type == AiType::teleport) possible.insert(reasons.teleport_away);
    if (pet_skill.repeat) possible.insert(reasons.repeat);
  }
}

}  // namespace

void fill_sheet(const Scenario& scenario, const UnitType& type, const TypeConfig& type_config,
                Value& sheet) {
  Value& ai = sheet.table_at("ai");
  ai.set("generic", Value::boolean(type_config.generic));
  if (!type_config.generic) return;
  for (const ParamCell& cell : cells_of(type_config.params))
    ai.set(cell.key, cell.word.empty() ? Value::integer(cell.value) : Value::text(cell.word));

  Value& skills = sheet.table_at("skills");
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    Value& skill = skills.table_at(scenario.symbols.name(pet_skill.skill.name));
    skill.set("kind", Value::text(word_for(pet_skill.type)));
    if (!pet_skill.mode_attack) skill.set("level", Value::integer(pet_skill.level));
    if (pet_skill.damage && pet_skill.skill.is_attack())
      skill.set("damage", damage_range(type, *pet_skill.damage));
    if (is_shot(pet_skill.type)) {
      const Distance limit = pet_skill.flight > 0 ? pet_skill.flight : pet_skill.skill.range;
      skill.set("range", Value::integer(std::min(type_config.params.ranged_max, limit / one_tile)));
    } else if (!pet_skill.needs_sight && pet_skill.skill.kind != SkillKind::melee) {
      skill.erase("range");
    }
    skill.set("gathered", Value::boolean(true));
    if (!is_never_used(pet_skill.type)) continue;
    const bool last_resort =
        type_config.attack && &pet_skill == &type_config.pet_skills[*type_config.attack];
    skill.set("note", Value::text(last_resort ? "only the last resort of a roll"
                                              : "its aitype is never chosen"));
    if (!last_resort) skill.erase("range");
  }
  for (const LeftOut& left_out : type_config.left_out) {
    Value& skill = skills.table_at(left_out.name);
    skill.set("level", Value::integer(left_out.level));
    skill.set("gathered", Value::boolean(false));
    skill.set("note", Value::text(left_out.why));
  }
}

bool is_possible(const Config& config, const Scenario& scenario, Symbol reason) {
  const auto& reasons = config.reasons;
  std::set<Symbol> possible;
  const auto summons = [](const SkillDef& skill) { return skill.kind == SkillKind::summon; };
  bool any_summons = std::ranges::any_of(scenario.skills, summons);
  for (std::size_t id = 0; id < scenario.types.size(); ++id) {
    any_summons |= std::ranges::any_of(scenario.types[id].own_skills, summons);
    if (const TypeConfig* type_config = config.type_config(static_cast<TypeId>(id)))
      add_reasons(config, *type_config, possible);
  }
  if (any_summons || !config.pets.empty())
    possible.insert({reasons.warp, reasons.close_distance, reasons.follow_cursor, reasons.push});
  if (any_summons || (!config.pets.empty() && may_teleport(config, scenario)))
    possible.insert(reasons.boss_warped);
  return possible.contains(reason);
}

}  // namespace skirmish::pet
