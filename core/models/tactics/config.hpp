#pragma once

#include <optional>
#include <vector>

#include "core/scenario/by_type.hpp"
#include "core/sim/world/world.hpp"

// What a loaded scenario holds for the model.
namespace skirmish::tactics {

enum class AreaChoice : std::uint8_t { anchored, exact };
constexpr std::array<std::string_view, 2> choices(AreaChoice /*tag*/) {
  return {"anchored", "exact"};
}

/// Ranges are in steps on the grid.
struct TypeConfig {
  int move_range = 4;
  int awareness = 0;
  int heal_below = 0;  ///< Percent.
  int initiative = 0;
  AreaChoice area_choice = AreaChoice::anchored;
  std::vector<const SkillDef*> attacks;
  std::vector<const SkillDef*> heals;
  std::vector<const SkillDef*> buffs;
  std::vector<const SkillDef*> taunts;
  std::optional<int> hold_range;  ///< From its post.
  std::optional<Tile> hold_at;    ///< Instead of where it entered.
  int heal_allies_below = 0;      ///< Percent.
  bool buffs_allies = false;
  bool answers_attacks = false;
  bool notices_in_range = false;
};

struct Config {
  ByType<TypeConfig> type_configs;
  bool diagonals = false;
  bool has_taunts = false;  ///< Whether any skill of the scenario forces a target.
  bool has_duties = false;  ///< Whether any key or skill needs the table of `Duty`.
  Tick turn = 1;
  int turns = 1;  ///< In a round.
  std::int64_t decay = 1;
  std::array<std::int64_t, choices(SkillKind{}).size()>
      hate{};  ///< Of a skill that gives none, by its kind.
  std::int64_t defend_hate = 0;
  Symbol defend;
  Symbol defending;

  struct {
    Symbol heal_and_retreat, most_hated, most_hated_in_reach, most_combined_hate, advance, buff,
        defend;
  } reasons;
  struct {
    Symbol hold, heal_ally, buff_ally, taunt;
  } key_reasons;  ///< Each is declared only if its key or skill is used.
  struct {
    Symbol wait, move;
  } states;

  [[nodiscard]] Tick round() const { return turn * turns; }
  /// Between two tiles on open ground.
  [[nodiscard]] int steps_between(Tile a, Tile b) const {
    return diagonals ? axis_distance(a, b) : magnitude(a.x - b.x) + magnitude(a.y - b.y);
  }
  /// Null for a type of another model.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const { return type_configs.find(type); }
};

/// Warns of the attacks that reach further than a type is aware: its own, and its enemies'.
void lint_awareness(const Config& config, const Scenario& scenario, Warnings& findings);

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config, const World& world);

}  // namespace skirmish::tactics
