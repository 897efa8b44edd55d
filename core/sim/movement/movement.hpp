#pragma once

#include <vector>

#include "core/sim/movement/jams.hpp"
#include "core/sim/movement/walker.hpp"
#include "core/sim/tick/thread_slots.hpp"

namespace skirmish {

/// Moves all walkers by a tick's distance.
///
/// It works in rounds. In each, a unit walks up to the edge of its tile and claims the next. A
/// claim fails if the tile was held when the round began, and a roll settles rival claims. Units
/// with distance to spare go on to another round.
class Movement {
 public:
  Movement(World& world, ThreadSlots& slots);

  /// The unit stops where it is.
  void halt(UnitId unit) { walker_.halt(unit); }
  void walk(UnitId unit, const Goal& goal) { walker_.walk(unit, goal); }
  /// Teleports the unit to a free tile. It keeps its goal.
  void jump(UnitId unit, Point to);

  /// Returns how many units it moved.
  std::int64_t run();

  /// For work on `count` thread slots that sets units walking.
  [[nodiscard]] const PerSlot<Walker>& walkers(std::size_t count) {
    walkers_.grow_to(count, slots_, world_);
    return walkers_;
  }

 private:
  using Claim = Walker::Claim;

  std::int64_t share_among_threads(std::size_t count);
  void settle();
  void stop_circling();
  void cross(const Claim& claim);

  World& world_;
  ThreadSlots& slots_;
  PerSlot<Walker> walkers_;
  Walker& walker_;  // The first slot's, which gathers the others' claims.
  engine::Jams jams_;
  std::int64_t moved_ = 0;  // By the last `run`.
  std::vector<std::int64_t> moved_by_slot_;

  TileBits contested_;  // Empty between rounds.
  BigVector<Claim> crossed_;
  std::vector<std::pair<std::uint64_t, const Claim*>> rivals_;  // With their rolls.
};

}  // namespace skirmish
