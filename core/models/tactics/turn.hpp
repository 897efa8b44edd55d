#pragma once

#include "core/models/tactics/attack.hpp"

namespace skirmish::tactics {

/// What is left of a turn once the unit has moved.
enum class Rest : std::uint8_t { no_turn, nothing, attack, stand_by };
constexpr std::array<std::string_view, 4> choices(Rest /*tag*/) {
  return {"no_turn", "nothing", "attack", "stand_by"};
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

/// Every unit has one, whatever its model.
struct Notoriety {
  std::int64_t hate = 0;

  static void fields(auto& self, auto&& field) { field("hate", self.hate); }
};

/// One unit's turn: a move, and then an action.
class Turn {
 public:
  Turn(const Config& config, const engine::UncheckedTable<Notoriety>& hates, Thinker& thinker,
       Intent& intent, Mind& mind);

  void begin();
  /// When it has arrived, or time is up.
  void finish();

 private:
  void look_round(int move_range);
  bool heal_and_retreat();
  bool plan_attack();
  bool attack();
  void advance();
  void stand_by();
  void move_to(Tile tile);
  void fill(Flood& flood, Tile start, int most_steps, bool round_units) const;
  void trace_targets(UnitId chosen) const;

  const Config& config_;
  const engine::UncheckedTable<Notoriety>& hates_;
  Thinker& thinker_;
  const World& world_;
  Intent& intent_;
  Mind& mind_;
  UnitId self_;
  Tile here_;
  const TypeConfig& type_config_;
};

}  // namespace skirmish::tactics
