#pragma once

#include "core/models/pet/skills.hpp"

namespace skirmish::pet {

/// A skill of skills.txt that a unit has.
struct KnownSkill {
  enum class Source : std::uint8_t { monstats, other, item };

  Row row;
  Source source = Source::other;
  int level = 0;
  int item_bonus = 0;
  std::string mode = "A1";
  std::optional<Location> taught_at = {};  ///< By the skill that summons it, for it to use.
};

/// All that a scenario says about one type, before its moves are made.
struct Recipe {
  Body body;
  Game game;
  std::vector<KnownSkill> skills;
  int item_bonus = 0;  ///< To all of them.
  Caster caster;
  bool has_boss = false;
  int generation = 0;  ///< How many pets stand between it and a type of the scenario.

  /// The skill of this row, added with this source if it is new.
  KnownSkill& learn(const Row& row, KnownSkill::Source source);
};

/// Makes types and their settings from the game's rows.
class TypeBuilder {
 public:
  TypeBuilder(Setup& setup, Rows& rows, Config& config)
      : setup_(setup), rows_(rows), config_(config) {}

  /// Gives a type the model's defaults, and its settings.
  TypeConfig& begin(TypeId id, UnitType& type, const Formula& formula);
  /// Takes stats, parameters and skills from a row of monstats.txt.
  void take_monster(const Monster& monster, Recipe& recipe, UnitType& type);
  /// Takes life, stats and skill levels from the skill that summons it. Returns that skill's cap.
  int take_summoning(const LearnedSkill& skill, const Monster& monster, Recipe& recipe,
                     UnitType& type);
  /// Fixes its skills' levels, and applies the passive ones.
  void settle_skills(Recipe& recipe, UnitType& type);

  /// Makes the moves of a type that the scenario has, and adds the types that they summon.
  /// `use` is the `ai` key of that name.
  void gather_moves(const Recipe& recipe, const Input* use);

 private:
  [[nodiscard]] TypeConfig& type_config_of(const Recipe& recipe) {
    return *config_.type_configs[recipe.body.type];
  }
  [[nodiscard]] LearnedSkill learned(const KnownSkill& known, const Recipe& recipe);
  [[nodiscard]] Lineage lineage_of(const Row& summoning_skill);
  void take_skill_damage(const Monster& monster, Recipe& recipe);
  void gather_for_pet(const Recipe& recipe, MoveMaker& maker);
  void warn_of_dead_ends(const Recipe& recipe);
  void gather_for_simple_fighter(const Monster& monster, const Recipe& recipe, MoveMaker& maker);
  void gather_from_scenario(const Recipe& recipe, MoveMaker& maker, const Input* use);
  void add_summoned_type(const LearnedSkill& skill, const Recipe& parent, PetSkill& pet_skill);

  Setup& setup_;
  Rows& rows_;
  Config& config_;
};

}  // namespace skirmish::pet
