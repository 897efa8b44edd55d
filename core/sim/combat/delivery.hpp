#pragma once

#include "core/sim/ai/thinker.hpp"
#include "core/sim/combat/projectiles.hpp"
#include "core/sim/combat/resolver.hpp"
#include "core/sim/stage.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish::engine {

/// Takes a skill from its use to its effects, by the stages that it has: a cast, a flight, and then
/// an area or a ground effect.
class Delivery {
 public:
  Delivery(World& world, TickState& tick_state, Population& population, Resolver& resolver,
           Stage& stage)
      : world_(world),
        tick_state_(tick_state),
        population_(population),
        resolver_(resolver),
        stage_(stage),
        projectiles_(world) {}

  /// Starts what units have decided on in this tick, and empties those lists.
  void take_over(DeferredIntents& intents) {
    if (!intents.cast_stops.empty() || !intents.uses.empty() || !intents.launches.empty())
      start(intents);
  }
  /// False only if nothing is being cast or in flight.
  [[nodiscard]] bool is_busy() const {
    return !casters_.is_plainly_empty() || projectiles_.are_flying();
  }
  /// Lands the casts and pulses that are due, and flies the projectiles. Units have moved by now.
  void advance();
  /// Takes up the casts and projectiles whose state was restored.
  void resume();

 private:
  void start(DeferredIntents& intents);
  void advance_cast(UnitId caster);
  [[nodiscard]] bool can_land(UnitId caster, const SkillDef& skill, const Cast& cast) const;
  void release(UnitId caster, const SkillDef& skill, UnitId target, Tile at);
  void meet(const Impact& impact);
  void land(UnitId caster, const Area& area, UnitId target);
  void add_caster(UnitId unit);

  World& world_;
  TickState& tick_state_;
  Population& population_;
  Resolver& resolver_;
  Stage& stage_;
  Projectiles projectiles_;
  UnitSet casters_;  // At least those that are casting.
  QueryBuffer buffer_;
};

// A cast's beginning and its two kinds of end. While it lasts, the caster stands and can use no
// skill.

void begin_cast(World& world, TickState& tick_state, UnitId caster, const Cast& cast);
/// The caster may move again, and thinks once it has recovered.
void end_cast(World& world, TickState& tick_state, UnitId caster);
/// Does nothing unless the unit is casting. Its skill is then locked for `lock`.
void break_cast(World& world, TickState& tick_state, UnitId caster, UnitId by, Tick lock = 0);

}  // namespace skirmish::engine
