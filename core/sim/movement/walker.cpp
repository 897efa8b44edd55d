#include "core/sim/movement/walker.hpp"

#include <algorithm>
#include <utility>

#include "core/base/branchless.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish {
namespace {

constexpr int share_bits = 16;
constexpr std::int32_t whole_share = 1 << share_bits;
// A few thousand units, so that their rows are still in cache when they turn.
constexpr std::size_t blocks_at_once = 64;

Point clamp_to(Tile tile, Point p) {
  const Point middle = centre(tile);
  return {std::clamp(p.x, middle.x - half_tile + 1, middle.x + half_tile - 1),
          std::clamp(p.y, middle.y - half_tile + 1, middle.y + half_tile - 1)};
}

// The edge between two tiles belongs to the one on the right or below. A walker never rests on it,
// or it would enter those a tick sooner.
bool is_edge(Distance coordinate) { return (coordinate & (one_tile - 1)) == half_tile; }
bool is_on_edge(Point p) { return either(is_edge(p.x), is_edge(p.y)); }

Point past_edge(Point p, Point waypoint) {
  return {p.x + (is_edge(p.x) ? sign(waypoint.x - p.x) : 0),
          p.y + (is_edge(p.y) ? sign(waypoint.y - p.y) : 0)};
}

/// The first part of the way to a waypoint: diagonal while both axes differ, else straight.
struct Leg {
  Tile signs;
  bool diagonal;
  Distance gap;  ///< Along an axis.
};

[[gnu::always_inline]] inline Leg leg_between(Point at, Point to) {
  const Distance dx = magnitude(to.x - at.x);
  const Distance dy = magnitude(to.y - at.y);
  const Distance shorter = std::min(dx, dy);
  return {{sign(to.x - at.x), sign(to.y - at.y)}, shorter != 0, shorter != 0 ? shorter : dx + dy};
}

Distance progress(Distance budget, std::int64_t share) {
  return static_cast<Distance>((budget * share + whole_share / 2) >> share_bits);
}

Distance cost_of(Distance length, std::int64_t share) {
  return static_cast<Distance>((static_cast<std::uint32_t>(length) << share_bits) /
                               static_cast<std::uint32_t>(share));
}

/// Spends `budget` on a leg, and returns by how much that has shortened it.
[[gnu::always_inline]] inline Distance walk_leg(Leg& leg, std::int64_t share, Distance& budget) {
  const Distance length = progress(budget, share);
  if (length < leg.gap) {
    budget = 0;
    leg.gap -= length;
    return length;
  }
  budget -= cost_of(leg.gap, share);
  return std::exchange(leg.gap, 0);
}

std::uint32_t counter_for(const Leg& leg) {
  return leg.diagonal ? Counter::diagonal_distance : Counter::straight_distance;
}

/// How far a leg that starts at `at` goes within its tile.
Distance way_to_edge(const Leg& leg, Point at) {
  const auto to_edge = [](Distance coordinate, int direction) {
    const Distance behind = (coordinate * direction + half_tile) & (one_tile - 1);
    return direction == 0 ? one_tile : one_tile - 1 - behind;
  };
  return std::min(to_edge(at.x, leg.signs.x), to_edge(at.y, leg.signs.y));
}

[[gnu::always_inline]] inline Glide glide_along(const Leg& leg, Distance to_edge, Distance length,
                                                std::uint32_t cell) {
  length = std::min(length, 4 * one_tile);  // No step is so long, so this never glides.
  const Distance room = std::min(leg.gap - 1, to_edge);
  const auto small = [](Distance distance) { return static_cast<std::int16_t>(distance); };
  return {small(leg.signs.x * length),
          small(leg.signs.y * length),
          small(length),
          small(room),
          small(leg.gap - 1 - room),
          cell};
}

/// Moves a unit by its glide.
[[gnu::always_inline]] inline void slide(World& world, UnitId unit, const Glide& glide,
                                         NameKeys keys, std::uint64_t& hash_change,
                                         engine::MetricCounters::Cell* cells) {
  const auto place = world.place.edit(unit, keys, hash_change);
  place->position = {place->position.x + glide.x, place->position.y + glide.y};
  cells[glide.cell].sum += glide.length;
}

}  // namespace

[[gnu::always_inline]] inline void Walker::set_journey(UnitId unit, const Journey& journey) {
  Journey& own = world_.journey.edit(unit);
  Navigator::forget_route(world_, unit, own);
  if (std::exchange(own, journey).goal.haste != journey.goal.haste) world_.refresh_pace(unit);
}

void Walker::walk(UnitId unit, const Goal& goal) {
  const Journey& journey = world_.journey[unit];
  if (journey.active && journey.goal == goal && journey.gave_way == 0) return;
  set_journey(unit, {.active = true, .goal = goal, .route_goal = journey.route_goal, .route = {}});
  world_.edit_walkers().insert(unit);
}

void Walker::swerve(UnitId unit, const Goal& goal, NextSteps route) {
  if (world_.walkers().contains(unit)) {
    break_step(unit);
    if (world_.doing[unit].action == vocabulary::move)
      output_.edit(world_.doing, unit)->action = vocabulary::idle;
  }
  set_journey(unit, {.active = true, .goal = goal, .route_goal = tile_of(goal.to), .route = route});
  world_.edit_walkers().insert(unit);
}

void Walker::halt(UnitId unit) {
  if (!world_.walkers().contains(unit)) return;
  world_.edit_walkers().erase(unit);
  break_step(unit);
  set_journey(unit, {});
  if (world_.doing[unit].action == vocabulary::move)
    output_.edit(world_.doing, unit)->action = vocabulary::idle;
}

void Walker::end_walk(UnitId unit) {
  const bool is_flight = world_.afraid(unit) && world_.frights[unit].running;
  if (world_.journey[unit].gave_way == 0 && !is_flight)
    output_.tell({NoticeKind::walk_ended, unit});
  halt(unit);
}

std::int64_t Walker::run(std::size_t first_block, std::size_t end_block) {
  std::array<std::uint32_t, blocks_at_once * UnitSet::block_units> turning;
  std::size_t moved = 0;
  for (std::size_t block = first_block; block < end_block; block += blocks_at_once) {
    std::uint32_t* end = turning.data();
    moved += glide(block, std::min(block + blocks_at_once, end_block), end);
    for (const std::uint32_t* at = turning.data(); at != end; ++at) {
      if (end - at > 8) {
        world_.journey.prefetch(UnitId::from_raw(at[8]));
        world_.doing.prefetch(UnitId::from_raw(at[8]));
        if (world_.is_vast()) {
          world_.prefetch_fighter(UnitId::from_raw(at[8]));
          world_.prefetch_ground(UnitId::from_raw(at[4]));
          world_.prefetch_presence(world_.journey[UnitId::from_raw(at[4])].goal.follow);
        }
      }
      moved -= turn(UnitId::from_raw(*at)) ? 0U : 1U;
    }
  }
  return static_cast<std::int64_t>(moved);
}

std::size_t Walker::glide(std::size_t first_block, std::size_t end_block, std::uint32_t*& others) {
  if (world_.is_vast())
    world_.walkers().for_each(first_block, end_block,
                              [&](UnitId unit) { world_.place.prefetch(unit); });
  World& world = world_;
  std::array<std::uint32_t, blocks_at_once * UnitSet::block_units> gliding;
  std::uint32_t* last = gliding.data();
  std::uint32_t* end = others;
  world.walkers().for_each(first_block, end_block, [&](UnitId unit) {
    Glide& glide = world.glide(unit);
    const int room = glide.room - glide.length;
    glide.room = static_cast<std::int16_t>(room);
    append_if(end, unit.raw(), room < 0);
    append_if(last, unit.raw(), room >= 0);
  });
  std::uint64_t hash_change = 0;
  const NameKeys keys = world.keys();
  engine::MetricCounters::Cell* const cells = output_.tally.cells();
  for (const std::uint32_t raw : std::span(gliding.data(), last))
    slide(world, UnitId::from_raw(raw), world.glide(UnitId::from_raw(raw)), keys, hash_change,
          cells);
  output_.hash_change += hash_change;
  return static_cast<std::size_t>((last - gliding.data()) + (end - std::exchange(others, end)));
}

/// For a unit whose glide has run out of room. Returns whether it moves.
[[gnu::always_inline]] inline bool Walker::turn(UnitId unit) {
  Glide& glide = world_.glide(unit);
  const Point at = world_.place[unit].position;
  const Point next{at.x + glide.x, at.y + glide.y};
  glide.room = static_cast<std::int16_t>(glide.room + std::exchange(glide.beyond, std::int16_t{0}));
  if (glide.room >= 0 && !is_on_edge(next) &&
      tile_of(next) == tile_of(world_.stride[unit].waypoint)) {
    claim(unit, next, 0, true);
    return true;
  }
  glide = {};
  const Point waypoint = world_.stride[unit].waypoint;
  const Point gap{magnitude(waypoint.x - at.x), magnitude(waypoint.y - at.y)};
  const Distance pace = world_.pace(unit);
  const Distance length = std::max(gap.x, gap.y);
  const bool diagonal = std::min(gap.x, gap.y) != 0;
  const std::int64_t share = diagonal ? world_.type(unit).diagonal_share : whole_share;
  const bool passes_centre = waypoint == centre(tile_of(at)) &&
                             std::min(gap.x, gap.y) == (diagonal ? length : 0) &&
                             pace < half_tile && length <= progress(pace, share);
  const Distance spare = passes_centre ? pace - cost_of(length, share) : 0;
  if (spare <= 0) return advance(unit, pace);
  output_.count(unit, diagonal ? Counter::diagonal_distance : Counter::straight_distance, length);
  return leave_centre(unit, spare) || length > 0;
}

// Among few, sorting the walkers first would cost more than it saves.
std::int64_t Walker::run_few() {
  World& world = world_;
  std::int64_t moved = 0;
  world.walkers().for_each_of_few([&](UnitId unit) {
    Glide& glide = world.glide(unit);
    const int room = glide.room - glide.length;
    if (room >= 0)
      slide(world, unit, glide, world.keys(), output_.hash_change, output_.tally.cells());
    glide.room = static_cast<std::int16_t>(room);
    moved += room >= 0 || turn(unit) ? 1 : 0;
  });
  return moved;
}

/// What `advance` would do, for the commonest case: the unit passes the centre of its tile with a
/// budget that won't take it to the edge.
[[gnu::always_inline]] inline bool Walker::leave_centre(UnitId unit, Distance budget) {
  const Point middle = world_.stride[unit].waypoint;
  {
    const auto place = output_.edit(world_.place, unit);
    place->position = middle;
    if (!start_step(unit)) return false;
    const Point step = world_.stride[unit].waypoint - middle;
    if (((step.x | step.y) & (one_tile - 1)) == 0) {
      const Tile signs{step.x >> fraction_bits, step.y >> fraction_bits};
      const bool diagonal = (signs.x & signs.y) != 0;
      const std::int64_t share = diagonal ? world_.type(unit).diagonal_share : whole_share;
      const Distance length = progress(budget, share);
      const Leg leg{signs, diagonal, one_tile - length};
      place->position = {middle.x + signs.x * length, middle.y + signs.y * length};
      const std::uint32_t cell = output_.tally.cell_number(world_.bucket(unit), counter_for(leg));
      output_.tally.cells()[cell].sum += length;
      world_.glide(unit) =
          glide_along(leg, half_tile - length - 1, progress(world_.pace(unit), share), cell);
      return true;
    }
  }
  advance(unit, budget);  // To a point within its tile.
  return true;
}

[[gnu::always_inline]] inline void Walker::claim(UnitId unit, Point to, Distance spare,
                                                 bool glides) {
  const bool solid = world_.solid(unit);
  if (solid && world_.held(tile_of(to))) return break_step(unit);
  claims.push_back({unit, to, spare, glides, solid});
}

bool Walker::advance(UnitId unit, Distance budget) {
  const auto place = output_.edit(world_.place, unit);
  const Tile here = tile_of(place->position);
  const std::int64_t diagonal_share = world_.type(unit).diagonal_share;
  for (bool set_off = false;; set_off = true) {
    if (budget <= 0) {
      if (set_off) plan_glide(unit, place->position);
      return set_off;
    }
    const Point at = place->position;
    if (at == world_.stride[unit].waypoint && !start_step(unit)) return set_off;
    const Point waypoint = world_.stride[unit].waypoint;
    Leg leg = leg_between(at, waypoint);
    const std::int64_t share = leg.diagonal ? diagonal_share : whole_share;
    const Distance length = walk_leg(leg, share, budget);
    Point next{at.x + leg.signs.x * length, at.y + leg.signs.y * length};
    if (is_on_edge(next)) [[unlikely]] {
      next = past_edge(next, waypoint);
      leg.gap = 0;
    }
    if (tile_of(next) == here) [[likely]] {
      output_.count(unit, counter_for(leg), length);
      place->position = next;
      if (leg.gap == 0) continue;
      world_.glide(unit) =
          glide_along(leg, way_to_edge(leg, next), progress(world_.pace(unit), share),
                      output_.tally.cell_number(world_.bucket(unit), counter_for(leg)));
      return true;
    }
    if (tile_of(next) == tile_of(waypoint)) {
      claim(unit, next, budget, false);
      return true;
    }
    // A diagonal step enters neither of the tiles beside it.
    place->position = clamp_to(here, next);
    count_distance(unit, at, place->position);
  }
}

void Walker::plan_glide(UnitId unit, Point at) {
  const Leg leg = leg_between(at, world_.stride[unit].waypoint);
  world_.glide(unit) = glide_along(
      leg, way_to_edge(leg, at),
      progress(world_.pace(unit), leg.diagonal ? world_.type(unit).diagonal_share : whole_share),
      output_.tally.cell_number(world_.bucket(unit), counter_for(leg)));
}

[[gnu::always_inline]] inline bool Walker::start_step(UnitId unit) {
  const Journey& journey = world_.journey[unit];
  const bool waited = journey.wait_until > world_.now();
  // The last of a limited number of steps leaves the count at -1, as 0 means no limit.
  const bool spent = journey.goal.steps < 0 && !world_.map().safe(world_.tile(unit));
  auto advice = spent ? Navigator::Advice::stop : Navigator::Advice::wait;
  if (!spent && !waited) advice = navigator_.next_step(unit);
  if (advice == Navigator::Advice::stop) {
    end_walk(unit);
    return false;
  }
  const bool goes = advice == Navigator::Advice::go;
  if (!goes && !waited) stalled.push_back(unit);
  const Symbol action = goes ? vocabulary::move : vocabulary::idle;
  if (world_.doing[unit].action != action) output_.edit(world_.doing, unit)->action = action;
  return goes;
}

}  // namespace skirmish
