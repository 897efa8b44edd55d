#pragma once

#include "core/models/automata/decision.hpp"

// What the code of the events at Raklion and Kanturu has Selupan and Maya do.
namespace skirmish::automata {

/// A server runs its events' code this often.
inline constexpr Milliseconds event_period = 100;

struct Progress {
  /// 0 at first. Then Selupan's pattern, from 1 to 7, or 1 once Maya has called her hands.
  std::int32_t phase = 0;
  Milliseconds check_at = 0;
  Milliseconds skill_at = 0;

  static void fields(auto& self, auto&& field) {
    field("phase", self.phase);
    field("check_at_ms", self.check_at);
    field("skill_at_ms", self.skill_at);
  }
};

/// One run of the event's code, which was due at `progress.check_at`.
void follow_routine(Decision& decision, Progress& progress);

}  // namespace skirmish::automata
