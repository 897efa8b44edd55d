#pragma once

#include <mutex>

#include "core/replay/leeway.hpp"
#include "core/runs/traces/session.hpp"

namespace skirmish::traces {

/// No result of this game can be trusted, so the whole command stops, and not just one run.
class UnfitGame : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A game's own program. It comes only from the command line, never from a file.
class Engine {
 public:
  static constexpr std::int64_t usual_seconds = 60;

  struct Options {
    std::string command;                   ///< For the shell.
    std::int64_t seconds = usual_seconds;  ///< For each run.
    bool keeps_alive = false;
    replay::Leeway leeway = {};  ///< For comparing its runs, beside what their scenario states.
  };

  explicit Engine(Options options) : options_(std::move(options)) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  [[nodiscard]] const Options& options() const { return options_; }
  /// Of the command, and of the files that it names.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// Any thread may call these two. This one takes an idle process, if it keeps them alive.
  [[nodiscard]] Answer play(const Request& request) const;
  [[nodiscard]] Answer play_afresh(const Request& request) const;

 private:
  [[nodiscard]] std::unique_ptr<Session> idle_or_new() const;

  Options options_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Session>> idle_;
};

}  // namespace skirmish::traces
