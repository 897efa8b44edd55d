#pragma once

#include "core/base/files.hpp"
#include "core/document/reader.hpp"
#include "core/replay/replay.hpp"

// A player's inputs, as a scenario holds them under `inputs`. Each is a table of `tick` and
// `input`, or else the text of its line in a trace.
namespace skirmish::traces {

[[nodiscard]] std::vector<replay::PlayerInput> read_inputs(const Input& inputs);
/// With a table for each text that TOML can hold exactly.
[[nodiscard]] Value inputs_as_tables(const Value& inputs);

/// The scenario that makes a game play a replay's run again.
[[nodiscard]] Value scenario_to_repeat(const replay::Replay& replay);

/// Whether its name is that of a replay or of a trace.
[[nodiscard]] bool is_recording(const std::filesystem::path& file);
/// A trace is imported into `scratch` first.
[[nodiscard]] replay::Replay open_recording(const std::filesystem::path& file,
                                            const std::filesystem::path& scratch);

}  // namespace skirmish::traces
