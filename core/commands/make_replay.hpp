#pragma once

#include "core/commands/command.hpp"

namespace skirmish::commands {

/// For a command that makes a replay out of another file.
struct ReplayRequest {
  std::optional<std::string> from;
  std::optional<std::string> out;
};

/// From the trace of a game's own engine, where "-" is standard input.
[[nodiscard]] Value import_trace(const ReplayRequest& request, const Context& context);
/// From the whole chunks of a damaged replay.
[[nodiscard]] Value recover(const ReplayRequest& request, const Context& context);

}  // namespace skirmish::commands
