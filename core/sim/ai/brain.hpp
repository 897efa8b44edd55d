#pragma once

#include <span>
#include <vector>

#include "core/sim/facade.hpp"

namespace skirmish {

class AnyTable;
namespace engine {
struct Impact;
}

/// How a unit came into the world.
enum class Entry : std::uint8_t {
  spawn,    ///< At the start, or by an order.
  respawn,  ///< By its timer.
  revive,   ///< By another unit's skill.
  summon,
};

/// The minds of one model's units in one run. All that it remembers must be in its tables.
class Brain {
 public:
  Brain() = default;
  Brain(const Brain&) = delete;
  Brain& operator=(const Brain&) = delete;
  virtual ~Brain() = default;

  /// The engine gives each of the model's units a row in these, and hashes and records them.
  [[nodiscard]] virtual std::vector<AnyTable*> tables() = 0;
  /// Likewise, but with a row for every unit of any model.
  [[nodiscard]] virtual std::vector<AnyTable*> tables_for_all() { return {}; }
  /// Its tables have been restored: builds again whatever it derives from them.
  virtual void resume(const facade::World& /*world*/) {}

  /// The unit has just been placed. It thinks as soon as it can.
  virtual void enter(facade::Listener& listener, UnitId unit, Entry entry) = 0;
  /// The unit is about to die or leave.
  virtual void exit(facade::Listener& /*listener*/, UnitId /*unit*/) {}

  /// A scripted order, as numbered by `Model::read_order`. A living unit thinks in the same tick.
  virtual void order(facade::Listener& /*listener*/, UnitId /*unit*/, std::size_t /*order*/) {}

  /// Begins an intent for each unit, in order. Batches hold whole squads, and run on any thread:
  /// edit the minds of these squads only.
  virtual void think(facade::Thinker& thinker, std::span<const UnitId> units) = 0;

  /// Whether `think` itself makes an afraid unit run. If not, the engine thinks for such a unit,
  /// and gives it back with its walk as it was.
  [[nodiscard]] virtual bool obeys_fear() const { return false; }

  /// Which of `advance` and `notify` it needs in every tick. Without `notify`, that is called only
  /// in a tick that has a notice for it or, if it hears any, an event.
  struct EveryTick {
    bool advance = true;
    bool notify = true;
  };
  [[nodiscard]] virtual EveryTick every_tick() const { return {}; }

  /// Called every tick after units have moved, for things of its own that move or lie about.
  virtual void advance(facade::Stage& /*stage*/) {}
  /// A projectile from `Thinker::launch` has met a body or a wall, or has run its length.
  virtual void impact(facade::Stage& /*stage*/, const engine::Impact& /*impact*/) {}
  /// The part of a blow's damage that its armour takes. Called only for types that have `armour`.
  virtual std::int64_t absorb(UnitId /*unit*/, std::int64_t /*damage*/) { return 0; }

  /// An `event_mask` of the kinds that it needs from `Listener::events`.
  [[nodiscard]] virtual std::uint32_t events_heard() const { return all_events; }
  /// Called every tick, with the notices for the model's units in spawn order.
  virtual void notify(facade::Listener& listener, std::span<const Notice> notices) = 0;
};

}  // namespace skirmish
