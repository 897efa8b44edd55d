#pragma once

#include <vector>

#include "core/base/unit_set.hpp"
#include "core/sim/journal.hpp"
#include "core/sim/navigator.hpp"

namespace skirmish {

/// Walks units from tile centre to tile centre, a tick's distance at a time.
///
/// It works in rounds. In each, a unit walks up to the edge of its tile and claims the next. A
/// claim fails if the tile was held when the round began, and a roll settles rival claims. Units
/// with distance to spare go on to another round.
class Movement {
 public:
  Movement(World& world, Journal& journal);

  void add(UnitId unit) {
    movers_.make_room(unit);
    glides_.resize(unit.raw() + 1);
    interrupt(unit);
  }

  /// The unit finishes the step that it is taking, and then heads for the goal.
  void walk(UnitId unit, const Goal& goal);
  /// It sets off from where it is, by the steps that are given.
  void swerve(UnitId unit, const Goal& goal, NextSteps route);
  /// The unit stops where it is.
  void halt(UnitId unit);
  /// Teleports the unit to a free tile. It keeps its goal.
  void jump(UnitId unit, Point to);
  /// To be called when the unit's pace may have changed.
  void interrupt(UnitId unit) {
    glides_[unit.raw()] = {{}, 0, -1, 0, &journal_.counters_of(unit).sum(Counter::unused)};
  }
  /// Starts to load what a change of the unit's course will need.
  void prefetch(UnitId unit) const {
    world_.journey.prefetch(unit);
    world_.stride.prefetch(unit);
    load_soon(&glides_[unit.raw()]);
  }
  /// Takes up the journey of a unit whose state was restored.
  void resume(UnitId unit);

  void run();

  /// How many units the last `run` moved.
  [[nodiscard]] std::int64_t moved() const { return moved_; }

 private:
  struct Claim {
    UnitId unit;
    Point to;
    Distance spare;  // What is left of the tick's distance.
    bool glides = false;
    std::uint64_t roll = 0;
  };

  /// What `advance` would do in each tick until the unit is about to reach its waypoint. Most ticks
  /// of a walk are such, and cost an addition; one that leaves the tile also costs a claim.
  struct Glide {
    Point velocity;
    Distance length = 0;          // Along an axis.
    Distance room = -1;           // How much further it may go so within its tile.
    Distance beyond = 0;          // And how much further still in the next.
    std::int64_t* sum = nullptr;  // Of the tally, for its distance.
  };

  bool advance(UnitId unit, Distance budget);
  void plan_glide(UnitId unit, Point at);
  bool start_step(UnitId unit);
  void settle();
  void cross(const Claim& claim);
  void refuse(UnitId unit);
  void count_distance(UnitId unit, Point from, Point to);
  void swap_stalled();
  [[nodiscard]] Tile wanted_tile(UnitId unit) const;

  World& world_;
  Journal& journal_;
  Navigator navigator_;
  UnitSet movers_;
  std::int64_t moved_ = 0;

  std::vector<Glide> glides_;
  std::vector<UnitId> turning_;
  std::vector<Claim> claims_;
  std::vector<Claim> crossed_;
  std::vector<Claim> rivals_;
  std::vector<std::uint8_t> claim_counts_;  // By tile; zero between rounds.
  std::vector<UnitId> stalled_;
  QueryBuffer buffer_;
};

}  // namespace skirmish
