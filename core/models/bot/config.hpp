#pragma once

#include <optional>
#include <vector>

#include "core/scenario/by_type.hpp"
#include "core/sim/stage.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::bot {

/// Doom's units of length and time.
inline constexpr Distance map_unit = one_tile / 64;
[[nodiscard]] constexpr std::int64_t tics_in_ms(std::int64_t tics) { return tics * 1000 / 35; }

using engine::Angle;
using engine::angle_from_degrees;
using engine::angle_of;
using engine::body_radius;
using engine::Heading;
using engine::heading_of;
using engine::Sighting;
using engine::turn_between;

struct Weapon {
  Symbol name;
  int damage = 0;  ///< Times one roll of a die with `dice` sides.
  int dice = 1;
  int pellets = 1;
  int spread = 0;       ///< The most by which a pellet strays, as an angle.
  Distance speed = 0;   ///< A tick. At 0 the shot lands at once.
  Distance radius = 0;  ///< Of its missile.
  int splash = 0;       ///< Its damage at the centre, and its reach in map units.
  Tick period = 1;
  Distance distance = 0;  ///< That a bot holds in a fight.
  Distance min_range = 0;
  int ammo = 0;      ///< That comes with it.
  int max_ammo = 0;  ///< At 0 it needs none.
  int preference = 0;
};

enum class ItemKind : std::uint8_t { health, armour, weapon, ammo };
constexpr std::array<std::string_view, 4> choices(ItemKind /*tag*/) {
  return {"health", "armour", "weapon", "ammo"};
}

struct Item {
  ItemKind kind = ItemKind::health;
  int amount = 0;
  const Weapon* weapon = nullptr;
  Symbol name;
};

enum class Span : std::uint8_t { lists, single };
constexpr std::array<std::string_view, 2> choices(Span /*tag*/) { return {"lists", "single"}; }

enum class EnemyChoice : std::uint8_t { product, nearest, weakest };
constexpr std::array<std::string_view, 3> choices(EnemyChoice /*tag*/) {
  return {"product", "nearest", "weakest"};
}

struct TypeConfig {
  Span destination_memory = Span::lists;
  Span enemy_memory = Span::lists;
  Span missile_memory = Span::lists;
  bool overwrite = false;  ///< With a single memory, a new enemy or missile replaces the old.
  EnemyChoice enemy_choice = EnemyChoice::product;
  int aim = 85;
  int reaction = 50;
  int self_preservation = 25;  ///< Percent of its health.
  Tick period = 1;
  Tick patience = 1;  ///< With one destination.
  int turn_rate = 0;  ///< An angle a tick.
  Distance sight = 0;
  Distance dodge_range = 0;
  Heading view;                 ///< Half of its field of view.
  Heading missile_view;         ///< Likewise, for missiles.
  std::optional<Angle> facing;  ///< When it enters.
  std::vector<const Weapon*> weapons;
};

struct Config {
  std::vector<Weapon> weapons;
  ByType<TypeConfig> type_configs;
  ByType<Item> item_types;
  std::vector<UnitId> items;
  bool free_for_all = false;

  struct {
    Symbol dodge, fight, seek_health, fetch, hunt, resume, give_up, roam;
  } reasons;
  struct {
    Symbol dodge, fight, travel, roam;
  } states;
  Symbol pickup_event;
  struct {
    Meter frags, pickups, missiles, accuracy, hit_share;
  } meters;

  [[nodiscard]] const Weapon& weapon(Symbol name) const {
    const Weapon* found = weapons.data();
    while (found->name != name) ++found;
    return *found;
  }
  /// Both are null for a type that is no such thing.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const { return type_configs.find(type); }
  [[nodiscard]] const Item* item(TypeId type) const { return item_types.find(type); }
  [[nodiscard]] bool is_enemy(const World& world, UnitId of, UnitId other) const;
};

/// Deals the damage of a shot whose flight has ended, and counts it.
void strike_with(const Config& config, Stage& stage, const engine::Impact& impact);

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::bot
