#include "core/sim/thinker.hpp"

#include "core/sim/vocabulary.hpp"

namespace skirmish {

std::span<UnitId> Thinker::in_far_sight(Tile around, int radius, const FactionFilter& wanted) {
  const std::span<UnitId> found = near(around, radius, wanted);
  return {found.begin(), std::remove_if(found.begin(), found.end(), [&](UnitId unit) {
            return !world_.sees(around, world_.tile(unit));
          })};
}

void Thinker::begin_trace(UnitId unit) {
  trace_ = unit == sink_->unit ? &sink_->deliberations.emplace_back(Deliberation{world_.now()})
                               : nullptr;
}

std::span<const Intent> Thinker::earlier_intents() const {
  const UnitId squad = world_.identity(intents.back().unit).squad;
  auto first = intents.end() - 1;
  while (first != intents.begin() && world_.identity(first[-1].unit).squad == squad) --first;
  return {first, intents.end() - 1};
}

std::span<const Effect> Thinker::earlier_effects() const {
  const UnitId squad = world_.identity(intents.back().unit).squad;
  auto first = effects.end();
  while (first != effects.begin() && world_.identity(first[-1].source).squad == squad) --first;
  return {first, effects.end()};
}

void Thinker::reset(Trace* sink, bool reversed) {
  reversed_ = reversed;
  sink_ = sink;
  trace_ = nullptr;
  readings.clear();
  intents.clear();
  events.clear();
  effects.clear();
  marks_.resize(world_.unit_count() + 1);
}

// A crowd gives the same few again and again, so each joins a recent one if it can.
void Thinker::measure(const Reading& reading) {
  constexpr std::size_t recent = 16;
  const std::uint32_t bucket = world_.bucket(intents.back().unit);
  for (auto& [old_bucket, old] : std::span(readings).last(std::min(readings.size(), recent))) {
    if (old.counter != reading.counter || old_bucket != bucket) continue;
    old.sum += reading.sum;
    old.running += reading.running;
    return;
  }
  readings.emplace_back(bucket, reading);
}

void Thinker::act(Symbol action, UnitId target) {
  intents.back().action = action;
  ++intents.back().event_count;
  events.push_back({vocabulary::cast, intents.back().unit, target, action});
}

void Thinker::use(const SkillDef& skill, UnitId target, Tile at) {
  const UnitId caster = intents.back().unit;
  if (target) at = world_.tile(target);
  act(skill.name, target);
  emit({.kind = EffectKind::pay, .target = caster, .name = skill.name});

  if (skill.kind == SkillKind::summon) {
    emit({.kind = EffectKind::summon, .target = caster, .name = skill.name, .at = at});
  } else if (skill.kind == SkillKind::teleport) {
    emit({.kind = EffectKind::teleport, .target = caster, .name = skill.name, .at = at});
  } else if (skill.all_haters) {
    return;  // Those who hate the caster learn of it from the event.
  } else if (skill.radius > 0) {
    const FactionFilter& side =
        skill.is_hostile() ? world_.enemies_of(caster) : world_.friends_of(caster);
    for (const UnitId other : in_sight(at, skill.radius / one_tile, side)) {
      if (within(at, world_.tile(other), skill.radius)) apply(skill, other);
    }
    // A unit may be fighting one whose faction it has no quarrel with.
    if (skill.is_hostile() && target && target != caster && !side.contains(world_.faction(target)))
      apply(skill, target);
  } else if (target) {
    apply(skill, target);
  }
}

void Thinker::apply(const SkillDef& skill, UnitId target) {
  const UnitId caster = intents.back().unit;
  if (skill.is_attack()) {  // Its state, if any, follows a hit.
    emit({.kind = EffectKind::strike, .target = target, .name = skill.name});
    return;
  }
  if (skill.is_hostile() &&
      (world_.map().safe(world_.tile(caster)) || world_.map().safe(world_.tile(target)))) {
    return;
  }
  if (skill.kind == SkillKind::hate)
    emit({.kind = EffectKind::message, .target = target, .name = skill.name});
  if (skill.kind == SkillKind::heal) {
    Dice dice = world_.dice(caster, "heal").fork(world_.keys().units[target.raw()]);
    const std::int64_t amount = dice.between(skill.amount.low, skill.amount.high);
    emit({.kind = EffectKind::heal, .target = target, .name = skill.name, .amount = amount});
  }
  if (skill.state) {
    emit({.kind = EffectKind::state,
          .target = target,
          .name = skill.state,
          .amount = 1,
          .duration = skill.state_duration});
  }
}

}  // namespace skirmish
