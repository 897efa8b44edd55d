#pragma once

#include "core/sim/combat/formula.hpp"

namespace skirmish::automata {

/// MU's hit and damage rules, for blows by and on its monsters. A player is any other unit.
///
/// 1. With attack rate A and defence rate D, the blow lands with chance 1 - D/A, or 5% if A < D.
/// 2. Damage is a roll from the minimum up to, but not including, the maximum, plus attack.
/// 3. Defence comes off, halved for a player. If A < D, 30% of the rest is left.
/// 4. It is raised to a tenth of the attacker's level, and to at least 1.
/// 5. A player's damage is scaled by the server's percentage and by its own `damage_percent`.
class MuFormula final : public Formula {
 public:
  explicit MuFormula(std::int64_t player_percent) : player_percent_(player_percent) {}

  [[nodiscard]] BlowResult decide(const facade::World& handle, const Blow& blow,
                                  Dice dice) const override;

 private:
  std::int64_t player_percent_;
};

}  // namespace skirmish::automata
