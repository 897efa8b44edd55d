#include "core/sim/combat/formula.hpp"

#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish {
namespace {

/// A shield with a defence of its own meets the blow first, and the unit's meets only what is left.
[[gnu::always_inline]] inline std::int64_t past_defence(const World& world, UnitId victim,
                                                        std::int64_t damage, std::int64_t defence) {
  const std::int64_t shield = world.shield(victim);
  if (shield == 0) return damage - defence;
  const std::optional<std::int64_t>& its_own = world.type(victim).shield.defence;
  if (!its_own) return damage - defence;
  damage -= *its_own;
  const std::int64_t cover = shield + world.absorb_left(victim);
  return damage <= cover ? damage : std::max(damage - defence, cover);
}

class StandardFormula final : public Formula {
 public:
  [[nodiscard]] BlowResult decide(const facade::World& world, const Blow& blow,
                                  Dice dice) const override {
    const auto stats_of = [&](UnitId unit) {
      const Stats* const plain =
          behind(world).has_states(unit) ? nullptr : &behind(world).type(unit).stats;
      return [&world, unit, plain](Stat stat) SKIRMISH_INLINE_LAMBDA {
        return plain != nullptr ? (*plain)[stat] : behind(world).stat(unit, stat);
      };
    };
    const auto attacker = stats_of(blow.attacker);
    const auto victim = stats_of(blow.victim);
    const auto passes = [&](std::int64_t chance) {
      // Most chances are none or certain, and then the draw need not be worked out.
      if (chance > 0 && chance < certain) return dice.passes(static_cast<Chance>(chance));
      dice.skip();
      return chance > 0;
    };
    const bool physical = blow.element == Element::physical;

    if (!passes(attacker(Stat::hit))) return {vocabulary::miss};
    if (passes(victim(Stat::dodge))) return {vocabulary::dodge};
    if (passes(victim(Stat::block)) && physical) return {vocabulary::block};

    std::int64_t damage = dice.between(blow.damage.low, blow.damage.high);
    damage += attacker(physical ? Stat::attack : Stat::magic_attack);
    damage = damage * attacker(Stat::damage_percent) / certain;
    const bool critical = passes(attacker(Stat::critical));
    if (critical) damage = damage * attacker(Stat::critical_damage) / certain;
    damage = past_defence(behind(world), blow.victim, damage,
                          victim(physical ? Stat::defence : Stat::magic_defence));

    const std::int64_t resistance = victim(resistance_to(blow.element));
    if (resistance >= certain) return {vocabulary::immune};
    damage = std::max<std::int64_t>(damage, 1) * (certain - resistance) / certain;
    return {vocabulary::hit, std::max<std::int64_t>(damage, 1), critical};
  }
};

}  // namespace

const Formula& standard_formula() {
  static const StandardFormula formula;
  return formula;
}

}  // namespace skirmish
