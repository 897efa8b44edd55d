#include <algorithm>
#include <bit>

#include "core/models/hate/decision.hpp"

namespace skirmish::hate {
namespace {

/// A permutation of 0..count-1 that the key chooses, so that stay points differ without being kept.
std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, std::uint64_t key) {
  const std::uint64_t mask = std::bit_ceil(count) - 1;
  const int shift = std::popcount(mask) / 2 + 1;
  do {
    Dice dice(key);
    for (int round = 0; round < 3; ++round) {
      const std::uint64_t bits = dice.bits();
      index = (index * (bits | 1U) + (bits >> 32U)) & mask;
      index ^= index >> shift;
    }
  } while (index >= count);
  return index;
}

}  // namespace

void Decision::enter_mode(Mode mode, Symbol reason) {
  const auto& states = config_.states;
  mind_.mode = mode;
  intent_.reason = reason;
  intent_.ai_state = std::array{states.stay, states.stroll, states.fight, states.flee,
                                states.go_home}[static_cast<std::size_t>(mode)];
}

void Decision::keep_peace() {
  if (!list_.entries.empty())
    return begin_fight(mind_.called ? config_.reasons.answered_call : config_.reasons.provoked);
  const auto find_intruder = [&] { return mind_.doubt > 0 ? reachable_intruder() : intruder(); };
  if (const UnitId enemy = type_config_.active ? find_intruder() : UnitId()) {
    add_hate(enemy, type_config_.initial_hate);
    return begin_fight(config_.reasons.alerted);
  }
  if (type_config_.helps() && joins_a_friend()) return;

  if (!intent_.ai_state || (mind_.mode == Mode::stroll && !world_.is_walking(self_))) {
    begin_stay(config_.reasons.stay);
  } else if (mind_.mode == Mode::stay && mind_.until <= world_.now()) {
    Dice dice = world_.dice(self_, "stroll");
    if (const std::optional<Tile> point = next_stay_point(dice)) {
      enter_mode(Mode::stroll, config_.reasons.stroll);
      intent_.walk(
          {.to = centre(*point), .casual = true, .haste = type_config_.stroll_percent - 100});
    } else {
      begin_stay(config_.reasons.stay);
    }
  }
  intent_.think_at = std::min(mind_.mode == Mode::stay ? mind_.until : never,
                              type_config_.looks_at_peace() ? next_look() : never);
}

// A search that fails is costly, so it is not made at every look.
UnitId Decision::reachable_intruder() {
  constexpr std::uint8_t looks_between_searches = 5;
  if (mind_.doubt > 1) {
    --mind_.doubt;
    return {};
  }
  thread_local std::vector<UnitId> enemies;  // A copy, as a search looks round too.
  const FactionFilter& side = world_.enemies_of(self_);
  const std::span<UnitId> found =
      type_config_.alert_needs_sight
          ? thinker_.in_range_and_sight(here_, type_config_.alert_range, side)
          : thinker_.in_range(here_, type_config_.alert_range, side);
  enemies.assign(found.begin(), found.end());
  thinker_.trace_seen(enemies);
  Reach ways = reach();
  const UnitId enemy = nearest_among(
      world_, here_, enemies, [&](UnitId unit) { return could_fight(unit) && ways.has(unit); });
  if (!enemy && !enemies.empty()) mind_.doubt = looks_between_searches;
  return enemy;
}

std::optional<Tile> Decision::next_stay_point(Dice& dice) const {
  constexpr int draws = 8;
  const Area& own = area();
  const std::vector<Tile>& given = type_config_.stay_points;
  // A spawn's units share their points, unless each has an area of its own.
  const std::uint64_t owner =
      own.centre ? name_key(world_.scenario().spawns[world_.identity(self_).spawn].name)
                 : world_.keys().units[self_.raw()];
  for (int i = 0; i < draws; ++i) {
    const auto drawn =
        static_cast<std::size_t>(dice.below(given.empty() ? own.stay_count : std::ssize(given)));
    const Tile point =
        given.empty()
            ? mind_.centre +
                  own.offsets[shuffled(drawn, own.offsets.size(), chain(world_.seed(), owner))]
            : given[drawn];
    if (point != here_ && world_.can_walk_to(here_, point)) return point;
  }
  return std::nullopt;
}

void Decision::begin_stay(Symbol reason) {
  enter_mode(Mode::stay, reason);
  intent_.halt();
  const bool roams =
      world_.type(self_).speed > 0 && (area().stay_count > 1 || !type_config_.stay_points.empty());
  const auto length = static_cast<Tick>(
      world_.dice(self_, "stay").between(type_config_.stay.low, type_config_.stay.high));
  mind_.until = roams ? after(world_.now(), std::max(length, 1)) : never;
  intent_.think_at = std::min(mind_.until, type_config_.looks_at_peace() ? next_look() : never);
}

void Decision::give_up(Symbol reason) {
  end_fight();
  thinker_.note(config_.events.reset, {}, 0);
  thinker_.measure(config_.meters.resets.add());
  clear_the_fight();
  enter_mode(Mode::go_home, reason);
  if (in_area(here_) || world_.pace(self_) == 0) {
    intent_.halt();
    intent_.think_at = world_.now() + 1;
  } else {
    intent_.walk({.to = centre(mind_.home), .casual = true});
    intent_.think_at = next_look();
  }
}

void Decision::clear_the_fight() {
  const auto restart = [&](UnitId unit) {
    if (type_config_.reset_clears)
      thinker_.emit({.kind = EffectKind::restart, .target = unit, .name = config_.events.reset});
  };
  restart(self_);
  for (const UnitId add : type_config_.adds) {
    thinker_.emit({.kind = EffectKind::dismiss, .target = add});
    restart(add);
  }
}

// One that others keep from its very place settles for its area, or for the nearest it can get.
void Decision::walk_home() {
  const Journey& journey = world_.journey[self_];
  intent_.think_at = next_look();
  const int patience = in_area(here_) || axis_distance(here_, mind_.home) <= 2 ? 1 : 5;
  if (world_.is_walking(self_) && journey.stalls < patience && world_.pace(self_) > 0) return;
  const UnitType& type = world_.type(self_);
  if (type_config_.heals_at_home) {
    mind_.windows_spent = 0;
    if (world_.hp(self_) < type.hp) {
      thinker_.emit({.kind = EffectKind::heal,
                     .target = self_,
                     .name = config_.events.reset,
                     .amount = type.hp});
    }
    if (world_.mana(self_) < type.mana)
      thinker_.emit({.kind = EffectKind::mana, .target = self_, .amount = type.mana});
    if (world_.shield(self_) < type.shield.full)
      thinker_.emit({.kind = EffectKind::recharge, .target = self_, .amount = type.shield.full});
  }
  begin_stay(config_.reasons.home);
}

}  // namespace skirmish::hate
