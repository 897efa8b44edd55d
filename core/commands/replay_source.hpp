#pragma once

#include "core/base/files.hpp"
#include "core/commands/command.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::commands {

/// Lets a command that looks into a replay take a scenario and a seed instead.
struct RunOption {
  std::optional<std::int64_t> seed;
  std::vector<std::string> overrides;
  EngineOption engine;

  /// A scenario is run first, and its replay lasts as long as this.
  [[nodiscard]] replay::Replay open(const Context& context, const std::string& path) const;
  /// Those that were given, each after a space, for another command.
  [[nodiscard]] std::string as_given() const;

 private:
  mutable std::vector<std::unique_ptr<TemporaryFolder>> folders_;
};

/// "400..900". Either end may be left out.
[[nodiscard]] replay::TickRange parse_ticks(const std::string& text, const std::string& option);

}  // namespace skirmish::commands
