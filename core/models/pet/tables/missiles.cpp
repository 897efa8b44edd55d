#include "core/models/pet/tables/missiles.hpp"

#include <algorithm>

#include "core/models/pet/tables/routines.hpp"

namespace skirmish::pet {

const char* missile_column(const Row& skill) {
  for (const char* column : {"srvmissile", "srvmissilea"}) {
    if (skill.has(column)) return column;
  }
  return nullptr;
}

std::optional<LearnedSkill> payload_of(Rows& rows, const LearnedSkill& shooter,
                                       const Row& missile) {
  constexpr std::size_t most_missiles = 8;  // They may leave each other in a ring.
  std::vector<Row> missiles{missile};
  for (std::size_t i = 0; i < std::min(missiles.size(), most_missiles); ++i) {
    const Row row = missiles[i];
    if (!row) continue;
    if (const Row skill = rows.find("skills", row.text("Skill"));
        skill && shooter.with_skill(skill).has_damage())
      return shooter.with_skill(skill);
    if (const LearnedSkill own = shooter.with_missile(row);
        own.has_damage() || own.weapon_share() > 0)
      return own;
    for (const char* column : {"HitSubMissile1", "SubMissile1"})
      missiles.push_back(rows.find("missiles", row.text(column)));
  }
  return std::nullopt;
}

LearnedSkill damage_source(Rows& rows, const LearnedSkill& skill) {
  const char* column = missile_column(skill.row());
  if (column == nullptr || skill.has_damage() || skill.weapon_share() > 0) return skill;
  return payload_of(rows, skill, rows.find("missiles", skill.row().text(column))).value_or(skill);
}

// Vel is in sixteenths of a square a frame, and like a monster a missile moves at 75% of it.
MissileKind plain_missile(const Row& missile, int level) {
  constexpr std::int64_t longest = 100'000;
  MissileKind kind;
  const std::int64_t velocity = missile["Vel"] + std::int64_t{level} * missile["VelLev"] / 8;
  kind.speed =
      static_cast<Distance>(std::clamp<std::int64_t>(velocity, 0, 255) * (one_tile / 16) * 3 / 4);
  kind.frames = static_cast<int>(std::clamp<std::int64_t>(
      missile["Range"] + std::int64_t{level} * missile["LevRange"], 1, longest));
  kind.size = std::clamp(missile.number("Size", 1), 0, 3);
  return kind;
}

void fit_to_routine(const LearnedSkill& skill, MissileKind& kind) {
  constexpr int longest_erratic = 77;
  const int function = skill.row()["srvdofunc"];
  if (is_among(function, {routine::charged_bolt, routine::vine_attack})) {
    kind.course = MissileKind::Course::erratic;
    kind.frames = std::min(kind.frames, longest_erratic);
  }
  if (is_among(function, {routine::inferno, routine::monster_inferno}))
    kind.frames = std::clamp(skill.calc("calc1"), 1, 255);
}

Distance flight_of(const LearnedSkill& skill, const MissileKind& kind) {
  if (skill.row()["srvdofunc"] == routine::vine_attack) return 0;
  return static_cast<Distance>(
      std::min(std::int64_t{kind.speed} * kind.frames, std::int64_t{limits::map_side} * one_tile));
}

}  // namespace skirmish::pet
