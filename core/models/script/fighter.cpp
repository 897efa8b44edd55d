#include "core/models/script/fighter.hpp"

#include <algorithm>
#include <tuple>
#include "core/sim/ai/sleepers.hpp"

namespace skirmish::script {

std::span<UnitId> Fighter::enemies_near_party() {
  const int radius = type_config_.priorities.ally_range / one_tile;
  return thinker_.near(here_, radius, world_.enemies_of(self_));
}

[[gnu::always_inline]] inline bool Fighter::is_fair_game(UnitId other) const {
  const Map& map = world_.map();
  const Tile there = world_.tile(other);
  return !map.safe(there) && (type_config_.sight == 0 || in_range(there, type_config_.sight)) &&
         (world_.connected(self_, other) || in_range(there, range_) || type_config_.watches) &&
         !(spares_sleepers_ && engine::counts_as_asleep(world_, self_, other));
}

// An immunity that a state gives will pass, and is no reason to go and wake other enemies.
[[gnu::always_inline]] inline bool Fighter::is_futile(UnitId other) const {
  const UnitType& type = world_.type(other);
  const auto harms = [&](const SkillRule& rule) {
    const Element element = rule.skill->element;
    return rule.skill->is_attack() && !type.immunities.has(element) &&
           type.stats[resistance_to(element)] < certain;
  };
  return std::ranges::none_of(type_config_.priorities.rules, harms) && type_config_.has_attack;
}

int Fighter::furthest_look() const {
  const Map& map = world_.map();
  return type_config_.sight > 0 ? type_config_.sight / one_tile
                                : 2 * std::max(map.width(), map.height());
}

[[gnu::noinline]] bool Fighter::has_a_waking_enemy() {
  if (!type_config_.has_attack) return false;
  const auto suits = [&](UnitId other) {
    return !engine::counts_as_asleep(world_, self_, other) && is_fair_game(other) &&
           !is_futile(other);
  };
  return static_cast<bool>(
      nearest_far_and_wide(thinker_, here_, furthest_look(), world_.enemies_of(self_), suits,
                           [](std::span<UnitId> /*found*/, UnitId /*nearest*/) {}));
}

[[gnu::noinline]] UnitId Fighter::sleeper_in_its_way() {
  const Journey& journey = world_.journey[self_];
  if (journey.stalls < Journey::most_stalls || journey.route.empty()) return {};
  return nearest_among(
      world_, here_,
      thinker_.near(here_ + steps[journey.route.next()], 0, world_.enemies_of(self_)),
      [&](UnitId other) { return world_.control(other).asleep; });
}

[[gnu::noinline]] bool Fighter::should_break_off_cast() {
  const engine::Cast& cast = world_.cast_of(self_);
  const SkillDef& skill = *world_.skill(self_, cast.skill);
  if (!engine::does_damage(world_.scenario(), skill)) return false;
  if (world_.control(cast.target).asleep) return has_a_waking_enemy();
  return type_config_.priorities.holds_back(thinker_, self_, intent_.target, skill, cast.aim);
}

[[gnu::always_inline]] inline UnitId Fighter::preferred_enemy() {
  for (const Focus& focus : type_config_.focus) {
    if (const UnitId enemy = focused_enemy(focus)) return enemy;
  }
  if (const UnitId tank = own_tank()) {
    const UnitId held = world_.target(tank);
    const bool engaged = world_.alive(held) && world_.target(held);
    if (engaged && world_.is_enemy(self_, held) && is_fair_game(held)) return held;
    return keeps_target() ? intent_.target : loose_enemy();
  }
  if (type_config_.role == Role::tank) {
    if (const UnitId loose = loose_enemy()) return loose;
  }
  const UnitId nearest = keeps_target() ? intent_.target : nearest_enemy(false);
  const UnitId better = nearest && is_futile(nearest) ? nearest_enemy(true) : UnitId();
  return better ? better : nearest;
}

UnitId Fighter::choose_enemy() {
  if (range_ == 0) return {};
  if (const UnitId sleeper =
          type_config_.priorities.spares_sleepers ? sleeper_in_its_way() : UnitId()) {
    is_barred_ = true;
    return sleeper;
  }
  spares_sleepers_ = type_config_.priorities.spares_sleepers && has_a_waking_enemy();
  return preferred_enemy();
}

[[gnu::noinline]] UnitId Fighter::watched_enemy() { return preferred_enemy(); }

// It keeps to its target among them, and otherwise takes the weakest, so that a party's fire meets.
UnitId Fighter::focused_enemy(const Focus& focus) {
  const std::span<const UnitId> units =
      !focus.types.empty() ? enemies_near_party() : std::span<const UnitId>(focus.units);
  std::optional<std::tuple<bool, std::int64_t, int, UnitId>> best;
  for (const UnitId unit : units) {
    if (!world_.alive(unit) ||
        (!focus.types.empty() && std::ranges::count(focus.types, world_.type_id(unit)) == 0) ||
        !world_.is_enemy(self_, unit) || !is_fair_game(unit))
      continue;
    const std::tuple rank{unit != intent_.target, world_.hp(unit) + world_.shield(unit),
                          squared_distance(here_, world_.tile(unit)), unit};
    best = std::min(best.value_or(rank), rank);
  }
  if (!best) return {};
  const UnitId chosen = std::get<UnitId>(*best);
  if (Deliberation* trace = thinker_.trace())
    trace->candidates.push_back(
        {"focus", world_.name(chosen), chosen, {{"life", world_.hp(chosen)}}, {}, "chosen"});
  return chosen;
}

bool Fighter::is_party_fighting() {
  return std::ranges::any_of(enemies_near_party(),
                             [&](UnitId enemy) { return is_living_friend(world_.target(enemy)); });
}

bool Fighter::keeps_target() const {
  const UnitId current = intent_.target;
  return world_.alive(current) && world_.is_enemy(self_, current) &&
         in_range(world_.tile(current), range_) && is_fair_game(current);
}

UnitId Fighter::nearest_enemy(bool spares_the_futile) {
  return nearest_far_and_wide(
      thinker_, here_, furthest_look(), world_.enemies_of(self_),
      [&](UnitId other) { return is_fair_game(other) && !(spares_the_futile && is_futile(other)); },
      [&](std::span<UnitId> found, UnitId nearest) {
        if (spares_the_futile || !nearest || !is_futile(nearest)) trace_enemies(found, nearest);
      });
}

void Fighter::trace_enemies(std::span<UnitId> found, UnitId chosen) {
  Deliberation& trace = *thinker_.trace();
  std::sort(found.begin(), found.end());
  const auto why_passed_over = [&](UnitId other) {
    if (spares_sleepers_ && engine::counts_as_asleep(world_, self_, other))
      return "asleep, and another is awake";
    if (!is_fair_game(other)) return "out of sight, unreachable or in a safe zone";
    return is_futile(other) ? "immune to its attacks" : "another is nearer, or came first";
  };
  for (const UnitId other : found) {
    trace.seen.push_back(other);
    trace.candidates.push_back({"target",
                                world_.name(other),
                                other,
                                {{"squared_distance", squared_distance(here_, world_.tile(other))}},
                                {},
                                other == chosen ? "chosen" : why_passed_over(other)});
  }
}

UnitId Fighter::loose_enemy() {
  NearestUnit nearest(here_);
  for (const UnitId other : enemies_near_party()) {
    const UnitId victim = world_.target(other);
    if (is_living_friend(victim) &&
        config_.type_config[world_.type_id(victim)].role != Role::tank && is_fair_game(other)) {
      nearest.offer(other, world_.tile(other));
    }
  }
  return nearest.unit();
}

UnitId Fighter::own_tank() const {
  if (type_config_.role != Role::healer && type_config_.role != Role::damage) return {};
  NearestUnit nearest(here_);
  for (const UnitId tank : config_.tanks) {
    if (is_living_friend(tank)) nearest.offer(tank, world_.tile(tank));
  }
  return nearest.unit();
}

bool Fighter::engage(UnitId target) {
  const UnitId enemy = !target && type_config_.watches ? watched_enemy() : target;
  const CastPlan& choice = plan_ = type_config_.priorities.choose(thinker_, self_, enemy);
  intent_.ai_state = config_.states.fight;
  intent_.target = target;
  intent_.reason = config_.reasons.in_range;
  intent_.halt();
  if (type_config_.keep_distance > 0 && kite()) {
    intent_.reason = config_.reasons.kite;
  } else if (choice.skill == nullptr) {
    return target ? bide(target) : keep_up();
  } else {
    const CastStep step = cast_wait_or_chase(thinker_, intent_, choice, choice.skill->range);
    if (step == CastStep::chase) intent_.reason = config_.reasons.chase;
    if (step == CastStep::cast && !choice.skill->is_attack())
      intent_.reason = config_.reasons.priority;
    if (is_barred_) intent_.reason = config_.reasons.blocked;
    if (step == CastStep::cast) intent_.think_at = world_.now() + 1;
  }
  return true;
}

// It has no attack to wait for, but may have a taunt or a debuff.
[[gnu::noinline]] bool Fighter::bide(UnitId target) {
  const bool far = !in_range(world_.tile(target), range_);
  const bool lacks_mana = std::ranges::any_of(
      type_config_.priorities.rules,
      [&](const SkillRule& rule) { return rule.skill->cost > world_.mana(self_); });
  if (far || lacks_mana) intent_.reason = far ? config_.reasons.chase : config_.reasons.no_mana;
  if (!far && world_.silenced(self_)) intent_.reason = config_.silenced;
  if (far) intent_.walk({.follow = target, .reach = range_});
  return true;
}

void Fighter::sleep(const Command& order) {
  if (world_.is_overfull(self_)) return;
  const bool casts = static_cast<bool>(intent_.action);
  const bool stands = intent_.motion == Intent::Motion::halt;
  // No promise covers how long it has been in a jam, or what its projectiles do.
  if (type_config_.priorities.spares_sleepers &&
      (!stands || is_barred_ || world_.scenario().uses.projectiles))
    return;
  const Tick waits_for = stands && plan_.in_range ? plan_.ready_at : never;
  if (type_config_.is_single_minded && plan_.skill != nullptr && !is_futile(plan_.target)) {
    const bool fights = order.verb == Verb::fight;
    if (plan_.in_range && plan_.skill->cast_time == 0 &&
        (fights || plan_.target == order.targets.front())) {
      const Tick ready_at = casts ? world_.ready_after_use(self_, *plan_.skill) : waits_for;
      return thinker_.sleep({engine::Reads::target, ready_at, type_config_.period, ready_at});
    }
    if (!plan_.in_range && fights && type_config_.sight == 0 && !world_.map().has_safe_zones())
      return thinker_.sleep({engine::Reads::chase, never, type_config_.period});
  }
  if (casts || (!stands && !intent_.goal.follow)) return;
  thinker_.sleep({type_config_.reads_lives ? engine::Reads::lives : engine::Reads::places,
                  type_config_.priorities.holds_until(world_, self_), type_config_.period,
                  waits_for});
}

// It runs along the open line that ends furthest from its nearest pursuer.
[[gnu::noinline]] bool Fighter::kite() {
  constexpr int stride = 6;
  // An attack that is shorter than its distance would never land if it always ran.
  const bool darts_in = plan_.ready_at == world_.now() &&
                        plan_.skill->range <= type_config_.keep_distance &&
                        plan_.skill->is_attack();
  if (plan_.can_cast(world_.now()) || darts_in) return false;
  NearestUnit pursuer(here_);
  world_.for_each_targeting(self_, [&](UnitId other) {
    const Tile there = world_.tile(other);
    if (world_.is_enemy(self_, other) && within(here_, there, type_config_.keep_distance))
      pursuer.offer(other, there);
  });
  if (!pursuer.unit()) return false;
  const Tile threat = world_.tile(pursuer.unit());
  Tile best = here_;
  for (int rank = 0; rank < 8; ++rank) {
    const Direction direction = world_.symmetry(self_).direction(rank);
    Tile end = here_;
    for (int i = 0; i < stride && world_.map().can_step(end, direction) &&
                    world_.is_free(end + steps[direction]);
         ++i)
      end = end + steps[direction];
    if (squared_distance(end, threat) > squared_distance(best, threat)) best = end;
  }
  if (best != here_) intent_.walk({.to = centre(best)});
  return best != here_;
}

[[gnu::noinline]] bool Fighter::keep_up() {
  constexpr Distance behind = 7 * one_tile;
  const UnitId tank = own_tank();
  if (!tank) return false;
  intent_.reason = config_.reasons.assist;
  intent_.ai_state = config_.states.idle;
  if (in_range(world_.tile(tank), behind)) return true;
  intent_.ai_state = config_.states.move;
  intent_.walk({.follow = tank, .reach = behind});
  return true;
}

}  // namespace skirmish::script
