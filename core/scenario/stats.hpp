#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/dice.hpp"
#include "core/base/limits.hpp"

namespace skirmish {

/// A combat attribute. A type gives its base value, and states add to it.
enum class Stat : std::uint8_t {
  attack,
  magic_attack,
  defence,
  magic_defence,
  attack_rate,
  defence_rate,
  hit,
  dodge,
  block,
  critical,
  critical_damage,
  damage_percent,
  speed_percent,
  action_speed_percent,
  reflect_percent,
  resist_physical,
  resist_magic,
  resist_fire,
  resist_cold,
  resist_lightning,
  resist_poison,
};

struct StatInfo {
  std::string_view name;
  /// What is stored for 1 in a file: percentages are kept in hundredths.
  std::int64_t scale;
  std::int64_t low;
  std::int64_t high;
  std::int64_t fallback;
};

inline constexpr std::array<StatInfo, 21> stat_info{{
    {"attack", 1, 0, limits::amount, 0},
    {"magic_attack", 1, 0, limits::amount, 0},
    {"defence", 1, 0, limits::amount, 0},
    {"magic_defence", 1, 0, limits::amount, 0},
    {"attack_rate", 1, 0, limits::amount, 0},
    {"defence_rate", 1, 0, limits::amount, 0},
    {"hit", 100, 0, 100, 100},
    {"dodge", 100, 0, 100, 0},
    {"block", 100, 0, 100, 0},
    {"critical", 100, 0, 100, 0},
    {"critical_damage", 100, 0, 10'000, 200},
    {"damage_percent", 100, 0, 10'000, 100},
    {"speed_percent", 100, 0, 1000, 100},
    {"action_speed_percent", 100, 10, 1000, 100},
    {"reflect_percent", 100, 0, 10'000, 0},
    {"resist_physical", 100, -1000, 1000, 0},
    {"resist_magic", 100, -1000, 1000, 0},
    {"resist_fire", 100, -1000, 1000, 0},
    {"resist_cold", 100, -1000, 1000, 0},
    {"resist_lightning", 100, -1000, 1000, 0},
    {"resist_poison", 100, -1000, 1000, 0},
}};

class Stats {
 public:
  /// What a type has before its file says anything.
  [[nodiscard]] static constexpr Stats defaults() {
    Stats stats;
    for (std::size_t i = 0; i < stat_info.size(); ++i) {
      stats.values_[i] = stat_info[i].fallback * stat_info[i].scale;
    }
    return stats;
  }

  constexpr std::int64_t& operator[](Stat stat) { return values_[static_cast<std::size_t>(stat)]; }
  constexpr std::int64_t operator[](Stat stat) const {
    return values_[static_cast<std::size_t>(stat)];
  }

 private:
  std::array<std::int64_t, stat_info.size()> values_{};
};

/// What a blow is made of. All but `physical` are spells, which use the magic stats.
enum class Element : std::uint8_t { physical, magic, fire, cold, lightning, poison };
constexpr std::array<std::string_view, 6> choices(Element /*tag*/) {
  return {"physical", "magic", "fire", "cold", "lightning", "poison"};
}

[[nodiscard]] constexpr Stat resistance_to(Element element) {
  return static_cast<Stat>(static_cast<int>(Stat::resist_physical) + static_cast<int>(element));
}

}  // namespace skirmish
