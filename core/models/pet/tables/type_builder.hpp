#pragma once

#include "core/models/pet/tables/skills.hpp"

namespace skirmish::pet {

/// Makes types and their settings from the game's rows.
class TypeBuilder {
 public:
  TypeBuilder(Setup& setup, Rows& rows, Config& config)
      : setup_(setup), rows_(rows), config_(config) {}

  // type_builder.cpp, in the order in which they are called.

  /// Gives a type the model's defaults, and its settings.
  TypeConfig& begin(const Recipe& recipe, UnitType& type, const Formula& formula);
  /// Takes stats, parameters and skills from a row of monstats.txt.
  void take_monster(const Monster& monster, Recipe& recipe, UnitType& type);
  /// Takes life, stats and skill levels from the skill that summons it. Returns that skill's cap.
  int take_summoning(const LearnedSkill& skill, Recipe& recipe, UnitType& type);
  /// Fixes its skills' levels, applies the passive ones, and works out its stats.
  void settle(Recipe& recipe, UnitType& type);
  /// Once the type's own keys have been read: makes its moves, and adds the types that they summon.
  /// `use` is the `ai` key of that name.
  void finish(Recipe& recipe, const Input* use);

 private:
  [[nodiscard]] TypeConfig& type_config_of(const Recipe& recipe) {
    return *config_.type_configs[recipe.body.type];
  }
  [[nodiscard]] LearnedSkill learned(const KnownSkill& known, const Recipe& recipe);
  [[nodiscard]] Lineage lineage_of(const Row& summoning_skill);
  void take_skill_damage(const Monster& monster, Recipe& recipe);
  void take_bosss_weapon(const Monster& monster, Recipe& recipe);
  void work_out_stats(Recipe& recipe, UnitType& type);
  void settle_regeneration(const Monster& monster, const Recipe& recipe, UnitType& type);
  void settle_reactions(const Monster& monster, const Recipe& recipe);
  void report_stand_ins(const Monster& monster, const Recipe& recipe);

  // gathering.cpp
  void gather_moves(const Recipe& recipe, const Input* use);
  void gather_for_pet(const Recipe& recipe, MoveMaker& maker);
  void gather_for_trap(const Monster& monster, Trap::Kind kind, const Recipe& recipe,
                       MoveMaker& maker);
  void gather_for_simple_fighter(const Monster& monster, const Recipe& recipe, MoveMaker& maker);
  void gather_from_scenario(const Recipe& recipe, MoveMaker& maker, const Input* use);
  void add_inborn_aura(const KnownSkill& known, const Recipe& recipe, MoveMaker& maker);
  void warn_of_dead_ends(const Recipe& recipe);
  void add_summoned_type(const LearnedSkill& skill, const Recipe& parent, PetSkill& pet_skill);

  Setup& setup_;
  Rows& rows_;
  Config& config_;
};

}  // namespace skirmish::pet
