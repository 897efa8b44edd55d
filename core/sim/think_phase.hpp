#pragma once

#include <memory>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/sim/resolver.hpp"
#include "core/sim/thinker.hpp"

namespace skirmish {

/// Has the units that are due think, and then carries out their intents.
///
/// They go model by model, squad by squad and in spawn order. Threads take consecutive runs of
/// that order and their results are joined in it, so the number of threads changes nothing.
class ThinkPhase {
 public:
  ThinkPhase(World& world, Journal& journal, Movement& movement, Resolver& resolver,
             const std::vector<std::unique_ptr<Brain>>& brains, int threads);

  void reverse_orders() { reversed_ = true; }

  // The three steps, in order.
  void gather();
  void think(std::size_t model);
  void carry_out();
  void trace(Trace* sink) { sink_ = sink; }

  /// Neighbour queries so far, and the units that they returned.
  [[nodiscard]] std::int64_t queries() const;
  [[nodiscard]] std::int64_t candidates() const;

 private:
  struct Batch {
    Brain* brain;
    std::span<const UnitId> units;
  };

  void split(Brain& brain, std::span<const UnitId> units);
  void carry_out(const Intent& intent, std::span<const Event> events);

  World& world_;
  Journal& journal_;
  Movement& movement_;
  Resolver& resolver_;
  const std::vector<std::unique_ptr<Brain>>& brains_;
  Workers workers_;
  Trace* sink_ = nullptr;
  bool reversed_ = false;

  UnitSet due_;
  std::vector<std::vector<UnitId>> due_by_model_;
  std::vector<Batch> batches_;
  std::vector<Thinker> thinkers_;  // One for each batch.
};

}  // namespace skirmish
