#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/scenario/stats.hpp"

// The game's stats that the engine has no counterpart for.
namespace skirmish::pet {

enum class Trait : std::uint8_t {
  attack_percent,
  defence_percent,
  defence_override,  ///< A percentage of the defence that all other bonuses have made.
  cast_rate,
  other_rate,  ///< Of the animations that are neither attacks nor casts.
  life_percent,
  critical_strike,
  crushing_blow,
  dodge,
  avoid,
  evade,
  slow,
  blinding,
  knockback,
  thorns,
  thorns_percent,
};

/// A stat that each element has its own of.
enum class Elemental : std::uint8_t {
  least,  ///< Added to a weapon's blow, in points. For poison, in 256ths a frame.
  most,
  frames,
  mastery,
  pierce,
  absorb,
  most_resistance,
};

class Traits {
 public:
  std::int64_t& operator[](Trait trait) { return values_[place(trait)]; }
  std::int64_t operator[](Trait trait) const { return values_[place(trait)]; }
  std::int64_t& operator()(Elemental trait, Element element) {
    return values_[place(trait, element)];
  }
  std::int64_t operator()(Elemental trait, Element element) const {
    return values_[place(trait, element)];
  }
  bool operator==(const Traits&) const = default;

  void add(const Traits& other, int times) {
    for (std::size_t i = 0; i < values_.size(); ++i)
      values_[i] =
          std::clamp(values_[i] + other.values_[i] * times, -limits::amount, limits::amount);
  }

 private:
  static constexpr std::size_t plain = static_cast<std::size_t>(Trait::thorns_percent) + 1;
  static constexpr std::size_t elemental = static_cast<std::size_t>(Elemental::most_resistance) + 1;
  static constexpr std::size_t elements = choices(Element{}).size();

  static std::size_t place(Trait trait) { return static_cast<std::size_t>(trait); }
  static std::size_t place(Elemental trait, Element element) {
    return plain + static_cast<std::size_t>(trait) * elements + static_cast<std::size_t>(element);
  }

  std::array<std::int64_t, plain + elemental * elements> values_{};
};

/// The cap on a mercenary's resistance, in percent. Monsters have none.
[[nodiscard]] inline std::int64_t most_resistance(const Traits& traits, Element element) {
  if (element == Element::physical) return 50;
  return std::min<std::int64_t>(75 + traits(Elemental::most_resistance, element), 95);
}

inline constexpr std::array<Element, 6> all_elements{Element::physical,  Element::magic,
                                                     Element::fire,      Element::cold,
                                                     Element::lightning, Element::poison};

}  // namespace skirmish::pet
