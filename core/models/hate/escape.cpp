#include <algorithm>
#include <utility>

#include "core/models/hate/decision.hpp"
#include "core/space/way_lengths.hpp"

namespace skirmish::hate {

bool Decision::escapes() {
  mind_.escape_due = false;
  Dice dice = world_.dice(self_, "escape");
  if (thinker_.roll(dice, certain, "escape") >= type_config_.escape_rate) return false;
  mind_.windows_spent = 2;
  mind_.pursuer = intent_.target;
  end_fight();
  mind_.until = after(world_.now(), type_config_.flee);
  thinker_.note(config_.events.escape, {}, 0);
  thinker_.measure(config_.meters.escapes.add());
  flee(config_.reasons.escape);
  return true;
}

// It goes a tile at a time, so that no route can take it out of its area.
void Decision::flee(Symbol reason) {
  const bool starting = reason == config_.reasons.escape;
  enter_mode(Mode::flee, reason);
  intent_.think_at = world_.now() + 1;
  const Tile threat = world_.alive(mind_.pursuer) ? world_.tile(mind_.pursuer) : here_;
  const UnitId companion = nearest_companion(threat);
  const bool beside_one = companion && axis_distance(here_, world_.tile(companion)) <= 1;
  const bool is_aimless = !companion && !world_.alive(mind_.pursuer) && in_area(here_);
  if (!starting && (beside_one || is_aimless || mind_.until <= world_.now())) return call_help();
  if (!in_area(here_)) {
    if (starting || world_.is_walking(self_)) return intent_.walk({.to = centre(mind_.centre)});
  } else if (const std::optional<Tile> step = step_away(threat, companion)) {
    return intent_.walk({.to = centre(*step)});
  }
  intent_.halt();
  if (!starting) call_help();
}

/// Of those in its area, and not on the side that it flees from.
UnitId Decision::nearest_companion(Tile threat) {
  NearestUnit nearest(here_);
  const Tile away = here_ - threat;
  for (const UnitId other :
       thinker_.near(mind_.centre, area().radius / one_tile, world_.friends_of(self_))) {
    const Tile offset = world_.tile(other) - here_;
    const Symbol doing = world_.ai_state(other);
    const bool busy =
        doing == config_.states.flee || doing == config_.states.go_home || world_.target(other);
    if (other != self_ && config_.of(world_.type_id(other)) != nullptr && !busy &&
        in_area(world_.tile(other)) && offset.x * away.x + offset.y * away.y >= 0) {
      nearest.offer(other, world_.tile(other));
    }
  }
  return nearest.unit();
}

/// The free tile beside it, in its area, that is on the way to the companion, or without one
/// furthest from the threat. None if no step is better than standing.
std::optional<Tile> Decision::step_away(Tile threat, UnitId companion) const {
  constexpr int longest_way = 100;
  thread_local engine::WayLengths ways;
  const Tile goal = companion ? world_.tile(companion) : here_;
  const int most_steps = std::min(3 * axis_distance(here_, goal) + 8, longest_way);
  int length = 0;  // Of its way. Its own tile is held, so that is one more than from a neighbour.
  if (goal != here_) {
    ways.measure(world_.map(), goal, most_steps, true, &world_.held_tiles());
    ways.keep_within(mind_.centre, area_radius());
    std::array<Flood::Visit, 8> beside;
    std::size_t count = 0;
    for (Direction direction = 0; direction < 8; ++direction) {
      if (world_.map().can_step(here_, direction)) beside[count++].tile = here_ + steps[direction];
    }
    if (const Flood::Visit* first = ways.nearest(std::span(beside).first(count)))
      length = ways.steps_to(first->tile, most_steps - 1) + 1;
  }
  const auto worth = [&](Tile tile) {
    if (length == 0) return std::pair(0, squared_distance(tile, threat));
    const int left = tile == here_ ? length : ways.steps_to(tile, length);
    return std::pair(left < 0 ? -longest_way - 1 : -left, -squared_distance(tile, goal));
  };
  Tile best = here_;
  for (int rank = 0; rank < 8; ++rank) {
    const Direction direction = world_.symmetry(self_).direction(rank);
    const Tile next = here_ + steps[direction];
    if (world_.map().can_step(here_, direction) && world_.is_free(next) && in_area(next) &&
        worth(next) > worth(best))
      best = next;
  }
  return best != here_ ? std::optional(best) : std::nullopt;
}

void Decision::call_help() {
  std::int64_t hearers = 0;
  thread_local Flood ways;
  bool flooded = false;
  // A call carries through a wall only as far as the hearer would chase round it.
  const auto carries_to = [&](UnitId hearer, const TypeConfig& its) {
    constexpr int most_steps = 256;
    const Tile there = world_.tile(hearer);
    if (world_.sees(here_, there)) return true;
    if (!std::exchange(flooded, true)) {
      ways.fill(world_.map(), here_, std::min(config_.widest_chase, most_steps), true,
                [](Tile /*tile*/) { return true; });
    }
    return ways.steps_to(there) >= 0 && ways.steps_to(there) <= its.chase_range / one_tile;
  };
  for (const UnitId other :
       thinker_.near(here_, type_config_.call_range / one_tile, world_.friends_of(self_))) {
    const TypeConfig* its = config_.of(world_.type_id(other));
    if (other == self_ || its == nullptr ||
        !within(here_, world_.tile(other), type_config_.call_range) || !carries_to(other, *its))
      continue;
    thinker_.emit({.kind = EffectKind::message,
                   .target = other,
                   .name = config_.events.call,
                   .amount = mind_.pursuer.raw()});
    ++hearers;
  }
  thinker_.note(config_.events.call, {}, hearers);
  thinker_.measure(config_.meters.calls.add());
  mind_.pursuer = {};
  begin_stay(config_.reasons.call_help);
}

}  // namespace skirmish::hate
