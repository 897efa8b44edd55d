#pragma once

#include <memory>

#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish {

/// One unit in the middle of a decision: what it can see, and what it can do.
class Agent {
 public:
  /// It will think again after `period` ticks, or sooner if it is attacked or loses its target.
  Agent(Thinker& thinker, UnitId self, Tick period);

  [[nodiscard]] const World& world() const { return thinker_.world(); }
  [[nodiscard]] UnitId self() const { return intent_.unit; }
  [[nodiscard]] UnitId target() const {
    return world().alive(intent_.target) ? intent_.target : UnitId();
  }
  [[nodiscard]] Tile tile(UnitId unit) const { return world().tile(unit); }
  /// In whole percent, rounded down.
  [[nodiscard]] int life(UnitId unit) const;
  /// In whole tiles, rounded down.
  [[nodiscard]] int distance_to(UnitId unit) const;

  /// The living ones within `range` tiles and in sight, the nearest first and then in spawn order.
  [[nodiscard]] std::vector<UnitId> enemies(int range) {
    return look(range, world().enemies_of(self()));
  }
  [[nodiscard]] std::vector<UnitId> friends(int range) {
    return look(range, world().friends_of(self()));
  }

  /// From 0 to `sides` - 1. It depends only on the seed, the unit, the tick, the purpose and how
  /// often this decision has rolled for that.
  std::int64_t roll(std::string_view purpose, std::int64_t sides);

  /// The unit whose terms add up to most, and of equals the earliest; none if there are none.
  /// `explain` shows each with its terms.
  UnitId best_of(const std::vector<UnitId>& units,
                 const std::function<std::vector<Term>(UnitId)>& rate);

  /// Names this decision, with a reason from `Setup::reason`.
  void because(Symbol reason) { intent_.reason = reason; }
  /// Uses the first of its type's attacks that is ready and in range, or else closes in or waits.
  void attack(UnitId enemy);
  /// False if the skill is not ready, or `on` is out of its range or sight.
  bool use(const SkillDef& skill, UnitId on);
  /// These drop its target.
  void walk_to(Tile place);
  void stand();
  void think_again_in(std::int64_t ms);
  void measure(const Reading& reading) { thinker_.measure(reading); }

 private:
  std::vector<UnitId> look(int range, const FactionFilter& wanted);
  [[nodiscard]] bool reaches(const SkillDef& skill, UnitId unit) const;

  Thinker& thinker_;
  Intent& intent_;
  std::vector<std::uint64_t> purposes_;  // Of its rolls so far.
};

}  // namespace skirmish
