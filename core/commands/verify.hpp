#pragma once

#include "core/commands/check.hpp"
#include "core/commands/diff.hpp"

namespace skirmish::commands {

struct VerifyRequest {
  std::vector<std::string> paths;  ///< Replays or traces, or folders of them.
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> jobs;
  EngineOption engine;
  LeewayOption leeway;
  CheckOutputs outputs;
  bool strict = false;
};

struct VerifyResult {
  CheckReport report;
  bool is_of_one_file = false;  ///< Then its entry has an explanation, even if it is the same.
  bool has_damage = false;

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const {
    return has_damage ? Verdict::damaged : verdict_of(report.passed());
  }
};

/// Compares each replay with the same run, made again.
[[nodiscard]] VerifyResult verify(const VerifyRequest& request, const Context& context);

}  // namespace skirmish::commands
