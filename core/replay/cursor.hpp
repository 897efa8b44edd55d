#pragma once

#include <span>
#include <vector>

#include "core/document/value.hpp"
#include "core/replay/change_reader.hpp"
#include "core/replay/events.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::replay {

/// As `Cursor::value`, for any state that has the header's fields and symbols.
[[nodiscard]] Value field_value(const Header& header, const Snapshot& state, std::size_t field,
                                UnitId unit);

/// Plays a replay back from its recorded changes, holding one chunk at a time.
class Cursor {
 public:
  /// Stands at the point where `ticks` ticks have run, which it reaches from the nearest keyframe.
  explicit Cursor(const Replay& replay, Tick ticks = 0);

  /// Plays one more tick, or returns false at the end.
  bool advance();

  [[nodiscard]] const Replay& replay() const { return replay_; }
  /// Fit for `Simulation::restore` where it `knows_hash`. Elsewhere its hash is an earlier one.
  [[nodiscard]] const Snapshot& state() const { return state_; }
  /// Whether it stands at a `Checkpoint`, as it does at each keyframe and at the end.
  [[nodiscard]] bool knows_hash() const { return knows_hash_; }

  /// Of the tick that was played last.
  [[nodiscard]] Tick tick() const { return state_.ticks - 1; }
  [[nodiscard]] std::span<const Change> changes() const { return changes_; }
  [[nodiscard]] std::span<const Event> events() const { return events_; }

  // In names and tiles, as users see them. No unit and no symbol are values of kind `none`.

  /// For no unit, the field's default.
  [[nodiscard]] Value value(std::size_t field, UnitId unit) const {
    return field_value(replay_.header(), state_, field, unit);
  }
  /// A table of `tick`, `unit`, `event` and, where they apply, `target`, `detail`, `value`,
  /// `reason`.
  [[nodiscard]] Value describe(const Event& event) const;

 private:
  void load_chunk();
  void play_tick();

  const Replay& replay_;
  FrameReader frames_;
  Frame frame_;
  Snapshot state_;
  ChangeReader change_reader_;
  LatestNamed named_;
  EventReader event_reader_;
  Chunk chunk_;
  ChunkBody body_;
  std::size_t units_added_ = 0;
  std::size_t checkpoints_passed_ = 0;
  bool knows_hash_ = true;
  std::vector<Change> changes_;
  std::vector<Event> events_;
};

}  // namespace skirmish::replay
