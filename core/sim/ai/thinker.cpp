#include "core/sim/ai/thinker.hpp"

#include "core/base/branchless.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {
namespace {

/// Whether it affects one unit or a plain circle, in the tick of its use.
bool is_over_at_once(const SkillDef& skill) {
  return skill.cast_time == 0 && skill.speed == 0 && skill.kind != SkillKind::ground &&
         skill.shape == SkillDef::Shape::circle && !skill.friendly_fire;
}

}  // namespace

std::span<UnitId> Thinker::in_far_sight(Tile around, int radius, const FactionFilter& wanted) {
  return in_area(around, radius, wanted,
                 [&](UnitId unit) { return world_.sees(around, world_.tile(unit)); });
}

std::span<UnitId> Thinker::in_range(Tile around, Distance range, const FactionFilter& wanted) {
  return in_area(around, range / one_tile, wanted,
                 [&](UnitId unit) { return within(around, world_.tile(unit), range); });
}

std::span<UnitId> Thinker::seen_among_few(Distance range, const FactionFilter& wanted) {
  UnitId* const found = buffer_.units.room_for(engine::FewUnits::most);
  UnitId* end = found;
  engine::FewUnits::for_each(few_in_sight(range, wanted), [&](UnitId unit) { *end++ = unit; });
  return buffer_.in_order({found, end});
}

engine::FewUnits::Set Thinker::few_in_sight(Distance range, const FactionFilter& wanted) {
  using engine::FewUnits;
  const FewUnits& few = world_.grid().few();
  engine::FewSights* sights = sights_.data();
  while (sights != sights_.data() + sights_.size() && sights->range() != range) ++sights;
  if (sights == sights_.data() + sights_.size()) [[unlikely]]
    sights = &sights_.emplace_back(range, world_.map());
  FewUnits::Set units = few.in_planes_of(wanted) & sights->seen_by(intent_.unit, few, world_.map());
  FewUnits::for_each(wanted.shares_a_plane() ? units : 0, [&](UnitId unit) {
    if (!wanted.contains(world_.faction(unit))) units ^= FewUnits::set_of(unit);
  });
  ++buffer_.queries;
  buffer_.candidates += std::popcount(units);
  return units;
}

UnitId Thinker::nearest_of_listed(Tile around, Distance range, const FactionFilter& wanted) {
  return nearest_among(world_, around, in_range_and_sight(around, range, wanted),
                       [](UnitId /*unit*/) { return true; });
}

void Thinker::trace_seen(std::span<const UnitId> units) {
  if (trace_ == nullptr) return;
  const auto first = trace_->seen.insert(trace_->seen.end(), units.begin(), units.end());
  std::sort(first, trace_->seen.end());
}

void Thinker::begin_trace(UnitId unit) {
  Trace& sink = *manner_.sink;
  const bool wanted =
      unit == sink.unit || sink.everyone || (sink.all_raters && world_.type(unit).rates_skills);
  trace_ = wanted
               ? &sink.deliberations.emplace_back(Deliberation{.tick = world_.now(), .unit = unit})
               : nullptr;
}

std::span<const EffectList::Head> Thinker::earlier_effects() const {
  const UnitId squad = world_.identity(intent_.unit).squad;
  const std::span<const EffectList::Head> effects = deeds.effects.heads().subspan(effects_before_);
  auto first = effects.end();
  while (first != effects.begin() && world_.identity(first[-1].source).squad == squad) --first;
  return {first, effects.end()};
}

void Thinker::think(Brain& brain, std::span<const UnitId> units, const Manner& manner) {
  manner_ = manner;
  buffer_.reversed = manner.reversed;
  effects_before_ = deeds.effects.heads().size();
  try {
    brain.think(*this, units);
  } catch (...) {
    rethrow_as_run_error(world_, world_.type(units.front()).model,
                         intent_.unit ? intent_.unit : units.front());
  }
  if (intent_.unit) file_intent();
  intent_.unit = {};
  trace_ = nullptr;
}

// What no other unit can notice is done at once.
void Thinker::file_intent() {
  const Intent& intent = intent_;
  const UnitId unit = intent.unit;
  Thought& thought = world_.thought.edit(unit);
  const Tick think_at = thought.think_at = std::max(intent.think_at, plan_.next());
  if (!plan_.is_soon(think_at)) {
    if (think_at != never) deeds.far_plans.emplace_back(unit, think_at);
  } else if (manner_.shares_blocks) {
    plan_.thinkers_at(think_at).insert_shared(unit);
  } else {
    plan_.thinkers_at(think_at).insert(unit);
  }

  const engine::MetricCounters::Bucket counters = output_.counters_of(unit);
  if (intent.reason) {
    counters.add(Counter::decisions);
    counters.add(world_.scenario().metrics.reason_counter[intent.reason]);
    output_.rules_fired[intent.rule] = 1;
    if (world_.minds_watched() && intent.reason != thought.reason)
      output_.record({vocabulary::decide, unit, intent.target, {}, 0, intent.reason, Aspect::mind});
    thought.reason = intent.reason;
  }
  if (trace_ != nullptr) [[unlikely]]
    trace_->reason = intent.reason;
  if (intent.ai_state != thought.ai_state) deeds.ai_states.push_back({unit, intent.ai_state});

  const UnitId old = world_.target(unit);
  if (intent.target != old) {
    counters.add(Counter::target_switches, intent.target && world_.alive(old) ? 1 : 0);
    output_.record({vocabulary::target, unit, intent.target, {}, 0, thought.reason});
  }
  if (intent.target != old || intent.action)
    deeds.aims.push_back({unit, old, intent.target, intent.action});
  if (!events_.empty()) file_events(thought.reason);

  if (intent.motion > Intent::Motion::halt) {
    deeds.walks.push_back(
        {unit, intent.motion == Intent::Motion::swerve, intent.goal, intent.route});
  } else if (intent.motion == Intent::Motion::halt && world_.walkers().contains(unit) &&
             (intent.target || intent.action || world_.is_walking(unit))) {
    deeds.halts.push_back(unit);
  }
}

void Thinker::file_events(Symbol reason) {
  for (Event& event : events_) {
    event.reason = reason;
    if (event.kind == vocabulary::cast)
      output_.count(event.unit, world_.scenario().metrics.action_counter[event.detail]);
    output_.record(event);
  }
  events_.clear();
}

void Thinker::act(Symbol action, UnitId target) {
  intent_.action = action;
  events_.push_back({vocabulary::cast, intent_.unit, target, action});
}

void Thinker::use(const SkillDef& skill, UnitId target, Tile at) {
  const UnitId caster = intent_.unit;
  if (world_.is_casting(caster) || world_.forbids(caster, skill)) return;
  if (target) at = world_.tile(target);
  act(skill.name, target);
  emit({.kind = EffectKind::pay, .target = caster, .name = skill.name});

  if (is_over_at_once(skill))
    return engine::deliver(world_, {skill, world_.tile(caster), at}, caster, target, buffer_,
                           [&](const Effect& effect) { deeds.effects.push_back(effect); });
  // A cone or a line that is cast on oneself points at one's target.
  if (target == caster && skill.shape != SkillDef::Shape::circle && intent_.target)
    at = world_.tile(intent_.target);
  deeds.uses.push_back({caster, &skill, target, at});
}

std::span<UnitId> Thinker::affected_by(const SkillDef& skill, Tile at) {
  return engine::affected_in(world_, {skill, world_.tile(intent_.unit), at}, intent_.unit, {},
                             buffer_);
}

void Thinker::set_fight_clock(bool fighting) {
  if (world_.fights[intent_.unit].fighting == fighting) return;
  engine::FightClock& clock = world_.fights.edit(intent_.unit);
  if (!fighting) return clock.end();
  clock.fighting = true;
  clock.began = world_.now();
}

}  // namespace skirmish
