#pragma once

#include <optional>
#include <vector>

#include "core/scenario/model.hpp"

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
};

struct Config {
  std::vector<std::optional<TypeConfig>> type_configs;  ///< By type.
  bool diagonals = false;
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
    Symbol wait, move;
  } states;

  [[nodiscard]] Tick round() const { return turn * turns; }
  /// Null for a type of another model.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const {
    return type < type_configs.size() && type_configs[type] ? &*type_configs[type] : nullptr;
  }
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config, const World& world);

}  // namespace skirmish::tactics
