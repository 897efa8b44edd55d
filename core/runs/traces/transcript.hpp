#pragma once

#include <deque>
#include <fstream>
#include <functional>
#include <unordered_map>

#include "core/base/files.hpp"
#include "core/document/value.hpp"
#include "core/replay/records.hpp"
#include "core/replay/varint.hpp"

// A game's own engine tells what happened in a trace. docs/traces.md gives the format.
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

  Value header;  ///< None until its line has been read.
  Names unit_names;
  std::vector<Unit> units;
  Names fields;
  Names symbols;
  replay::Ending ending;  ///< Without its hash. If the trace is not whole, the ticks that are.

  TemporaryFolder folder;
  /// Blocks of varints, each after its 64-bit size. The last block is still in `latest_steps`.
  std::fstream steps;
  replay::Varints latest_steps;
};

/// Fills as much of `room` as it has at hand, and gives 0 at the end.
using Source = std::function<std::size_t(std::span<char> room)>;

/// Throws an `InputError` with its line. `transcript` then has the ticks before that.
void read_trace(const Source& source, const Location& file, Tick tick_limit,
                Transcript& transcript);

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

/// Reads a trace, and writes its replay if it is whole.
replay::Ending import_trace(std::istream& trace, const std::string& name,
                            const std::filesystem::path& file, Tick tick_limit = most_ticks);

}  // namespace skirmish::traces
