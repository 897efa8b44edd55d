#pragma once

#include "core/models/pet/tables/monster.hpp"

namespace skirmish::pet {

/// What the moves of one type depend on.
struct Body {
  TypeId type = 0;
  std::optional<Monster> monster;
  Range damage;  ///< Added to that of each mode. Without a row, it is all of it.
  Distance reach = 0;
  Tick animation = 0;  ///< For an action whose frames are not known.
  Looks looks;
  int melee_percent = 0;  ///< Added to the damage, for its strength or its dexterity.
  int missile_percent = 0;
  std::int64_t to_hit = 0;  ///< Its attack rate, less all percentages and what dexterity gives.
  bool has_charges = false;
};

/// A skill of skills.txt that a unit has.
struct KnownSkill {
  enum class Source : std::uint8_t { monstats, other, item };

  Row row;
  Source source = Source::other;
  int level = 0;
  int item_bonus = 0;
  std::string mode = {};                   ///< If empty, the skill's own `monanim`.
  std::optional<Location> taught_at = {};  ///< By the skill that summons it, for it to use.

  /// The game makes such an aura the summon's own from the start, whatever its AI.
  [[nodiscard]] bool is_inborn_aura() const { return taught_at && level > 0 && row["aura"] != 0; }
};

/// All that a scenario says about one type, before its moves are made.
struct Recipe {
  Body body;
  Game game;
  std::vector<KnownSkill> skills;
  int item_bonus = 0;  ///< To all of them.
  Caster caster;       ///< Its `stats` are all that it has beyond its row's.
  std::optional<LearnedSkill> summoning;
  int life_percent = 0;
  bool regenerates = true;
  bool has_gear = false;  ///< Whether the scenario says what its items give.
  bool has_boss = false;
  int generation = 0;  ///< How many pets stand between it and a type of the scenario.
  /// What the tables came to, before the type's own keys.
  std::int64_t attack_rate = 0;
  std::int64_t defence_rate = 0;

  /// The skill of this row, added with this source if it is new.
  KnownSkill& learn(const Row& row, KnownSkill::Source source) {
    for (KnownSkill& known : skills) {
      if (known.row.name() == row.name()) return known;
    }
    return skills.emplace_back(KnownSkill{row, source});
  }
};

inline constexpr int highest_skill_level = 10'000;

}  // namespace skirmish::pet
