#pragma once

#include <vector>

#include "core/sim/movement/navigator.hpp"
#include "core/sim/tick/tick_output.hpp"

namespace skirmish {

/// The part of movement that changes only the walking unit's own rows, and so can be shared among
/// threads. It takes a unit from tile centre to tile centre, but no further than the edge of its
/// tile, where it claims the next.
class Walker {
 public:
  struct Claim {
    UnitId unit;
    Point to;
    Distance spare;  ///< What is left of the tick's distance.
    bool glides;
    bool solid;
  };

  Walker(World& world, engine::TickOutput& output)
      : world_(world), output_(output), navigator_(world) {}

  /// The unit finishes the step that it is taking, and then heads for the goal.
  void walk(UnitId unit, const Goal& goal);
  /// It sets off from where it is, by the steps that are given.
  void swerve(UnitId unit, const Goal& goal, NextSteps route);
  /// The unit stops where it is.
  void halt(UnitId unit);
  /// Likewise, and its model hears that the walk is over.
  void end_walk(UnitId unit);
  [[nodiscard]] Navigator& navigator() { return navigator_; }
  /// The unit gives up the step that it is taking.
  void break_step(UnitId unit) {
    world_.glide(unit) = {};
    world_.stride.edit(unit).waypoint = world_.place[unit].position;
  }
  /// Starts to load what a change of the unit's course will need.
  void prefetch(UnitId unit) const {
    world_.journey.prefetch(unit);
    world_.stride.prefetch(unit);
    world_.doing.prefetch(unit);
  }

  /// Gives the walkers of these blocks a tick's distance. Returns how many of them move.
  std::int64_t run(std::size_t first_block, std::size_t end_block);
  /// Likewise for all, where the set of walkers `is_small`.
  std::int64_t run_few();
  /// Walks until the budget is spent or the unit must claim a tile. Returns whether it set off.
  bool advance(UnitId unit, Distance budget);
  /// For a unit that stands at `at` with its budget spent.
  void plan_glide(UnitId unit, Point at);
  void count_distance(UnitId unit, Point from, Point to) {
    const Distance dx = magnitude(to.x - from.x);
    const Distance dy = magnitude(to.y - from.y);
    const engine::MetricCounters::Bucket counters = output_.counters_of(unit);
    counters.add(Counter::diagonal_distance, std::min(dx, dy));
    counters.add(Counter::straight_distance, magnitude(dx - dy));
  }

  BigVector<Claim> claims;      ///< On tiles that are not held.
  std::vector<UnitId> stalled;  ///< They have just found no way.

 private:
  /// Moves those that only glide, lists the others, and returns how many there were in all.
  std::size_t glide(std::size_t first_block, std::size_t end_block, std::uint32_t*& others);
  bool turn(UnitId unit);
  bool leave_centre(UnitId unit, Distance budget);
  bool start_step(UnitId unit);
  void claim(UnitId unit, Point to, Distance spare, bool glides);
  void set_journey(UnitId unit, const Journey& journey);

  World& world_;
  engine::TickOutput& output_;
  Navigator navigator_;
};

}  // namespace skirmish
