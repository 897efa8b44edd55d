#pragma once

#include "core/replay/cursor.hpp"

namespace skirmish::traces {

/// A game may tell of a death by an event alone, and leave the unit's `status` as it was. The unit
/// is then dead until its next `spawn` event, or until its `status` brings it back into the fight.
class Fallen {
 public:
  /// After each tick of a replay. Returns the units that have fallen or risen in it, some perhaps
  /// twice. In Skirmish's own replays none does.
  std::vector<UnitId> follow(const replay::Cursor& cursor);
  [[nodiscard]] bool contains(UnitId unit) const {
    return unit.index() < units_.size() && units_[unit.index()].is_fallen;
  }

 private:
  struct Unit {
    bool is_fallen = false;
    bool is_out_by_status = false;
  };

  std::vector<Unit> units_;
};

}  // namespace skirmish::traces
