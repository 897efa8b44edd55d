#include <fmt/core.h>

#include "core/models/automata/config.hpp"

namespace skirmish::automata {

// A rule's delay would stop a monster from deciding, so it stands out the second between blows in
// states 3 to 6 instead, one AI tick in each.
std::string brawler_toml() {
  std::string text = R"(
[types.brawler]
model = "automata"
hp = 1000
damage = 100
speed = 5
ai = { unit = 1, attack_range = 1, move_range = 3, aggro_slots = 6, period_ms = 200, viewport_ms = 200, viewport_range = 8, target_range = 8, sight = true, forget_unseen = true }

[mu.element]
1 = { Type = 11 }
2 = { Type = 21 }

[mu.unit.1]
Automata = 1
ElementMove = 1
ElementAttack = 2
)";
  for (int state = 0; state <= 6; ++state) {
    const bool ready = state < 2 || state == 6;
    const int next = ready ? 1 : state + 1;
    text += fmt::format("[mu.automata.1.state.{}.priority]\n", state);
    if (ready) text += "0 = { TransitionType = 1, NextState = 2 }\n";
    text += fmt::format(
        "1 = {{ TransitionType = 2, NextState = {0} }}\n"
        "2 = {{ TransitionType = 6, NextState = {0} }}\n",
        next);
  }
  return text;
}

}  // namespace skirmish::automata
