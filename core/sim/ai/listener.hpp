#pragma once

#include <span>

#include "core/sim/combat/area.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// The part of the `Stage` that a model may use in any phase.
class Listener : public facade::Stage {
 public:
  Listener(const World& world, engine::TickState& tick_state)
      : world_(world), tick_state_(tick_state) {}

  [[nodiscard]] const World& world() const final { return world_; }
  [[nodiscard]] std::span<const Event> events() const final { return tick_state_.events; }
  [[nodiscard]] std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) final {
    return world_.grid().query(around, radius, wanted, buffer_);
  }
  /// The units in an area of a game's own shape. See `engine::units_in`.
  [[nodiscard]] std::span<UnitId> in_area(Tile origin, int extent, const FactionFilter& wanted,
                                          auto&& covers) {
    return engine::units_in(world_, origin, extent, wanted, buffer_, covers);
  }

  void wake(UnitId unit, Tick tick = 0) final { tick_state_.wake(unit, tick); }
  void measure(UnitId unit, const Reading& reading) final {
    tick_state_.counters_of(unit).take(reading);
  }
  void note(UnitId unit, Symbol kind, UnitId cause, std::int64_t value) final {
    tick_state_.record({kind, unit, cause, {}, value, {}, Aspect::mind});
  }

 protected:
  using facade::Stage::emit;
  using facade::Stage::record;

  const World& world_;
  engine::TickState& tick_state_;
  QueryBuffer buffer_;
};

[[nodiscard]] inline Listener& behind(facade::Listener& listener) {
  return static_cast<Listener&>(listener);
}

}  // namespace skirmish
