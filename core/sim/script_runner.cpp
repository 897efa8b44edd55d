#include "core/sim/script_runner.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/scenario/vocabulary.hpp"
#include "core/sim/expectations.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::engine {

ScriptRunner::ScriptRunner(World& world, TickState& tick_state, Listener& listener,
                           Population& population, Resolver& resolver)
    : world_(world),
      tick_state_(tick_state),
      listener_(listener),
      population_(population),
      resolver_(resolver),
      triggers_(world.scenario().triggers) {
  await_spawns();
  if (triggers_.empty()) return;
  progress_.add(UnitId::at(0), UnitId::from_raw(world.unit_count()));
  for (std::map<UnitId, std::size_t> counts; const Trigger& trigger : triggers_) {
    places_.push_back(counts[trigger.order.units.front()]++);
    if (!trigger.events) continue;
    tick_state.kept_events |= event_mask(trigger.events->kind);
    if (trigger.events->kind == vocabulary::decide) world.watch_minds();
  }
}

const ScriptRunner::Progress& ScriptRunner::progress(std::size_t trigger) const {
  return progress_[triggers_[trigger].order.units.front()].triggers[places_[trigger]];
}

ScriptRunner::Progress& ScriptRunner::edit_progress(std::size_t trigger) {
  return progress_.edit(triggers_[trigger].order.units.front()).triggers[places_[trigger]];
}

void ScriptRunner::give_orders() {
  const Scenario& scenario = world_.scenario();
  const Tick now = world_.now();
  if (now == 0) {
    for (const Trigger& trigger : triggers_)
      progress_.edit(trigger.order.units.front()).triggers.push_back({trigger.number});
    for (const Spawn& spawn : scenario.spawns) {
      if (!spawn.waits && !spawn.is_empty) population_.begin(spawn);
    }
  }
  const std::vector<Order>& script = scenario.script;
  for (; next_order_ < script.size() && script[next_order_].tick == now; ++next_order_) {
    for (const UnitId unit : script[next_order_].units) obey(unit, script[next_order_]);
  }
  next_due_ = next_order_ < script.size() ? script[next_order_].tick : never;
  for (std::size_t i = 0; i < triggers_.size(); ++i) {
    if (now > 0 && progress(i).due == now) give(triggers_[i]);
    if (progress(i).due > now) next_due_ = std::min(next_due_, progress(i).due);
  }
}

// An order counts as dropped from its trigger until it is obeyed, so the end of the run can drop
// it.
void ScriptRunner::give(const Trigger& trigger) {
  for (const UnitId unit : trigger.order.units) {
    if (!can_obey(unit, trigger.order)) {
      drop(trigger, unit);
      continue;
    }
    tick_state_.count(unit, world_.scenario().metrics.meters.dropped_orders.counter, -1);
    tick_state_.rules_fired[trigger.rule] = 1;
    obey(unit, trigger.order);
  }
}

void ScriptRunner::drop(const Trigger& trigger, UnitId unit) {
  tick_state_.record({vocabulary::order_dropped, unit, {}, {}, trigger.number, {}, Aspect::mind});
}

void ScriptRunner::take_restarts() {
  while (!resolver_.restarts.empty()) {
    const Resolver::Restart restart = resolver_.restarts.back();
    resolver_.restarts.pop_back();
    for (std::size_t i = 0; i < triggers_.size(); ++i) {
      if (is_phase_of(triggers_[i], restart)) undo(i, restart);
    }
  }
  await_spawns();
}

/// Whether its condition is about that unit's fight, and about no friend that is still fighting.
bool ScriptRunner::is_phase_of(const Trigger& trigger, Resolver::Restart restart) const {
  const auto is_over_for = [&](const std::vector<UnitId>& watched) {
    return std::ranges::count(watched, restart.unit) > 0 &&
           std::ranges::none_of(watched, [&](UnitId other) {
             return world_.alive(world_.target(other)) &&
                    world_.friends_of(restart.unit).contains(world_.faction(other));
           });
  };
  if (!trigger.events) return is_over_for(trigger.units);
  const Symbol kind = trigger.events->kind;
  if (kind == restart.event) return false;
  // The dead stay dead, so a count of comings and goings stands unless the units have been sent
  // away.
  const bool stands =
      world_.alive(restart.unit) &&
      (kind == vocabulary::spawn || kind == vocabulary::death || kind == vocabulary::leave);
  return (!stands && is_over_for(trigger.events->units)) || is_over_for(trigger.events->targets);
}

/// An order that is waiting is dropped, and the friends that one has called in leave.
void ScriptRunner::undo(std::size_t trigger, Resolver::Restart restart) {
  const Trigger& phase = triggers_[trigger];
  const Tick due = std::exchange(edit_progress(trigger), {phase.number}).due;
  if (due == 0) return;
  for (const UnitId unit : phase.order.units) {
    if (due > world_.now()) {
      drop(phase, unit);
    } else if (phase.order.kind == OrderKind::spawn && unit != restart.unit &&
               world_.scenario().spawns[world_.identity(unit).spawn].waits &&
               world_.friends_of(restart.unit).contains(world_.faction(unit))) {
      population_.leave(unit);
      resolver_.restart(unit, restart.event);
    }
  }
}

void ScriptRunner::await_spawns() {
  population_.await_no_spawn();
  for (const Order& order : world_.scenario().script) {
    if (order.kind == OrderKind::spawn) population_.await_spawn(order.units, order.tick);
  }
  for (std::size_t i = 0; i < triggers_.size() && world_.now() > 0; ++i) {
    const Order& order = triggers_[i].order;
    if (order.kind == OrderKind::spawn && progress(i).due != 0)
      population_.await_spawn(order.units, progress(i).due);
  }
}

bool ScriptRunner::can_obey(UnitId unit, const Order& order) const {
  if (order.kind == OrderKind::spawn) return !world_.alive(unit);
  if (order.kind != OrderKind::leave) return world_.alive(unit);
  const bool will_come = world_.life[unit].respawn_at != 0;
  return will_come ||
         (world_.status(unit) != Status::absent && world_.status(unit) != Status::left);
}

void ScriptRunner::obey(UnitId unit, const Order& order) {
  switch (order.kind) {
    case OrderKind::set:
      return resolver_.set(unit, order);
    case OrderKind::spawn:
      return population_.enter(unit, Entry::spawn);
    case OrderKind::leave:
      return population_.leave(unit);
    case OrderKind::model:
      call_for_unit(world_, unit,
                    [&] { population_.brain_of(unit).order(listener_, unit, order.index); });
      return tick_state_.wake(unit);
    case OrderKind::effect:
      Effect effect = order.effect;
      effect.source = effect.target = unit;
      return resolver_.queue(effect);
  }
}

void ScriptRunner::test_triggers() {
  const auto& meters = world_.scenario().metrics.meters;
  for (std::size_t i = 0; i < triggers_.size(); ++i) {
    if (progress(i).due != 0 || !holds(i)) continue;
    const Order& order = triggers_[i].order;
    const Tick due = edit_progress(i).due = after(world_.now() + 1, order.tick);
    next_due_ = std::min(next_due_, due);
    if (order.kind == OrderKind::spawn) population_.await_spawn(order.units, due);
    tick_state_.record(
        {vocabulary::trigger, order.units.front(), {}, {}, triggers_[i].number, {}, Aspect::mind});
    for (const UnitId unit : order.units) {
      tick_state_.count(unit, meters.triggered_orders.counter);
      tick_state_.count(unit, meters.dropped_orders.counter);
    }
  }
}

bool ScriptRunner::holds(std::size_t trigger) {
  const Trigger& when = triggers_[trigger];
  if (!when.events)
    return std::ranges::any_of(when.units, [&](UnitId unit) { return meets(when, unit); });
  const std::int64_t count = count_events(*when.events, world_.now(), tick_state_.events);
  return count > 0 && (edit_progress(trigger).events += count) >= when.count;
}

bool ScriptRunner::meets(const Trigger& trigger, UnitId unit) const {
  const std::int64_t life = world_.hp(unit) * certain;
  const std::int64_t most = world_.type(unit).hp;
  // One that is on its way home has yet to regain its life.
  return world_.alive(unit) && !world_.evades(unit) &&
         (!trigger.hp_below || life < most * *trigger.hp_below) &&
         (!trigger.hp_above || life > most * *trigger.hp_above) &&
         (!trigger.state || world_.strength(unit, trigger.state) >= trigger.stacks);
}

void ScriptRunner::resume() {
  const std::vector<Order>& script = world_.scenario().script;
  while (next_order_ < script.size() && script[next_order_].tick < world_.now()) ++next_order_;
  await_spawns();
}

}  // namespace skirmish::engine
