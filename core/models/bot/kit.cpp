#include "core/models/bot/kit.hpp"

#include <algorithm>

namespace skirmish::bot {

bool Kit::wants(const Item& item, bool hurt) const {
  if (item.kind == ItemKind::health) return hurt;
  if (item.kind == ItemKind::armour) return armour < item.amount;
  const auto* held = std::ranges::find(weapons, item.weapon->name, &Holding::weapon);
  return held == weapons.end() || held->ammo < item.weapon->max_ammo ||
         (item.kind == ItemKind::weapon && !held->owned);
}

void Kit::take(const Item& item) {
  if (item.kind == ItemKind::armour) {
    armour = item.amount;
    heavy_armour = item.amount > 100;
    return;
  }
  auto* found = std::ranges::find(weapons, item.weapon->name, &Holding::weapon);
  Holding& held =
      found != weapons.end() ? *found : weapons.emplace_back(Holding{item.weapon->name});
  held.ammo = std::min(held.ammo + item.amount, item.weapon->max_ammo);
  held.owned |= item.kind == ItemKind::weapon;
}

std::int64_t Kit::absorb(std::int64_t damage) {
  const auto saved =
      static_cast<std::int32_t>(std::min<std::int64_t>(damage / (heavy_armour ? 2 : 3), armour));
  armour -= saved;
  heavy_armour &= armour > 0;
  return saved;
}

const Weapon* Kit::best_weapon(const Config& config, Distance range) const {
  const auto rank = [&](const Weapon& weapon) {
    return std::pair(range >= weapon.min_range, weapon.preference);
  };
  const Weapon* best = nullptr;
  for (const Holding& held : weapons) {
    const Weapon& weapon = config.weapon(held.weapon);
    const bool loaded = held.owned && (held.ammo > 0 || weapon.max_ammo == 0);
    if (loaded && (best == nullptr || rank(weapon) > rank(*best))) best = &weapon;
  }
  return best;
}

void Kit::spend_shot(const Weapon& weapon) {
  --std::ranges::find(weapons, weapon.name, &Holding::weapon)->ammo;
}

}  // namespace skirmish::bot
