#pragma once

#include <vector>

#include "core/base/spread_sort.hpp"
#include "core/sim/combat/formula.hpp"
#include "core/sim/combat/ground_effects.hpp"
#include "core/sim/combat/population.hpp"
#include "core/sim/combat/status_effects.hpp"

namespace skirmish {

/// Carries out a tick's effects and timers.
///
/// Effects go kind by kind, in the order of `EffectKind`, and within a kind in an order that their
/// sources roll for. Nobody dies until all blows have landed, and states start after that, so
/// blows of one tick land together.
class Resolver {
 public:
  Resolver(World& world, engine::TickState& tick_state, Movement& movement, Population& population);

  void queue(const Effect& effect);
  /// Queues them all, and empties the list.
  void take_over(EffectList& effects);
  /// False only if `run` would do nothing in this tick.
  [[nodiscard]] bool is_busy() const {
    return !effects_.empty() || !deaths_.empty() || tick_state_.timers.may_have(world_.now()) ||
           world_.has_grounds() || world_.now() >= regenerates_at_;
  }
  void run();

  /// Carries out a scripted `set`.
  void set(UnitId unit, const Order& order);
  /// Ends what a fight has left on a unit: states, cooldowns, ground effects and summons.
  void restart(UnitId unit, Symbol event);
  [[nodiscard]] engine::GroundEffects& ground_effects() { return ground_effects_; }
  /// Sets the reminders of a unit whose state was restored.
  void resume(UnitId unit);

  struct Restart {
    UnitId unit;
    Symbol event;
  };
  std::vector<Restart> restarts;  ///< Of this tick, for the script to take.

 private:
  struct Death {
    UnitId unit;
    UnitId killer;
    Symbol skill;
  };

  void release_delayed(UnitId unit);
  /// The kind, and then the roll of its source.
  [[nodiscard]] std::uint64_t rank_of(const EffectList::Head& effect) const;
  [[nodiscard]] const EffectList::Head& effect_of(std::uint64_t turn) const {
    return effects_.heads()[static_cast<std::uint32_t>(turn)];
  }
  void order_effects(EffectKind first, EffectKind last);
  void run_effects(EffectKind first, EffectKind last);
  void apply(const Effect& effect, int repeat);
  [[nodiscard]] bool is_foiled(std::size_t effect) const;
  void consume(const Effect& effect);
  void heal(const Effect& effect, std::int64_t amount);
  void recharge(const Effect& effect);
  void regenerate();

  // blows.cpp
  void strike(const Effect& effect, int repeat);
  [[nodiscard]] BlowResult decide(const Effect& effect, const SkillDef* skill, int repeat);
  void follow_hit(const Effect& effect, const SkillDef& skill, const BlowResult& result,
                  std::int64_t taken);
  void carry_out_sequels();
  void share_damage(UnitId victim, std::int64_t damage);
  void reflect(const Effect& effect, const SkillDef* skill, std::int64_t damage);
  /// Damage with no roll and no defence. Returns the life that it took.
  std::int64_t wound(const Effect& effect, std::int64_t damage);
  /// Returns the part of some damage that the target's states and shield have taken.
  std::int64_t absorb(const Effect& effect, std::int64_t damage);
  /// Takes life for what was not `absorbed`, and returns how much.
  std::int64_t hurt(const Effect& effect, Symbol event, std::int64_t damage, std::int64_t absorbed);

  // shoves.cpp
  void push(const Effect& effect, int repeat);
  /// Carries out the knockbacks that `push` has gathered.
  void knock_back();
  /// If it does, that is recorded.
  [[nodiscard]] bool resists_shove(const Effect& effect, bool knocks_back);
  void shove(const Effect& effect, Tile end, std::int64_t value);
  [[nodiscard]] bool has_way(Tile start, Tile at, Direction direction) const;
  [[nodiscard]] Tile end_of_push(const Effect& effect) const;
  [[nodiscard]] Tile end_of_knockback(const Effect& effect) const;
  void teleport(UnitId unit, Point to, Symbol skill);

  World& world_;
  engine::TickState& tick_state_;
  Movement& movement_;
  Population& population_;
  StatusEffects status_effects_;
  engine::GroundEffects ground_effects_;

  EffectList effects_;
  BigVector<std::uint64_t> turns_;  // The top of a rank, and below it an index of `effects_`.
  SpreadSort<std::uint64_t> sort_turns_;
  BigVector<Death> deaths_;
  std::vector<Effect> sequels_;  // Of the blow in hand.
  std::vector<Effect> knockbacks_;
  std::vector<UnitId> foiled_;                    // They came too late for a corpse.
  std::pair<std::size_t, std::size_t> thoughts_;  // The stretch of `effects_` from this tick's.
  BigVector<UnitId> due_;
  Tick regenerates_at_ = 0;  // No second ends in an earlier tick.
};

}  // namespace skirmish
