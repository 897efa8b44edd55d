#pragma once

#include "core/sim/combat/resolver.hpp"

namespace skirmish::engine {

/// Gives a scenario's orders: those with a tick, and those with a `when`.
///
/// A `when` is tested at the end of each tick until it holds, and its order is given once, in a
/// later tick. So a chain of triggers takes a tick for each link, and can't loop. Only a restart of
/// the unit that it watches lets an order be given again.
class ScriptRunner {
 public:
  ScriptRunner(World& world, TickState& tick_state, Listener& listener, Population& population,
               Resolver& resolver);

  /// Null if the scenario has no triggers.
  [[nodiscard]] AnyTable* table() { return triggers_.empty() ? nullptr : &progress_; }

  /// Whether `give_orders` may have any to give in this tick.
  [[nodiscard]] bool has_orders() const { return world_.now() >= next_due_; }
  /// At the start of a tick.
  void give_orders();
  /// Once effects have resolved: the phases of the units that have restarted begin again.
  void start_over() {
    if (!resolver_.restarts.empty()) take_restarts();
  }
  /// At the end of each tick in which anything happened.
  void test_triggers();
  /// Takes up a run whose state was restored.
  void resume();

 private:
  struct Progress {
    std::int32_t order = 0;  ///< Its place in the script, from 1.
    std::int64_t events = 0;
    Tick due = 0;  ///< 0 until its condition has held.

    static void fields(auto& self, auto&& field) {
      field("order", self.order);
      field("events", self.events);
      field("due", self.due);
    }
  };
  /// A trigger's progress is kept with the first unit that it orders.
  struct Row {
    CompactVector<Progress> triggers;

    static void fields(auto& self, auto&& field) { field("triggers", self.triggers); }
  };

  [[nodiscard]] const Progress& progress(std::size_t trigger) const;
  [[nodiscard]] Progress& edit_progress(std::size_t trigger);
  [[nodiscard]] bool holds(std::size_t trigger);
  [[nodiscard]] bool meets(const Trigger& trigger, UnitId unit) const;
  [[nodiscard]] bool can_obey(UnitId unit, const Order& order) const;
  void give(const Trigger& trigger);
  void drop(const Trigger& trigger, UnitId unit);
  void take_restarts();
  [[nodiscard]] bool is_phase_of(const Trigger& trigger, Resolver::Restart restart) const;
  void undo(std::size_t trigger, Resolver::Restart restart);
  void await_spawns();
  void obey(UnitId unit, const Order& order);

  World& world_;
  TickState& tick_state_;
  Listener& listener_;
  Population& population_;
  Resolver& resolver_;
  std::span<const Trigger> triggers_;
  std::vector<std::size_t> places_;  // Of each trigger, in its unit's row.
  Table<Row, SparseRows<Row>> progress_{Aspect::mind};
  std::size_t next_order_ = 0;
  Tick next_due_ = 0;  // No order comes sooner.
};

}  // namespace skirmish::engine
