#pragma once

#include "core/models/pet/config.hpp"
#include "core/sim/combat/formula.hpp"

namespace skirmish::pet {

/// Diablo II's rules for a blow.
///
/// 1. If the attacker has an attack rate A, a weapon's blow hits a defence rate D with a chance of
///    2 x A / (A + D) x its level / both levels, kept between 5% and 95%. Spells always hit.
/// 2. A skill of the scenario's own goes on by the standard rules. For any other, the victim may
///    dodge and block a weapon's blow, dodge a missile, and block a physical one.
/// 3. The weapon's roll and flat bonus grow by the sum of all percentages. A critical strike
///    doubles that, and a monster's `Crit` doubles the whole blow.
/// 4. difficultylevels.txt scales the blows of prime evils, mercenaries and pets, by their victim.
/// 5. Each element's part meets its own reduction, resistance and absorption.
/// 6. A crushing blow also takes a quarter of the victim's life: an eighth of a boss's or a super
///    unique's, and a tenth of a player's or a mercenary's. A missile's takes half as much.
///
/// sequels.cpp has what follows from it.
class D2Formula final : public Formula {
 public:
  explicit D2Formula(const Config& config) : config_(config) {}

  [[nodiscard]] BlowResult decide(const facade::World& handle, const Blow& blow,
                                  Dice dice) const override;

 private:
  const Config& config_;
};

}  // namespace skirmish::pet
