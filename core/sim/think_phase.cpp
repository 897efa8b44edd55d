#include "core/sim/think_phase.hpp"

#include <algorithm>
#include <utility>

#include "core/base/branchless.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/fear.hpp"

namespace skirmish {
namespace {

void pay(World& world, engine::TickOutput& output, UnitId unit, const SkillDef& skill) {
  const Tick now = world.now();
  if (skill.cost > 0) output.edit(world.vitals, unit)->mana -= skill.cost;
  world.recovered.edit(unit).recovered_at = after(now, world.recovery(unit, skill));
  if (skill.cooldown == 0 && world.timers[unit].cooldowns.empty()) return;
  engine::CompactVector<Cooldown>& cooldowns = world.timers.edit(unit).cooldowns;
  cooldowns.erase_if([&](const Cooldown& old) { return old.ready_at <= now; });
  if (skill.cooldown > 0) cooldowns.push_back({skill.name, after(now, skill.cooldown)});
}

/// Models past the 64th share their bits with others.
std::uint64_t bit_of_model(std::size_t model) { return std::uint64_t{1} << model % 64; }

/// Goes through a list as `for_each_loaded` does, and empties it.
[[gnu::always_inline]] inline void drain(auto& list, auto&& load, auto&& visit) {
  if (list.empty()) return;
  for_each_loaded(list, load, visit);
  recycle(list);
}

}  // namespace

ThinkPhase::ThinkPhase(World& world, engine::TickState& tick_state, ThreadSlots& slots,
                       Movement& movement, Resolver& resolver, engine::Delivery& delivery,
                       const std::vector<std::unique_ptr<Brain>>& brains)
    : world_(world),
      tick_state_(tick_state),
      slots_(slots),
      movement_(movement),
      resolver_(resolver),
      delivery_(delivery),
      brains_(brains) {
  thinkers_.grow_to(1, slots_, world_, tick_state_.thinkers);
  if (brains.size() == 1) return;
  for (const UnitType& type : world.scenario().types) model_of_type_.push_back(type.model);
}

void ThinkPhase::trace(Trace* sink) {
  manner_.sink = sink;
  for (std::size_t i = 0; i < world_.unit_count(); ++i) world_.rouse(UnitId::at(i));
}

[[gnu::noinline]] bool ThinkPhase::hold(UnitId unit) {
  if (world_.afraid(unit) && !world_.stunned(unit) &&
      !brains_[world_.type(unit).model]->obeys_fear()) {
    afraid_.push_back(unit);
    return true;
  }
  const bool is_held =
      world_.stunned(unit) || (world_.is_casting(unit) && !world_.type(unit).thinks_while_casting);
  if (is_held) world_.thought.edit(unit).think_at = never;  // The end of that wakes it.
  return is_held;
}

[[gnu::always_inline]] inline bool ThinkPhase::repeat_decision(UnitId unit) {
  const std::optional<Tick> next = world_.sleep_on(unit);
  if (!next) return false;
  Thought& thought = world_.thought.edit(unit);
  tick_state_.thinkers.add(unit, thought.think_at = *next);
  const engine::MetricCounters::Bucket counters = tick_state_.counters_of(unit);
  counters.add(Counter::decisions);
  counters.add(world_.scenario().metrics.reason_counter[thought.reason]);
  return true;
}

bool ThinkPhase::gather() {
  UnitId* const first = due_.room_for(world_.unit_count());
  UnitId* end = first;
  const bool may_be_held =
      world_.has_stunned() || world_.scenario().uses.casts || world_.scenario().uses.fear;
  const bool may_sleep = world_.scenario().uses.sleep && !manner_.is_wakeful();
  const auto is_still_due = [&](UnitId unit) {
    return world_.thought[unit].think_at == world_.now();
  };
  if (may_be_held || may_sleep) {
    tick_state_.thinkers.take(is_still_due, [&](UnitId unit) SKIRMISH_INLINE_LAMBDA {
      const bool is_hindered =
          may_be_held && (world_.stunned(unit) || world_.afraid(unit) || world_.is_casting(unit));
      if (!(is_hindered && hold(unit)) && !(may_sleep && repeat_decision(unit))) *end++ = unit;
    });
  } else {
    tick_state_.thinkers.take(is_still_due, [&](UnitId unit) { *end++ = unit; });
  }
  all_due_ = {first, end};
  due_models_ = 0;
  for (const UnitId unit : brains_.size() > 1 ? all_due_ : std::span<UnitId>())
    due_models_ |= bit_of_model(model_of_type_[world_.type_id(unit)]);
  busy_slots_ = 0;
  if (afraid_.empty()) return end != first;
  think_for_the_afraid();
  return true;
}

[[gnu::noinline]] void ThinkPhase::think_for_the_afraid() {
  engine::Panic panic(world_);
  busy_slots_ = 1;
  thinkers_[0].think(panic, afraid_, manner_);
  afraid_.clear();
}

bool ThinkPhase::think(std::size_t model) {
  std::span<UnitId> units = all_due_;
  if (brains_.size() > 1) {
    if ((due_models_ & bit_of_model(model)) == 0) return false;
    UnitId* const first = due_of_model_.room_for(units.size() + 1);
    UnitId* end = first;
    for (const UnitId unit : units)
      append_if(end, unit, model_of_type_[world_.type_id(unit)] == model);
    units = {first, end};
  }
  if (units.empty()) return false;
  const auto by_squad = [&](UnitId a, UnitId b) {
    return std::pair(world_.identity(a).squad, a) < std::pair(world_.identity(b).squad, b);
  };
  if (world_.has_squads() && !std::is_sorted(units.begin(), units.end(), by_squad))
    std::sort(units.begin(), units.end(), by_squad);

  if (slots_.threads() == 1 && !manner_.reversed) {
    busy_slots_ = 1;
    thinkers_[0].think(*brains_[model], units, manner_);
    return true;
  }
  split(units);
  busy_slots_ = std::max(busy_slots_, batches_.size());
  manner_.shares_blocks = batches_.size() > 1 && world_.has_squads();
  thinkers_.grow_to(batches_.size(), slots_, world_, tick_state_.thinkers);
  slots_.run(batches_.size(),
             manner_.reversed ? ThreadSlots::Order::backward : ThreadSlots::Order::any,
             [&](std::size_t i) { thinkers_[i].think(*brains_[model], batches_[i], manner_); });
  return true;
}

// Between squads, and where there are none, between blocks.
void ThinkPhase::split(std::span<const UnitId> units) {
  constexpr std::size_t least_worth_a_thread = 32;
  constexpr std::size_t most_reversed = 64;
  batches_.clear();
  const std::size_t share =
      manner_.reversed ? units.size() / most_reversed + 1
                       : std::max(least_worth_a_thread,
                                  (units.size() + slots_.threads() - 1) / slots_.threads());
  const auto group_of = [&](UnitId unit) -> std::size_t {
    return world_.has_squads() || manner_.reversed ? world_.identity(unit).squad.raw()
                                                   : UnitSet::block_of(unit);
  };
  while (!units.empty()) {
    std::size_t count = std::min(share, units.size());
    while (count < units.size() && group_of(units[count]) == group_of(units[count - 1])) ++count;
    batches_.push_back(units.first(count));
    units = units.subspan(count);
  }
}

[[gnu::always_inline]] inline void ThinkPhase::carry_out(engine::DeferredIntents& intents,
                                                         Walker& walker,
                                                         engine::TickOutput& output) {
  const auto load_body = [&](const auto& intent) { world_.thought.prefetch(intent.unit); };
  drain(
      intents.halts, [&](UnitId unit) { walker.prefetch(unit); },
      [&](UnitId unit) { walker.halt(unit); });
  drain(
      intents.walks, [&](const engine::DeferredIntents::Walk& walk) { walker.prefetch(walk.unit); },
      [&](const engine::DeferredIntents::Walk& walk) {
        if (walk.swerves) return walker.swerve(walk.unit, walk.goal, walk.route);
        walker.walk(walk.unit, walk.goal);
      });
  for_each_loaded(intents.aims, load_body, [&](const engine::DeferredIntents::Aim& aim) {
    const auto doing = output.edit(world_.doing, aim.unit);
    doing->target = aim.target;
    if (!aim.target && aim.old && doing->action != vocabulary::move)
      doing->action = vocabulary::idle;
    doing->action = aim.action ? aim.action : doing->action;
  });
  const SymbolMap<std::uint32_t>& clocks = world_.scenario().metrics.ai_state_counter;
  drain(intents.ai_states, load_body, [&](const engine::DeferredIntents::Named& change) {
    const Symbol old = std::exchange(world_.thought.edit(change.unit).ai_state, change.name);
    output.counters_of(change.unit).switch_clock(clocks[old], clocks[change.name], world_.now());
  });
  drain(intents.payments, load_body, [&](const engine::DeferredIntents::Named& payment) {
    pay(world_, output, payment.unit, *world_.skill(payment.unit, payment.name));
  });
}

void ThinkPhase::carry_out() {
  const bool apart = busy_slots_ > 1 && brains_.size() == 1 && !world_.scenario().uses.fear &&
                     !world_.has_squads() && !manner_.reversed;
  const PerSlot<Walker>& walkers = movement_.walkers(busy_slots_);
  slots_.run(busy_slots_, apart ? ThreadSlots::Order::any : ThreadSlots::Order::forward,
             [&](std::size_t i) { carry_out(thinkers_[i].deeds, walkers[i], slots_.output(i)); });
  for (std::size_t i = 0; i < busy_slots_; ++i) {
    engine::DeferredIntents& intents = thinkers_[i].deeds;
    drain(
        intents.aims,
        [&](const engine::DeferredIntents::Aim& aim) {
          if (!world_.links_targets()) return;
          for (const UnitId unit : {aim.unit, aim.old, aim.target}) world_.prefetch_links(unit);
        },
        [&](const engine::DeferredIntents::Aim& aim) {
          if (aim.target != aim.old) world_.relink(aim.unit, aim.old, aim.target);
        });
    drain(
        intents.far_plans, [](const auto& /*plan*/) {},
        [&](const auto& plan) { tick_state_.thinkers.add(plan.first, plan.second); });
    resolver_.take_over(intents.effects);
  }
  for (std::size_t i = 0; i < busy_slots_; ++i) delivery_.take_over(thinkers_[i].deeds);
}

}  // namespace skirmish
