#pragma once

#include "core/base/compact_vector.hpp"
#include "core/models/bot/config.hpp"

namespace skirmish::bot {

struct Holding {
  Symbol weapon;
  std::int32_t ammo = 0;
  bool owned = false;  ///< Ammunition can come before its weapon.

  static void fields(auto& self, auto&& field) {
    field("weapon", self.weapon);
    field("ammo", self.ammo);
    field("owned", self.owned);
  }
};

/// What a bot carries.
struct Kit {
  std::int32_t armour = 0;
  bool heavy_armour = false;  ///< Of over 100 points. It takes half of the damage, not a third.
  engine::CompactVector<Holding> weapons;

  static void fields(auto& self, auto&& field) {
    field("armour", self.armour);
    field("heavy_armour", self.heavy_armour);
    field("weapons", self.weapons);
  }

  /// Whether it isn't full of the item.
  [[nodiscard]] bool wants(const Item& item, bool hurt) const;
  /// Any item but health.
  void take(const Item& item);
  std::int64_t absorb(std::int64_t damage);
  /// The one that it likes best of those that are loaded and safe to fire. Failing that, one that
  /// is only loaded, or null.
  [[nodiscard]] const Weapon* best_weapon(const Config& config, Distance range) const;
  void spend_shot(const Weapon& weapon);
};

}  // namespace skirmish::bot
