#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/replay/changes.hpp"
#include "core/replay/pattern_dictionary.hpp"

namespace skirmish::replay {

struct Change {
  std::size_t field;
  UnitId unit;

  bool operator==(const Change&) const = default;
};

/// Plays back what the writers of all groups wrote.
class ChangeReader {
 public:
  explicit ChangeReader(const Header& header);

  [[nodiscard]] std::size_t stream_count() const { return layout_.streams; }
  void pass_keyframe();
  void begin_chunk(Tick first, std::span<const std::string> streams);
  /// Plays the tick that `state` stands before.
  void read(Snapshot& state, LatestNamed& named, std::vector<Change>& changes);

 private:
  void read_row(std::size_t group, UnitId unit, Snapshot& state, UnitId& named,
                std::vector<Change>& changes);
  void read_point(std::size_t group, UnitId unit, Snapshot& state, std::vector<Change>& changes);
  void read_list(const Slot& slot, UnitId unit, Snapshot& state, UnitId named);

  const Header& header_;
  Layout layout_;
  std::vector<std::string_view> streams_;
  Words latest_;                                // By stream.
  std::vector<Tick> due_;                       // By group.
  std::vector<std::vector<Pattern>> patterns_;  // By the first stream of a group or list.
  std::vector<Words> last_changes_;             // By group, then unit and slot.
};

}  // namespace skirmish::replay
