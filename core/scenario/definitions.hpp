#pragma once

#include <algorithm>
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
  bool stun = false;  ///< Any state that stuns. Likewise for the next four.
  bool fear = false;
  bool silence = false;
  bool breaks_on_damage = false;
  bool absorb = false;
  bool interrupt = false;
  bool taunt = false;
  bool push = false;  ///< Knockbacks too.
  bool knockback = false;
  unsigned elements = 0;  ///< A bit for each `Element`.
  std::vector<Symbol> states;

  [[nodiscard]] bool has(Element element) const {
    return (elements >> static_cast<unsigned>(element) & 1U) != 0;
  }
};

/// So many points a second, which need not be whole.
struct Rate {
  static constexpr std::int64_t scale = 1000;

  constexpr Rate(std::int64_t whole = 0) : thousandths(whole * scale) {}
  bool operator==(const Rate&) const = default;

  /// The whole points that come between two whole seconds of a run. No fraction is ever lost.
  [[nodiscard]] constexpr std::int64_t between(std::int64_t from, std::int64_t to) const {
    const std::int64_t part = thousandths % scale;
    return thousandths / scale * (to - from) + part * to / scale - part * from / scale;
  }

  std::int64_t thousandths;
};

/// Points that take damage before life does, and come back by themselves.
struct Shield {
  std::int64_t full = 0;
  Rate regen = {};
  Tick delay = 0;  ///< Without damage, before it regenerates.
  /// If given, blows meet this in place of the unit's defence, as far as the shield takes them.
  std::optional<std::int64_t> defence = {};
};

/// Extra damage against a unit whose type has the tag.
struct Bonus {
  Symbol tag;
  std::int64_t damage = 0;
};

/// The last part of a cast, during which the skill lands again and again.
struct Channel {
  Tick ticks = 0;
  std::int64_t ms = 0;
  std::int64_t pulse_ms = 1;

  /// How many pulses have landed once it has lasted so long. Each falls in the tick of its own
  /// time, so their number does not depend on the length of a tick.
  [[nodiscard]] std::int64_t pulses_by(std::int64_t elapsed_ms) const {
    return std::clamp<std::int64_t>(elapsed_ms, 0, ms) / pulse_ms;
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
  int hits = 1;         ///< Of an attack, on each victim.
  Range amount;         ///< Damage or healing.
  std::vector<engine::Bonus> bonuses;
  int knockback = 0;  ///< In tiles.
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
  bool all_haters = false;   ///< A hate skill with no aim, for all that hate its caster.
  int transfer_percent = 0;  ///< Of its caster's hate, which a hate skill moves to a friend.

  // For skills that are not over in the tick of their use, or whose area is not a plain circle.
  Tick cast_time = 0;  ///< With its channel.
  engine::Channel channel = {};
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
           (kind == SkillKind::hate && !all_haters && transfer_percent == 0) ||
           (kind == SkillKind::ground && !for_friends);
  }
  [[nodiscard]] bool works_in_silence() const {
    return is_attack() && element == Element::physical;
  }
  [[nodiscard]] bool heals() const {
    return kind == SkillKind::heal || (for_friends && amount.high > 0);
  }
};
constexpr std::array<std::string_view, 3> choices(SkillDef::Shape /*tag*/) {
  return {"circle", "cone", "line"};
}

struct UnitType {
  /// The name by which AIs and replays know its units: its own, unless it counts as another.
  [[nodiscard]] const std::string& shown_name() const {
    return counts_as.empty() ? name : counts_as;
  }

  std::string name;
  std::string counts_as;
  Location where;
  std::size_t model = 0;  ///< Among the scenario's models.
  std::int64_t hp = 0;
  std::int64_t mana = 0;
  engine::Rate hp_regen;
  engine::Rate mana_regen;
  int level = 1;
  Distance speed = 4 * one_tile;  ///< A second.
  /// The share of a straight step's progress that each axis makes on a diagonal, in 65536ths.
  std::int32_t diagonal_share = 46'341;
  bool solid = true;
  Range damage;  ///< Of a blow without a skill.
  Stats stats = Stats::defaults();
  Tick corpse = 0;
  std::vector<Symbol> skills;
  std::vector<Symbol> tags;
  engine::Shield shield = {};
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
