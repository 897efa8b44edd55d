#pragma once

#include "core/runs/process.hpp"
#include "core/runs/traces/transcript.hpp"

namespace skirmish::traces {

/// What a game is asked to run.
struct Request {
  Value keys;
  std::optional<std::string> inputs;  ///< A JSON array.
  Tick tick_limit = most_ticks;
};

/// What a game has answered.
struct Answer {
  std::unique_ptr<Transcript> transcript = std::make_unique<Transcript>();
  std::string failure = {};  ///< What went wrong, if anything did.
  /// Whether the game had ended of itself after its previous run, and never began this one.
  bool was_gone = false;
  std::int64_t place = 0;  ///< Among the runs of its process, from 1.
};

/// One process of a game, which starts with its first run.
///
/// Each request is a line on its standard input. It is also in the file that the variable
/// SKIRMISH_REQUEST names, for engines that can't read standard input.
class Session {
 public:
  /// Unless it is kept alive, it has one run, and must then end.
  Session(std::string command, std::int64_t seconds, bool is_kept_alive)
      : command_(std::move(command)), seconds_(seconds), is_kept_alive_(is_kept_alive) {}

  /// After a failure it can't be asked again.
  [[nodiscard]] Answer play(const Request& request);
  /// Tells a game that is kept alive that no more runs will come.
  void dismiss();
  /// Gives it a moment to end by itself.
  void await_end();

 private:
  class Listener;

  /// Sends the request to the process, which it starts if need be.
  Subprocess& ask(const Request& request, const std::filesystem::path& trace_file);
  [[nodiscard]] std::filesystem::path request_file() const {
    return folder_.path() / "request.json";
  }

  std::string command_;
  std::int64_t seconds_;
  bool is_kept_alive_;
  std::int64_t runs_ = 0;
  LineBuffer printed_;
  TemporaryFolder folder_;
  std::optional<Subprocess> process_;  // It ends before its folder goes.
};

}  // namespace skirmish::traces
