#pragma once

#include <span>
#include <vector>

#include "core/base/spread_sort.hpp"
#include "core/sim/conditions.hpp"
#include "core/sim/population.hpp"

namespace skirmish {

/// Carries out a tick's effects and timers.
///
/// Effects go kind by kind, in the order of `EffectKind`, and within a kind in an order that their
/// sources roll for. Nobody dies until all blows have landed, and states start after that, so
/// blows of one tick land together.
class Resolver {
 public:
  Resolver(World& world, Journal& journal, Movement& movement, Population& population);

  void queue(const Effect& effect);
  /// Queues them all, and may empty the list.
  void take_over(std::vector<Effect>& effects);
  void run();

  /// Carries out a scripted `set`.
  void set(UnitId unit, const Order& order);
  /// Sets the reminders of a unit whose state was restored.
  void resume(UnitId unit);

 private:
  struct Turn {
    std::uint64_t rank;  // The kind, then the source's roll.
    UnitId source;
    UnitId target;
    std::uint32_t index;

    auto operator<=>(const Turn&) const = default;
  };
  struct Death {
    UnitId unit;
    UnitId killer;
    Symbol skill;
  };

  void release_delayed(UnitId unit);
  void order_effects(EffectKind first, EffectKind last);
  void run_effects(EffectKind first, EffectKind last);
  void apply(const Effect& effect, int repeat);
  void consume(const Effect& effect);
  void strike(const Effect& effect, int repeat);
  void follow_hit(const Effect& effect, const SkillDef& skill, std::int64_t stolen);
  void hurt(const Effect& effect, Symbol event, std::int64_t damage);
  void heal(const Effect& effect, std::int64_t amount);
  void push(const Effect& effect);
  void teleport(UnitId unit, Point to, Symbol skill);
  void regenerate();

  World& world_;
  Journal& journal_;
  Movement& movement_;
  Population& population_;
  Conditions conditions_;

  std::vector<Effect> effects_;
  std::vector<Turn> turns_;
  SpreadSort<Turn> sort_turns_;
  std::vector<Death> deaths_;
  std::vector<UnitId> foiled_;  // They came too late for a corpse.
  std::vector<UnitId> due_;
};

}  // namespace skirmish
