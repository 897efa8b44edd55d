#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/models/pet/params.hpp"
#include "core/scenario/effect.hpp"

// What a loaded scenario holds for the model. Durations are in ticks.
namespace skirmish::pet {

inline constexpr int frame_ms = 40;
inline constexpr int most_charges = 3;

enum class Elite : std::uint8_t { normal, champion, unique, super_unique, boss, player };
constexpr std::array<std::string_view, 6> choices(Elite /*tag*/) {
  return {"normal", "champion", "unique", "super_unique", "boss", "player"};
}

/// What a pet knows about any type of unit. Those of other models are players by default.
struct Profile {
  Elite elite = Elite::player;
  int threat = 14;
  int drain = 100;  ///< Percent.
  bool ignored = false;
  bool attackable = true;
  bool immobile = false;  ///< By its row, which makes it proof against stun.
  bool prime_evil = false;
  bool summoned = false;  ///< By its type's `summon`, whether or not it has a boss.
};

/// Damage that is added to a blow.
struct Blast {
  Range amount;
  Element element = Element::physical;
  Chance chance = certain;
};

/// A blow by Diablo II's rules.
struct Damage {
  Range weapon;
  int weapon_share = 0;       ///< In 128ths. Without one it is a spell, and always hits.
  int percent = 0;            ///< Added to the weapon's.
  int converted_percent = 0;  ///< Of the weapon's, to `element`.
  Element element = Element::physical;
  std::vector<Blast> blasts;
  std::int64_t flat = 0;    ///< Added to the weapon's after the percentages.
  std::int64_t to_hit = 0;  ///< Added to the attack rate, before `to_hit_percent`.
  int to_hit_percent = 0;
};

/// What each charge of a progressive skill adds to a finishing blow.
struct Charge {
  Symbol state;
  int percent = 0;
  Chance steal = 0;
  std::optional<Blast> blast;  ///< Once, however many there are.
};

/// What decides whether two summons are alike, and share a cap.
struct Lineage {
  Symbol monster;
  Symbol pet_type;
  int pool = 0;
  bool comes_along = false;  ///< When its boss teleports.
};

/// A curse that links enemies, so that they share the blows on them.
struct Link {
  int at_once = 1;
  int most = 1;  ///< New links then replace the oldest.
  Distance radius = 0;
};

/// Gives one stack of a state. In a skill's `after_hit` it needs no target.
[[nodiscard]] inline Effect state_effect(Symbol state, Tick duration, UnitId target = {}) {
  return {.kind = EffectKind::state,
          .target = target,
          .name = state,
          .amount = 1,
          .duration = duration};
}

/// A gathered skill, or a mode attack.
struct PetSkill {
  SkillDef skill;
  AiType type = AiType::none;
  bool mode_attack = false;
  int required_level = 0;
  int level = 0;
  int bonus = 0;
  std::optional<Element> resisted_by;
  bool target_corpse = false;
  bool target_ally = false;
  bool target_pet = false;
  bool finishing = false;
  bool repeat = false;
  std::optional<Charge> charge;  ///< If it is progressive.
  std::optional<Damage> damage;  ///< If it is from the game's tables, and strikes.
  bool needs_sight = true;       ///< For types that never reposition.
  Tick period = 0;               ///< Between an aura's pulses.
  Symbol own_state;              ///< That an aura gives its owner.
  Lineage summons;
  std::optional<Link> link;
  Symbol chill;         ///< If it freezes: the state for those who can't be frozen.
  Distance flight = 0;  ///< How far its missile flies, if it has one that does.
};

/// A skill that a pet has, but does not gather.
struct LeftOut {
  std::string name;
  int level = 0;
  std::string why;
};

struct TypeConfig {
  bool generic = true;  ///< Else it has another AI, and simply fights with its first move.
  Params params;
  std::vector<PetSkill> pet_skills;   ///< In gather order.
  std::optional<std::size_t> attack;  ///< The move that is the first skill of skills.txt.
  std::vector<LeftOut> left_out;
  Lineage lineage;
  std::optional<int> run_bonus;  ///< Percent, if it has a run mode.
  Tick delay = 0;                ///< After an action.
  Chance crushing_blow = 0;
  int search_radius = 32;
  bool needs_sight = false;    ///< To find a target.
  bool goes_with_boss = true;  ///< Whether it leaves once its boss has died.

  [[nodiscard]] bool swarms() const { return generic && params.swarm_cutoff > 0; }
  [[nodiscard]] const PetSkill* pet_skill(Symbol name) const {
    for (const PetSkill& one : pet_skills) {
      if (one.skill.name == name) return &one;
    }
    return nullptr;
  }
};

/// The ways in which a follow case tries to move a pet.
enum class Attempt : std::uint8_t {
  offscreen,
  in_room,
  near_predicted,
  near_boss,
  between,
  to_boss,
  to_predicted,
  from_warp,
  from_boss
};
inline constexpr std::array<std::string_view, 9> attempt_names{
    "offscreen", "in_room",      "near_predicted", "near_boss", "between",
    "to_boss",   "to_predicted", "from_warp",      "from_boss"};

struct Config {
  std::vector<std::unique_ptr<TypeConfig>> type_configs;  ///< By type.
  std::vector<Profile> profiles;                          ///< Likewise.
  std::map<UnitId, std::vector<UnitId>> pets;  ///< By boss, for those that aren't summons.

  struct {
    Symbol warp, close_distance, follow_cursor, boss_warped, push, ambient, idle, approach,
        back_off, repeat, fallback, teleport_away, simple_attack, simple_chase, simple_idle;
    std::array<Symbol, choices(AiType{}).size()> skill;  ///< By `AiType`.
  } reasons;
  struct {
    Symbol idle, follow, reposition, fight;
  } states;
  struct {
    Meter boss_distance, warps, first_attack;
  } meters;
  Symbol follow_event;
  std::array<Symbol, attempt_names.size()> attempts;

  /// Null for a type of another model.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const {
    return type < type_configs.size() ? type_configs[type].get() : nullptr;
  }
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

/// As `Model::describe`.
void fill_sheet(const Scenario& scenario, const UnitType& type, const TypeConfig& type_config,
                Value& sheet);
/// As `Model::may_give`.
[[nodiscard]] bool is_possible(const Config& config, const Scenario& scenario, Symbol reason);

}  // namespace skirmish::pet
