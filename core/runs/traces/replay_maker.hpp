#pragma once

#include "core/runs/traces/transcript.hpp"

namespace skirmish::traces {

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
