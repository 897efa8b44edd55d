#pragma once

#include "cli/command.hpp"
#include "core/base/files.hpp"
#include "core/report/viewer.hpp"
#include "core/runs/plan.hpp"

namespace skirmish::cli {

/// Lets a command that looks into a replay take a scenario and a seed instead.
struct RunOption {
  std::optional<std::int64_t> seed;
  std::vector<std::string> overrides;
  EngineOption engine;

  /// After a command's own.
  [[nodiscard]] std::vector<Argument> after(std::vector<Argument> arguments);
  /// A scenario is run first, and its replay lasts as long as this.
  [[nodiscard]] replay::Replay open(const Context& context, const std::string& path);
  /// Those that were given, each after a space, for another command.
  [[nodiscard]] std::string as_given() const;

 private:
  std::vector<std::unique_ptr<TemporaryFolder>> folders_;
};

/// "400..900". Either end may be left out.
[[nodiscard]] report::TickRange parse_ticks(const std::string& text, const std::string& option);

}  // namespace skirmish::cli
