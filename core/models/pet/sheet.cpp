#include <algorithm>
#include <set>

#include "core/document/record.hpp"
#include "core/models/pet/config.hpp"

// What the model tells `sheet` and `--coverage`.
namespace skirmish::pet {
namespace {

Value range_value(Range range) {
  Value pair = Value::array();
  pair.append(Value::integer(range.low));
  pair.append(Value::integer(range.high));
  return pair;
}

/// What the type's units have once an aura that they are born with has pulsed.
Traits traits_at_birth(const Config& config, TypeId id) {
  Traits traits = config.profiles[id].traits;
  const PetSkill* aura = config.type_config(id)->pet_skill(config.type_config(id)->first_aura);
  if (aura == nullptr || !aura->aura) return traits;
  for (const StateTraits& given : config.state_traits) {
    if (given.state == aura->aura->own_state && given.source == id) traits.add(given.traits, 1);
  }
  return traits;
}

/// As it lands: with all the type's own bonuses, before any critical hit, defence or resistance.
void show_blow(const UnitType& type, const Profile& profile, const Traits& traits,
               const Damage& damage, Value& skill) {
  const DamageSpan span = span_of(damage, type.stats, traits);
  skill.erase("damage");
  if (span.at_once.high > 0) skill.set("damage", range_value(span.at_once));
  if (span.poison.high > 0) {
    skill.set("poison", range_value(span.poison));
    skill.set("poison_ms", Value::integer(std::int64_t{span.poison_frames} * frame_ms));
  }
  skill.set("element", Value::text(word_for(damage.is_given ? damage.element : span.element)));
  const std::int64_t rate =
      type.stats[Stat::attack_rate] - profile.attack_from_percent + damage.to_hit;
  if (damage.can_miss && rate > 0)
    skill.set("attack_rate", Value::integer(percent_of(rate, 100 + traits[Trait::attack_percent])));
}

/// How often one use strikes or fires, and how long it takes.
void show_timing(const UnitType& type, const Traits& traits, const PetSkill& pet_skill,
                 Value& skill) {
  int hits = pet_skill.skill.hits * (pet_skill.volley ? pet_skill.volley->count : 1);
  if (const std::optional<Animation>& animation = pet_skill.animation) {
    const bool is_cast = animation->pace == Animation::Pace::cast;
    const int speed =
        animation->speed_at(animation->pace == Animation::Pace::attack
                                ? type.stats[Stat::action_speed_percent] / 100
                                : 100 + traits[is_cast ? Trait::cast_rate : Trait::other_rate]);
    hits *= animation->acts(speed);
    skill.set("time_ms", Value::integer(std::int64_t{animation->length(speed)} * frame_ms));
  }
  if (hits > 1) skill.set("hits", Value::integer(hits));
}

void show_moves(const Config& config, const Scenario& scenario, TypeId id, Value& skills) {
  const UnitType& type = scenario.types[id];
  const TypeConfig& type_config = *config.type_config(id);
  const Traits traits = traits_at_birth(config, id);
  for (const auto* list : {&type_config.pet_skills, &type_config.unrated}) {
    for (const PetSkill& pet_skill : *list) {
      Value& skill = skills.table_at(scenario.symbols.name(pet_skill.skill.name));
      skill.set("kind", Value::text(word_for(pet_skill.type)));
      if (pet_skill.level > 0) skill.set("level", Value::integer(pet_skill.level));
      if (pet_skill.damage) show_blow(type, config.profiles[id], traits, *pet_skill.damage, skill);
      show_timing(type, traits, pet_skill, skill);
      if (pet_skill.skill.range > limits::map_side * one_tile) skill.erase("range");
      if (pet_skill.skill.name == type_config.first_aura)
        skill.set("note", Value::text("it is summoned with this aura"));
    }
  }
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

void fill_sheet(const Config& config, const Scenario& scenario, TypeId id, Value& sheet) {
  const TypeConfig& type_config = *config.type_config(id);
  show_moves(config, scenario, id, sheet.table_at("skills"));
  Value& ai = sheet.table_at("ai");
  ai.set("generic", Value::boolean(type_config.generic));
  if (const std::optional<Trap>& trap = type_config.trap) {
    if (trap->shots) ai.set("shots", Value::integer(*trap->shots));
    if (trap->lifetime != never)
      ai.set("lifetime_ms", Value::integer(std::int64_t{trap->lifetime} * scenario.tick_ms));
  }
  if (!type_config.generic) return;
  for (const ParamCell& cell : cells_of(type_config.params))
    ai.set(cell.key, cell.word.empty() ? Value::integer(cell.value) : Value::text(cell.word));

  Value& skills = sheet.table_at("skills");
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    Value& skill = skills.table_at(scenario.symbols.name(pet_skill.skill.name));
    if (is_shot(pet_skill.type)) {
      const Distance limit = pet_skill.flight > 0 ? pet_skill.flight : pet_skill.skill.range;
      skill.set("range", Value::integer(std::min(type_config.params.ranged_max, limit / one_tile)));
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
