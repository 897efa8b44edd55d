#include <algorithm>

#include "core/models/hate/decision.hpp"

namespace skirmish::hate {

void Decision::begin_fight(Symbol reason) {
  enter_mode(Mode::fight, reason);
  mind_.called = false;
  mind_.home = in_area(here_) ? here_ : mind_.centre;
  mind_.until = 0;
  mind_.hold = Hold::awaited;
  thinker_.set_fighting(true);
  fight(reason);
}

[[gnu::always_inline]] inline void Decision::watch_out() {
  const UnitId enemy = intruder(list_.entries[0].unit);
  if (enemy && enemy != list_.entries[0].unit && !list_.lists(enemy)) add_hate(enemy, 0);
}

/// Whether it has long found no way round someone who will not let it by. An enemy that does this
/// goes on its list.
[[gnu::always_inline]] inline bool Decision::is_held_up() {
  const Journey& journey = world_.journey[self_];
  if (journey.stalls < Journey::most_stalls || journey.route.empty()) return false;
  const Tile next = here_ + steps[journey.route.next()];
  if (!is_barred(thinker_, self_, next)) return false;
  const UnitId enemy =
      nearest_among(world_, here_, thinker_.near(next, 0, world_.enemies_of(self_)),
                    [&](UnitId unit) { return could_fight(unit); });
  if (enemy && !list_.lists(enemy)) add_hate(enemy, 0);
  return true;
}

/// With nobody to fight: whether it puts off its reset. One that a state holds in place waits for
/// that to end.
bool Decision::lingers() {
  constexpr std::int64_t patience_ms = 10'000;
  const bool rooted = world_.pace(self_) == 0 && world_.type(self_).speed > 0;
  if (list_.resets_at == 0) {
    const Tick grace =
        rooted && !list_.entries.empty() ? world_.scenario().ticks_for(patience_ms) : 0;
    list_.resets_at = after(world_.now(), std::max(grace, type_config_.reset_grace));
  }
  return world_.now() < list_.resets_at;
}

// `reason` is how the fight began, if it just has.
void Decision::fight(Symbol reason) {
  list_.prune(world_, mind_.centre, type_config_.chase_range);
  if (list_.entries.empty()) {
    if (!intent_.target || !lingers()) return give_up(config_.reasons.list_empty);
    intent_.reason = config_.reasons.wait;
    intent_.halt();
    mind_.until = 0;
    intent_.think_at = std::min(next_look(), list_.resets_at);
    return;
  }
  if (Deliberation* trace = thinker_.trace()) {
    for (const HateEntry& entry : list_.entries) trace->seen.push_back(entry.unit);
  }
  // A way round walls may lead anywhere, but not for ever.
  if (!within(mind_.centre, here_, type_config_.leash())) {
    mind_.doubt = 1;
    return give_up(config_.reasons.unreachable);
  }
  if (is_held_up()) {
    mind_.doubt = 1;
    mind_.until = 0;
  }
  if (type_config_.watchful && !reason) watch_out();

  const UnitId current = intent_.target;
  const bool taunt_ends = !list_.taunts.empty() && list_.taunts.erase_if([&](const Taunt& taunt) {
    return taunt.until <= world_.now();
  }) > 0;
  if (mind_.until <= world_.now() || taunt_ends ||
      (list_.entries[0].unit != current && !list_.lists(current)) ||
      !is_within_reach(world_, type_config_, self_, current)) {
    Reach ways = reach();
    const Verdict verdict = refresh(config_, thinker_, self_, current, list_, ways);
    if (!verdict.target && !lingers()) return give_up(verdict.reason);
    if (!verdict.target) {
      if (!list_.lists(current)) aim_at(list_.entries[0].unit);
      mind_.until = std::min(next_look(), list_.resets_at);
      return act(reason);
    }
    list_.resets_at = 0;
    if (mind_.doubt > 0 && verdict.reaches_all &&
        can_hit_from_here(world_, type_config_, self_, verdict.target))
      mind_.doubt = 0;
    mind_.until = after(world_.now(), type_config_.refresh);
    aim_at(verdict.target);
    if (!reason) reason = verdict.reason;
  }
  if (mind_.escape_due && escapes()) return;
  act(reason);
}

[[gnu::always_inline]] inline CastPlan Decision::choose_skill(UnitId target) {
  return type_config_.priorities.choose(
      thinker_, self_, target, type_config_.picks ? list_.by_hate() : std::span<const UnitId>());
}

[[gnu::always_inline]] inline void Decision::act(Symbol reason) {
  const CastPlan choice = choose_skill(intent_.target);
  const Tile there = world_.tile(intent_.target);
  intent_.think_at = std::min(
      {next_look(), mind_.until, list_.taunts.empty() ? never : list_.taunts.back().until});
  intent_.reason = config_.reasons.wait;
  intent_.halt();
  if (type_config_.holds_range && !choice.in_range &&
      (choice.skill == nullptr || choice.skill->is_attack()) && holds_its_range()) {
    if (intent_.motion == Intent::Motion::walk) intent_.reason = config_.reasons.chase;
  } else if (choice.skill != nullptr) {
    const CastStep step = cast_wait_or_chase(thinker_, intent_, choice, choice.skill->range);
    if (step == CastStep::chase) intent_.reason = config_.reasons.chase;
    if (step == CastStep::cast) intent_.reason = config_.reasons.skill;
    if (step == CastStep::cast && choice.skill->is_attack())
      mind_.until = world_.now() + 1;  // Its next thought refreshes the list.
  } else if (!within(here_, there, type_config_.melee_range)) {
    intent_.reason = config_.reasons.chase;
    intent_.walk({.follow = intent_.target, .reach = type_config_.melee_range});
  }
  if (intent_.reason == config_.reasons.chase) get_past_bodies();
  if (reason) intent_.reason = reason;
}

/// It waits for its longest attack, and goes no nearer than that needs. False if it has none.
bool Decision::holds_its_range() {
  const SkillDef* longest = type_config_.longest_attack(world_, self_);
  if (longest == nullptr) return false;
  if (!skill_reaches(world_, *longest, here_, world_.tile(intent_.target))) {
    engine::close_in(world_, intent_, intent_.target, longest->range);
  } else if (const Tick ready_at = world_.ready_at(self_, *longest); ready_at > world_.now()) {
    intent_.think_at = std::min(intent_.think_at, ready_at);
  }
  return true;
}

[[gnu::always_inline]] inline void Decision::get_past_bodies() {
  if (mind_.doubt > 0) {
    if (const std::optional<Tile> via = reach().waypoint_to(intent_.target))
      intent_.walk({.to = centre(*via)});
  }
  if (world_.journey[self_].stalls > 0) strike_in_passing();
}

// While bodies keep it from its target, it attacks the highest on its list that it can.
void Decision::strike_in_passing() {
  for (const HateEntry& entry : list_.entries) {
    if (entry.unit == intent_.target) continue;
    const CastPlan choice = choose_skill(entry.unit);
    if (!choice.can_cast(world_.now())) continue;
    engine::cast(thinker_, choice);
    intent_.reason = config_.reasons.skill;
    mind_.until = world_.now() + 1;
    return;
  }
}

void Decision::aim_at(UnitId target) {
  const auto& meters = config_.meters;
  const UnitId old = intent_.target;
  const Tick now = world_.now();
  if (target == old) return;
  intent_.target = target;
  if (!old) thinker_.measure(meters.fights.add());
  thinker_.measure(old ? config_.share_of(world_, old).stop(now) : meters.fight_time.start(now));
  thinker_.measure(config_.share_of(world_, target).start(now));

  const bool is_named_tank = std::ranges::binary_search(type_config_.tanks, target);
  if (mind_.hold == Hold::awaited && (is_named_tank || type_config_.tanks.empty())) {
    mind_.hold = Hold::held;
    thinker_.measure(meters.first_pull.start(now));
  } else if (mind_.hold == Hold::held && !is_named_tank) {
    mind_.hold = Hold::lost;
    thinker_.measure(meters.first_pull.stop(now));
    if (list_.lists(old)) thinker_.measure(meters.pulls.add());
  }
}

void Decision::end_fight() {
  stop_clocks(config_, world_, mind_, intent_.target,
              [&](const Reading& reading) { thinker_.measure(reading); });
  thinker_.set_fighting(false);
  mind_.hold = Hold::none;
  mind_.escape_due = false;
  intent_.target = {};
  list_.clear();
}

}  // namespace skirmish::hate
