#pragma once

#include <sstream>
#include <vector>

#include "core/replay/change_writer.hpp"
#include "core/replay/events.hpp"
#include "core/replay/frames.hpp"
#include "core/replay/records.hpp"

namespace skirmish::replay {

/// Turns rows and events into the bytes of a replay. It never looks at the simulation, so it can
/// work while that runs on.
class Encoder {
 public:
  /// `sources` has for each of the header's groups its slots' places in a row. Writes all up to the
  /// first keyframe.
  Encoder(Header header, const std::vector<std::vector<CellPlace>>& sources,
          std::vector<UnitRecord> units, Tick keyframe_interval, bool has_whole_minds);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() = default;

  /// Begins again as it was made, but for another seed. That is much quicker than making another.
  void start_over(std::uint64_t seed);

  // For each tick, in this order.
  void begin_tick();
  void add_units(std::span<const UnitRecord> units);
  /// Groups come in order, and within a group so do units.
  void write_rows(std::size_t group, const RowRun& rows) {
    if (open_groups_.empty() || open_groups_.back() != group) open_groups_.push_back(group);
    rows_since_keyframe_ += rows.units.size();
    writers_[group].write(state_.ticks, rows);
  }
  /// `hash` has the behaviour, and of the mind only its events.
  void end_tick(std::span<const Event> events, TickHash hash);

  /// Adds the keyframes' places to the ending. With a `failure`, the replay is marked as cut.
  void finish(Ending ending, const std::string& failure = "");
  [[nodiscard]] bool has_bytes() const { return has_bytes_; }
  /// The bytes that are new since the last call.
  [[nodiscard]] std::string take_bytes();

 private:
  std::uint64_t write_frame(FrameKind kind, const std::string& payload);
  void make_room();
  void begin_chunk();
  void add_checkpoint();
  [[nodiscard]] std::string encode_keyframe();
  void write_keyframe(const std::string& payload);
  void write_chunk();

  std::ostringstream bytes_;
  FrameWriter frames_{bytes_};
  bool has_bytes_ = false;
  Tick keyframe_interval_;
  bool has_whole_minds_;
  std::uint64_t mind_hash_ = 0;
  Header header_;
  std::string encoded_header_;
  std::string first_keyframe_;
  std::size_t first_units_;
  Layout layout_;
  WriterState writer_state_;
  std::vector<PackingHabit> habits_;
  std::vector<ChangeWriter> writers_;
  std::vector<std::size_t> open_groups_;  // Those that this tick has written to.
  std::size_t rows_since_keyframe_ = 0;
  EventWriter events_;
  Snapshot state_;  // It has columns only while a keyframe is written.
  Chunk chunk_;
  std::vector<NewUnit> new_units_;
  std::vector<KeyframePlace> keyframes_;
};

}  // namespace skirmish::replay
