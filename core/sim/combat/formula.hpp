#pragma once

#include <vector>

#include "core/sim/facade.hpp"

namespace skirmish {

struct Blow {
  UnitId attacker;
  UnitId victim;
  Range damage;
  Element element = Element::physical;
  const SkillDef* skill = nullptr;  ///< Null for a plain blow.
  /// A formula may add effects here that follow from the blow, whether or not it lands. Each is a
  /// `wound`, which comes right after the blow, or of a later kind.
  std::vector<Effect>* sequels = nullptr;
};

struct BlowResult {
  Symbol event;  ///< `hit`, or how the blow failed: `miss`, `dodge`, `block` or `immune`.
  std::int64_t damage = 0;
  bool critical = false;
  std::optional<Chance> steal = {};  ///< Instead of the skill's.
  std::optional<Symbol> state = {};  ///< Likewise. It may be none.
  bool knocks_back = true;           ///< Whether the skill's `knockback` applies.
};

/// Rules for whether a blow lands and how hard. A model may bring its game's own.
class Formula {
 public:
  Formula() = default;
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  virtual ~Formula() = default;

  [[nodiscard]] virtual BlowResult decide(const facade::World& world, const Blow& blow,
                                          Dice dice) const = 0;
};

/// The rules for units whose model brings none. The first step that ends the blow wins:
///
/// 1. It misses unless it passes the attacker's `hit`.
/// 2. The victim dodges by its `dodge`, and blocks a physical blow by its `block`.
/// 3. Damage is the roll plus attack, times `damage_percent`, and times `critical_damage` if it
///    passes `critical`.
/// 4. Defence is taken off, leaving at least 1.
/// 5. Resistance takes its percentage. At 100 the victim is immune; below, at least 1 is left.
[[nodiscard]] const Formula& standard_formula();

}  // namespace skirmish
