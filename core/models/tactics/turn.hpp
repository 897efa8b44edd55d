#pragma once

#include "core/models/tactics/attack.hpp"
#include "core/space/way_lengths.hpp"

namespace skirmish::tactics {

/// What is left of a turn once the unit has moved.
enum class Rest : std::uint8_t { no_turn, nothing, attack, stand_by, heal_ally };
constexpr std::array<std::string_view, 5> choices(Rest /*tag*/) {
  return {"no_turn", "nothing", "attack", "stand_by", "heal_ally"};
}

struct Mind {
  Rest rest = Rest::no_turn;
  Tick turn_ends = 0;  ///< Its last tick.
  Symbol skill;
  Tile aim;
  std::int32_t caught = 0;
  std::int64_t combined_hate = 0;

  static void fields(auto& self, auto&& field) {
    field("rest", self.rest);
    field("turn_ends", self.turn_ends);
    field("skill", self.skill);
    field("aim", self.aim);
    field("caught", self.caught);
    field("combined_hate", self.combined_hate);
  }
};

/// What outlasts a turn. A run has it only if a key needs it.
struct Duty {
  Tile post;
  UnitId ally;      ///< Whom it is on its way to heal.
  UnitId attacker;  ///< The latest, whom it is aware of at any distance.
  Tick answers_until = 0;
  UnitId taunter;
  Tick taunted_until = 0;

  static void fields(auto& self, auto&& field) {
    field("post", self.post);
    field("ally", self.ally);
    field("attacker", self.attacker);
    field("answers_until", self.answers_until);
    field("taunter", self.taunter);
    field("taunted_until", self.taunted_until);
  }
};

/// One thread's room for what lasts for one thought.
struct Notes {
  Flood moves;
  engine::WayLengths ways;
  std::vector<Flood::Visit> kept;
  std::span<const Flood::Visit> stands;  ///< Where a move may end, the nearest first.
  std::vector<Target> targets;  ///< The most hated first; then the nearest. The immune last.
};

/// Every unit has one, whatever its model.
struct Notoriety {
  std::int64_t hate = 0;

  static void fields(auto& self, auto&& field) { field("hate", self.hate); }
};

/// One unit's turn: a move, and then an action.
class Turn {
 public:
  Turn(const Config& config, const engine::UncheckedTable<Notoriety>& hates, Thinker& thinker,
       Intent& intent, Mind& mind, Duty& duty);

  void begin();
  /// When it has arrived, or time is up.
  void finish();

 private:
  // turn.cpp
  void run_in_fear(int move_range);
  void look_round(int move_range);
  [[nodiscard]] bool will_strike_from_here() const;
  [[nodiscard]] bool is_choosy() const;
  void list_stands(int move_range);
  void list_targets();
  bool heal_and_retreat();
  bool plan_attack();
  bool attack();
  void advance();
  void stand_by();
  void move_to(Tile tile);
  /// Calls `use` with a test of the tiles that other units and hostile ground leave open to it.
  void with_open_tiles(auto&& use) const;
  void measure_ways(Tile start, int most_steps, bool round_units);
  void trace_targets(UnitId chosen) const;

  // duties.cpp
  [[nodiscard]] bool is_at_post(Tile tile) const;
  [[nodiscard]] bool is_held_by_an_ally(Tile tile) const;
  [[nodiscard]] bool is_in_range(UnitId enemy) const;
  [[nodiscard]] std::optional<Tile> stand_for(const SkillDef& skill, Tile there) const;
  [[nodiscard]] std::span<UnitId> allies(int steps) const;
  bool plan_healing();
  bool heal_ally();
  bool plan_taunt();
  bool return_to_post();
  bool buff_ally();

  const Config& config_;
  const engine::UncheckedTable<Notoriety>& hates_;
  Thinker& thinker_;
  const World& world_;
  Intent& intent_;
  Mind& mind_;
  Duty& duty_;
  Notes& notes_;
  UnitId self_;
  Tile here_;
  const TypeConfig& type_config_;
};

}  // namespace skirmish::tactics
