#include <limits>

#include "core/models/automata/decision.hpp"

namespace skirmish::automata {
namespace {

constexpr int path_steps = 4;
constexpr int waypoint_path_steps = 6;
constexpr int waypoint_range = 10;
constexpr int leader_range = 6;
constexpr int patrol_draws = 10;

bool can_end_at(const Monster& monster, Tile tile) {
  return tile != monster.here && monster.world.is_free(tile) && !monster.world.map().safe(tile);
}

void head_for(Monster& monster, Tile goal, int most_steps = path_steps) {
  monster.intent.walk({.to = centre(goal), .steps = static_cast<std::int16_t>(most_steps)});
}

/// The attack range divided by the square root of 2, rounded down.
int stand_off(const Monster& monster) {
  constexpr std::int64_t billion_over_root_two = 707'106'781;
  return static_cast<int>(monster.breed.attack_range * billion_over_root_two / 1'000'000'000);
}

/// Heads for `goal`, or if that won't do, for the neighbour of `hub` with the lowest `cost`.
void head_for_or_beside(Monster& monster, Tile goal, Tile hub, auto&& cost) {
  if (can_end_at(monster, goal)) return head_for(monster, goal);
  std::array<int, steps.size()> ranks{};  // The cost, then the direction.
  for (Direction d = 0; d < 8; ++d) ranks[d] = 8 * cost(hub + steps[d]) + d;
  for (std::size_t tried = 0; tried < steps.size(); ++tried) {
    int best = std::numeric_limits<int>::max();
    for (const int rank : ranks) best = std::min(best, rank);
    const auto d = static_cast<std::size_t>(best & 7);
    if (can_end_at(monster, hub + steps[d])) return head_for(monster, hub + steps[d]);
    ranks[d] = std::numeric_limits<int>::max();
  }
}

void chase(Monster& monster, UnitId quarry) {
  const Tile there = monster.world.tile(quarry);
  head_for_or_beside(monster, there + signs(monster.here - there) * stand_off(monster), there,
                     [&](Tile tile) { return squared_distance(tile, monster.here); });
}

void patrol(Monster& monster) {
  const int range = monster.breed.move_range;
  Dice dice = monster.world.dice(monster.self, "patrol");
  for (int i = 0; i < patrol_draws; ++i) {
    Tile goal = monster.here;
    goal.x += static_cast<int>(dice.between(-range, range));
    goal.y += static_cast<int>(dice.between(-range, range));
    if (can_end_at(monster, goal)) return head_for(monster, goal);
  }
}

/// By the nearby waypoint that is nearest to the goal, if that is a gain.
void march(Monster& monster, Tile goal) {
  const bool webzen = monster.runs(Evaluator::webzen);
  if (webzen && nearer_than(monster.here, goal, waypoint_range + 1))
    return head_for(monster, goal, waypoint_path_steps);
  Tile via = monster.here;
  for (const Tile waypoint : monster.breed.waypoints) {
    if (nearer_than(monster.here, waypoint, webzen ? 2 * waypoint_range : waypoint_range) &&
        can_end_at(monster, waypoint) &&
        squared_distance(waypoint, goal) < squared_distance(via, goal)) {
      via = waypoint;
    }
  }
  if (monster.breed.waypoints.empty() && !webzen) return head_for(monster, goal);
  head_for(monster, via == monster.here ? goal : via, waypoint_path_steps);
}

}  // namespace

void walk(Monster& monster, const AiElement& element, const Rule& rule) {
  const World& world = monster.world;
  if (world.walkers().contains(monster.self)) return;
  if (const Tile goal{element.x, element.y};
      element.type == ElementType::move_to && monster.here != goal) {
    return march(monster, goal);
  }
  if (element.type == ElementType::group_move && monster.breed.group != nullptr) {
    const UnitId leader = monster.breed.group->leader;
    if (world.alive(leader) && !nearer_than(monster.here, world.tile(leader), leader_range + 1)) {
      return chase(monster, leader);
    }
  }
  if (rule.type == Transition::out_enemy) return chase(monster, monster.target);
  patrol(monster);
}

void flee(Monster& monster) {
  if (!monster.target) return;
  const Tile threat = monster.world.tile(monster.target);
  head_for_or_beside(monster, monster.here + signs(monster.here - threat) * stand_off(monster),
                     monster.here, [&](Tile tile) { return -squared_distance(tile, threat); });
}

}  // namespace skirmish::automata
