#pragma once

#include "core/sim/ai/listener.hpp"

namespace skirmish {

class Population;
class Resolver;

class Stage final : public Listener {
 public:
  Stage(const World& world, engine::TickState& tick_state, Population& population,
        Resolver& resolver)
      : Listener(world, tick_state), population_(population), resolver_(resolver) {}

  void emit(const Effect& effect) override;
  void record(const Event& event) override { tick_state_.record(event); }
  /// Takes a prop off the map, until its post brings it back.
  void take(UnitId prop);

 private:
  Population& population_;
  Resolver& resolver_;
};

[[nodiscard]] inline Stage& behind(facade::Stage& stage) { return static_cast<Stage&>(stage); }

}  // namespace skirmish
