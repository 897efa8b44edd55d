#pragma once

#include <string>
#include <vector>

#include "core/replay/frames.hpp"
#include "core/replay/packing.hpp"
#include "core/sim/simulation.hpp"
#include "core/state/snapshot.hpp"

// What the frames of a replay hold. docs/replay-format.md gives the bytes.
namespace skirmish::replay {

struct Metric {
  std::string name;  ///< "subject.metric".
  std::int64_t value = 0;
  std::int64_t scale = 1;
};

/// A line of a trace that tells what a player did.
struct PlayerInput {
  Tick tick = 0;
  std::string line;  ///< As the game wrote it, since the game is to read it again.
};

/// What only the replay of a trace has. No hash covers it.
struct TraceNotes {
  std::vector<PlayerInput> inputs;
  /// The fields, events and metrics that have been written with a point, in order. A whole number
  /// of theirs is a decimal too.
  std::vector<std::string> decimals;
  /// The JSON of `game`, if it has a null, which the scenario's TOML can't hold.
  std::string exact_game;
};

struct Header {
  std::string name;
  std::uint64_t seed = 0;
  std::int32_t tick_ms = 0;
  std::string build;
  std::string scenario;  ///< Resolved, as TOML.
  std::vector<FieldInfo> fields;
  std::vector<std::string> symbols;  ///< By `Symbol::raw()`.
  std::vector<std::uint8_t> groups;  ///< How many slots each has. See changes.hpp.
  std::int32_t rules = 1;  ///< The `rules_revision` that made it. Format 1 has only the first.
  /// Those of its ending, without their values. Before format 3, only the ending names them.
  std::vector<Metric> metrics = {};
  TraceNotes trace = {};

  /// Whether another engine ran it, under no rules of Skirmish's.
  [[nodiscard]] bool is_of_a_trace() const { return rules == 0; }
};

struct NewUnit {
  Tick tick = 0;
  UnitRecord record;
};

/// The changes and events of a run of ticks. See changes.hpp and events.hpp for the streams.
struct ChunkBody {
  std::vector<NewUnit> new_units;
  std::vector<std::string> streams;
};

/// The hashes of all behaviour and of all minds so far, when so many ticks have run.
struct Checkpoint {
  /// There is one at each multiple of this, and at the end of each chunk. Before format 3, each
  /// tick has one.
  static constexpr Tick interval = 64;

  Tick ticks = 0;
  TickHash hash;
};

/// Hashes stand apart from the compressed body, so that equal replays compare without it.
struct Chunk {
  Tick first_tick = 0;
  std::vector<Checkpoint> checkpoints;  ///< The last is at its end.
  std::string packed_body;

  [[nodiscard]] Tick end() const {
    return checkpoints.empty() ? first_tick : checkpoints.back().ticks;
  }
};

struct KeyframePlace {
  Tick ticks = 0;  ///< How many had run.
  std::uint64_t offset = 0;

  bool operator==(const KeyframePlace&) const = default;
};

struct Ending {
  Tick ticks = 0;
  std::uint64_t hash = 0;
  std::string winner;
  std::vector<Metric> metrics;
  std::vector<KeyframePlace> keyframes;
  /// A draw or a timeout, where the run said so. `fight_end_of` knows more.
  FightEnd stated = FightEnd::undecided;
};

/// Bytes that pass their checksum but are not what they should be.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[nodiscard]] std::string encode(const Header& header);
/// Makes an encoded header that of another run of its scenario.
void replace_seed(std::string& header, std::uint64_t seed);
[[nodiscard]] std::string encode(const Chunk& chunk);
/// A `ChunkBody`. Each stream keeps its habit from chunk to chunk.
[[nodiscard]] std::string encode_body(const std::vector<NewUnit>& new_units,
                                      std::span<const std::string_view> streams,
                                      std::span<PackingHabit> habits);
/// Its metrics are the header's, or none, and need no names. For an older version there must be
/// none.
[[nodiscard]] std::string encode(const Ending& ending, std::uint32_t version = format_version);
[[nodiscard]] std::string encode(const Snapshot& keyframe, const Header& header);

void decode(const std::string& bytes, Header& header, std::uint32_t version = format_version);
/// `hash_before` is the run's when the chunk begins.
void decode(const std::string& bytes, Chunk& chunk, std::uint64_t hash_before,
            std::uint32_t version = format_version);
void decode(const std::string& bytes, ChunkBody& body, std::uint32_t version);
void decode(const std::string& bytes, Ending& ending, const Header& header, std::uint32_t version);
void decode(const std::string& bytes, Snapshot& keyframe, const Header& header);

}  // namespace skirmish::replay
