#pragma once

#include "core/models/pet/config.hpp"
#include "core/sim/combat/formula.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::pet {

/// One side of a blow.
struct Party {
  Party(const Config& config, const World& world, UnitId id)
      : unit(id),
        profile(config.profiles[world.type_id(id)]),
        type_config(config.type_config(world.type_id(id))),
        traits(traits_of(config, world, id)) {}

  UnitId unit;
  const Profile& profile;
  const TypeConfig* type_config;  ///< Null for a unit of another model.
  Traits traits;
};

/// What a blow does to its victim. Amounts are fine, and lengths are in frames.
struct Harm {
  std::array<std::int64_t, all_elements.size()> parts{};  ///< Poison's is that of one frame.
  std::int64_t absorbed = 0;
  std::int64_t chill = 0;
  std::int64_t freeze = 0;
  std::int64_t stun = 0;
  std::int64_t poisoning = 0;

  std::int64_t& operator[](Element element) { return parts[static_cast<std::size_t>(element)]; }
  std::int64_t operator[](Element element) const {
    return parts[static_cast<std::size_t>(element)];
  }
  [[nodiscard]] std::int64_t total() const {
    std::int64_t sum = 0;
    for (const std::int64_t part : parts) sum += part;
    return sum;
  }
};

/// One blow, as the parts of the formula share it.
struct Exchange {
  const Config& config;
  const World& world;
  const Blow& blow;
  const PetSkill* pet_skill;  ///< Null unless the attacker is of this model.
  const Damage* damage;       ///< Null for a skill of the scenario's own.
  Party attacker;
  Party victim;
  Dice& dice;

  [[nodiscard]] Damage::Means means() const {
    if (damage != nullptr) return damage->means;
    if (blow.skill == nullptr || blow.skill->kind == SkillKind::melee) return Damage::Means::melee;
    return blow.skill->kind == SkillKind::ranged ? Damage::Means::missile : Damage::Means::burst;
  }
  [[nodiscard]] bool has_weapon() const {
    return damage != nullptr ? damage->weapon_share > 0 : blow.element == Element::physical;
  }
};

/// Adds all that follows from a blow to its `sequels`, and settles its knockback.
void add_sequels(const Exchange& exchange, const Harm& harm, BlowResult& result);

/// A type's life is fixed, so a state that adds to it shrinks all gains and losses instead.
[[nodiscard]] inline std::int64_t against_life(std::int64_t amount, const Traits& bearer) {
  return amount * 100 / std::max<std::int64_t>(100 + bearer[Trait::life_percent], 1);
}

/// A fine amount as points of the bearer's life. A fraction is rounded up by its own chance, so
/// that none is lost on average.
[[nodiscard]] inline std::int64_t points_of(std::int64_t amount, const Traits& bearer, Dice& dice) {
  return std::min((against_life(amount, bearer) + dice.below(fine)) / fine, limits::amount);
}

/// Null if the unit lacks the state.
[[nodiscard]] const StateTimer* timer_of(const World& world, UnitId unit, Symbol state);

/// Each chill decides anew whether a monster would shatter if it died, and one in five makes it so.
/// Nothing if that changes nothing.
[[nodiscard]] std::optional<Effect> shatter_by_chill(const Config& config, const World& world,
                                                     UnitId source, UnitId unit, Tick duration);

/// The chance that a stun takes a unit that is not immune.
[[nodiscard]] inline Chance stun_chance(const Profile& victim) {
  return victim.is_unique() ? certain / 10 : certain;
}

}  // namespace skirmish::pet
