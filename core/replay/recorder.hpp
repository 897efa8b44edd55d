#pragma once

#include <filesystem>
#include <ostream>
#include <vector>

#include "core/replay/changes.hpp"
#include "core/replay/events.hpp"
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
  /// The groups of one table.
  struct Track {
    const AnyTable* table;
    std::vector<ChangeWriter> writers;
  };

  void add_units(const Simulation& simulation);
  void record(Track& track);
  void write_keyframe();
  void write_chunk();

  FrameWriter frames_;
  Tick keyframe_interval_;
  Detail detail_;
  Header header_;
  Layout layout_;
  std::vector<Varints> streams_;
  std::vector<Track> tracks_;
  EventWriter events_;
  Snapshot state_;  // It has columns only while a keyframe is written.
  Chunk chunk_;
  ChunkBody body_;
  std::vector<KeyframePlace> keyframes_;

  RowWords rows_;
};

/// Runs a simulation that has not run yet to its end, and gives the replay its name when it is
/// whole.
void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval = default_keyframe_interval,
                    Detail detail = Detail::full, Tick most_ticks = never);

}  // namespace skirmish::replay
