#pragma once

#include "core/replay/cursor.hpp"
#include "core/replay/varint.hpp"
#include "core/report/setting.hpp"
#include "core/report/skill_marks.hpp"

namespace skirmish::report {

/// A replay's ticks, in a form that a page can decode quickly. assets/tape.js reads it.
///
/// Each tick is a count of changes, each a field, a unit, for a list its length, and the words;
/// then a count of events. A distance in a field that is no list is relative to its last value.
class Tape {
 public:
  Tape(const replay::Replay& replay, const Setting& setting, Tick first);

  /// False at the end of the replay.
  bool add_tick();
  [[nodiscard]] std::size_t size() const { return bytes_.bytes().size(); }
  [[nodiscard]] Value to_value() const;

 private:
  void put_change(replay::Change change);
  [[nodiscard]] Value fields_value() const;

  replay::Cursor cursor_;
  const Setting& setting_;
  SkillMarks marks_;
  std::vector<std::pair<Tick, std::int64_t>> triggers_;  // Each has its order, counted from 1.
  const std::vector<FieldInfo>& fields_;
  std::vector<std::optional<std::size_t>> numbers_;  // In the page, of the fields that it gets.
  Snapshot shown_;
  replay::Varints bytes_;
  Tick ticks_ = 0;
};

/// What a replay doesn't hold, and only simulating it again can tell: `anomalies`, and `thoughts`,
/// which is what `explain` gives for each decision in the range, as far as they fit in a page.
/// assets/thoughts.js reads them. `untold` says why there are no more.
void put_retelling(const replay::Replay& replay, const Setting& setting, std::size_t units,
                   replay::TickRange range, Value& run);

}  // namespace skirmish::report
