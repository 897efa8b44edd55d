#pragma once

#include <span>
#include <vector>

#include "core/sim/ai/brain.hpp"
#include "core/sim/ai/choosing.hpp"
#include "core/sim/combat/area.hpp"
#include "core/sim/tick/effect_list.hpp"
#include "core/sim/tick/think_schedule.hpp"
#include "core/sim/tick/tick_output.hpp"
#include "core/space/few_sights.hpp"

namespace skirmish {

namespace engine {

/// The parts of intents that other units could notice, which must wait until all have thought.
/// Each kind has its own list, so that carrying them out takes few unforeseen branches.
struct DeferredIntents {
  struct Walk {
    UnitId unit;
    bool swerves;
    Goal goal;
    NextSteps route;
  };
  struct Aim {
    UnitId unit;
    UnitId old;
    UnitId target;
    Symbol action;
  };
  struct Named {
    UnitId unit;
    Symbol name;
  };

  struct Use {
    UnitId unit;
    const SkillDef* skill;
    UnitId target;
    Tile at;
  };

  BigVector<UnitId> halts;
  BigVector<Walk> walks;
  BigVector<Aim> aims;
  BigVector<Named> ai_states;
  BigVector<Named> payments;                     ///< For skills.
  BigVector<std::pair<UnitId, Tick>> far_plans;  ///< To think at a time that is not soon.
  EffectList effects;
  std::vector<UnitId> cast_stops;
  std::vector<Use> uses;  ///< Of the skills that `Delivery` takes to their effects.
  std::vector<std::pair<UnitId, Missile>> launches;
};

}  // namespace engine

class Thinker final : public facade::Thinker {
 public:
  Thinker(World& world, engine::TickOutput& output, engine::ThinkSchedule& plan)
      : world_(world), output_(output), plan_(plan) {}

  [[nodiscard]] const World& world() const override { return world_; }

  [[gnu::always_inline]] Intent& begin(UnitId unit) override {
    if (intent_.unit) file_intent();
    intent_.unit = unit;
    intent_.reason = {};
    intent_.rule = 0;
    intent_.ai_state = world_.ai_state(unit);
    intent_.target = world_.target(unit);
    intent_.think_at = never;
    intent_.action = {};
    intent_.motion = Intent::Motion::keep;
    if (manner_.sink != nullptr) [[unlikely]]
      begin_trace(unit);
    return intent_;
  }

  [[nodiscard]] Deliberation* trace() const override { return trace_; }

  /// Adds units, in spawn order, to those that the trace shows as seen. Does nothing without a
  /// trace.
  void trace_seen(std::span<const UnitId> units);

  std::int64_t roll(Dice& dice, std::int64_t sides, std::string_view purpose) override {
    const std::int64_t value = dice.below(sides);
    if (trace_ != nullptr) trace_->rolls.push_back({std::string(purpose), value, sides});
    return value;
  }

  /// The effects, but for `pay`, that the units of its squad and model have emitted in this tick.
  [[nodiscard]] std::span<const EffectList::Head> earlier_effects() const;

  [[nodiscard]] std::span<UnitId> near(Tile around, int radius,
                                       const FactionFilter& wanted) override {
    return buffer_.in_order(world_.grid().query(around, radius, wanted, buffer_));
  }
  [[nodiscard]] std::span<UnitId> in_sight(Tile around, int radius,
                                           const FactionFilter& wanted) override {
    if (radius > Patch::reach) return in_far_sight(around, radius, wanted);
    return buffer_.in_order(
        world_.grid().look(around, Patch::box(radius), wanted, world_.map(), buffer_));
  }
  [[nodiscard]] std::span<UnitId> in_range(Tile around, Distance range,
                                           const FactionFilter& wanted) override;
  /// The units in an area of a game's own shape. See `engine::units_in`.
  [[nodiscard]] std::span<UnitId> in_area(Tile origin, int extent, const FactionFilter& wanted,
                                          auto&& covers) {
    return engine::units_in(world_, origin, extent, wanted, buffer_, covers);
  }
  /// As `in_range_and_sight`, but only those for which `matters` holds. It is quicker for a long
  /// range.
  [[nodiscard]] std::span<UnitId> in_range_and_sight_if(Tile around, Distance range,
                                                        const FactionFilter& wanted,
                                                        auto&& matters) {
    const bool are_few = is_among_few() && around == world_.tile(intent_.unit);
    if (!are_few && range / one_tile > Patch::reach) {
      return in_area(around, range / one_tile, wanted, [&](UnitId unit) {
        const Tile there = world_.tile(unit);
        return within(around, there, range) && matters(unit) && world_.sees(around, there);
      });
    }
    const std::span<UnitId> found =
        are_few ? seen_among_few(range, wanted) : in_range_and_sight(around, range, wanted);
    return {found.begin(), std::remove_if(found.begin(), found.end(), std::not_fn(matters))};
  }
  [[nodiscard]] std::span<UnitId> in_range_and_sight(Tile around, Distance range,
                                                     const FactionFilter& wanted) override {
    return engine::units_in_circle(world_, around, range, wanted, buffer_);
  }
  [[nodiscard]] bool is_among_few() const {
    return world_.grid().has_few() && world_.map().sight_table() != nullptr;
  }
  /// As `in_range_and_sight` from the thinking unit's tile, for where it `is_among_few`.
  [[nodiscard]] engine::FewUnits::Set few_in_sight(Distance range, const FactionFilter& wanted);
  /// For where the grid `can_glance`.
  [[nodiscard, gnu::always_inline]] Grid::Glance glance(Tile around, const Patch& area,
                                                        const FactionFilter& wanted,
                                                        engine::SightCache& sight_cache) {
    return world_.grid().glance(around, area, wanted, world_.map(), sight_cache, buffer_);
  }
  [[nodiscard, gnu::always_inline]] UnitId nearest_in_sight(Tile around, Distance range,
                                                            const FactionFilter& wanted) override {
    if (!world_.grid().can_glance(range >> fraction_bits, wanted))
      return nearest_of_listed(around, range, wanted);
    return world_.grid().nearest(around, range, wanted, world_.map(), buffer_);
  }

  /// Calls `think` for each unit. Well before that, it calls the others in turn to start loading:
  /// the unit's rows, what those point to, and in a vast world what its lists name and its
  /// surroundings.
  [[gnu::always_inline]] void for_each(std::span<const UnitId> units, auto&& load_rows,
                                       auto&& load_lists, auto&& load_listed, auto&& think) const {
    for (const UnitId *unit = units.data(), *const end = unit + units.size(); unit != end; ++unit) {
      if (end - unit > 14) {
        world_.thought.prefetch(unit[14]);
        load_rows(unit[14]);
        load_lists(unit[8]);
        if (world_.is_vast()) {
          world_.prefetch_fighter(unit[14]);
          load_listed(unit[3]);
        }
      }
      think(*unit);
    }
  }

  void prefetch_look(UnitId unit) const {
    world_.grid().prefetch_look(world_.tile(unit), world_.enemies_of(unit), world_.map());
  }

  /// A scratch byte for each `UnitId::raw()`. All are zero, and must be left so.
  [[nodiscard]] std::uint8_t* marks() {
    if (marks_.size() <= world_.unit_count()) [[unlikely]]
      marks_.resize(world_.unit_count() + 1);
    return marks_.data();
  }

  void use(const SkillDef& skill, UnitId target, Tile at) override;

  /// Lets the thinking unit sleep, once its intent is complete. That must give a reason, and either
  /// halt or follow a unit. The scenario must have `uses.sleep`.
  void sleep(const engine::Sleep& promise) {
    if (!manner_.is_wakeful())
      world_.put_to_sleep(intent_.unit, promise, intent_.target,
                          intent_.motion != Intent::Motion::halt);
  }

  /// Breaks off the unit's own cast, if it has one. It can use a skill again in the next tick.
  void stop_casting() { deeds.cast_stops.push_back(intent_.unit); }
  /// Fires a projectile of one of its type's `own_skills` that has `model_impact`. The scenario
  /// must have `uses.projectiles`.
  void launch(const engine::Missile& missile) {
    deeds.launches.emplace_back(intent_.unit, missile);
  }
  /// Starts or ends the fight that priorities with `once` or `fight_ms_above` go by.
  void set_fighting(bool fighting) {
    if (world_.scenario().uses.fight_clocks) set_fight_clock(fighting);
  }
  /// Notes that it has used the `once` rule at this place of its priorities.
  void spend_rule(int place) { world_.fights.edit(intent_.unit).spent.push_back(place); }
  /// The units that its skill would affect if it were aimed at a tile. The result lasts as that of
  /// `near` does.
  [[nodiscard]] std::span<UnitId> affected_by(const SkillDef& skill, Tile at);

  void act(Symbol action, UnitId target) override;

  [[gnu::always_inline]] void emit(Effect effect) override {
    effect.source = intent_.unit;
    if (effect.kind == EffectKind::pay)
      return deeds.payments.push_back({effect.source, effect.name});
    deeds.effects.push_back(effect);
  }

  void note(Symbol kind, Symbol detail, std::int64_t value, UnitId target = {}) override {
    events_.push_back({kind, intent_.unit, target, detail, value, {}, Aspect::mind});
  }

  void measure(const Reading& reading) override { output_.counters_of(intent_.unit).take(reading); }
  /// Counts a rule from `Setup::rule` as fired, for a decision that uses more than one.
  void cover(std::uint32_t rule) { output_.rules_fired[rule] = 1; }

  // For the engine.

  struct Manner {
    Trace* sink = nullptr;
    bool reversed = false;
    bool shares_blocks = false;  ///< Whether other threads have units in the same blocks.
    bool sleepless = false;

    [[nodiscard]] bool is_wakeful() const { return sleepless || sink != nullptr; }
  };
  void think(Brain& brain, std::span<const UnitId> units, const Manner& manner);
  engine::DeferredIntents deeds;
  [[nodiscard]] const QueryBuffer& buffer() const { return buffer_; }

 private:
  /// Lists what `few_in_sight` finds.
  std::span<UnitId> seen_among_few(Distance range, const FactionFilter& wanted);
  void begin_trace(UnitId unit);
  UnitId nearest_of_listed(Tile around, Distance range, const FactionFilter& wanted);
  void file_intent();
  void file_events(Symbol reason);
  std::span<UnitId> in_far_sight(Tile around, int radius, const FactionFilter& wanted);
  void set_fight_clock(bool fighting);

  World& world_;
  engine::TickOutput& output_;
  engine::ThinkSchedule& plan_;
  Manner manner_;
  std::size_t effects_before_ = 0;  // Those of other models, which may have been on any thread.
  Intent intent_;
  BigVector<Event> events_;  // The thinking unit's. They take the reason of its intent.
  QueryBuffer buffer_;
  std::vector<std::uint8_t> marks_;
  BigVector<engine::FewSights> sights_;  // One for each range that was asked about.
  Deliberation* trace_ = nullptr;
};

[[nodiscard]] inline Thinker& behind(facade::Thinker& thinker) {
  return static_cast<Thinker&>(thinker);
}

/// The nearest unit of the wanted factions within `range` that `suits`, and of equals the first in
/// spawn order. If the thinking unit is being traced, all in range count as seen.
[[nodiscard, gnu::always_inline]] inline UnitId nearest_that(Thinker& thinker, Tile around,
                                                             Distance range,
                                                             const FactionFilter& wanted,
                                                             bool needs_sight, auto&& suits) {
  const auto all = [&] {
    return needs_sight ? thinker.in_range_and_sight(around, range, wanted)
                       : thinker.in_range(around, range, wanted);
  };
  if (thinker.trace() != nullptr) [[unlikely]]
    thinker.trace_seen(all());
  // The very nearest is quick to find, and nearly always suits.
  if (needs_sight) {
    const UnitId first = thinker.nearest_in_sight(around, range, wanted);
    if (!first || suits(first)) return first;
  }
  return nearest_among(thinker.world(), around, all(), suits);
}

/// The nearest unit of the wanted factions that `suits`, and of equals the
/// first in spawn order. One that is a whole tile or more beyond `furthest` must not suit. If the
/// thinking unit is being traced, `trace(found, nearest)` is given the units among which it chose.
[[nodiscard, gnu::always_inline]] inline UnitId nearest_far_and_wide(Thinker& thinker, Tile around,
                                                                     int furthest,
                                                                     const FactionFilter& wanted,
                                                                     auto&& suits, auto&& trace) {
  const World& world = thinker.world();
  if (thinker.trace() == nullptr && world.roster().is_kept()) {
    const UnitId first = world.roster().nearest(around, wanted);
    if (first && suits(first)) return first;
    const int least = first ? squared_distance(around, world.tile(first))
                            : engine::Roster::reach * engine::Roster::reach;
    if (least >= (furthest + 1) * (furthest + 1)) return {};
  }
  for (int radius = std::min(8, furthest);; radius = std::min(2 * radius, furthest)) {
    const std::span<UnitId> found = thinker.near(around, radius, wanted);
    const UnitId nearest = nearest_among(world, around, found, suits);
    // One in a corner of the box may be further than one just outside it.
    const bool is_sure =
        nearest && squared_distance(around, world.tile(nearest)) <= radius * radius;
    if (!is_sure && radius < furthest) continue;
    if (thinker.trace() != nullptr) trace(found, nearest);
    return nearest;
  }
}

}  // namespace skirmish
