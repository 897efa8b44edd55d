#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/runs/loop.hpp"

namespace skirmish::traces {
class Engine;
}

// A command is a function `Result name(const Request&, const Context&)`. Its request has what the
// user gave, unchecked. Its result has all that is printed, `Value to_value() const` for the JSON,
// and `Verdict verdict() const` unless that is always fine. What keeps it from a result is thrown.
namespace skirmish::commands {

/// Each has the number of its exit code.
enum class Verdict {
  fine,
  differs,  ///< Or an expectation failed.
  run_errors,
};

/// What every command gets besides its request.
struct Context {
  const Registry& registry;
  std::function<void(const Warnings&)> warn;
  std::function<void(const Progress&)> show_progress = {};

  /// For the option `--jobs`. By default the runs take all cores, each with so many threads.
  [[nodiscard]] LoopOptions loop(std::optional<std::int64_t> jobs, int threads = 1) const;
};

/// The option `--encoding`.
struct EncodingOption {
  std::optional<std::string> given;

  /// Empty if none was given. Throws if it is unknown.
  [[nodiscard]] std::string name() const;
  /// `overrides`, and one more that sets a scenario's `encoding`.
  [[nodiscard]] std::vector<std::string> with(std::vector<std::string> overrides) const;
};

/// The options `--engine` and `--engine-timeout`.
struct EngineOption {
  std::optional<std::string> command;
  std::optional<std::int64_t> seconds;

  /// Null if none was given.
  [[nodiscard]] std::shared_ptr<const traces::Engine> engine() const;
};

/// Throws for the first of these options that was given, as none of them applies to `input`.
void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                    const std::string& input);

}  // namespace skirmish::commands
