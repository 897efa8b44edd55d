#pragma once

#include <algorithm>
#include <vector>

#include "core/base/wide.hpp"
#include "core/document/reader.hpp"
#include "core/models/pet/traits.hpp"

namespace skirmish::pet {

/// The game counts life and damage in 256ths of a point. Such amounts are called fine.
inline constexpr std::int64_t fine = 256;
/// A skill's share of its caster's weapon is in 128ths.
inline constexpr int whole_weapon = 128;

/// `value` times `percent` / 100, kept between 0 and `most`.
[[nodiscard]] inline std::int64_t percent_of(std::int64_t value, std::int64_t percent,
                                             std::int64_t most = limits::amount) {
  if (percent == 100) return std::clamp<std::int64_t>(value, 0, most);
  return static_cast<std::int64_t>(std::clamp<Wide>(Wide{value} * percent / 100, 0, most));
}
[[nodiscard]] inline std::int64_t fine_percent_of(std::int64_t value, std::int64_t percent) {
  return percent_of(value, percent, limits::amount * fine);
}
[[nodiscard]] inline Chance chance_of(std::int64_t percent) {
  return static_cast<Chance>(std::clamp<std::int64_t>(percent, 0, 100) * 100);
}

/// Damage of one element that is added to a blow, with what it leaves on the victim.
struct Blast {
  enum class Hold : std::uint8_t { none, stun, freeze };

  Range amount;  ///< Fine. For poison, in each frame.
  Element element = Element::physical;
  Chance chance = certain;
  int frames = 0;  ///< Of its hold, or else of its cold or poison.
  Hold hold = Hold::none;
};

/// A blow by Diablo II's rules.
struct Damage {
  /// How it comes to its victim. A field is an aura or the like, and is never critical.
  enum class Means : std::uint8_t { melee, missile, burst, field };

  Means means = Means::melee;
  Range weapon = {};
  int weapon_share = 0;
  int percent = 0;            ///< Added to the weapon's.
  int converted_percent = 0;  ///< Of the weapon's or the given damage, to `element`.
  Element element = Element::physical;
  std::vector<Blast> blasts = {};
  std::int64_t flat = 0;    ///< Added to the weapon's after the percentages.
  bool is_given = false;    ///< Whether each blow brings its own amount.
  bool raises_own = false;  ///< Whether the weapon's percentages raise its physical blasts too.
  bool can_miss = false;
  std::int64_t to_hit = 0;    ///< Added to the attack rate, before any percentage.
  bool staggers = true;       ///< Whether it can put the victim into hit recovery.
  int closeness_percent = 0;  ///< Added at an aura's centre, and less so toward its edge.
  int hit_class = 0;
  Chance knockback = 0;
  int reduction_share = 1024;  ///< In 1024ths: how much of the victim's flat reduction counts.

  [[nodiscard]] bool is_empty() const { return weapon_share == 0 && blasts.empty() && !is_given; }
};

/// The fine damage of a weapon's roll, with its attacker's flat `bonus` and its `percent`.
[[nodiscard]] std::int64_t weapon_damage(const Damage& damage, std::int64_t fine_roll,
                                         std::int64_t bonus, std::int64_t percent);

/// One of its `blasts`, as an attacker with this `percent` deals it.
[[nodiscard]] Blast own_blast(const Damage& damage, Blast blast, std::int64_t percent);

/// What an attacker's stats add in one element to a blow with this share of its weapon.
[[nodiscard]] Blast added_blast(const Traits& traits, Element element, int weapon_share);

/// The least and the most that a blow deals in points, before any critical hit or resistance.
struct DamageSpan {
  Range at_once;  ///< A blast that may not happen adds only to the most.
  Range poison;   ///< Over all its frames.
  int poison_frames = 0;
  Element element = Element::physical;  ///< That has the greatest part.
};
[[nodiscard]] DamageSpan span_of(const Damage& damage, const Stats& stats, const Traits& traits);

}  // namespace skirmish::pet
