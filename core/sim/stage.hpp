#pragma once

#include "core/sim/ai/listener.hpp"

namespace skirmish {

class Population;
class Resolver;

/// What a model can do between the tick's movement and its effects.
class Stage : public Listener {
 public:
  Stage(const World& world, engine::TickState& tick_state, Population& population,
        Resolver& resolver)
      : Listener(world, tick_state),
        tick_state_(tick_state),
        population_(population),
        resolver_(resolver) {}

  /// Queues an effect for this tick. Its source may be dead.
  void emit(const Effect& effect);
  void record(const Event& event) { tick_state_.record(event); }
  /// Takes a prop off the map, until its post brings it back.
  void take(UnitId prop);

 private:
  engine::TickState& tick_state_;
  Population& population_;
  Resolver& resolver_;
};

}  // namespace skirmish
