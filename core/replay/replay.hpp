#pragma once

#include <filesystem>
#include <optional>

#include "core/replay/frames.hpp"
#include "core/replay/records.hpp"

namespace skirmish::replay {

/// A replay file, every byte of which has passed its checksum. Damage is an `IoError`.
class Replay {
 public:
  explicit Replay(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Ending& ending() const { return ending_; }

  /// Whether it has no outcome: it is what `recover` saved of a longer run, or its run failed.
  [[nodiscard]] bool recovered() const { return recovered_; }
  /// Why its run could not go on, or empty.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  /// False unless it was recorded with `Detail::full`.
  [[nodiscard]] bool has_whole_minds() const { return mind_hash_ != 0 || ending_.ticks == 0; }
  /// The hash of all minds in all ticks, or 0 if it has none.
  [[nodiscard]] std::uint64_t mind_hash() const { return mind_hash_; }

  /// The place of a field in the header's list.
  [[nodiscard]] std::optional<std::size_t> find_field(std::string_view name) const;

 private:
  std::filesystem::path path_;
  std::uint64_t bytes_ = 0;
  std::uint64_t mind_hash_ = 0;
  bool recovered_ = false;
  std::string failure_;
  Header header_;
  Ending ending_;
};

/// Both ends are included.
struct TickRange {
  Tick first = 0;
  Tick last = never;
};

struct Recovery {
  Tick ticks = 0;
  std::string damage;  ///< Empty if there was none.
};

/// Writes all that comes before the damage as a whole replay. Throws an `IoError` if that is no
/// tick.
Recovery recover(const std::filesystem::path& damaged, const std::filesystem::path& out);

/// Loads the scenario that a replay holds.
[[nodiscard]] std::shared_ptr<const Scenario> scenario_of(const Replay& replay,
                                                          const Registry& registry);

/// Simulates a replay's scenario and seed from tick 0 with this build, and records it to `path`. Of
/// a recovered replay, only its ticks.
[[nodiscard]] Replay simulate_again(const Replay& replay, const Registry& registry,
                                    const std::filesystem::path& path, int threads = 1);

/// Reads a replay's checkpoints in order, without unpacking anything.
class CheckpointReader {
 public:
  explicit CheckpointReader(const Replay& replay) : frames_(replay.path()) {}

  /// There must be one left. The last is at the replay's end.
  Checkpoint next();

 private:
  FrameReader frames_;
  Frame frame_;
  Chunk chunk_;
  std::size_t taken_ = 0;
};

}  // namespace skirmish::replay
