#pragma once

#include <string>

#include "core/replay/cursor.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish::report {

/// What the viewer needs to draw a replay's casts, areas and stacks. The tiles come from the
/// engine, so walls shield them as they do in the fight.
class SkillMarks {
 public:
  /// Without a scenario there are none.
  explicit SkillMarks(const Scenario* scenario) : scenario_(scenario) {}

  /// Takes the words of a unit's field `grounds`.
  void add_grounds(const std::vector<std::string>& symbols, WordSpan words);
  /// Takes an event of the tick that the cursor has played.
  void add_event(const replay::Cursor& cursor, const Event& event);

  /// `castTicks` by skill; `stacking` states; `areas` by the first five words of a ground effect;
  /// and `blasts`, each the key of an area, with the tick of its cast and its caster.
  void put(Value& run) const;

 private:
  /// Returns its key.
  std::string add_area(const SkillDef& skill, std::int64_t symbol, Tile at, Tile from);

  const Scenario* scenario_;
  Value areas_ = Value::table();
  Value blasts_ = Value::array();
};

}  // namespace skirmish::report
