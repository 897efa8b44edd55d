#pragma once

#include "core/commands/command.hpp"
#include "core/runs/goldens/check.hpp"

namespace skirmish::commands {

/// A file that tells other programs what a check found, and how such a file is printed.
struct CheckFile {
  const char* option = "";
  const char* kind = "";     ///< What it is called in errors.
  std::string_view pattern;  ///< Fits its start, as `begins_like` takes it.
  std::function<std::string(const CheckReport&)> text;
  std::function<std::string(const std::string& why)> stopped_text;
  std::optional<std::string> path = {};
};

/// What a check leaves for CI: its files, and with `out` the replays of what has changed.
struct CheckOutputs {
  std::vector<CheckFile> files;
  std::optional<std::string> out;

  /// Before the check. Until `write`, the files say that there is no verdict.
  void begin() const;
  void write(const CheckReport& report, const Registry& registry) const;
  /// Makes the files say that there is no verdict. One that can't be rewritten is removed, and one
  /// that is no report is left be.
  void report_stop(const std::string& why) const;
};

struct CheckRequest {
  std::vector<std::string> paths;
  std::optional<std::string> golden;
  std::optional<std::string> seeds;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  bool update = false;
  std::optional<std::int64_t> replay_seeds;
  CheckOutputs outputs;
  std::optional<std::int64_t> jobs;
};

struct CheckResult {
  CheckReport report;

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return verdict_of(report.passed()); }
};

[[nodiscard]] CheckResult check(const CheckRequest& request, const Context& context);

}  // namespace skirmish::commands
