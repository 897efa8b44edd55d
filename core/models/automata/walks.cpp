#include <limits>

#include "core/models/automata/decision.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::automata {
namespace {

constexpr int path_steps = 4;
constexpr int waypoint_path_steps = 6;
constexpr int waypoint_range = 10;
constexpr int leader_range = 6;
constexpr int patrol_draws = 10;

/// The attack range divided by the square root of 2, rounded down.
int stand_off(const Decision& decision) {
  constexpr std::int64_t billion_over_root_two = 707'106'781;
  return static_cast<int>(decision.type_config.attack_range * billion_over_root_two /
                          1'000'000'000);
}

/// `goal`, or if that won't do, the neighbour of `hub` with the lowest `cost`.
std::optional<Tile> cheapest_goal(const Decision& decision, Tile goal, Tile hub, auto&& cost) {
  if (can_end_at(decision, goal)) return goal;
  std::array<int, steps.size()> costs{};
  const auto beside = [&, symmetry = decision.world.symmetry(decision.self)](std::size_t rank) {
    return hub + steps[symmetry.direction(static_cast<int>(rank))];
  };
  for (std::size_t d = 0; d < costs.size(); ++d) costs[d] = cost(beside(d));
  for (std::size_t tried = 0; tried < steps.size(); ++tried) {
    const auto d = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    if (can_end_at(decision, beside(d))) return beside(d);
    costs[d] = std::numeric_limits<int>::max();
  }
  return std::nullopt;
}

void chase(Decision& decision, UnitId quarry) {
  if (const auto goal = approach(decision, decision.world.tile(quarry), stand_off(decision)))
    head_for(decision, *goal, path_steps);
}

void patrol(Decision& decision) {
  Dice dice = decision.world.dice(decision.self, "patrol");
  if (const std::optional<Tile> goal =
          find_random_tile(dice, decision.here, decision.type_config.move_range, patrol_draws,
                           [&](Tile tile) { return can_end_at(decision, tile); }))
    head_for(decision, *goal, path_steps);
}

/// By the nearby waypoint that is nearest to the goal, if that is a gain.
void march(Decision& decision, Tile goal) {
  const bool webzen = decision.runs(Evaluator::webzen);
  if (webzen && nearer_than(decision.here, goal, waypoint_range + 1))
    return head_for(decision, goal, waypoint_path_steps);
  Tile via = decision.here;
  for (const Tile waypoint : decision.type_config.waypoints) {
    if (nearer_than(decision.here, waypoint, webzen ? 2 * waypoint_range : waypoint_range) &&
        can_end_at(decision, waypoint) &&
        squared_distance(waypoint, goal) < squared_distance(via, goal)) {
      via = waypoint;
    }
  }
  if (decision.type_config.waypoints.empty() && !webzen)
    return head_for(decision, goal, path_steps);
  head_for(decision, via == decision.here ? goal : via, waypoint_path_steps);
}

}  // namespace

bool can_end_at(const Decision& decision, Tile tile) {
  return tile != decision.here && decision.world.is_free(tile) && !decision.world.map().safe(tile);
}

void head_for(Decision& decision, Tile goal, int most_steps) {
  if (decision.is_teleporting()) return;
  decision.intent.walk({.to = centre(goal), .steps = static_cast<std::int16_t>(most_steps)});
}

std::optional<Tile> approach(const Decision& decision, Tile there, int gap) {
  return cheapest_goal(decision, there + signs(decision.here - there) * gap, there,
                       [&](Tile tile) { return squared_distance(tile, decision.here); });
}

void walk(Decision& decision, const AiElement& element, const Rule& rule) {
  const World& world = decision.world;
  if (world.walkers().contains(decision.self)) return;
  if (const Tile goal{element.x, element.y};
      element.type == ElementType::move_to && decision.here != goal) {
    return march(decision, goal);
  }
  if (element.type == ElementType::group_move && decision.type_config.group != nullptr) {
    const UnitId leader = decision.type_config.group->leader;
    if (world.alive(leader) && !nearer_than(decision.here, world.tile(leader), leader_range + 1)) {
      return chase(decision, leader);
    }
  }
  if (rule.type == Transition::out_enemy) return chase(decision, decision.target);
  patrol(decision);
}

// The first check after more than 100 ms notices the teleport, and the next one ends it.
void teleport(Decision& decision, Tile to, Symbol action) {
  decision.intent.target = {};
  if (decision.is_teleporting()) return;
  const World& world = decision.world;
  const Tick noticed =
      next_check(world, decision.self, after(world.now(), 100 / world.scenario().tick_ms + 1));
  decision.intent.halt();
  decision.thinker.emit(
      {.kind = EffectKind::teleport, .target = decision.self, .name = action, .at = to});
  decision.thinker.emit(
      {.kind = EffectKind::state,
       .target = decision.self,
       .name = decision.config.absences.teleporting,
       .amount = 1,
       .duration = after(noticed, world.scenario().ticks_for(1000)) - world.now()});
}

void flee(Decision& decision) {
  if (!decision.target) return;
  const Tile threat = decision.world.tile(decision.target);
  if (const auto goal = cheapest_goal(
          decision, decision.here + signs(decision.here - threat) * stand_off(decision),
          decision.here, [&](Tile tile) { return -squared_distance(tile, threat); }))
    head_for(decision, *goal, path_steps);
}

}  // namespace skirmish::automata
