#pragma once

#include "core/models/automata/decision.hpp"

// The AI that a server runs for a monster without an AI unit.
namespace skirmish::automata {

enum class Mood : std::uint8_t { calm, fighting, fleeing, stalled };
constexpr std::array<std::string_view, 4> choices(Mood /*tag*/) {
  return {"calm", "fighting", "fleeing", "stalled"};
}

struct Instinct {
  Mood mood = Mood::calm;
  std::int32_t patience = 0;  ///< How many more actions the mood lasts for.
  UnitId quarry;
  Tile home;
  Milliseconds act_at = 0;
  Milliseconds pause = 0;  ///< Between actions, until one sets another.

  /// The pause in whole AI ticks of 100 ms.
  [[nodiscard]] Milliseconds wait() const {
    return std::max<Milliseconds>((pause + 99) / 100, 1) * 100;
  }
  /// The new pause also counts from the last action.
  void change_pause(Milliseconds to) {
    act_at -= wait();
    pause = to;
    act_at += wait();
  }

  static void fields(auto& self, auto&& field) {
    field("mood", self.mood);
    field("patience", self.patience);
    field("quarry", self.quarry);
    field("home", self.home);
    field("act_at_ms", self.act_at);
    field("pause_ms", self.pause);
  }
};

/// One action. It sets the pause before the next.
void act_on_instinct(Decision& decision, Instinct& instinct);

/// What killing anyone does to the monster.
void feel_kill(const TypeConfig& type_config, Instinct& instinct);

/// What a blow, hit or miss, does to the monster's mood and quarry.
void feel_blow(const World& world, const TypeConfig& type_config, UnitId self, UnitId attacker,
               Instinct& instinct);

}  // namespace skirmish::automata
