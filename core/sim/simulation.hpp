#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/scenario/fight_end.hpp"
#include "core/sim/ai/trace.hpp"
#include "core/sim/world/event.hpp"
#include "core/sim/world/world.hpp"
#include "core/state/snapshot.hpp"

namespace skirmish {

class Simulation;

/// How much work a run has done so far.
struct Load {
  std::int64_t unit_ticks = 0;  ///< One living unit for one tick.
  std::int64_t moving_ticks = 0;
  std::int64_t decisions = 0;
  std::int64_t hits = 0;
  std::int64_t deaths = 0;
  std::int64_t queries = 0;
  std::int64_t candidates = 0;
};

/// Watches a run, and can't change it.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// Called at the end of each tick, while the tables still know which rows it edited.
  virtual void after_tick(const Simulation& simulation) = 0;
  /// A run's own hash is of behaviour. Edits of minds are tracked tick by tick, and their events
  /// recorded, only if an observer needs that.
  [[nodiscard]] virtual bool watches_minds() const { return hashes_minds(); }
  /// Whether `Simulation::tick_hash` must also cover the tables of minds.
  [[nodiscard]] virtual bool hashes_minds() const { return false; }
  /// Events are hashed but not kept unless something reads them.
  [[nodiscard]] virtual bool reads_events() const { return true; }
  /// Whether it needs the events of minds, if not their edits.
  [[nodiscard]] virtual bool reads_events_of_minds() const { return false; }
  /// Whether it needs the edits of behaviour and of each unit's reason, if of no other mind.
  [[nodiscard]] virtual bool watches_reasons() const { return false; }
};

/// Is told as each part of a tick that had work ends, and can't change the run.
class Stopwatch {
 public:
  enum class Phase : std::uint8_t {
    set_up,
    script,
    think,
    intents,
    movement,
    resolve,
    notify,
    observe
  };

  Stopwatch() = default;
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  virtual ~Stopwatch() = default;

  /// `model` is given if the work was one model's own.
  virtual void lap(Phase phase, std::optional<std::size_t> model) = 0;
};
constexpr std::array<std::string_view, 8> choices(Stopwatch::Phase /*tag*/) {
  return {"set_up", "script", "think", "intents", "movement", "resolve", "notify", "observe"};
}

/// One run of a scenario with one seed.
class Simulation {
 public:
  /// Stands before the first tick. `threads` share the work of each tick, and change no result.
  Simulation(std::shared_ptr<const Scenario> scenario, std::uint64_t seed, int threads = 1);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Before the first step, takes up the state that a run of the same scenario and seed had, with
  /// the same fields and symbols. Metrics count from there.
  void restore(const Snapshot& snapshot);

  /// From now on, calls the observer after each tick. It must last until `unwatch`, or until the
  /// last step.
  void watch(Observer& observer);
  void unwatch(const Observer& observer);
  /// Likewise for a stopwatch, of which there is one.
  void time_with(Stopwatch& stopwatch);
  /// Does backwards all that is meant to work in any order: squads think, and neighbours are
  /// listed.
  void reverse_orders();
  /// Has every unit think whenever it is due, even if it could only decide the same again.
  void forbid_sleep();
  /// The whole state, for `restore`.
  [[nodiscard]] Snapshot snapshot() const;
  /// From now on, adds the deliberations of the trace's unit to it. Null stops that.
  void trace(Trace* sink);
  /// Runs one tick. After a `RunError` the run is over, and only its ticks and hash still hold.
  void step();
  /// Whether the scenario's `ticks` or its `stop` rule has ended the run.
  [[nodiscard]] bool finished() const;
  /// Runs a tick, and goes on until so many have run or it has finished.
  void run_until(Tick end);
  /// Steps until it has finished.
  void run() {
    if (!finished()) run_until(never);
  }

  [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const;
  /// The state after the latest tick.
  [[nodiscard]] const World& world() const;
  /// How many ticks have run.
  [[nodiscard]] Tick ticks() const;
  /// The engine's tables, then each model's.
  [[nodiscard]] std::span<const AnyTable* const> tables() const;
  /// For an observer: those of them that are tracked and may have rows that this tick edited.
  [[nodiscard]] std::span<const AnyTable* const> edited_tables() const;
  /// The fields of all tables, in order.
  [[nodiscard]] std::vector<FieldInfo> fields() const;
  /// The names of a unit, and of its type, faction and spawn.
  [[nodiscard]] UnitRecord record_of(UnitId unit) const;

  /// Of the latest tick. Some are missing unless an observer `reads_events`.
  [[nodiscard]] std::span<const Event> events() const;
  /// The hash of minds is 0 unless an observer `hashes_minds`.
  [[nodiscard]] TickHash tick_hash() const;
  /// The part of that which is the events of minds. It is enough that an observer `watches_minds`.
  [[nodiscard]] std::uint64_t mind_event_hash() const;

  /// Of all behaviour so far.
  [[nodiscard]] std::uint64_t hash() const;
  /// Empty unless the `ending` is a win.
  [[nodiscard]] std::string winner() const;
  /// Undecided while the fight goes on and has ticks left, and if no side has come to fight.
  [[nodiscard]] FightEnd ending() const;
  /// A value for each row of the scenario's metric plan.
  [[nodiscard]] std::vector<std::int64_t> metrics() const;
  /// For each of the scenario's probes, whether it has fired.
  [[nodiscard]] std::vector<bool> coverage() const;
  [[nodiscard]] Load load() const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

/// How many ticks to run at a time, so that a check for Ctrl-C between them is soon enough.
[[nodiscard]] inline Tick ticks_between_checks(const Simulation& simulation) {
  constexpr std::size_t unit_ticks = 1024;
  return static_cast<Tick>(1 + unit_ticks / (simulation.world().unit_count() + 16));
}

}  // namespace skirmish
