#pragma once

#include <span>
#include <vector>

#include "core/sim/agenda.hpp"
#include "core/sim/event.hpp"
#include "core/sim/tally.hpp"
#include "core/sim/world.hpp"

namespace skirmish {

/// What the phases of a tick leave for later ones: events, notices, counts and reminders.
class Journal {
 public:
  explicit Journal(World& world)
      : tally(world.scenario().metrics),
        rules_fired(world.scenario().probes.size() + 1),
        world_(world) {}

  void record(const Event& event) { events.push_back(event); }

  void tell(const Notice& notice) {
    if ((world_.type(notice.unit).hears & notice_mask(notice.kind)) != 0) notices.push_back(notice);
  }

  [[nodiscard]] Tally::Bucket counters_of(UnitId unit) { return tally.bucket(world_.bucket(unit)); }
  void count(UnitId unit, std::uint32_t counter, std::int64_t amount = 1) {
    counters_of(unit).add(counter, amount);
  }

  /// Has a living unit think at `tick`, or as soon after as it can, unless it will sooner.
  void wake(UnitId unit, Tick tick = 0) {
    tick = std::max(tick, next_think);
    if (!world_.alive(unit) || world_.thought[unit].think_at <= tick) return;
    world_.thought.edit(unit).think_at = tick;
    thinkers.add(unit, tick);
  }

  std::vector<Event> events;
  std::vector<Notice> notices;
  Tally tally;
  std::vector<std::uint8_t> rules_fired;  ///< By `Intent::rule`.
  Agenda thinkers;
  Agenda timers;        ///< States, delayed effects, corpses and respawns.
  Tick next_think = 0;  ///< The first tick whose Think phase has not begun.

 private:
  World& world_;
};

/// What a model can see and do while it hears an order or its notices.
class Listener {
 public:
  Listener(const World& world, Journal& journal) : world_(world), journal_(journal) {}

  [[nodiscard]] const World& world() const { return world_; }
  /// All that has happened in this tick, for models whose units watch others.
  [[nodiscard]] std::span<const Event> events() const { return journal_.events; }
  [[nodiscard]] std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) {
    return world_.grid().query(around, radius, wanted, buffer_);
  }

  /// Has the unit think at `tick`, or in the next one, unless it will sooner.
  void wake(UnitId unit, Tick tick = 0) { journal_.wake(unit, tick); }
  /// Counts toward one of the model's metrics.
  void measure(UnitId unit, const Reading& reading) { journal_.counters_of(unit).take(reading); }
  /// Records an event of the unit's mind. It ends the life of what `events` returned.
  void note(UnitId unit, Symbol kind, UnitId cause, std::int64_t value) {
    journal_.record({kind, unit, cause, {}, value, {}, Aspect::mind});
  }

 private:
  const World& world_;
  Journal& journal_;
  QueryBuffer buffer_;
};

}  // namespace skirmish
