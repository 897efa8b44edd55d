#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/scenario/model.hpp"
#include "core/sim/ai/skill_priorities.hpp"

namespace skirmish::script {

enum class Verb : std::uint8_t { stop, move, patrol, attack, fight, cast };

struct Command {
  Verb verb = Verb::stop;
  std::vector<Point> points = {};    ///< For move, patrol, and a cast at a place.
  std::vector<UnitId> targets = {};  ///< The first of these that is alive.
  const SkillDef* skill = nullptr;
};

enum class Role : std::uint8_t { none, tank, healer, damage, kiter };
constexpr std::array<std::string_view, 5> choices(Role /*tag*/) {
  return {"none", "tank", "healer", "damage", "kiter"};
}

/// One entry of `focus`: some units, or all of a type.
struct Focus {
  std::vector<UnitId> units;
  std::vector<TypeId> types;  ///< With those that count as it.
};

struct TypeConfig {
  Tick period = 1;      ///< Between looks round while it fights.
  Distance sight = 0;   ///< How far `fight` looks, with line of sight; 0 for everywhere.
  bool fights = false;  ///< Without being told to.
  Role role = Role::none;
  Distance keep_distance = 0;  ///< From an enemy that has it as its target.
  Tick reaction = never;       ///< Before it steps out of a hostile ground effect.
  std::vector<Focus> focus;
  SkillPriorities priorities;

  // These follow from the rest.
  /// Of its longest hostile skill. With none, of the longest that it is told to aim at its target.
  Distance range = 0;
  bool has_attack = false;
  /// Whether it has nothing to aim at an enemy, but a priority asks about one.
  bool watches = false;
  /// Whether it only keeps to its target and strikes it, while that is in range.
  bool is_single_minded = false;
  bool reads_lives = false;
};

/// Everything that a scenario says to its scripted units.
struct Config {
  /// By their words, such as "move [18, 16]", so that minds don't depend on the script's order.
  /// The none symbol is "stop".
  std::map<Symbol, Command> commands{{Symbol(), {}}};
  Symbol fight;
  Command fighting{Verb::fight};
  std::vector<TypeConfig> type_config;  ///< By type.
  std::vector<UnitId> tanks;

  struct {
    Symbol no_order, move, patrol, arrived, blocked, chase, in_range, cast, no_mana, no_enemy,
        target_gone, priority, kite, assist;
  } reasons;
  Symbol step_out;  ///< A reason, in a scenario that has ground effects.
  Symbol silenced;  ///< Likewise, in one that has a silence.
  struct {
    Symbol idle, move, fight, cast;
  } states;

  [[nodiscard]] const Command& command(Symbol name) const {
    return name == fight ? fighting : commands.at(name);
  }
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::script
