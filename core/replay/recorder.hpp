#pragma once

#include <filesystem>
#include <ostream>
#include <vector>

#include "core/replay/changes.hpp"
#include "core/replay/frames.hpp"
#include "core/replay/records.hpp"

namespace skirmish::replay {

inline constexpr Tick default_keyframe_interval = 1000;

/// How much of the mind a replay holds.
enum class Detail : std::uint8_t {
  full,
  reasons,  ///< Only what a diff shows beside them. Its hashes of mind are 0.
};

/// Streams a run to a replay. It looks only at rows that were edited.
class Recorder final : public Observer {
 public:
  /// Starts watching a simulation that has not run yet.
  Recorder(Simulation& simulation, std::ostream& out,
           Tick keyframe_interval = default_keyframe_interval, Detail detail = Detail::full);

  void after_tick(const Simulation& simulation) override;
  [[nodiscard]] bool watches_minds() const override { return true; }
  /// Completes the file. Without this it is damaged.
  void finish(const Simulation& simulation);

 private:
  struct Track {
    ValueCoder coder;
    Tick last_tick = 0;  // Of the chunk's latest change to this field, or the chunk's first tick.
    UnitId last_unit = {};  // In the current tick.
  };

  /// Returns the next table's first field.
  std::size_t record_table(const AnyTable& table, std::size_t first_field);
  void write_keyframe();
  void write_chunk();

  FrameWriter frames_;
  Tick keyframe_interval_;
  Detail detail_;
  Header header_;
  Snapshot state_;  // As a reader of what has been recorded would have it.
  std::vector<Track> tracks_;
  Chunk chunk_;
  ChunkBody body_;
  Tick last_event_tick_ = 0;
  std::vector<KeyframePlace> keyframes_;
  Words row_;
};

/// Runs a simulation that has not run yet to its end, and gives the replay its name when it is
/// whole.
void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval = default_keyframe_interval,
                    Detail detail = Detail::full, Tick most_ticks = never);

}  // namespace skirmish::replay
