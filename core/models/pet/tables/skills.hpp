#pragma once

#include "core/models/pet/tables/recipe.hpp"

namespace skirmish::pet {

/// Turns skills and modes into moves, and adds the states and missiles that they need.
class MoveMaker {
 public:
  MoveMaker(Setup& setup, Rows& rows, Config& config, const Recipe& recipe)
      : setup_(setup),
        rows_(rows),
        config_(config),
        type_config_(*config.type_configs[recipe.body.type]),
        body_(recipe.body),
        caster_(recipe.caster) {}

  /// A row of skills.txt, used as `type`. `mode` is as a `KnownSkill` has it. It warns of what it
  /// approximates. What a summoning skill calls is left to the caller.
  [[nodiscard]] PetSkill from_skill(const LearnedSkill& skill, AiType type, std::string mode);
  [[nodiscard]] PetSkill from_mode(const std::string& mode, AiType type);
  /// Whether a mode has damage, or a missile.
  [[nodiscard]] bool is_armed(const std::string& mode) const;
  /// One of the scenario's own skills. `use` has the keys that skills.txt would give.
  [[nodiscard]] PetSkill from_scenario(const SkillDef& skill, TableReader& use);
  /// The Fire Golem's, by the skill that summons it if there is one.
  void add_death_burst(const std::optional<LearnedSkill>& summoning);

 private:
  // skills.cpp
  [[nodiscard]] PetSkill blank(const std::string& name, AiType type, const Location& where = {});
  [[nodiscard]] Tick frames(std::int64_t count) const { return ticks_of(setup_.scenario(), count); }
  void note_routines(const LearnedSkill& skill, const PetSkill& pet_skill);
  void add_animation(const LearnedSkill* skill, const std::string& mode, PetSkill& pet_skill);

  // skill_damage.cpp
  /// Which of the columns "A1", "A2" and "S1" have the damage of a mode.
  [[nodiscard]] std::string columns_for(const std::string& mode) const;
  /// A share of its own blow in a mode.
  [[nodiscard]] Damage blow(const std::string& mode, const std::string& columns, int share,
                            Damage::Means means) const;
  void add_own_damage(const LearnedSkill& source, Damage& damage);
  void add_attack(const LearnedSkill& skill, const std::string& mode, PetSkill& pet_skill);
  void add_direct_damage(const LearnedSkill& skill, const std::string& mode, PetSkill& pet_skill);
  void add_arc(const LearnedSkill& skill, SkillDef& def) const;
  void add_explosion(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_field(const LearnedSkill& skill, PetSkill& pet_skill);
  /// Takes a cell of `ResultFlags`.
  void take_results(int flags, Damage& damage);
  void set_damage(Damage damage, PetSkill& pet_skill);
  /// Another blow of a move. Returns its name.
  Symbol add_blow(const std::string& name, AiType type, Damage damage);

  // skill_missiles.cpp
  /// Gives a move its missiles, and their damage. Returns false, and changes nothing, unless all
  /// that they do is simulated.
  bool add_volley(const LearnedSkill& shooter, const Row& missile, const std::string& mode,
                  PetSkill& pet_skill);
  /// Has a move that has its damage fly as a plain missile.
  void add_plain_flight(const LearnedSkill& shooter, const Row& missile, PetSkill& pet_skill);
  void note_flight(PetSkill& pet_skill);
  bool is_simulated(const Row& missile, int depth);
  [[nodiscard]] std::vector<Row> missiles_left_by(const Row& missile);
  Symbol add_missile(const LearnedSkill& shooter, const Row& missile, const std::string& mode,
                     PetSkill& pet_skill);
  [[nodiscard]] Damage missile_damage(const LearnedSkill& shooter, const Row& missile,
                                      const std::string& mode);
  static void add_burst(const LearnedSkill& shooter, const Row& missile, MissileKind& kind,
                        Damage& damage);

  // skill_states.cpp
  [[nodiscard]] Tick state_length(const LearnedSkill& skill) const;
  void add_buff(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_debuff(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_link(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_hit_states(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_frenzy(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_charge(const LearnedSkill& skill, PetSkill& pet_skill);
  void add_aura(const LearnedSkill& skill, PetSkill& pet_skill);
  [[nodiscard]] Filter filter_of(const Row& skill);
  /// The state that a cell names, if any.
  Symbol state_from(const LearnedSkill& skill, const std::string& column);
  /// Likewise, with the skill's aura stats.
  Symbol state_with_stats(const LearnedSkill& skill, const std::string& column);
  /// What the state does when this type has given it.
  void give_stats(Symbol state, const Bonuses& bonuses, bool is_on_others);

  Setup& setup_;
  Rows& rows_;
  Config& config_;
  TypeConfig& type_config_;
  const Body& body_;
  const Caster& caster_;
  std::vector<std::string> shortfalls_;  // Of the skill in hand.
};

/// The range of a skill that has none of its own.
inline constexpr Distance anywhere = 2 * limits::map_side * one_tile;
inline constexpr int aura_frames = 50;

[[nodiscard]] inline Distance squares(int count) { return std::clamp(count, 0, 64) * one_tile; }

/// Whether a mode attack can have this type.
[[nodiscard]] bool suits_mode_attack(AiType type);

/// The model's state of this name, added if it is new. The reference lasts until a state is added.
StateDef& state_named(Setup& setup, const std::string& name);
/// Adds the states that the game's blows can leave, unless that has been done.
void declare_ailments(Setup& setup, Config& config);

/// Adds a shortfall for stats that are not simulated, if there are any.
void note_lacking(const std::vector<std::string>& stats, std::vector<std::string>& shortfalls);
/// One warning for all the ways in which a row's effect falls short of the game's.
void warn_of_shortfalls(Rows& rows, const Row& row, const std::vector<std::string>& shortfalls);

}  // namespace skirmish::pet
