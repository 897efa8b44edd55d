#pragma once

#include <span>

#include "core/scenario/facade.hpp"
#include "core/sim/ai/intent.hpp"
#include "core/sim/ai/trace.hpp"
#include "core/sim/world/event.hpp"

// A program may have included windows.h, which defines this word away.
#pragma push_macro("near")
#undef near

// What users' code sees of a run. The engine's class of each name derives from the one here. Its
// overrides are final, so the engine and the built-in models call them inline.
namespace skirmish {

class FactionFilter;

namespace facade {

/// The factions that a query looks for.
struct Sides {
  const FactionFilter* filter;

  operator const FactionFilter&() const { return *filter; }
};

/// The state of a run.
class World {
 public:
  virtual ~World() = default;

  [[nodiscard]] virtual const Scenario& scenario() const = 0;
  [[nodiscard]] Map map() const { return Map(scenario()); }
  [[nodiscard]] virtual std::uint64_t seed() const = 0;
  [[nodiscard]] virtual Tick now() const = 0;

  [[nodiscard]] virtual std::size_t unit_count() const = 0;
  [[nodiscard]] virtual std::string name(UnitId unit) const = 0;
  [[nodiscard]] virtual TypeId type_id(UnitId unit) const = 0;
  [[nodiscard]] virtual const UnitType& type(UnitId unit) const = 0;
  /// Its summoner, if it has one.
  [[nodiscard]] virtual UnitId owner(UnitId unit) const = 0;
  [[nodiscard]] Sides enemies_of(UnitId unit) const;
  [[nodiscard]] Sides friends_of(UnitId unit) const;
  [[nodiscard]] virtual bool is_enemy(UnitId of, UnitId other) const = 0;

  /// False for the none unit.
  [[nodiscard]] virtual bool alive(UnitId unit) const = 0;
  [[nodiscard]] virtual std::int64_t hp(UnitId unit) const = 0;
  [[nodiscard]] virtual std::int64_t mana(UnitId unit) const = 0;
  [[nodiscard]] virtual std::int64_t shield(UnitId unit) const = 0;
  /// None if it has no target.
  [[nodiscard]] virtual UnitId target(UnitId unit) const = 0;
  /// Exactly. `tile` gives the tile under it.
  [[nodiscard]] virtual Point position(UnitId unit) const = 0;
  [[nodiscard]] virtual Tile tile(UnitId unit) const = 0;
  [[nodiscard]] virtual bool sees(Tile from, Tile to) const = 0;
  [[nodiscard]] virtual bool is_free(Tile tile) const = 0;

  /// The type's value plus its states', kept within the stat's range.
  [[nodiscard]] virtual std::int64_t stat(UnitId unit, Stat stat) const = 0;
  /// The strength of one of its states, or 0 if it lacks that.
  [[nodiscard]] virtual int strength(UnitId unit, Symbol state) const = 0;
  [[nodiscard]] virtual bool stunned(UnitId unit) const = 0;
  [[nodiscard]] virtual bool afraid(UnitId unit) const = 0;
  [[nodiscard]] virtual bool silenced(UnitId unit) const = 0;
  /// The first tick at which cooldowns, fear and silence let it use the skill.
  [[nodiscard]] virtual Tick ready_at(UnitId unit, const SkillDef& skill) const = 0;
  [[nodiscard]] virtual bool can_use(UnitId unit, const SkillDef& skill) const = 0;
  /// Dice that depend only on the seed, the unit's name and lives, the tick and the purpose.
  [[nodiscard]] virtual Dice dice(UnitId unit, Key purpose) const = 0;
};

/// A model's view of the frozen world during Think, and the place for its units' intents.
/// Each thread has its own.
class Thinker {
 public:
  virtual ~Thinker() = default;

  [[nodiscard]] virtual const World& world() const = 0;
  /// Starts the next unit's intent, which the calls below belong to. It lasts until the next call.
  virtual Intent& begin(UnitId unit) = 0;
  /// Where the thinking unit's candidates and rolls go. Null unless it is being traced.
  [[nodiscard]] virtual Deliberation* trace() const = 0;
  /// A roll from 0 to `sides` - 1 that the trace shows.
  virtual std::int64_t roll(Dice& dice, std::int64_t sides, std::string_view purpose) = 0;

  /// Living units at most `radius` tiles away on each axis, in arbitrary order. The result lasts
  /// until the next query, or use of a skill.
  virtual std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) = 0;
  /// As `near`, but only those in sight of `around`.
  virtual std::span<UnitId> in_sight(Tile around, int radius, const FactionFilter& wanted) = 0;
  /// As `near`, but only those whose tiles are `within` the range.
  virtual std::span<UnitId> in_range(Tile around, Distance range, const FactionFilter& wanted) = 0;
  /// As `in_sight`, but only those whose tiles are `within` the range.
  virtual std::span<UnitId> in_range_and_sight(Tile around, Distance range,
                                               const FactionFilter& wanted) = 0;
  /// The nearest of those, and of several the first in spawn order.
  virtual UnitId nearest_in_sight(Tile around, Distance range, const FactionFilter& wanted) = 0;

  /// Uses a skill on a unit, or with no target at a tile. The caller has checked its
  /// range and `World::can_use`.
  virtual void use(const SkillDef& skill, UnitId target, Tile at) = 0;
  /// Shows that the unit does something of its model's own. Its effects are emitted separately.
  virtual void act(Symbol action, UnitId target) = 0;
  /// Queues an effect whose source is the thinking unit.
  virtual void emit(Effect effect) = 0;
  /// Records an event of the unit's mind, of a kind from `Setup::event`.
  virtual void note(Symbol kind, Symbol detail, std::int64_t value, UnitId target = {}) = 0;
  /// Counts toward one of the model's metrics.
  virtual void measure(const Reading& reading) = 0;
};

/// What a model can see and do while it hears an order or its notices.
class Listener {
 public:
  virtual ~Listener() = default;

  [[nodiscard]] virtual const World& world() const = 0;
  /// What has happened in this tick: at least the kinds that `Brain::events_heard` names.
  [[nodiscard]] virtual std::span<const Event> events() const = 0;
  virtual std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) = 0;

  /// Has the unit think at `tick`, or in the next one, unless it will sooner.
  virtual void wake(UnitId unit, Tick tick = 0) = 0;
  /// Counts toward one of the model's metrics.
  virtual void measure(UnitId unit, const Reading& reading) = 0;
  /// Records an event of the unit's mind. It ends the life of what `events` returned.
  virtual void note(UnitId unit, Symbol kind, UnitId cause, std::int64_t value) = 0;
};

/// What a model can do between the tick's movement and its effects.
class Stage : public Listener {
 public:
  /// Queues an effect for this tick. Its source may be dead.
  virtual void emit(const Effect& effect) = 0;
  virtual void record(const Event& event) = 0;
};

/// Takes the next step of a plan, and says which it was.
///
/// - In range and ready, the unit stands and casts.
/// - In range and not ready, it stands, and thinks again no later than when the skill is ready.
/// - Out of range, it walks until it is within `reach` of the target, or of `ground`. For a hostile
///   skill, it steps out of a safe zone.
CastStep cast_wait_or_chase(Thinker& thinker, Intent& intent, const CastPlan& plan, Distance reach,
                            Point ground = {});

}  // namespace facade
}  // namespace skirmish

#pragma pop_macro("near")
