#pragma once

#include <cstdint>

#include "core/models/pet/tables/rows.hpp"

namespace skirmish::pet {

/// The `aitype` column of skills.txt.
enum class AiType : std::uint8_t {
  none,
  buff,
  debuff,
  summon,
  melee,
  ranged,
  aura,
  teleport,
  heal,
  resurrect,
  passive,
  area_ranged,
  steal,
  move_attack,
};
constexpr std::array<std::string_view, 14> choices(AiType /*tag*/) {
  return {"none",     "buff", "debuff",    "summon",  "melee",       "ranged", "aura",
          "teleport", "heal", "resurrect", "passive", "area_ranged", "steal",  "move_attack"};
}

[[nodiscard]] constexpr bool is_shot(AiType type) {
  return type == AiType::ranged || type == AiType::area_ranged;
}
[[nodiscard]] constexpr bool is_never_used(AiType type) {
  return type == AiType::none || type == AiType::resurrect || type == AiType::passive;
}

inline constexpr std::array<std::string_view, 16> mode_codes{
    "DT", "NU", "WL", "GH", "A1", "A2", "BL", "SC", "S1", "S2", "S3", "S4", "DD", "KB", "SQ", "RN"};

/// The `aip` cells. Distances are in squares.
struct Params {
  enum Flag : int { no_priority_targets = 1, always_debuff = 2 };
  enum Gather : int { monstats_skills, all_skills, all_skills_with_items };
  enum Choose : int { highest_rating, roll };

  int leash_distance = 30;
  int warp_distance = 30;
  int close_velocity_bonus = 60;
  int wander_chance = 10;
  int swarm_cutoff = 0;
  int behavior_flags = 0;
  int gather_type = monstats_skills;
  int allow_skill_bonuses = 0;
  int choose_type = highest_rating;
  int mode_attack_mode = 4;
  int mode_attack_type = 0;
  int mode_attack_bonus = 0;
  int melee_min = 0;
  int melee_max = 15;
  int melee_bonus = 0;
  int ranged_min = 0;
  int ranged_max = 25;
  int ranged_bonus = 0;
  int random_bonus = 0;
  int progressive_bonus = 0;

  [[nodiscard]] bool has(Flag flag) const { return (behavior_flags & flag) != 0; }
};

/// Takes them from a row of monstats.txt. A cell out of range is clamped, with a warning.
[[nodiscard]] Params params_of(const Row& monster, Rows& rows);
/// Lays a type's `ai` keys over them.
void read_params(TableReader& ai, Params& params);

struct ParamCell {
  std::string key;
  std::string column;
  int value = 0;
  std::string word;  ///< For the value, if it has one.
};
/// All twenty, in the order of their columns.
[[nodiscard]] std::vector<ParamCell> cells_of(const Params& params);

}  // namespace skirmish::pet
