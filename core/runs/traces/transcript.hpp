#pragma once

#include <deque>
#include <fstream>
#include <memory>
#include <set>
#include <unordered_map>

#include "core/base/files.hpp"
#include "core/document/reader.hpp"
#include "core/replay/replay.hpp"
#include "core/replay/varint.hpp"

// A game's own engine tells what happened in a trace. docs/trace-format.md gives the format.
namespace skirmish::traces {

inline constexpr Tick most_ticks = 10'000'000;

/// Numbers for names, from 1, in the order in which they come.
class Names {
 public:
  std::size_t number_of(std::string_view name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    views_.emplace_back(names_.emplace_back(name));
    numbers_.emplace(views_.back(), size());
    return size();
  }
  /// The same, but quicker if the number is the one that is `likely`.
  std::size_t number_of(std::string_view name, std::size_t likely) {
    return likely - 1 < size() && (*this)[likely] == name ? likely : number_of(name);
  }
  [[nodiscard]] std::string_view operator[](std::size_t number) const { return views_[number - 1]; }
  [[nodiscard]] std::size_t size() const { return views_.size(); }

 private:
  std::deque<std::string> names_;
  std::vector<std::string_view> views_;
  std::unordered_map<std::string_view, std::size_t> numbers_;
};

/// A trace that has been read. A replay begins with all its fields and words, which only a trace's
/// end can tell, so the changes wait in a temporary file.
struct Transcript {
  /// Each step of `steps` begins with one of these.
  enum Step : std::uint8_t {
    end_tick,   ///< And the next tick that has anything.
    new_value,  ///< A unit, a field, and a value as `put_packed` writes it.
    new_event,  ///< The members of an `Event`.
  };
  struct Unit {
    Tick since = 0;
    bool is_described = false;  ///< And not only named by others.
    std::string type = {};
    std::string faction = {};
  };

  Value header;  ///< None until its line has been read. Its `seed` is a whole number.
  Names unit_names;
  std::vector<Unit> units;
  Names fields;
  Names symbols;
  std::vector<replay::PlayerInput> inputs;
  std::set<std::string> decimals;  ///< As a replay's `TraceNotes` have them.
  replay::Ending ending;  ///< Without its hash. If the trace is not whole, the ticks that are.

  TemporaryFolder folder;
  /// Blocks of varints, each after its 64-bit size. The last block is still in `latest_steps`.
  std::fstream steps;
  replay::Varints latest_steps;
};

/// TOML has no null.
[[nodiscard]] Value without_nulls(const Value& value);

/// A game's own seed has up to 64 bits, signed or not, and may be written as text.
[[nodiscard]] Value read_game_seed(const Input& seed);

/// Cuts a stream of bytes into lines.
class LineBuffer {
 public:
  /// `read` fills as much of its room as it has at hand, and gives that size, as this does.
  std::size_t fill(const auto& read) {
    constexpr std::size_t piece = std::size_t{64} << 10U;
    text_.erase(0, start_);
    searched_ -= std::exchange(start_, 0);
    room_.resize(piece);
    const std::size_t size = read(std::span(room_));
    text_.append(room_.data(), size);
    return size;
  }
  /// The next whole line, which lasts until the buffer is filled. Throws at one of over 16 MB.
  [[nodiscard]] std::optional<std::string_view> next();
  /// Ends the last line, if the stream has not.
  void finish() {
    if (start_ < text_.size() && text_.back() != '\n') text_ += '\n';
  }

 private:
  std::string text_;
  std::vector<char> room_;
  std::size_t start_ = 0;
  std::size_t searched_ = 0;
};

/// Reads a trace line by line. It throws an `InputError` with the line, and the transcript then has
/// the ticks before that.
class TraceReader {
 public:
  TraceReader(Transcript& transcript, Location file, Tick tick_limit);
  TraceReader(const TraceReader&) = delete;
  TraceReader& operator=(const TraceReader&) = delete;
  ~TraceReader();

  /// The buffer's next line. If that is too long, the error says where it is.
  [[nodiscard]] std::optional<std::string_view> next_of(LineBuffer& lines) const;
  void take(std::string_view line);
  /// Counts a line that is no part of the trace.
  void skip() { ++lines_; }
  [[nodiscard]] bool has_ended() const;
  /// Throws unless the trace is whole: a `CutOff`, if it has begun.
  void finish() const;

 private:
  class Transcriber;

  [[nodiscard]] Location here() const;

  Transcript& transcript_;
  std::unique_ptr<Transcriber> transcriber_;
  Location file_;
  std::int64_t lines_ = 0;
  std::optional<InputError> cut_line_;  // Only a later line tells it from the end of a cut trace.
};

/// What a replay says of its run, beside what the trace's header does.
struct Run {
  Value scenario;  ///< The rest of the header goes under its key "trace".
  std::string name;
  std::uint64_t seed = 0;
  Tick keyframe_interval = 0;
  std::string failure = {};  ///< Why the trace is not whole.
};

/// Writes the replay, and gives its ending. The bytes don't depend on the order of the units within
/// a tick, or on values that the trace repeats.
replay::Ending write_replay(Transcript& transcript, Run run, const std::filesystem::path& file);

/// Reads a trace, and writes its replay. That of a trace which is cut off is marked as cut.
replay::Replay import_trace(std::istream& trace, const std::string& name,
                            const std::filesystem::path& file, Tick tick_limit = most_ticks);

}  // namespace skirmish::traces
