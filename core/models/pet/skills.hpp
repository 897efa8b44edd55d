#pragma once

#include "core/models/pet/bonuses.hpp"
#include "core/models/pet/monster.hpp"

namespace skirmish::pet {

/// What the moves of one type depend on.
struct Body {
  TypeId type = 0;
  std::optional<Monster> monster;
  Range damage;  ///< Of its modes, if it has no row.
  Distance reach = 0;
  Tick animation = 0;
  Damage granted;  ///< By the skill in `SkillDamage`, to all its modes.
};

/// Turns skills and modes into moves, and adds the states that they apply.
class MoveMaker {
 public:
  MoveMaker(Setup& setup, Rows& rows, const Body& body) : setup_(setup), rows_(rows), body_(body) {}

  /// A row of skills.txt, used as `type`, with the damage of a mode. It warns of what it
  /// approximates. What a summoning skill calls is left to the caller.
  [[nodiscard]] PetSkill from_skill(const LearnedSkill& skill, AiType type,
                                    const std::string& mode);
  [[nodiscard]] PetSkill from_mode(const std::string& mode, AiType type);
  /// One of the scenario's own skills. `use` has the keys that skills.txt would give.
  [[nodiscard]] PetSkill from_scenario(const SkillDef& skill, TableReader& use);

 private:
  [[nodiscard]] PetSkill blank(const std::string& name, AiType type, const Location& where = {});
  [[nodiscard]] Damage blow(const std::string& mode) const;
  [[nodiscard]] Tick frames(std::int64_t count) const;
  [[nodiscard]] Tick state_length(const LearnedSkill& skill) const;
  void add_own_damage(const LearnedSkill& source, Damage& damage);
  void add_damage(const LearnedSkill& skill, const std::string& mode, PetSkill& pet_skill);
  void add_missile(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_flight(const Row& missile, int level, PetSkill& pet_skill);
  void add_arc(const LearnedSkill& skill, SkillDef& def) const;
  void add_link(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_hit_states(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_charge(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_aura(const LearnedSkill& skill, PetSkill& pet_skill);
  void note_function(const LearnedSkill& skill, const PetSkill& pet_skill);
  /// The state that a cell names, with the skill's aura stats if `with_stats`.
  Symbol state_from(const LearnedSkill& skill, const std::string& column, bool with_stats);
  Symbol stunned();
  Symbol chilled();
  StateDef& state_named(const std::string& name);

  Setup& setup_;
  Rows& rows_;
  const Body& body_;
  std::vector<std::string> shortfalls_;  // Of the skill in hand.
};

/// Whether a mode attack can have this type.
[[nodiscard]] bool suits_mode_attack(AiType type);

/// One warning for all the ways in which a skill's effect falls short of the game's.
void warn_of_shortfalls(Rows& rows, const Row& skill, const std::vector<std::string>& shortfalls);

}  // namespace skirmish::pet
