#pragma once

#include "core/scenario/definitions.hpp"

namespace skirmish {

/// Where a unit wants to walk.
struct Goal {
  Point to = {};       ///< On the map.
  UnitId follow = {};  ///< If given, wherever this unit is, instead of `to`.
  Distance reach = 0;  ///< It stops this near to the goal, once in sight of it.
  /// If above 0, it stops after this many, unless that is in a safe zone, or when it is blocked.
  std::int16_t steps = 0;
  /// Whether a way that it finds by feel will do, and need not be the shortest.
  bool casual = false;
  int haste = 0;  ///< Added to its `speed_percent` on the way, in whole percent.

  bool operator==(const Goal&) const = default;

  static void fields(auto& self, auto&& field) {
    field("to", self.to);
    field("follow", self.follow);
    field("reach", self.reach);
    field("steps", self.steps);
    field("casual", self.casual);
  }
};

/// What a unit has decided. It starts as "carry on, and never think again".
struct Intent {
  enum class Motion : std::uint8_t { keep, halt, walk, swerve };

  UnitId unit;
  Symbol reason;           ///< Without one, this was a look round and not a decision.
  std::uint32_t rule = 0;  ///< The one that fired, as `Setup::rule` numbered it.
  Symbol ai_state;
  UnitId target;
  Tick think_at = never;
  Symbol action;  ///< Set by `Thinker::act`.
  Motion motion = Motion::keep;
  Goal goal;
  NextSteps route;

  void halt() { motion = Motion::halt; }
  void walk(const Goal& to) {
    motion = Motion::walk;
    goal = to;
  }
  /// As `walk`, but it breaks off the step that it is taking, and goes by these steps from its
  /// tile.
  void swerve(const Goal& to, NextSteps by) {
    motion = Motion::swerve;
    goal = to;
    route = by;
  }
};

/// A skill that a unit means to use.
struct CastPlan {
  const SkillDef* skill = nullptr;  ///< Null if there is nothing even to wait for.
  UnitId target = {};               ///< None to aim at the ground.
  Tick ready_at = never;            ///< Not before the present tick.
  bool in_range = false;
  std::optional<int> once_rule = {};  ///< The place of the priority that casting it spends.

  [[nodiscard]] bool can_cast(Tick now) const { return in_range && ready_at == now; }
};

enum class CastStep : std::uint8_t { cast, wait, chase };

}  // namespace skirmish
