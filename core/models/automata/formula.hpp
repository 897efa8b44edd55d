#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/sim/combat/formula.hpp"

namespace skirmish {
class World;
}

namespace skirmish::automata {

/// Whether the unit throws off a poison or a slow. With a resistance of r, all but one in r + 1
/// fail, and at 255 all do.
[[nodiscard]] bool resists(const World& world, UnitId unit, Stat resistance, Dice& dice);

/// MU's hit and damage rules, for blows by and on its monsters. A player is any other unit.
///
/// 1. With attack rate A and defence rate D, the blow lands with chance 1 - D/A, or 5% if A < D.
/// 2. Damage is a roll from the minimum up to, but not including, the maximum, plus attack.
/// 3. Defence comes off, halved for a player. If A < D, 30% of the rest is left.
/// 4. It is raised to a tenth of the attacker's level, and to at least 1.
/// 5. A player's damage is scaled by the server's percentage and by its own `damage_percent`.
/// 6. A monster's spell or skill may multiply the damage, and the victim may resist its state.
///
/// A monster's blows fail in the last second of its teleport.
class MuFormula final : public Formula {
 public:
  explicit MuFormula(std::int64_t player_percent) : player_percent_(player_percent) {}

  [[nodiscard]] BlowResult decide(const facade::World& handle, const Blow& blow,
                                  Dice dice) const override;

  /// What one of a monster's own skills adds to a plain hit.
  struct SkillRule {
    int damage_percent = 100;
    std::optional<Stat> resistance = {};  ///< To its state.
  };
  void add_rule(Symbol skill, const SkillRule& rule) { skill_rules_[skill] = rule; }
  void set_teleporting(Symbol state) { teleporting_ = state; }
  /// Blows come before states in a tick, so the formula protects such a monster in the first tick
  /// after its respawn.
  void add_regenerating(TypeId type) { regenerating_.insert(type); }

 private:
  [[nodiscard]] bool is_landing(const World& world, UnitId monster) const;
  [[nodiscard]] bool has_just_respawned(const World& world, UnitId unit) const;
  [[nodiscard]] BlowResult by_skill(const World& world, const Blow& blow, std::int64_t damage,
                                    Dice dice) const;

  std::int64_t player_percent_;
  std::map<Symbol, SkillRule> skill_rules_;
  Symbol teleporting_;
  std::set<TypeId> regenerating_;
};

}  // namespace skirmish::automata
