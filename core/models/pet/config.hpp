#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/models/pet/animation.hpp"
#include "core/models/pet/damage.hpp"
#include "core/models/pet/missile_kind.hpp"
#include "core/models/pet/params.hpp"
#include "core/scenario/effect.hpp"

namespace skirmish {
class World;
}

// What a loaded scenario holds for the model. Durations are in ticks.
namespace skirmish::pet {

inline constexpr int frame_ms = 40;
inline constexpr int most_charges = 3;

/// Frames as ticks, rounded up.
[[nodiscard]] inline Tick ticks_of(const Scenario& scenario, std::int64_t frames) {
  return scenario.ticks_for(std::max<std::int64_t>(frames, 0) * frame_ms);
}

enum class Difficulty : std::uint8_t { normal, nightmare, hell };
constexpr std::array<std::string_view, 3> choices(Difficulty /*tag*/) {
  return {"normal", "nightmare", "hell"};
}

/// A row of difficultylevels.txt. All but the divisors and lengths are percentages.
struct DifficultyRules {
  int resist_penalty = 0;  ///< Of mercenaries.
  int skill_bonus = 0;     ///< In levels, for monsters.
  int freeze_divisor = 1;
  int cold_divisor = 1;
  int curse_divisor = 1;
  int champion_bonus = 100;
  int static_field_floor = 0;
  int longest_mercenary_stun = 0;  ///< In frames.
  int mercenary_on_player = 100;
  int mercenary_on_mercenary = 100;
  int mercenary_on_boss = 100;
  int prime_evil_on_player = 100;
  int prime_evil_on_mercenary = 100;
  int prime_evil_on_pet = 100;
  int pet_on_player = 100;
};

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
  bool boss_by_row = false;
  bool summoned = false;  ///< By its type's `summon`, whether or not it has a boss.
  bool mercenary = false;
  bool stated_player = false;  ///< Whether the scenario says so, and it is not just the default.
  bool takes_auras = true;     ///< Friendly ones.
  bool can_be_blinded = false;
  bool can_be_knocked_back = true;
  Chance knockback_chance = certain / 2;  ///< That `item_knockback` moves it.
  int size = 2;
  int cold_effect = -50;       ///< On its speed, in percent.
  Tick hit_recovery = 0;       ///< With the wait that follows. At 0 it has none.
  Tick block_recovery = 0;     ///< Likewise.
  std::int64_t base_life = 0;  ///< Of its row, which its corpse explodes by.
  /// The parts of its type's attack rate and defence that come from its own percentages.
  std::int64_t attack_from_percent = 0;
  std::int64_t defence_from_percent = 0;
  DifficultyRules rules = {};
  Traits traits = {};

  /// A super unique, such as Radament, may be both.
  [[nodiscard]] bool is_boss() const {
    return elite == Elite::boss || (boss_by_row && is_unique());
  }
  [[nodiscard]] bool is_unique() const {
    return elite >= Elite::champion && elite <= Elite::super_unique;
  }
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
  bool is_left = false;      ///< Whether it ends when its boss teleports far from it.
  int group = 0;             ///< A boss has only one pet type of a group.
};

/// A curse that links enemies, so that they share the blows on them.
struct Link {
  int at_once = 1;
  int most = 1;  ///< No more are made until one has ended.
  Distance radius = 0;
};

/// Whom an aura or a field passes over, by the skill's `aurafilter`.
struct Filter {
  bool needs_sight = false;
  bool spares_bosses = false;
  bool spares_prime_evils = false;

  [[nodiscard]] bool spares(const Profile& profile) const {
    return (spares_bosses && profile.is_boss()) || (spares_prime_evils && profile.prime_evil);
  }
};

struct Aura {
  Tick period = 1;
  bool at_once = true;  ///< Else its first pulse waits for a multiple of the period.
  Symbol own_state = {};
  std::int64_t healing = 0;
  int chill = 0;  ///< If above 0, the strength of its state, as far as the victim feels cold.
};

/// Corpse Explosion. Its damage is in percent of the corpse's base life.
struct Explosion {
  Range percent;
  int element_percent = 0;
  Distance inner = 0;  ///< Beyond this radius there is only the element's part,
  Symbol outer_blow;   ///< which this skill deals.
};

/// Static Field.
struct Field {
  int percent = 0;  ///< Of the victim's life.
  std::int64_t least = 0;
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
  bool around_self = false;      ///< Whether its radius lies round the caster, and not the target.
  bool needs_corpse = false;
  bool alternates = false;  ///< Whether every second blow goes to the next enemy at hand.
  Filter filter;
  std::optional<Animation> animation;  ///< Without one it acts at once, and takes its `recovery`.
  std::optional<Volley> volley;
  std::optional<Aura> aura;
  std::optional<Explosion> explosion;
  std::optional<Field> field;
  std::optional<Link> link;
  std::optional<Effect> on_start;  ///< A state for its user, as the action begins.
  std::vector<Effect> frenzy;      ///< Each hit gives its user the next of these states.
  Lineage summons;
  Distance flight = 0;  ///< How far its missile flies, if it has one that does.
};

/// The AI of a summon that is set down to work by itself.
struct Trap {
  enum class Kind : std::uint8_t { sentry, death_sentry, hydra, blade };

  Kind kind = Kind::sentry;
  std::optional<int> shots = {};
  Tick lifetime = never;
  int range = 0;  ///< It shoots at what is nearer than so many squares,
  Chance chance = certain;
  Tick stall = 0;      ///< and waits this long when it lets a chance go by,
  Tick idle = 0;       ///< or this long when it has none.
  int corpse_gap = 0;  ///< A Death Sentry's corpse must be nearer than this to its target.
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
  std::optional<int> run_bonus;   ///< Percent, if it has a run mode.
  Tick delay = 0;                 ///< After an action.
  std::vector<PetSkill> unrated;  ///< An aura that it is born with, and the blows of its missiles.
  std::vector<MissileKind> missiles;
  Symbol first_aura;
  Symbol death_burst;  ///< A missile.
  std::optional<Trap> trap;
  int life_steal = 0;  ///< Percent of the physical damage of its melee hits.
  int boss_share = 0;  ///< Percent of that.
  bool slows_attackers = false;
  std::vector<int> blindness;  ///< In frames, by the level of Dim Vision from 1.
  int search_radius = 32;
  bool needs_sight = false;    ///< To find a target.
  bool goes_with_boss = true;  ///< Whether it leaves once its boss has died.

  [[nodiscard]] bool swarms() const { return generic && params.swarm_cutoff > 0; }
  [[nodiscard]] const PetSkill* pet_skill(Symbol name) const {
    for (const PetSkill& one : pet_skills) {
      if (one.skill.name == name) return &one;
    }
    for (const PetSkill& one : unrated) {
      if (one.skill.name == name) return &one;
    }
    return nullptr;
  }
  [[nodiscard]] const MissileKind& missile(Symbol name) const {
    return *std::ranges::find(missiles, name, &MissileKind::name);
  }
};

/// What one stack of a state adds to its bearer's traits.
struct StateTraits {
  Symbol state;
  std::optional<TypeId> source;  ///< If it depends on the type of the unit that gave it.
  Traits traits;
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
  /// The states that blows leave, and the name of what thorns deal. There are none unless
  /// `uses.tables`.
  struct {
    Symbol poison, cold, frozen, brittle, stunned, slowed, blind, hit_recovery, blocking, thorns;
  } ailments;
  std::vector<StateTraits> state_traits;
  /// A run does only the work that these call for.
  struct {
    bool tables = false;  ///< A monster or a skill of the game's.
    bool animations = false;
    bool missiles = false;
    bool traps = false;
    bool auras = false;
    bool poison = false;
    bool corpses = false;
  } uses;
  Symbol follow_event;
  std::array<Symbol, attempt_names.size()> attempts;

  /// Null for a type of another model.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const {
    return type < type_configs.size() ? type_configs[type].get() : nullptr;
  }
};

/// Its type's, with those of its states.
[[nodiscard]] Traits traits_of(const Config& config, const World& world, UnitId unit);

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

/// As `Model::describe`.
void fill_sheet(const Config& config, const Scenario& scenario, TypeId id, Value& sheet);
/// As `Model::may_give`.
[[nodiscard]] bool is_possible(const Config& config, const Scenario& scenario, Symbol reason);

}  // namespace skirmish::pet
