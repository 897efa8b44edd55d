#pragma once

#include <memory>
#include <vector>

#include "core/sim/ai/thinker.hpp"
#include "core/sim/combat/delivery.hpp"
#include "core/sim/tick/thread_slots.hpp"

namespace skirmish {

/// Has the units that are due think, and then carries out their intents. They go model by model,
/// squad by squad and in spawn order.
class ThinkPhase {
 public:
  ThinkPhase(World& world, engine::TickState& tick_state, ThreadSlots& slots, Movement& movement,
             Resolver& resolver, engine::Delivery& delivery,
             const std::vector<std::unique_ptr<Brain>>& brains);

  void reverse_orders() { manner_.reversed = true; }
  void forbid_sleep() { manner_.sleepless = true; }
  /// No unit sleeps while any is traced.
  void trace(Trace* sink);

  [[nodiscard]] const PerSlot<Thinker>& thinkers() const { return thinkers_; }

  // The three steps, in order. The first two return whether anyone was due.
  bool gather();
  bool think(std::size_t model);
  void carry_out();

 private:
  /// Returns false, and does nothing, unless a stun, fear or a cast keeps the unit from its model.
  bool hold(UnitId unit);
  /// Returns false, and does nothing, unless the unit's last decision stands.
  bool repeat_decision(UnitId unit);
  void think_for_the_afraid();
  void split(std::span<const UnitId> units);
  void carry_out(engine::DeferredIntents& intents, Walker& walker, engine::TickOutput& output);

  World& world_;
  engine::TickState& tick_state_;
  ThreadSlots& slots_;
  Movement& movement_;
  Resolver& resolver_;
  engine::Delivery& delivery_;
  const std::vector<std::unique_ptr<Brain>>& brains_;
  PerSlot<Thinker> thinkers_;
  Thinker::Manner manner_;

  Scratch<UnitId> due_;
  std::span<UnitId> all_due_;
  std::vector<UnitId> afraid_;
  std::uint64_t due_models_ = 0;
  Scratch<UnitId> due_of_model_;
  std::vector<std::size_t> model_of_type_;
  std::vector<std::span<const UnitId>> batches_;
  std::size_t busy_slots_ = 0;
};

}  // namespace skirmish
