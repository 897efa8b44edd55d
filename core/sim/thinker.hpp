#pragma once

#include <span>
#include <vector>

#include "core/sim/event.hpp"
#include "core/sim/trace.hpp"
#include "core/sim/world.hpp"

namespace skirmish {

/// What a unit has decided. It starts as "carry on, and never think again".
struct Intent {
  enum class Motion : std::uint8_t { keep, halt, walk, swerve };

  UnitId unit;
  Symbol reason;           ///< Without one, this was a look round and not a decision.
  std::uint32_t rule = 0;  ///< The one that fired, as `Setup::rule` numbered it.
  Symbol ai_state;
  UnitId target;
  Tick think_at = never;
  Symbol action;  ///< Set by `Thinker::act`.
  Motion motion = Motion::keep;
  Goal goal;
  NextSteps route;
  std::uint32_t event_count = 0;

  void halt() { motion = Motion::halt; }
  void walk(const Goal& to) {
    motion = Motion::walk;
    goal = to;
  }
  /// As `walk`, but it breaks off the step that it is taking, and goes by these steps from its
  /// tile.
  void swerve(const Goal& to, NextSteps by) {
    motion = Motion::swerve;
    goal = to;
    route = by;
  }
};

/// A model's view of the frozen world during Think, and the place for its units' intents.
/// Each thread has its own.
class Thinker {
 public:
  explicit Thinker(const World& world) : world_(world) {}

  [[nodiscard]] const World& world() const { return world_; }

  /// Starts the next unit's intent, which the calls below belong to. It lasts until the next call.
  Intent& begin(UnitId unit) {
    Intent& intent = intents.emplace_back();
    intent.unit = unit;
    intent.ai_state = world_.thought[unit].ai_state;
    intent.target = world_.doing[unit].target;
    if (sink_ != nullptr) [[unlikely]]
      begin_trace(unit);
    return intent;
  }

  /// Where the thinking unit's candidates and rolls go. Null unless it is being traced.
  [[nodiscard]] Deliberation* trace() const { return trace_; }

  /// A roll from 0 to `sides` - 1 that the trace shows.
  std::int64_t roll(Dice& dice, std::int64_t sides, std::string_view purpose) {
    const std::int64_t value = dice.below(sides);
    if (trace_ != nullptr) trace_->rolls.push_back({std::string(purpose), value, sides});
    return value;
  }

  /// The intents that the thinking unit's squad has already made in this tick.
  [[nodiscard]] std::span<const Intent> earlier_intents() const;
  /// Likewise its effects.
  [[nodiscard]] std::span<const Effect> earlier_effects() const;

  /// Living units at most `radius` tiles away on each axis, in arbitrary order. The result lasts
  /// until the next query, or use of a skill.
  [[nodiscard]] std::span<UnitId> near(Tile around, int radius, const FactionFilter& wanted) {
    return in_order(world_.grid().query(around, radius, wanted, buffer_));
  }
  /// As `near`, but only those in sight of `around`.
  [[nodiscard]] std::span<UnitId> in_sight(Tile around, int radius, const FactionFilter& wanted) {
    if (radius > Sight::reach) return in_far_sight(around, radius, wanted);
    return in_order(world_.grid().look(around, radius, wanted, world_.scenario().sight, buffer_));
  }

  /// These start to load what a unit that is soon to think will need: to begin, and to look round.
  void prefetch_rows(UnitId unit) const {
    world_.thought.prefetch(unit);
    world_.doing.prefetch(unit);
  }
  void prefetch_look(UnitId unit) const {
    world_.grid().prefetch(world_.tile(unit), world_.enemies_of(unit), world_.scenario().sight);
    world_.prefetch_ground(unit);
  }

  /// A scratch byte for each `UnitId::raw()`. All are zero, and must be left so.
  [[nodiscard]] std::uint8_t* marks() { return marks_.data(); }

  /// Uses a skill on a unit, or with no target at a tile. The caller has checked its
  /// range and `World::can_use`.
  void use(const SkillDef& skill, UnitId target, Tile at);

  /// Shows that the unit does something of its model's own. Its effects are emitted separately.
  void act(Symbol action, UnitId target);

  /// Queues an effect whose source is the thinking unit.
  void emit(Effect effect) {
    effect.source = intents.back().unit;
    effects.push_back(effect);
  }

  /// Records an event of the unit's mind.
  void note(Symbol kind, Symbol detail, std::int64_t value) {
    ++intents.back().event_count;
    events.push_back({kind, intents.back().unit, {}, detail, value, {}, Aspect::mind});
  }

  /// Counts toward one of the model's metrics.
  void measure(const Reading& reading);

  /// Makes it ready for a batch.
  void reset(Trace* sink, bool reversed);

  // For the engine, which gives each event the reason of its intent.
  std::vector<Intent> intents;
  std::vector<Event> events;
  std::vector<Effect> effects;
  std::vector<std::pair<std::uint32_t, Reading>> readings;  ///< With their buckets.
  [[nodiscard]] const QueryBuffer& buffer() const { return buffer_; }

 private:
  [[nodiscard]] std::span<UnitId> in_order(std::span<UnitId> found) const {
    if (reversed_) [[unlikely]]
      std::reverse(found.begin(), found.end());
    return found;
  }
  void begin_trace(UnitId unit);
  std::span<UnitId> in_far_sight(Tile around, int radius, const FactionFilter& wanted);
  void apply(const SkillDef& skill, UnitId target);

  const World& world_;
  QueryBuffer buffer_;
  std::vector<std::uint8_t> marks_;
  bool reversed_ = false;
  Trace* sink_ = nullptr;
  Deliberation* trace_ = nullptr;
};

}  // namespace skirmish
