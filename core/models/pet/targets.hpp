#pragma once

#include "core/models/pet/decision.hpp"

namespace skirmish::pet {

/// Where a skill goes: to a unit, or without one to a square.
struct Aim {
  UnitId unit = {};
  Tile at = {};
  AimRule rule = AimRule::none;

  explicit operator bool() const { return rule != AimRule::none; }
};

/// The targets of one update. Each is searched for when a skill first asks for it. While a target
/// persists, it is the target of every type but Corpse.
class Targets {
 public:
  struct Enemy {
    int gap;  ///< Squared.
    UnitId unit;

    auto operator<=>(const Enemy&) const = default;
  };

  Targets(const Decision& decision, UnitId persisted)
      : decision_(decision), persisted_(persisted) {}

  [[nodiscard]] UnitId persisted() const { return persisted_; }
  /// All valid targets, nearest first.
  [[nodiscard]] std::span<const Enemy> enemies();

  [[nodiscard]] Aim melee() { return cached(0, "melee target", &Targets::find_melee); }
  [[nodiscard]] Aim ranged() { return cached(1, "ranged target", &Targets::find_ranged); }
  [[nodiscard]] Aim area() { return cached(2, "area target", &Targets::find_area); }
  [[nodiscard]] Aim near_boss() { return cached(3, "near-boss target", &Targets::find_near_boss); }
  [[nodiscard]] Aim corpse();

  /// How many valid targets are less than `squares` from a square.
  [[nodiscard]] int count_near(Tile around, int squares) const;
  [[nodiscard]] Aim at(UnitId unit, AimRule rule) const {
    return {unit, decision_.world.tile(unit), rule};
  }

 private:
  Aim cached(std::size_t slot, const char* choice, Aim (Targets::*find)());
  Aim find_melee();
  Aim find_ranged();
  Aim find_area();
  Aim find_near_boss();
  /// The two rules that Melee and Ranged share.
  Aim favourite(int least, int most);
  [[nodiscard]] int priority(UnitId unit) const;
  [[nodiscard]] int swarm_on(UnitId unit) const;
  void trace(const char* choice, const Aim& aim);

  const Decision& decision_;
  UnitId persisted_;
  std::optional<std::span<const Enemy>> enemies_;
  std::array<std::optional<Aim>, 4> found_;
};

/// Whether a unit is an enemy that can be fought, wherever it is.
[[nodiscard]] bool is_fair_game(const Decision& decision, UnitId unit);

}  // namespace skirmish::pet
