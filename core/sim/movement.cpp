#include "core/sim/movement.hpp"

#include <algorithm>
#include <utility>

#include "core/sim/vocabulary.hpp"

namespace skirmish {
namespace {

constexpr int share_bits = 16;
constexpr std::int32_t whole_share = 1 << share_bits;

Point clamp_to(Tile tile, Point p) {
  const Point middle = centre(tile);
  return {std::clamp(p.x, middle.x - half_tile, middle.x + half_tile - 1),
          std::clamp(p.y, middle.y - half_tile, middle.y + half_tile - 1)};
}

/// The first part of the way to a waypoint: diagonal while both axes differ, else straight.
struct Leg {
  Tile signs;
  bool diagonal;
  Distance gap;  ///< Along an axis.
};

Leg leg_between(Point at, Point to) {
  const Distance dx = magnitude(to.x - at.x);
  const Distance dy = magnitude(to.y - at.y);
  const Distance shorter = std::min(dx, dy);
  return {{sign(to.x - at.x), sign(to.y - at.y)}, shorter != 0, shorter != 0 ? shorter : dx + dy};
}

Distance progress(Distance budget, std::int64_t share) {
  return static_cast<Distance>((budget * share + whole_share / 2) >> share_bits);
}

/// Moves `at` along its first leg toward `to`, and spends `budget`.
Point step_toward(Point at, Point to, std::int64_t diagonal_share, Distance& budget) {
  const Leg leg = leg_between(at, to);
  const std::int64_t share = leg.diagonal ? diagonal_share : whole_share;
  Distance length = progress(budget, share);
  if (length < leg.gap) {
    budget = 0;
  } else {
    length = leg.gap;
    budget -= static_cast<Distance>((std::int64_t{leg.gap} << share_bits) / share);
  }
  return {at.x + leg.signs.x * length, at.y + leg.signs.y * length};
}

}  // namespace

Movement::Movement(World& world, Journal& journal)
    : world_(world), journal_(journal), navigator_(world), claim_counts_(world.map().area()) {}

void Movement::walk(UnitId unit, const Goal& goal) {
  if (world_.journey[unit].active && world_.journey[unit].goal == goal) return;
  Journey& journey = world_.journey.edit(unit);
  journey.active = true;
  const bool new_pace = journey.goal.haste != goal.haste;
  journey.goal = goal;
  if (new_pace) {
    world_.refresh_pace(unit);
    interrupt(unit);
  }
  journey.stalls = 0;
  journey.wait_until = 0;
  navigator_.forget_route(unit, journey);
  movers_.insert(unit);
}

void Movement::swerve(UnitId unit, const Goal& goal, NextSteps route) {
  halt(unit);
  walk(unit, goal);
  Journey& journey = world_.journey.edit(unit);
  journey.route = route;
  journey.route_goal = tile_of(goal.to);
}

void Movement::halt(UnitId unit) {
  if (!movers_.contains(unit)) return;
  movers_.erase(unit);
  interrupt(unit);
  Journey& journey = world_.journey.edit(unit);
  navigator_.forget_route(unit, journey);
  if (std::exchange(journey, {}).goal.haste != 0) world_.refresh_pace(unit);
  world_.stride.edit(unit).waypoint = world_.place[unit].position;
  if (world_.doing[unit].action == vocabulary::move)
    world_.doing.edit(unit).action = vocabulary::idle;
}

void Movement::jump(UnitId unit, Point to) {
  interrupt(unit);
  world_.teleport(unit, to);
  world_.stride.edit(unit).waypoint = to;
  navigator_.forget_route(unit, world_.journey.edit(unit));
}

void Movement::resume(UnitId unit) {
  if (world_.journey[unit].active) movers_.insert(unit);
}

void Movement::run() {
  constexpr std::size_t lead = 6;
  turning_.resize(glides_.size());
  std::size_t movers = 0;
  std::size_t turning = 0;
  movers_.for_each([&, glides = glides_.data(), list = turning_.data()](UnitId unit) {
    Glide& glide = glides[unit.raw()];
    glide.room -= glide.length;
    const Distance stops = glide.room >> 31;  // All ones or all zeros, to spare a branch.
    Point& position = world_.place.edit(unit).position;
    position = {position.x + (glide.velocity.x & ~stops), position.y + (glide.velocity.y & ~stops)};
    *glide.sum += glide.length & ~stops;
    list[turning] = unit;
    turning += static_cast<std::size_t>(stops & 1);
    ++movers;
  });
  moved_ = static_cast<std::int64_t>(movers - turning);
  for (std::size_t i = 0; i < turning; ++i) {
    if (i + lead < turning) {
      prefetch(turning_[i + lead]);
      world_.prefetch_ground(turning_[i + lead]);
    }
    const UnitId unit = turning_[i];
    Glide& glide = glides_[unit.raw()];
    const Point at = world_.place[unit].position;
    const Point next{at.x + glide.velocity.x, at.y + glide.velocity.y};
    glide.room += std::exchange(glide.beyond, 0);
    if (glide.room >= 0 && tile_of(next) == tile_of(world_.stride[unit].waypoint)) {
      claims_.push_back({unit, next, 0, true});
      ++moved_;
    } else {
      glide.room = -1;
      glide.length = 0;
      moved_ += advance(unit, world_.pace(unit)) ? 1 : 0;
    }
  }
  while (!claims_.empty()) {
    settle();
    for (const Claim& claim : crossed_) advance(claim.unit, claim.spare);
  }
  swap_stalled();
}

/// Walks until the budget is spent or the unit must claim a tile. Returns whether it set off.
bool Movement::advance(UnitId unit, Distance budget) {
  const Point start = world_.place[unit].position;
  const Tile here = tile_of(start);
  bool set_off = false;
  for (Point at = start; budget > 0;) {
    if (at == world_.stride[unit].waypoint && !start_step(unit)) return set_off;
    set_off = true;
    const Point waypoint = world_.stride[unit].waypoint;
    Point next = step_toward(at, waypoint, world_.type(unit).diagonal_share, budget);
    if (tile_of(next) != here) {
      if (tile_of(next) == tile_of(waypoint)) {
        claims_.push_back({unit, next, budget});
        return true;
      }
      next = clamp_to(here, next);  // A diagonal step enters neither of the tiles beside it.
    }
    count_distance(unit, at, next);
    world_.place.edit(unit).position = at = next;
    if (budget <= 0) plan_glide(unit, at);
  }
  return set_off;
}

void Movement::plan_glide(UnitId unit, Point at) {
  const Point waypoint = world_.stride[unit].waypoint;
  const Leg leg = leg_between(at, waypoint);
  const Distance length =
      progress(world_.pace(unit), leg.diagonal ? world_.type(unit).diagonal_share : whole_share);
  // From its lowest corner, a tile's coordinates run from 0 to one_tile - 1.
  const auto to_edge = [](Distance coordinate, int direction) {
    const Distance inside = (coordinate + half_tile) & (one_tile - 1);
    return direction == 0 ? one_tile : direction > 0 ? one_tile - 1 - inside : inside;
  };
  const Distance room =
      std::min({leg.gap - 1, to_edge(at.x, leg.signs.x), to_edge(at.y, leg.signs.y)});
  glides_[unit.raw()] = {
      {leg.signs.x * length, leg.signs.y * length},
      length,
      room,
      leg.gap - 1 - room,
      &journal_.counters_of(unit).sum(leg.diagonal ? Counter::diagonal_distance
                                                   : Counter::straight_distance)};
}

bool Movement::start_step(UnitId unit) {
  const Journey& journey = world_.journey[unit];
  const bool waited = journey.wait_until > world_.now();
  // The last of a limited number of steps leaves the count at -1, as 0 means no limit.
  const bool spent = journey.goal.steps < 0 && !world_.map().safe(world_.tile(unit));
  const auto advice = spent ? Navigator::Advice::stop : navigator_.next_step(unit);
  if (advice == Navigator::Advice::stop) {
    halt(unit);
    journal_.tell({NoticeKind::walk_ended, unit});
    return false;
  }
  const bool goes = advice == Navigator::Advice::go;
  if (!goes && !waited) stalled_.push_back(unit);
  const Symbol action = goes ? vocabulary::move : vocabulary::idle;
  if (world_.doing[unit].action != action) world_.doing.edit(unit).action = action;
  return goes;
}

void Movement::settle() {
  const auto count_of = [&](const Claim& claim) -> std::uint8_t& {
    return claim_counts_[world_.map().index(tile_of(claim.to))];
  };
  constexpr std::uint8_t was_held = 16;  // More than a tile has neighbours.
  for (const Claim& claim : claims_) {
    if (!world_.solid(claim.unit)) continue;
    count_of(claim) = world_.held(tile_of(claim.to)) ? was_held : count_of(claim) + 1;
  }
  crossed_.clear();
  rivals_.clear();
  for (const Claim& claim : claims_) {
    if (count_of(claim) == 1 || !world_.solid(claim.unit)) {
      cross(claim);
    } else if (count_of(claim) == was_held) {
      refuse(claim.unit);
    } else {
      rivals_.push_back(claim);
      rivals_.back().roll = world_.dice(claim.unit, "contest").bits();
    }
  }
  std::sort(rivals_.begin(), rivals_.end(), [](const Claim& a, const Claim& b) {
    return std::pair(a.roll, a.unit) < std::pair(b.roll, b.unit);
  });
  for (const Claim& claim : rivals_) {
    if (world_.held(tile_of(claim.to))) {
      refuse(claim.unit);
    } else {
      cross(claim);
    }
  }
  for (const Claim& claim : claims_) count_of(claim) = 0;
  claims_.clear();
}

void Movement::cross(const Claim& claim) {
  count_distance(claim.unit, world_.place[claim.unit].position, claim.to);
  world_.relocate(claim.unit, claim.to);
  Journey& journey = world_.journey.edit(claim.unit);
  if (!journey.route.empty()) {  // Else the step was begun for an earlier goal.
    journey.route.pop();
    if (journey.goal.steps > 0)
      journey.goal.steps =
          static_cast<std::int16_t>(journey.goal.steps == 1 ? -1 : journey.goal.steps - 1);
  }
  if (claim.spare > 0) {
    crossed_.push_back(claim);
  } else if (!claim.glides) {
    plan_glide(claim.unit, claim.to);
  }
}

void Movement::refuse(UnitId unit) {
  interrupt(unit);
  world_.stride.edit(unit).waypoint = world_.place[unit].position;
}

void Movement::count_distance(UnitId unit, Point from, Point to) {
  const Distance dx = magnitude(to.x - from.x);
  const Distance dy = magnitude(to.y - from.y);
  const Tally::Bucket counters = journal_.counters_of(unit);
  counters.add(Counter::diagonal_distance, std::min(dx, dy));
  counters.add(Counter::straight_distance, magnitude(dx - dy));
}

/// The tile that a stalled unit is waiting for, or its own.
Tile Movement::wanted_tile(UnitId unit) const {
  const Journey& journey = world_.journey[unit];
  const bool stalled = journey.stalls > 0 && !journey.route.empty() && world_.pace(unit) > 0;
  return stalled ? world_.tile(unit) + steps[journey.route.next()] : world_.tile(unit);
}

// Two units that are not enemies, and each wait for the other's tile, squeeze past each other.
void Movement::swap_stalled() {
  for (const UnitId unit : stalled_) {
    const Tile here = world_.tile(unit);
    const Tile wanted = wanted_tile(unit);
    if (wanted == here) continue;
    for (const UnitId other :
         world_.grid().query(wanted, 0, world_.scenario().factions.everyone(), buffer_)) {
      if (wanted_tile(other) != here || world_.is_enemy(unit, other) ||
          world_.is_enemy(other, unit)) {
        continue;
      }
      for (const UnitId one : {unit, other}) world_.take_off_map(one);
      for (const auto& [one, to] : {std::pair(unit, wanted), std::pair(other, here)}) {
        count_distance(one, world_.place[one].position, centre(to));
        world_.place.edit(one).position = world_.stride.edit(one).waypoint = centre(to);
        world_.put_on_map(one);
        world_.journey.edit(one).route.pop();
        world_.journey.edit(one).stalls = 0;
      }
      break;
    }
  }
  stalled_.clear();
}

}  // namespace skirmish
