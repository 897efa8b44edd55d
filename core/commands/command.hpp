#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/document/record.hpp"
#include "core/replay/leeway.hpp"
#include "core/replay/recorder.hpp"
#include "core/runs/loop.hpp"

namespace skirmish {
class StoredBatch;
namespace traces {
class Engine;
}
}  // namespace skirmish

// A command is a function `Result name(const Request&, const Context&)`. Its request has what the
// user gave, unchecked. Its result has all that is printed, `Value to_value() const` for the JSON,
// and `Verdict verdict() const` unless that is always fine. A plain `Value` will do as a result.
// One too large for a `Value` has `void write_json(std::ostream&) const` instead.
// Its `remarks`, if it has any, go to standard error. What keeps a command from a result is thrown.
namespace skirmish::commands {

/// Each has the number of its exit code.
enum class Verdict {
  fine = 0,
  differs = 1,  ///< Or an expectation failed.
  run_errors = 2,
  damaged = 3,
  interrupted = 130,
};

[[nodiscard]] inline Verdict verdict_of(bool is_fine) {
  return is_fine ? Verdict::fine : Verdict::differs;
}

/// What every command gets besides its request.
struct Context {
  const Registry& registry;
  std::function<void(const Warnings&)> warn;
  /// Gets a line that goes with an error.
  std::function<void(const std::string&)> advise = [](const std::string& /*line*/) {};
  bool wants_json = false;  ///< If not, a large result need not keep what only its JSON has.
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

/// The options `--tolerance` and `--ignore`.
struct LeewayOption {
  std::vector<std::string> tolerances;
  std::vector<std::string> ignored;

  [[nodiscard]] replay::Leeway leeway() const;
  /// Throws if either was given, as they don't apply to `input`.
  void refuse(const std::string& input) const;
};

/// The options `--engine`, `--engine-timeout` and `--keep-alive`.
struct EngineOption {
  std::optional<std::string> command;
  std::optional<std::int64_t> seconds;
  bool keep_alive = false;

  /// Null if none was given.
  [[nodiscard]] std::shared_ptr<const traces::Engine> engine(
      const replay::Leeway& leeway = {}) const;
};

/// The option `--ledger-only`, of the commands that read result folders.
struct FolderOption {
  bool ledger_only = false;

  [[nodiscard]] StoredBatch open(const std::string& folder, const Context& context) const;
};

/// The option `--detail`: how much of the mind replays hold.
struct DetailOption {
  std::optional<std::string> word;

  [[nodiscard]] replay::Detail detail() const;
};

/// For the option `--seeds`.
[[nodiscard]] std::optional<Seeds> seeds_in(const std::optional<std::string>& given);
/// For an option that may be repeated, and whose patterns commas part too.
[[nodiscard]] std::vector<std::string> patterns_in(const std::vector<std::string>& given);

[[nodiscard]] inline Value seed_value(std::uint64_t seed) { return Value::natural(seed); }

/// The rest become "and N more".
[[nodiscard]] std::vector<std::string> first_few(std::vector<std::string> items, std::size_t most);

/// Throws for the first of these options that was given, as none of them applies to `input`.
void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                    const std::string& input);

}  // namespace skirmish::commands
