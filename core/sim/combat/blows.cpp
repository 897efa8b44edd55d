#include <algorithm>

#include "core/base/wide.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/delivery.hpp"
#include "core/sim/combat/resolver.hpp"
#include "core/sim/combat/shields.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {

[[gnu::always_inline]] inline BlowResult Resolver::decide(const Effect& effect,
                                                          const SkillDef* skill, int repeat) {
  const UnitId attacker = effect.source;
  const UnitId victim = effect.target;
  if (world_.is_immune_to_blow(victim, skill) || world_.evades(victim)) return {vocabulary::immune};
  const Formula* formula = world_.type(attacker).formula;
  if (formula == nullptr) formula = world_.type(victim).formula;
  if (formula == nullptr) formula = &standard_formula();
  Blow blow = skill != nullptr ? Blow{attacker, victim, skill->amount, skill->element, skill}
                               : Blow{attacker, victim, world_.type(attacker).damage};
  blow.sequels = &sequels_;
  if (effect.amount > 0) blow.damage = {effect.amount, effect.amount};
  if (skill != nullptr && !skill->bonuses.empty()) [[unlikely]] {
    const std::int64_t bonus = engine::bonus_against(*skill, world_.type(victim));
    blow.damage = {std::min(blow.damage.low + bonus, limits::amount),
                   std::min(blow.damage.high + bonus, limits::amount)};
  }
  const std::uint64_t which =
      world_.keys().units[victim.raw()] + static_cast<std::uint64_t>(repeat);
  return call_for_unit(world_, attacker, [&] {
    return formula->decide(world_, blow, world_.dice(attacker, "strike").fork(which));
  });
}

[[gnu::always_inline]] inline std::int64_t Resolver::hurt(const Effect& effect, Symbol event,
                                                          std::int64_t damage,
                                                          std::int64_t absorbed) {
  const std::int64_t& hp = world_.vitals[effect.target].hp;
  const std::int64_t taken = std::clamp<std::int64_t>(damage, 0, hp);
  if (taken > 0 || event == vocabulary::hit) {
    world_.edit(world_.vitals, effect.target)->hp -= taken;
    tick_state_.count(effect.source, Counter::damage_dealt, taken);
    tick_state_.count(effect.target, Counter::damage_taken, taken);
    tick_state_.record({event, effect.source, effect.target, effect.name, taken});
  } else if (absorbed == 0) {
    return 0;
  }
  tick_state_.tell(
      {NoticeKind::attacked, effect.target, effect.source, effect.name, taken + absorbed});
  if (hp == 0 && taken > 0) deaths_.push_back({effect.target, effect.source, effect.name});
  return taken;
}

void Resolver::strike(const Effect& effect, int repeat) {
  const UnitId attacker = effect.source;
  const UnitId victim = effect.target;
  const SkillDef* skill = world_.skill(attacker, effect.name);
  if (world_.map().safe(world_.tile(victim)) ||
      (world_.map().safe(world_.tile(attacker)) && (skill == nullptr || !skill->is_loosed())))
    return;

  const BlowResult result = decide(effect, skill, repeat);
  if (result.event != vocabulary::hit) {
    tick_state_.count(attacker, Counter::misses);
    tick_state_.record({result.event, attacker, victim, effect.name});
    tick_state_.tell({NoticeKind::attacked, victim, attacker, effect.name, 0});
    return;
  }
  tick_state_.count(attacker, Counter::hits);
  if (result.critical) tick_state_.record({vocabulary::critical, attacker, victim, effect.name});
  const auto& uses = world_.scenario().uses;
  const std::int64_t absorbed = uses.reactions ? absorb(effect, result.damage) : 0;
  std::int64_t damage = result.damage - absorbed;
  if (world_.type(victim).armour)
    damage -= call_for_unit(world_, victim,
                            [&] { return population_.brain_of(victim).absorb(victim, damage); });
  const std::int64_t taken = hurt(effect, vocabulary::hit, damage, absorbed);
  if (uses.reactions) [[unlikely]] {
    if (uses.links) share_damage(victim, taken);
    if (uses.reflection) reflect(effect, skill, result.damage);
  }
  if (skill == nullptr) return;
  if (skill->kind == SkillKind::ground)
    tick_state_.count(victim, world_.scenario().metrics.meters.ground_damage_taken.counter, taken);
  follow_hit(effect, *skill, result, taken);
}

void Resolver::carry_out_sequels() {
  for (const Effect& sequel : sequels_) {
    if (sequel.kind > EffectKind::wound) effects_.push_back(sequel);
    if (sequel.kind == EffectKind::wound) apply(sequel, 0);
  }
  sequels_.clear();
}

void Resolver::follow_hit(const Effect& effect, const SkillDef& skill, const BlowResult& result,
                          std::int64_t taken) {
  const UnitId attacker = effect.source;
  const Symbol state = result.state.value_or(skill.state);
  const std::int64_t stolen = taken * result.steal.value_or(skill.steal) / certain;
  if (skill.interrupt && !world_.is_immune(effect.target, &engine::Immunities::interrupt))
    engine::break_cast(world_, tick_state_, effect.target, attacker, *skill.interrupt);
  if (state) effects_.push_back(engine::state_effect(skill, state, attacker, effect.target));
  if (skill.knockback > 0 && result.knocks_back)
    effects_.push_back(engine::knockback_effect(world_, skill, attacker, effect.target));
  if (stolen > 0) effects_.push_back({EffectKind::leech, attacker, attacker, skill.name, stolen});
  for (Effect own : skill.after_hit) {
    own.source = own.target = attacker;
    effects_.push_back(own);
  }
}

/// The units that a state links to the victim take part of a blow, as wounds from who linked them.
void Resolver::share_damage(UnitId victim, std::int64_t damage) {
  const engine::CompactVector<ActiveState>& states = world_.condition[victim].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const StateDef& state = world_.scenario().state(states[i].state);
    const UnitId source = world_.timers[victim].states[i].source;
    for (const StateVariant& variant : state.variants) {
      if (variant.shared_damage == 0 || variant.source != world_.type_id(source)) continue;
      for (const UnitId other : world_.bearers_of(state.name, source)) {
        if (other == victim) continue;
        wound({EffectKind::wound, source, other, state.name},
              damage * variant.shared_damage / certain);
      }
    }
  }
}

/// A blow without a skill counts as melee if it comes from a neighbouring tile.
void Resolver::reflect(const Effect& effect, const SkillDef* skill, std::int64_t damage) {
  const UnitId attacker = effect.source;
  const UnitId victim = effect.target;
  const std::int64_t share = world_.stat(victim, Stat::reflect_percent);
  const bool is_melee = skill != nullptr
                            ? skill->kind == SkillKind::melee
                            : axis_distance(world_.tile(attacker), world_.tile(victim)) <= 1;
  if (share == 0 || !is_melee || attacker == victim || !world_.alive(attacker) ||
      world_.is_immune_to_blow(attacker, nullptr) ||
      world_.stat(attacker, Stat::resist_physical) >= certain)
    return;
  const Scenario& scenario = world_.scenario();
  const Wide back = std::min<Wide>(Wide{damage} * share / certain, limits::amount);
  tick_state_.count(victim, scenario.metrics.meters.damage_reflected.counter,
                    wound({EffectKind::wound, victim, attacker, scenario.words.reflected},
                          static_cast<std::int64_t>(back)));
}

std::int64_t Resolver::wound(const Effect& effect, std::int64_t damage) {
  if (world_.map().safe(world_.tile(effect.target)) || world_.evades(effect.target)) return 0;
  const std::int64_t absorbed = world_.scenario().uses.reactions ? absorb(effect, damage) : 0;
  return hurt(effect, vocabulary::drain, damage - absorbed, absorbed);
}

std::int64_t Resolver::absorb(const Effect& effect, std::int64_t damage) {
  const Scenario& scenario = world_.scenario();
  const UnitId victim = effect.target;
  if (damage <= 0) return 0;
  if (scenario.uses.control) status_effects_.disturb(effect);
  const std::int64_t by_states = scenario.uses.absorbs ? status_effects_.absorb(effect, damage) : 0;
  const std::int64_t by_shield =
      engine::strike_shield(world_, tick_state_, victim, damage - by_states);
  if (by_shield > 0)
    tick_state_.record({scenario.words.absorb, effect.source, victim, {}, by_shield});
  tick_state_.count(victim, scenario.metrics.meters.damage_absorbed.counter, by_states + by_shield);
  return by_states + by_shield;
}

}  // namespace skirmish
