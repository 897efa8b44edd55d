#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/document/reader.hpp"
#include "core/scenario/effect.hpp"
#include "core/scenario/stats.hpp"

// Skills, types and posts, as a loaded scenario holds them. Durations are in ticks.
namespace skirmish {

class Formula;

namespace engine {

/// What `immune_to` lists: things that other units can't do to a unit.
struct Immunities {
  bool stun = false;  ///< Any state that stuns.
  bool interrupt = false;
  bool taunt = false;
  bool push = false;
  unsigned elements = 0;  ///< A bit for each `Element`.
  std::vector<Symbol> states;

  [[nodiscard]] bool has(Element element) const {
    return (elements >> static_cast<unsigned>(element) & 1U) != 0;
  }
};

}  // namespace engine

enum class SkillKind : std::uint8_t {
  melee,
  ranged,
  area,
  heal,
  buff,
  debuff,
  summon,
  teleport,
  hate,
  ground
};
constexpr std::array<std::string_view, 10> choices(SkillKind /*tag*/) {
  return {"melee",  "ranged", "area",     "heal", "buff",
          "debuff", "summon", "teleport", "hate", "ground"};
}

struct SkillDef {
  /// A circle lies round the aim. A cone and a line go from the caster toward it, as far as
  /// `radius`.
  enum class Shape : std::uint8_t { circle, cone, line };

  Location where;
  Symbol name;
  SkillKind kind = SkillKind::melee;
  Element element = Element::physical;
  Distance range = 0;
  Distance radius = 0;  ///< If above 0, it reaches all suitable units this near to its aim.
  Range amount;         ///< Damage or healing.
  std::int64_t cost = 0;
  Tick cooldown = 0;
  Tick recovery = 0;  ///< Until the caster can use any skill again.
  Symbol state;
  Tick state_duration = 0;
  Chance steal = 0;  ///< The part of the life that a blow takes which heals the caster.
  std::vector<Effect> after_hit;  ///< On the caster. Only `lift` and `state` will do.
  TypeId summon = 0;
  int summon_count = 1;
  int summon_cap = 1;

  // For models whose units hate.
  std::optional<std::int64_t> hate;  ///< What it adds, besides any for its damage or healing.
  int hate_percent = 100;  ///< Scales that for damage or healing; for a hate skill, all so far.
  Tick taunt = 0;
  bool all_haters = false;  ///< A hate skill with no aim, for all that hate its caster.

  // For skills that are not over in the tick of their use, or whose area is not a plain circle.
  Tick cast_time = 0;
  std::optional<Tick> interrupt = {};  ///< If given, a hit breaks a cast and locks it for so long.
  Distance speed = 0;                  ///< Of its projectile, in a tick. At 0 it has none.
  bool homing = true;
  Distance girth = 0;         ///< The radius of a projectile that is not homing.
  bool model_impact = false;  ///< Whether `Brain::impact` says what its projectile does.
  Shape shape = Shape::circle;
  engine::Heading half_angle = {};  ///< Of a cone.
  Distance width = one_tile;        ///< Of a line.
  bool friendly_fire = false;
  Tick pulse = 0;  ///< For a ground effect, as are the next two.
  Tick lifetime = 0;
  bool for_friends = false;  ///< Then `amount` is healing.

  [[nodiscard]] bool is_attack() const {
    return kind <= SkillKind::area ||
           (kind == SkillKind::ground && !for_friends && amount.high > 0);
  }
  /// Whether it works on after its use, wherever the caster goes.
  [[nodiscard]] bool is_loosed() const {
    return kind == SkillKind::ground || (speed > 0 && !model_impact);
  }
  [[nodiscard]] bool is_hostile() const {
    return kind <= SkillKind::area || kind == SkillKind::debuff ||
           (kind == SkillKind::hate && !all_haters) || (kind == SkillKind::ground && !for_friends);
  }
  [[nodiscard]] bool heals() const {
    return kind == SkillKind::heal || (for_friends && amount.high > 0);
  }
};
constexpr std::array<std::string_view, 3> choices(SkillDef::Shape /*tag*/) {
  return {"circle", "cone", "line"};
}

struct UnitType {
  std::string name;
  Location where;
  std::size_t model = 0;  ///< Among the scenario's models.
  std::int64_t hp = 0;
  std::int64_t mana = 0;
  std::int64_t hp_regen = 0;  ///< A second.
  std::int64_t mana_regen = 0;
  int level = 1;
  Distance speed = 4 * one_tile;  ///< A second.
  /// The share of a straight step's progress that each axis makes on a diagonal, in 65536ths.
  std::int32_t diagonal_share = 46'341;
  bool solid = true;
  Range damage;  ///< Of a blow without a skill.
  Stats stats = Stats::defaults();
  Tick corpse = 0;
  std::vector<Symbol> skills;
  std::optional<int> stated_level;  ///< Its `level` key, which a model may need beforehand.
  bool states_hp = false;           ///< Whether it has an `hp` key, likewise.

  // Set by its model.
  bool uses_skills = true;    ///< Whether it takes the key `skills`.
  bool uses_damage = false;   ///< Likewise `damage`.
  bool uses_corpses = false;  ///< Whether it looks for them.
  bool armour = false;        ///< Whether its brain absorbs damage.
  bool prop = false;          ///< A thing, such as an item. It has no metrics.
  std::int64_t least_speed_percent = 0;
  std::vector<SkillDef> own_skills;  ///< They come before the scenario's skills of their names.
  std::vector<Symbol> actions;       ///< What else it can use, for the metrics.
  std::vector<Symbol> messages;      ///< The words that `Agent::tell` can send to it.
  unsigned hears = 0;                ///< A `notice_mask`.
  bool asks_who_targets = true;      ///< Whether it calls `World::for_each_targeting`.
  const Formula* formula = nullptr;  ///< Decides the blows that it deals and takes.
  bool thinks_while_casting = false;
  bool avoids_ground = false;  ///< Whether it walks round hostile ground effects.
  bool free_for_all = false;   ///< Whether its projectiles hit all other units that have this too.
  Distance dodge_range = 0;    ///< How far off it looks for projectiles that are headed at it.
  engine::Immunities immunities = {};
  bool gives_way = true;        ///< Whether it lets a friend by when it is idle.
  Symbol evades_in = {};        ///< In this AI state, nothing that others do can harm it.
  bool passes_friends = false;  ///< Whether it walks through friends, rather than round them.
  bool tanks = false;           ///< Whether its friends leave to it the enemies that attack it.
  bool rates_skills = false;    ///< Whether `--coverage` tallies its candidates for "skill".
};

/// Where and when a unit enters the world.
struct Post {
  std::optional<Point> at;  ///< If not given: spread evenly at first, and then anywhere.
  Distance radius = 0;
  Tick respawn = never;  ///< After its death.
  bool starts_dead =
      false;  ///< When it is first spawned, it is only ready to be revived or to respawn.
  /// If given, it enters on a random tile between these corners, and `at` is only its last resort.
  std::optional<std::array<Tile, 2>> box = {};
};

}  // namespace skirmish
