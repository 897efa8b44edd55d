#pragma once

#include <optional>
#include <vector>

#include "core/scenario/by_type.hpp"
#include "core/sim/ai/skill_priorities.hpp"

// What a loaded scenario holds for the model. Durations are in ticks.
namespace skirmish::hate {

enum class Kind : std::uint8_t { beast, humanoid, demon, undead, construct };
constexpr std::array<std::string_view, 5> choices(Kind /*tag*/) {
  return {"beast", "humanoid", "demon", "undead", "construct"};
}

enum class Sex : std::uint8_t { none, female, male };
constexpr std::array<std::string_view, 3> choices(Sex /*tag*/) {
  return {"none", "female", "male"};
}

[[nodiscard]] inline bool heals_others(const SkillRule& rule) {
  return rule.skill->heals() && rule.on != SkillRule::Whom::self;
}

struct TypeConfig {
  Kind kind = Kind::beast;
  Sex sex = Sex::none;

  bool active = true;
  Distance alert_range = 8 * one_tile;
  bool alert_needs_sight = true;
  bool watchful = false;  ///< It looks out for new enemies in a fight too.
  Tick look = 1;
  std::optional<Distance> area_radius;  ///< Instead of its spawn's.
  std::optional<int> stay_count;
  std::vector<Tile> stay_points;  ///< Instead of random ones.
  Range stay;
  int stroll_percent = 50;

  std::int64_t initial_hate = 10;
  int damage_hate = 100;  ///< Percent, as is the next.
  int assist_hate = 50;
  std::int64_t buff_hate = 10;
  std::int64_t decay = 0;  ///< What each entry loses in a second, after its share by the next.
  Chance decay_share = 0;
  Tick refresh = 1;
  int melee_margin = 0;  ///< Percent; 0 for none.
  int ranged_margin = 0;
  Distance melee_range = one_tile + half_tile;
  Distance chase_range = 30 * one_tile;
  bool heals_at_home = true;
  std::vector<UnitId> tanks;  ///< Sorted. If empty, the first target of a fight is the tank.

  Tick reset_grace = 0;
  bool reset_clears = true;
  std::vector<UnitId> adds;  ///< They leave when it resets.
  Distance assist_range = 0;
  bool assist_needs_sight = true;
  bool joins_to_heal = false;
  bool holds_range = false;
  bool turns_from_immune = true;
  bool turns_from_controlled = false;  ///< From those that are stunned or afraid.

  Chance escape_rate = 0;
  Tick flee = 1;
  Distance call_range = 8 * one_tile;

  SkillPriorities priorities;
  bool picks = false;  ///< Whether any of them has a `pick`.

  [[nodiscard]] bool helps() const { return assist_range > 0 || joins_to_heal; }
  [[nodiscard]] bool looks_at_peace() const { return active || helps(); }
  /// No way takes it further than this from the centre of its area.
  [[nodiscard]] Distance leash() const { return 2 * chase_range; }
  /// Of those that it could use on any target now, cooldowns aside. Null if there is none.
  [[nodiscard]] const SkillDef* longest_attack(const World& world, UnitId self) const {
    const SkillDef* longest = nullptr;
    for (const SkillRule& rule : priorities.rules) {
      if (rule.skill->is_attack() && rule.suits_any_target() &&
          priorities.allows(world, self, rule) &&
          (longest == nullptr || rule.skill->range > longest->range))
        longest = rule.skill;
    }
    return longest;
  }
};

/// The spawn area of the units of one post.
struct Area {
  std::optional<Tile> centre;  ///< If not given, each unit's is where it entered.
  Distance radius = 0;
  std::vector<Tile> offsets;  ///< From the centre, of the tiles that can be stay points.
  std::int64_t stay_count = 0;
};

struct Config {
  ByType<TypeConfig> type_configs;
  std::vector<Area> areas;         ///< By post.
  std::vector<Area> summon_areas;  ///< By type.
  int widest_chase = 0;            ///< In tiles.
  bool has_calls_to_all = false;   ///< Whether any skill is for `all_haters`, or transfers hate.
  bool any_decays = false;
  bool any_turns_from_controlled = false;

  struct {
    Symbol stay, stroll, alerted, provoked, answered_call, most_hate, lowest_hp, nearest,
        lowest_level, earlier_rank, within_reach, within_margin, taunted, chase, skill, wait,
        escape, flee, call_help, list_empty, unreachable, home, not_immune;
  } reasons;
  struct {
    Symbol assisted, joined_to_heal, not_controlled;
  } key_reasons;  ///< Each is declared only if a type has its key.
  struct {
    Symbol stay, stroll, fight, flee, go_home;
  } states;
  struct {
    Symbol escape, call, reset;
    Symbol transfer;  ///< Declared only if a skill transfers hate, as is its meter.
  } events;
  struct {
    Meter fights, fight_time, first_pull, pulls, escapes, calls, resets, summons_share, transferred;
    std::vector<Meter> target_shares;  ///< By the target's spawn.
  } meters;

  /// Null for a type of another model.
  [[nodiscard]] const TypeConfig* of(TypeId type) const { return type_configs.find(type); }
  [[nodiscard]] Meter share_of(const World& world, UnitId target) const {
    // A bucket is quicker to reach than an identity, and most tell the spawn.
    const std::size_t spawn = world.bucket(target) / 2;
    if (world.owner(target)) return meters.summons_share;
    return meters
        .target_shares[spawn < meters.target_shares.size() ? spawn : world.identity(target).spawn];
  }
  [[nodiscard]] const Area& area_of(const World& world, UnitId unit) const {
    const Identity& identity = world.identity(unit);
    return identity.owner ? summon_areas[identity.type] : areas[identity.post];
  }
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::hate
